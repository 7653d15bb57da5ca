"""The tables and lists of a document's tree, whether it is a page or a file in tables/."""

import re
from collections.abc import Container
from dataclasses import replace
from itertools import takewhile

from rollpress.model.document import (
    Cell,
    Cells,
    Code,
    Element,
    Flow,
    Heading,
    Inset,
    Items,
    Paragraph,
    Picture,
    Quote,
    walk,
)
from rollpress.model.inlines import Anchor, Break, Words, inlines_in, lines_in, stripped, text_of
from rollpress.model.problem import Report
from rollpress.regex import regex
from rollpress.tables.draft import Context, Draft, RawRow, RawTable
from rollpress.tables.formats.outline import Outline
from rollpress.tables.inference.numbered import starting_rolls
from rollpress.text.markup import markdown_of

# The line of dashes under a pipe table's header.
RULE = regex(
    r"^[ >]*+(?=.*\|)\|?[ \t]*+:?-++:?[ \t]*+(?>(?:\|[ \t]*+:?-++:?[ \t]*+)*)\|?[ \t]*$",
    re.MULTILINE,
)


def tables_in(
    flow: Flow, title: str, base: Context, report: Report
) -> tuple[list[RawTable | Draft], str]:
    """Returns the tables of a file in tables/, and its title. Raises Mistake if it has none."""
    first = flow[0] if flow else None
    if isinstance(first, Heading) and first.level == 1:
        heading = markdown_of(first.words)
        if not title or title.casefold() == heading.casefold():
            title, flow = title or heading, flow[1:]
    finder = TableFinder(Outline(title, base, report), report)
    finder.read(flow)
    return finder.outline.tables(), title


class TableFinder:
    """Hands an outline the blocks of a tree, with their words as short texts."""

    def __init__(self, outline: Outline, report: Report, ids: Container[str] | None = None) -> None:
        """With `ids`, any other block id is passed over."""
        self.outline, self.report, self.ids = outline, report, ids
        # For each of `outline.found`, the blocks that it was made from.
        self.sources: list[Flow] = []
        # The list so far. Markdown ends one at "3-4. Rats", but the table goes on.
        self._blocks: list[Element] = []
        self._entries: list[tuple[int, str]] = []
        self._last_roll: int | None = None

    def read(self, flow: Flow) -> None:
        for place, element in enumerate(flow):
            if self._parts_two_rolls(element, flow[place + 1 : place + 2]):
                self._add_to_list(element, inner=True)
            elif self._is_list(element):
                self._add_to_list(element)
            else:
                self._end_list()
                self._block(element, flow, place)
        self._end_list()

    def _block(self, element: Element, flow: Flow, place: int) -> None:
        line = element.span.line or 0
        match element:
            case Heading():
                self.outline.heading(element.level, markdown_of(element.words), line)
            case Paragraph() if element.role != "note":
                self.outline.paragraph(markdown_of(element.words, "\n"), line)
            case Picture():
                self.outline.paragraph("", line)
            case Cells():
                notes = takewhile(_is_note, (flow[n] for n in range(place + 1, len(flow))))
                foot = tuple(markdown_of(each.phrases()[0]) for each in notes)
                self.outline.table(_rows(element), line, markdown_of(element.caption), foot)
                self._found((element,))
            case Code() if RULE.search(element.text) or self._are_rows(element.text.split("\n")):
                message = "this looks like a table, but is code, so is left out"
                hint = "if it is a table to print, take away its indent or its ``` lines"
                self.report.warning(line + _is_fenced(element), message, hint, code="table-in-code")
            case Items():
                message = "this list holds a table, so is itself read as prose"
                if any(isinstance(each, Cells) for each in walk((element,))):
                    self.report.note(element.span, message, code="prose-assumed")
            case Inset() if element.title and text_of(element.title).lower() not in element.classes:
                self.outline.paragraph(f"**{markdown_of(element.title)}**", line)
        for inner in element.inside():
            self.read(inner)
        if isinstance(element, Quote) and self.outline.paragraphs:
            self.outline.paragraphs[-1] = ""  # A quotation introduces nothing outside itself.

    def _found(self, blocks: Flow) -> None:
        self.sources.append(blocks)
        last = [each for block in walk(blocks) for each in block.phrases()][-1:]
        names = [each.name for w in last for each in inlines_in(w) if isinstance(each, Anchor)]
        names += (name for block in walk(blocks) for name in block.names)
        for name in (name for name in names if name.startswith("^")):
            if self.ids is None or name in self.ids:
                self.outline.name_last(name[1:])

    def _is_list(self, element: Element) -> bool:
        if isinstance(element, Items):
            return all(isinstance(each, Items | Paragraph | Quote) for each in walk((element,)))
        if not isinstance(element, Paragraph) or element.role:
            return False
        return self._are_rows([markdown_of(stripped(line)) for line in _lines(element.words)])

    def _are_rows(self, lines: list[str]) -> bool:
        """Whether they are rows such as "1-2 Rats", which Markdown does not call a list."""
        first = starting_rolls(lines[0].strip())
        if not first:
            return False
        goes_on = self._last_roll is not None and first.low == self._last_roll + 1
        later = [line.strip() for line in lines[1:] if line]
        opens = first.marked and first.low <= 3
        return goes_on or opens or (bool(later) and all(map(starting_rolls, later)))

    def _parts_two_rolls(self, element: Element, after: Flow) -> bool:
        """Whether it is bullets between row 4 and row 5, and so a part of row 4."""
        if self._last_roll is None or not after or not _are_bullets(element):
            return False
        if _are_bullets(after[0]) or not all(map(self._is_list, (element, *after))):
            return False
        rolls = [starting_rolls(text) for _, text, _ in _list_lines(after[0], 1)[:1]]
        return any(each and each.low == self._last_roll + 1 for each in rolls)

    def _add_to_list(self, element: Element, inner: bool = False) -> None:
        bullets = _are_bullets(element) and not inner
        lines = _list_lines(element, element.span.column or 1, inner)
        first = starting_rolls(lines[0][1]) if lines else None
        goes_on = first and self._last_roll is not None and first.low > self._last_roll
        if bullets or not (inner or goes_on):
            self._end_list()
        self._blocks.append(element)
        for line, text, joint in lines:
            start = starting_rolls(text)
            if not joint or not self._entries or (joint == "?" and start and not bullets):
                self._entries.append((line, text))
                self._last_roll = start.high if start and not bullets else None
            else:
                line, above = self._entries.pop()
                joint = "\n" if start or joint == "\n" else " "
                self._entries.append((line, above + joint + text if above else text))
        if bullets or any(name.startswith("^") for name in element.names):
            self._end_list()

    def _end_list(self) -> None:
        entries = [(line, text) for line, text in self._entries if text]
        if entries[1:]:
            texts = dict(enumerate(text for _, text in entries))
            self.outline.items(texts, entries[0][0], [line for line, _ in entries])
            self._found(tuple(self._blocks))
        elif entries:
            self.outline.paragraph(entries[0][1], entries[0][0])
        self._blocks, self._entries, self._last_roll = [], [], None


def _are_bullets(element: Element) -> bool:
    return isinstance(element, Items) and element.start is None


def _is_note(element: Element) -> bool:
    return isinstance(element, Paragraph) and element.role == "note"


def _is_fenced(code: Code) -> bool:
    return (code.span.column or 1) < 5


def _lines(words: Words) -> list[Words]:
    return lines_in(words, lambda end: end.typed != "<br>")


def _list_lines(element: Element, margin: int, inner: bool = False) -> list[tuple[int, str, str]]:
    """Returns each line's number, its text, and what joins it to the line above.

    That is "" for a new entry, and "?" where a line at the margin may be one if it has rolls.
    """
    found: list[tuple[int, str, str]] = []
    if isinstance(element, Paragraph):
        for own in _lines(element.words):
            words = stripped(own)
            span = words[0].span if words and words[0].span.line else element.span
            is_kept = bool(own) and isinstance(own[0], Break) and own[0].hard
            joint = "?" if (span.column or 1) < margin + 2 else " "
            joint = "\n" if is_kept and joint == " " else joint
            found.append((span.line or 0, markdown_of(words), joint))
        return found
    for place, item in enumerate(element.inside()):
        lines = [line for each in item for line in _list_lines(each, margin, inner=True)]
        if isinstance(element, Items):
            (line, text, _), *later = lines or [(element.span.line or 0, "", "")]
            marker = "•" if inner else ""
            if element.start is not None:
                marker = element.markers[place] if element.numbers else f"{element.start + place}."
            lines = [(line, f"{marker} {text}".strip(), "\n" if inner else ""), *later]
        found += lines
    return found


def _rows(table: Cells) -> tuple[RawRow, ...]:
    """A cell merged downwards is repeated. Headings over headings are joined: "d100 Minor"."""
    grid = [[markdown_of(cell.words) for cell in row] for row in table.rows]
    merged = [
        (y, x, cell)
        for y, row in enumerate(table.rows)
        for x, cell in enumerate(row)
        if cell.across > 1 or cell.down > 1
    ]
    for y, x, cell in merged:
        is_shared = y < table.head - 1 and cell.across < len(grid[y])
        for row in grid[y : y + cell.down]:
            for column in range(x, min(x + cell.across, len(row)) if is_shared else x + 1):
                row[column] = grid[y][x]
    rows = [
        RawRow(
            tuple(text for text, cell in zip(texts, row, strict=True) if not cell.added), _at(row)
        )
        for texts, row in zip(grid, table.rows, strict=True)
    ]
    if merged and table.head > 1:
        columns = zip(*grid[: table.head], strict=True)
        header = tuple(" ".join(dict.fromkeys(filter(None, names))) for names in columns)
        rows[: table.head] = [replace(rows[0], cells=header)]
    return tuple(rows)


def _at(row: tuple[Cell, ...]) -> int | None:
    return row[0].span.line if row else None
