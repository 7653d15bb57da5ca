"""The entries of a table that pass a filter, as a table of their own."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from rollpress.immutable import immutable
from rollpress.kinds.kind import Kind, named
from rollpress.kinds.printout import Call, Printout, TextTable, WrongOption
from rollpress.kinds.tags import Condition, Tags, folded_tags, passing, read_where
from rollpress.model.problem import Mistake, Report, Stopped, did_you_mean, quoted
from rollpress.model.project import RulesFile
from rollpress.model.table import Table
from rollpress.sources.nodes import Node
from rollpress.sources.records import check_record
from rollpress.tables.references.scripts import Directory
from rollpress.text.inline import with_products
from rollpress.text.names import slug
from rollpress.text.numbers import both_ways
from rollpress.text.plain import opening_words, plain


@immutable
class TablePool(RulesFile):
    kind = "pool"
    intro: str
    table: str
    # The line that names the table.
    line: int
    where: tuple[Condition, ...]


@immutable
class PoolFile:
    table: str
    where: Tags
    title: str = ""
    intro: str = ""


def read(node: Node, report: Report) -> TablePool | None:
    checked = check_record(PoolFile, node, report)
    if (written := checked.value) is None:
        return None
    return TablePool(
        *named(report.file, written.title),
        intro=written.intro,
        table=written.table,
        line=checked.lines["table",],
        where=read_where(written.where, ("where",), checked.lines),
    )


def pool_table(
    pool: TablePool, _: object, tables: Mapping[str, Table], report: Report
) -> Table | None:
    """Its entries keep their odds against each other, and get dice of their own."""
    try:
        source = _source(pool, tables)
    except Mistake as mistake:
        report.add(mistake, pool.line)
        return None
    entries = [entry for entry in source.entries if entry.chance != 0]
    places = passing(pool.where, [folded_tags(entry.tags) for entry in entries], pool.line, report)
    if report.problems:
        return None
    # The entries of a table that is not rolled have no chances, and count alike.
    shares = [entries[place].chance or Fraction(1) for place in places]
    total = sum(shares)
    return Table(
        pool.id,
        pool.title,
        pool.file,
        pool.line,
        tuple(
            replace(entries[place], chance=share / total, spans=(), line=pool.line)
            for place, share in zip(places, shares, strict=True)
        ),
        columns=source.columns,
        prefer=source.prefer,
        bag=source.bag,
        intro=pool.intro,
        credit=source.credit,
    )


def _source(pool: TablePool, tables: Mapping[str, Table]) -> Table:
    # Which made tables exist by now depends on the order of the files in rules/, so none counts.
    written = Directory([table for table in tables.values() if table.file.startswith("tables/")])
    source = written.find(pool.table, pool.file)
    if source is None:
        hint = did_you_mean(slug(pool.table), written.ids)
        raise Mistake(
            f"there is no table {quoted(pool.table)} in tables/", hint, code="unknown-table"
        )
    if source.modified:
        message = f"the odds of `{source.id}` depend on a modifier, so a pool cannot keep them"
        raise Mistake(
            message, "give its entries weights in place of ranges", code="modifier-in-pool"
        )
    return source


def simulate(pool: TablePool, call: Call) -> Printout:
    if call.overrides:
        raise WrongOption("--set", "pools and adventures have no params")
    if call.games:
        raise WrongOption("--games", "a pool's chances are always exact")
    if (section := call.tables().get(pool.id)) is None:
        hint = "put it in the rules/ folder of the project that has the table"
        raise Stopped(
            Mistake("this pool is not part of a project", hint, code="no-project").at(pool.file)
        )
    entries = section.table.entries
    rows = [{"cells": entry.cells, "chance": str(entry.chance)} for entry in entries]
    lines = [
        [plain(opening_words(with_products(" ".join(e.cells)))), both_ways(e.chance)]
        for e in entries
        if e.chance
    ]
    data = {"method": "exact", "notation": section.notation, "entries": rows}
    return Printout(
        data, [pool.title, section.instruction, TextTable([["entry", "chance"], *lines])]
    )


# A pool has nothing to work out before its table is at hand, and stands for its own figures.
KIND = Kind(read, TablePool, lambda pool: (pool, []), simulate, table=pool_table)
