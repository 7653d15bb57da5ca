"""HTML: the tables, lists, headings and paragraphs of a web page, or of a piece of Markdown."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html.entities import html5
from html.parser import HTMLParser

from rollpress.model.document import Cell, Cells, Element, Flow, Heading, Items, Paragraph
from rollpress.model.inlines import Words
from rollpress.model.problem import Span
from rollpress.readers.hidden_html import without_hidden
from rollpress.sources.limits import MAX_COLUMNS, MAX_ROWS, check_cells, check_columns, check_rows
from rollpress.text.inline import UNSEEN_TAGS, from_html

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (*_HEADINGS, "p", "div", "section", "article", "blockquote", "figcaption", "summary")


@dataclass
class _Part:
    """A cell, an item or a block."""

    span: Span
    tag: str
    across: int = 1
    down: int = 1
    # Of a list's item: its own number, if it has one.
    number: int | None = None
    html: list[str] = field(default_factory=list)


# Gives the words of a cell or a block from its text, which is inline Markdown.
WordsOf = Callable[[str, Span], Words]


def read_html(text: str, start: Span, words: WordsOf, in_markdown: bool = False) -> Flow:
    """Returns the blocks of HTML that begins at `start`. Raises Mistake."""
    parser = _Blocks(start, words, in_markdown)
    parser.feed(without_hidden(text))
    parser.close()
    parser.finish()
    return tuple(parser.flow)


class _Blocks(HTMLParser):
    """Gathers the source of each cell and item. Their end tags are optional in HTML."""

    def __init__(self, start: Span, words: WordsOf, in_markdown: bool) -> None:
        super().__init__(convert_charrefs=False)
        self.start, self.words, self.in_markdown = start, words, in_markdown
        self.flow: list[Element] = []
        # The table, list or block of text that is open, and how many of its kind are open in it.
        self.block = _Part(start, "p")
        self.depth = 0
        self.rows: list[list[_Part]] = []
        self.cell: _Part | None = self.block
        self.unseen = ""
        # In the tables so far, each span counted as the cells that it covers.
        self.cells = 0

    @property
    def span(self) -> Span:
        line, column = self.getpos()
        column += (self.start.column or 1) if line == 1 else 1
        return Span(self.start.file, (self.start.line or 1) + line - 1, column)

    def handle_data(self, data: str) -> None:
        if self.cell and not self.unseen:
            self.cell.html.append(data)

    def handle_entityref(self, name: str) -> None:
        self.handle_data(f"&{name};" if f"{name};" in html5 else f"&amp;{name}")

    def handle_charref(self, name: str) -> None:
        self.handle_data(f"&#{name};")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self.unseen or tag in UNSEEN_TAGS:
            self.unseen = self.unseen or tag
            return
        given = {k: int(v) for k, v in attrs if v and re.fullmatch(r"\s*\d{1,6}\s*", v)}
        kind = self.block.tag
        nests = tag == kind == "table" or {tag, kind} <= {"ol", "ul"}
        if tag == kind == "table" and not self.depth and self._is_frame():
            # The table around this one only lays out the page.
            self.rows, nests = [], False
        if nests or self.depth:
            self.depth += nests
            self.handle_data(self.get_starttag_text() or "")
        elif kind == "table" and tag in ("tr", "td", "th", "caption"):
            if tag in ("tr", "caption") or not self.rows:
                self.rows.append([])
                check_rows(len(self.rows), self.block.span.line)
            self.cell = None
            if tag != "tr":
                across = min(given.get("colspan") or 1, MAX_COLUMNS)
                self.cell = _Part(self.span, tag, across, given.get("rowspan", 1) or MAX_ROWS)
                self.rows[-1].append(self.cell)
                check_columns(len(self.rows[-1]), self.span.line)
        elif kind in ("ol", "ul") and tag == "li":
            self.cell = _Part(self.span, tag, number=given.get("value"))
            self.rows.append([self.cell])
            check_rows(len(self.rows), self.block.span.line)
        elif tag == "table" or (
            kind not in ("table", "ol", "ul") and tag in (*_BLOCKS, "ol", "ul")
        ):
            self.finish()
            self.block = _Part(self.span, tag, number=given.get("start"))
            self.cell = self.block if tag in _BLOCKS else None
        else:
            self.handle_data(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        kind = self.block.tag
        closes = tag == kind == "table" or {tag, kind} <= {"ol", "ul"}
        if self.unseen:
            self.unseen = "" if tag == self.unseen else self.unseen
        elif self.depth:
            self.depth -= closes
            self.handle_data(f"</{tag}>")
        elif closes or (kind in _BLOCKS and tag in _BLOCKS):
            self.finish()
        elif tag in ("td", "th", "caption") and kind == "table":
            self.cell = None
        else:
            self.handle_data(f"</{tag}>")

    def finish(self) -> None:
        block, rows = self.block, [row for row in self.rows if row]
        if block.tag == "table":
            self._table(rows, block.span)
        elif rows:
            self._list([item for (item,) in rows], block)
        elif (words := self._words(block)) and block.tag in _HEADINGS:
            self.flow.append(Heading("", int(block.tag[1]), words, span=block.span))
        elif words:
            self.flow.append(Paragraph(words, span=block.span))
        self.block = self.cell = _Part(self.span, "p")
        self.rows, self.depth = [], 0

    def _is_frame(self) -> bool:
        cells = [cell for row in self.rows for cell in row if cell is not self.cell]
        return not any(self._words(cell) for cell in cells[:MAX_COLUMNS])

    def _words(self, part: _Part) -> Words:
        text = from_html("".join(part.html), self.in_markdown)
        return self.words(text, part.span) if text else ()

    def _list(self, items: list[_Part], block: _Part) -> None:
        number, numbers = 1 if block.number is None else block.number, []
        for item in items:
            numbers.append(number := number if item.number is None else item.number)
            number += 1
        flows = tuple((Paragraph(self._words(item), span=item.span),) for item in items)
        start, typed = (numbers[0], map(str, numbers)) if block.tag == "ol" else (None, ())
        self.flow.append(Items(flows, start, True, tuple(typed), span=block.span))

    def _table(self, rows: list[list[_Part]], span: Span) -> None:
        """A first row of one heading is its caption, and last rows of one wide cell are notes."""
        caption = next((self._words(row[0]) for row in rows if row[0].tag == "caption"), ())
        rows = [row for row in rows if row[0].tag != "caption"]
        feet: list[Element] = []
        while len(rows) > 2 and rows[-1][0].across > 1 and not any(map(self._words, rows[-1][1:])):
            foot = rows.pop()[0]
            feet.insert(0, Paragraph(self._words(foot), "note", span=foot.span))
        head = next((n for n, row in enumerate(rows) if any(c.tag == "td" for c in row)), 1)
        if head > 1 and len(rows[0]) == 1 and not caption:
            caption, head = self._words(rows.pop(0)[0]), head - 1
        grid = self._grid(rows)
        if any(cell.words for row in grid for cell in row):
            width = max(map(len, grid))
            filled = (
                (*row, *[Cell(span=span)] * (width - len(row)))
                for row in ([] if head else [list[Cell]()]) + grid
            )
            self.flow += (Cells(tuple(filled), ("",) * width, caption, head or 1, span=span), *feet)

    def _grid(self, rows: list[list[_Part]]) -> list[list[Cell]]:
        grid = []
        # By column: the last row that a cell from above reaches.
        reach: dict[int, int] = {}
        for place, row in enumerate(rows):
            covered = Cell(covered=True, span=row[0].span)
            cells = {column: covered for column, last in reach.items() if last >= place}
            column = 0
            for part in row:
                while column in cells:
                    column += 1
                check_columns(column, part.span.line)
                down = min(part.down, len(rows) - place)
                taken = range(column, column + part.across)
                cells |= dict.fromkeys(taken, covered)
                reach |= dict.fromkeys(taken, place + down - 1)
                cells[column] = Cell(self._words(part), part.across, down, span=part.span)
            self.cells += len(cells)
            check_cells(self.cells, row[0].span.line)
            grid.append([cells.get(n, Cell(span=row[0].span)) for n in range(max(cells) + 1)])
        return grid
