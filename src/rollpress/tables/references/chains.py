"""Tables that roll on tables: the chances of one roll in a chain, and whether a chain can end."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.dice.syntax import Expression
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake, Problem
from rollpress.model.script import Pick, Reference, Script, in_print, references_in
from rollpress.model.table import Entry, Table
from rollpress.tables.layout.section import TableSection

Tables = Mapping[str, TableSection]
# In the id of a table that stands for a pick. No other id has two hyphens together.
PICK = "--pick-"


@immutable
class Throw:
    """One way of rolling on a table."""

    table: str
    modifier: str = ""
    without: int | None = None

    @classmethod
    def of(cls, reference: Reference) -> "Throw":
        return cls(reference.table, reference.modifier, reference.without)


def references(section: TableSection, number: int) -> tuple[Reference, ...]:
    cells = section.scripts[number - 1]
    return tuple(reference for cell in cells for reference in references_in(cell))


def with_picks_as_tables(section: TableSection, all_picks: bool = False) -> list[TableSection]:
    """The table with a reference in place of each pick, then the tables that those lead to.

    Without `all_picks`, only a pick that holds a reference is replaced.
    """
    if section.is_only_text:
        return [section]
    made: dict[Pick, TableSection] = {}

    def without_picks(script: Script, line: int | None) -> Script:
        return tuple(as_reference(p, line) if isinstance(p, Pick) else p for p in script)

    def as_reference(pick: Pick, line: int | None) -> Pick | Reference:
        if not all_picks and not any(references_in((pick,))):
            return pick
        if pick not in made:
            scripts = tuple((_spaced(without_picks(option, line)),) for option in pick.options)
            chance = Fraction(1, len(scripts))
            entries = tuple(Entry((in_print(option),), line, chance) for option in pick.options)
            id = f"{section.id}{PICK}{len(made) + 1}"
            table = Table(id, section.title, section.file, line, entries)
            made[pick] = replace(section, id=id, table=table, scripts=scripts, scheme=None)
        return Reference(made[pick].id, pick.printed)

    pairs = zip(section.scripts, section.table.entries, strict=True)
    scripts = tuple(tuple(without_picks(c, entry.line) for c in cells) for cells, entry in pairs)
    return [replace(section, scripts=scripts), *made.values()] if made else [section]


def _spaced(option: Script) -> Script:
    """A cell loses the spaces at its ends, so an unseen sign guards that of `{very |}tall`."""
    pieces = list(option)
    for end, edge in ((0, "^(?= )"), (-1, "(?<= )$")) if pieces else ():
        if isinstance(text := pieces[end], str):
            pieces[end] = re.sub(edge, "&#8203;", text)
    return tuple(pieces)


def chained(tables: Tables) -> Tables:
    """The tables in a form in which every reference of an entry is followed."""
    return {each.id: each for table in tables.values() for each in with_picks_as_tables(table)}


@lru_cache(maxsize=256)
def times_of(reference: Reference) -> dict[int, Fraction]:
    return odds(parse(reference.times)).chances


def signed(amount: int) -> str:
    """Returns a number as a `modifier`."""
    return f"{amount:+}" if amount else ""


def amounts_of(modifier: str) -> dict[int, Fraction]:
    """Returns the chance of each amount that it can add. Raises Mistake."""
    return odds(parse(f"0{modifier}")).chances


def modifier_for_scripts(modifier: str, tree: Callable[[Expression], object]) -> object:
    """Returns a number; or its `dice` as a tree, and the `chances` of what they add."""
    if len(amounts := amounts_of(modifier)) == 1:
        return min(amounts)
    pairs = [[amount, float(chance)] for amount, chance in amounts.items()]
    return {"dice": tree(parse(f"0{modifier}")), "chances": pairs}


def modifiers_needed(table: Table, most: int) -> list[int]:
    """Returns 0 and the modifiers that a `d6+` table needs for all its rows to come up.

    Those between them are given too, if that makes no more than `most`.
    """
    if not table.modified or not table.roll:
        return []
    totals = odds(parse(table.roll)).chances
    spans = [span for entry in table.entries for span in entry.spans]
    needed = {0} | {max(span.low - max(totals), 0) for span in spans if span.low is not None}
    needed |= {min(span.high - min(totals), 0) for span in spans if span.high is not None}
    between = range(min(needed), max(needed) + 1)
    return list(between) if len(between) <= most else sorted(needed)


def chances(section: TableSection, throw: Throw) -> dict[int, Fraction]:
    """The chance of each entry that can come up, by its number. Raises Mistake."""
    table = section.table
    if throw.modifier and section.scheme:
        message = f"`{table.id}` is not printed with a roll of its own to add a modifier to"
        raise Mistake(
            message,
            "give it a `roll` on ordinary dice, and a range for each entry",
            code="bad-modifier",
        )
    if table.roll and (throw.modifier or table.modified):
        found: dict[int, Fraction] = {}
        for total, chance in odds(parse(f"({table.roll}){throw.modifier}")).chances.items():
            number = _entry_for(section, total)
            found[number] = found.get(number, Fraction(0)) + chance
    else:
        found = {n: entry.chance for n, entry in enumerate(table.entries, 1) if entry.chance}
    if table.numbering:
        # In the order of their rolls, so that a seed gives the same wherever an entry is moved.
        found = {number: found[number] for number in section.slots if number in found}
    rest = 1 - found.pop(throw.without or 0, 0)
    return {number: chance / rest for number, chance in found.items()}


def _entry_for(section: TableSection, total: int) -> int:
    spans = [(span, n) for n, entry in enumerate(section.table.entries, 1) for span in entry.spans]
    if number := next((number for span, number in spans if total in span), None):
        return number
    below = [(span.high, n) for span, n in spans if span.high is not None and span.high < total]
    above = [(span.low, n) for span, n in spans if span.low is not None and span.low > total]
    if below and above:
        message = f"with that modifier, `{section.id}` has no entry for a total of {total}"
        raise Mistake(
            message, "modify only tables whose ranges run without a gap", code="missing-rolls"
        )
    return max(below)[1] if below else min(above)[1]


def _all_references(tables: Tables) -> Iterator[tuple[TableSection, int, Reference]]:
    for section in (each for each in tables.values() if not each.is_only_text):
        for number in range(1, len(section.scripts) + 1):
            for reference in references(section, number):
                yield section, number, reference


def every_throw(tables: Tables) -> tuple[dict[Throw, dict[int, Fraction]], list[Problem]]:
    """Each throw in any chain, with its chances; and why a chain cannot be rolled."""
    throws: dict[Throw, dict[int, Fraction]] = {}
    problems, tables = [], chained(tables)
    for section, number, reference in _all_references(tables):
        if reference.table not in tables:
            return {}, []
        try:
            for throw in (Throw(section.id), Throw.of(reference)):
                if throw not in throws:
                    throws[throw] = chances(tables[throw.table], throw)
            wanted, available = max(times_of(reference)), len(throws[Throw.of(reference)])
            if reference.no_repeats and wanted > available:
                message = f"`{reference.table}` cannot give {wanted} different entries"
                raise Mistake(
                    message,
                    f"it has {available}; roll fewer times, or allow repeats",
                    code="too-few-entries",
                )
        except Mistake as mistake:
            problems.append(mistake.at(section.file, section.table.entries[number - 1].line))
    return throws, problems or _endless(tables, throws)


def _endless(tables: Tables, throws: Mapping[Throw, Mapping[int, Fraction]]) -> list[Problem]:
    """A throw can end if it has an entry whose references all can; grow that set from nothing."""
    ways_out = dict.fromkeys(throws, 0)

    def can_end(reference: Reference) -> bool:
        fewest = min(times_of(reference))
        return ways_out[Throw.of(reference)] >= (fewest if reference.no_repeats else min(fewest, 1))

    onward = {
        throw: [references(tables[throw.table], number) for number in entries]
        for throw, entries in throws.items()
    }
    growing = True
    while growing:
        growing = False
        for throw in reversed(onward):
            count = sum(all(map(can_end, entry)) for entry in onward[throw])
            growing |= count > ways_out[throw]
            ways_out[throw] = count
    stuck = dict.fromkeys(
        throw.table for throw, count in ways_out.items() if not count and PICK not in throw.table
    )
    hint = "give one of " + ", ".join(stuck) + " an entry that refers to none of them"
    return [
        Mistake(
            f"a roll on `{id}` can never end: its references go round in a circle",
            hint,
            code="endless-references",
        ).at(tables[id].file, tables[id].table.line)
        for id in stuck
    ]
