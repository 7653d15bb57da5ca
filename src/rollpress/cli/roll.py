"""`rollpress roll`."""

from pathlib import Path

import click

from rollpress.book.book import Book
from rollpress.cli.options import json_option, project_option
from rollpress.cli.terminal import fail, print_json
from rollpress.kinds.sheet.characters import Character, CharacterRoller
from rollpress.kinds.sheet.section import SheetSection
from rollpress.model.problem import Mistake, Problem, did_you_mean, has_errors
from rollpress.publish.prepare import prepare_sheets, prepare_tables
from rollpress.tables.references.chains import Throw, signed
from rollpress.tables.references.phrasing import with_headings
from rollpress.tables.references.rolling import Roller
from rollpress.tables.references.scripts import Directory
from rollpress.text.names import slug
from rollpress.text.plain import plain
from rollpress.text.words import speaking

MOST_TIMES = 100_000


@click.command()
@click.argument("table")
@project_option
@click.option("--times", type=click.IntRange(1, MOST_TIMES), default=1, help="How many rolls.")
@click.option("--no-repeats", is_flag=True, help="Give no entry twice.")
@click.option("--modifier", default=0, help="Add this to the table's own roll.")
@click.option("--seed", type=int, help="The same seed gives the same rolls.")
@json_option
def roll(
    table: str,
    project: Path,
    times: int,
    no_repeats: bool,
    modifier: int,
    seed: int | None,
    as_json: bool,
) -> None:
    """Roll on a table, following its references and inline dice; or roll a character.

    TABLE is the id or title of a table, or of a sheet whose pieces have a `roll`.
    """
    book = _sound(*prepare_tables(project))
    tables = {section.id: section for section in book.tables}
    rolled = [section.table for section in book.tables if section.table.random]
    place = ""
    try:
        found = Directory(rolled).find(table, "")
        if found is None:
            sheet = _sheet(table, project, [each.id for each in rolled])
            if no_repeats or modifier:
                raise click.UsageError("--no-repeats and --modifier are for tables, not sheets")
            place = sheet.file
            roller = CharacterRoller(sheet.generator, tables, seed)
            with speaking(book.catalogue):
                _print_characters([roller.roll() for _ in range(times)], as_json)
            return
        place = found.file
        with speaking(book.catalogue):
            results = Roller(tables, seed).roll(
                Throw(found.id, signed(modifier)), times, no_repeats
            )
    except Mistake as mistake:
        fail([mistake.at(place)])
    rows = [list(map(plain, cells)) for cells in results]
    headings = list(map(plain, found.columns))
    if as_json:
        print_json([{"text": " | ".join(cells), "cells": cells} for cells in rows])
    else:
        click.echo("\n".join(" | ".join(with_headings(cells, headings)) for cells in rows))


def _sound(book: Book, problems: list[Problem]) -> Book:
    if has_errors(problems):
        fail(problem for problem in problems if problem.severity == "error")
    return book


def _sheet(name: str, project: Path, tables: list[str]) -> SheetSection:
    """Raises Mistake."""
    sheets = [s for s in _sound(*prepare_sheets(project)).sections if isinstance(s, SheetSection)]
    named = [s for s in sheets if s.id == slug(name)]
    named += [s for s in sheets if slug(s.title) == slug(name)]
    if not named:
        hint = did_you_mean(name, [*tables, *(s.id for s in sheets if s.generator.steps)])
        raise Mistake(f"there is no table `{name}` to roll on", hint, code="unknown-table")
    if not named[0].generator.steps:
        hint = "give some pieces a `roll`, as in `{stat: Brawn, roll: 3d6}`"
        raise Mistake(
            f"the sheet `{named[0].id}` has nothing to roll", hint, code="nothing-to-roll"
        )
    return named[0]


def _print_characters(characters: list[Character], as_json: bool) -> None:
    if as_json:
        print_json([{"text": each.text, "fields": each.fields} for each in characters])
    else:
        click.echo("\n\n".join(each.text for each in characters))
