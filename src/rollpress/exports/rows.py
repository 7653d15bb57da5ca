"""What every export needs of a table: whole-number weights, ranges, and its text in pieces."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby
from math import lcm

from rollpress.dice.exact import odds
from rollpress.dice.limits import MAX_SIDES
from rollpress.dice.parser import parse
from rollpress.exports.formulas import Dialect, formula
from rollpress.immutable import immutable
from rollpress.model.numbering import Cells
from rollpress.model.script import InlineDice, Joint, Reference, Script, in_print
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.chains import Tables, Throw, chances, references
from rollpress.tables.references.phrasing import ends_sentence, with_headings
from rollpress.text.markup import inlines_of
from rollpress.text.plain import literal
from rollpress.text.words import say, with_die_names
from rollpress.theme.renderer import InlineRenderer

# A noncharacter holds the place of each rolled piece while the text around it is converted.
_HOLE = "\ufdd1"


@immutable
class RangedRow:
    cells: tuple[Script, ...]
    low: int
    high: int

    @property
    def weight(self) -> int:
        return self.high - self.low + 1


def by_weight(
    section: TableSection, most_sides: int = 0, modifier: str = ""
) -> tuple[str, list[RangedRow]]:
    """One die with a face for each share of the chances; the formula, and rows that fill it."""
    kept = section.table.numbering
    if kept and len(kept.faces) <= (most_sides or len(kept.faces)):
        return f"1d{len(kept.faces)}", _on_printed_faces(section, kept.faces)
    found = dict(sorted(chances(section, Throw(section.id, modifier)).items()))
    sides = lcm(*(chance.denominator for chance in found.values()))
    if most_sides:
        sides = min(sides, max(most_sides, len(found)))
    rows, top = [], 0
    for number, faces in zip(found, _shares(list(found.values()), sides), strict=True):
        rows.append(RangedRow(section.scripts[number - 1], top + 1, top := top + faces))
    return f"1d{sides}", rows


def _on_printed_faces(section: TableSection, faces: Cells) -> list[RangedRow]:
    """Returns the rows of a table that is in print. No row has the faces of a removed entry."""
    rows, top = [], 0
    for number, run in groupby(faces):
        low, top = top + 1, top + len(list(run))
        rows += [RangedRow(section.scripts[number - 1], low, top)] if number else []
    return rows


def _shares(chances: list[Fraction], sides: int) -> list[int]:
    """The faces of a die shared out as nearly as may be, with at least one for each chance."""
    shares = [max(int(chance * sides), 1) for chance in chances]
    while spare := sides - sum(shares):
        step = 1 if spare > 0 else -1
        places = [place for place, share in enumerate(shares) if share + step > 0]
        places.sort(key=lambda place: step * (shares[place] - chances[place] * sides))
        for place in places[: abs(spare)]:
            shares[place] += step
    return shares


def by_range(
    section: TableSection, dialect: Dialect, most_sides: int = 0
) -> tuple[str, list[RangedRow]]:
    """The author's own roll and ranges, if they are plain or one die in their place is huge."""
    table = section.table
    one_die = by_weight(section, most_sides)
    written = formula(table.roll, dialect) if table.roll else None
    if not table.roll or not written or table.numbering:
        return one_die
    totals = odds(parse(table.roll)).chances
    spans = [(span, n) for n, entry in enumerate(table.entries) for span in entry.spans]
    ends = [end for span, _ in spans for end in (span.low, span.high) if end is not None]
    lowest, highest = min(*totals, *ends), max(*totals, *ends)
    is_huge = by_weight(section)[1][-1].high > MAX_SIDES
    is_plain = lowest >= 0 and re.fullmatch(r"\d+d\d+(?:k[hl]\d+)?", written)
    # One die in their place would lose the rows that only a modifier reaches.
    if not (is_huge or is_plain or table.modified):
        return one_die
    # Obsidian reads no range with a minus sign.
    lift = max(-lowest, 0)
    rows = [
        RangedRow(
            section.scripts[n],
            lift + (lowest if span.low is None else span.low),
            lift + (highest if span.high is None else span.high),
        )
        for span, n in spans
    ]
    return f"{written}+{lift}" if lift else written, sorted(rows, key=lambda row: row.low)


def modifiers(sections: Sequence[TableSection]) -> dict[str, set[str]]:
    """What references add to the roll of each table."""
    found: dict[str, set[str]] = {section.id: set() for section in sections}
    for section in sections:
        for number in range(1, len(section.scripts) + 1):
            for reference in references(section, number):
                found[reference.table] |= {reference.modifier} - {""}
    return found


def options_of(reference: Reference) -> str:
    """How it is rolled, in words that are read back if English: " (d4 times, no repeats)"."""
    options = (
        [say("{number} times", number=with_die_names(reference.times))]
        if reference.times != "1"
        else []
    )
    options += [say("no repeats")] if reference.no_repeats else []
    if reference.modifier:
        options.append(say("{modifier} to the roll", modifier=with_die_names(reference.modifier)))
    return f" ({', '.join(options)})" if any(options) else ""


def is_plain(reference: Reference) -> bool:
    """Whether so many ordinary rolls on the table do the same, and can stand in its place."""
    return not (reference.modifier or reference.no_repeats or reference.beside)


def as_link(reference: Reference, link: str, convert: Callable[[str], str]) -> str:
    """For a reader to follow, so with the author's "Roll on", less the count that follows it.

    `convert` makes Markdown fit for the target, in whose markup `link` is already.
    """
    words = _HOLE
    if reference.before[:1].isupper():
        words = say("Roll on {table}", table=_HOLE)
    elif reference.before:
        words = say("roll on {table}", table=_HOLE)
    return convert(literal(words + options_of(reference))).replace(_HOLE, link) + reference.stop


def stop_after(reference: Reference, tables: Tables) -> str:
    """The full stop after a roll that the tool makes, unless every result brings its own."""
    entries = tables[reference.table].table.entries
    last_cells = (next(filter(None, reversed(entry.cells)), "") for entry in entries)
    return "" if all(map(ends_sentence, last_cells)) else reference.stop


def is_amount(dice: InlineDice) -> bool:
    return dice.rolled and not dice.beside


def converted(
    script: Script,
    convert: Callable[[str], str],
    rolled: Callable[[InlineDice | Reference], str | None],
    rolls: bool = True,
) -> str:
    """`rolled` gives the target's own markup for a piece, or None to leave it as printed.

    A target that `rolls` references puts the parts of a word together itself.
    """
    text, fillings = "", []
    for piece in script:
        if isinstance(piece, str):
            text += piece.replace(_HOLE, "")
        elif not isinstance(piece, InlineDice | Reference):
            text += "" if rolls and isinstance(piece, Joint) else piece.printed
        # "Roll twice" is read back from its own words.
        elif (isinstance(piece, Reference) and piece.without) or (markup := rolled(piece)) is None:
            text += in_print((piece,))
        else:
            # No other tool remembers a result, so the reader is told which one has the name.
            name = isinstance(piece, Reference) and piece.name
            text += f"{_HOLE} &#40;*{name}*)" if name else _HOLE
            fillings.append(markup)
    remaining = iter(fillings)
    return re.sub(_HOLE, lambda _: next(remaining), convert(text))


def joined(cells: Sequence[str], headings: Sequence[str], between: str) -> str:
    """Several columns in the one that the target has."""
    return between.join(filter(None, with_headings(cells, headings)))


def html_alone(markdown: str) -> str:
    """For use outside the book, so without its pictures, and with links to the web alone."""
    return InlineRenderer().html(inlines_of(markdown))
