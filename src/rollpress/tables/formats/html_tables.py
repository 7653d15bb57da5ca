"""HTML: the tables, lists, headings and paragraphs of a web page, or of a piece of Markdown."""

import re
from dataclasses import dataclass, field
from html.entities import html5
from html.parser import HTMLParser

from rollpress.sources.limits import MAX_COLUMNS, MAX_ROWS, check_cells, check_columns, check_rows
from rollpress.tables.draft import RawRow
from rollpress.tables.formats.hidden_html import without_hidden
from rollpress.tables.formats.outline import Outline
from rollpress.text.inline import UNSEEN_TAGS, from_html

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (*_HEADINGS, "p", "div", "section", "article", "blockquote", "figcaption", "summary")


@dataclass
class _Cell:
    line: int
    tag: str
    across: int = 1
    down: int = 1
    # Of a list's item: its own number, if it has one.
    number: int | None = None
    html: list[str] = field(default_factory=list)


def read_html(text: str, outline: Outline, first_line: int = 1, in_markdown: bool = False) -> None:
    parser = _Blocks(outline, first_line, in_markdown)
    parser.feed(without_hidden(text))
    parser.close()
    parser.finish()


class _Blocks(HTMLParser):
    """Gathers the source of each cell and item. Their end tags are optional in HTML."""

    def __init__(self, outline: Outline, first_line: int, in_markdown: bool) -> None:
        super().__init__(convert_charrefs=False)
        self.outline, self.first_line, self.in_markdown = outline, first_line, in_markdown
        # The table, list or block of text that is open, and how many of its kind are open in it.
        self.block = _Cell(first_line, "p")
        self.depth = 0
        self.rows: list[list[_Cell]] = []
        self.cell: _Cell | None = self.block
        self.unseen = ""
        # In the tables so far, each span counted as the cells that it covers.
        self.cells = 0

    @property
    def line(self) -> int:
        return self.getpos()[0] + self.first_line - 1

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
                check_rows(len(self.rows), self.block.line)
            self.cell = None
            if tag != "tr":
                across = min(given.get("colspan") or 1, MAX_COLUMNS)
                self.cell = _Cell(self.line, tag, across, given.get("rowspan", 1) or MAX_ROWS)
                self.rows[-1].append(self.cell)
                check_columns(len(self.rows[-1]), self.line)
        elif kind in ("ol", "ul") and tag == "li":
            self.cell = _Cell(self.line, tag, number=given.get("value"))
            self.rows.append([self.cell])
            check_rows(len(self.rows), self.block.line)
        elif tag == "table" or (
            kind not in ("table", "ol", "ul") and tag in (*_BLOCKS, "ol", "ul")
        ):
            self.finish()
            self.block = _Cell(self.line, tag, number=given.get("start"))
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
            self._table(rows, block.line)
        elif rows:
            self._list([item for (item,) in rows], block)
        elif (words := self._text(block)) and block.tag in _HEADINGS:
            self.outline.heading(int(block.tag[1]), words, block.line)
        elif words:
            self.outline.paragraph(words, block.line)
        self.block = self.cell = _Cell(self.line, "p")
        self.rows, self.depth = [], 0

    def _is_frame(self) -> bool:
        cells = [cell for row in self.rows for cell in row if cell is not self.cell]
        return not any(self._text(cell) for cell in cells[:MAX_COLUMNS])

    def _text(self, cell: _Cell) -> str:
        return from_html("".join(cell.html), self.in_markdown)

    def _list(self, items: list[_Cell], block: _Cell) -> None:
        number = 1 if block.number is None else block.number
        lines = {}
        for place, item in enumerate(items):
            number = number if item.number is None else item.number
            lines[place] = (f"{number}. " if block.tag == "ol" else "") + self._text(item)
            number += 1
        self.outline.items(lines, block.line, [item.line for item in items])

    def _table(self, rows: list[list[_Cell]], line: int) -> None:
        caption = " ".join(self._text(row[0]) for row in rows if row[0].tag == "caption")
        rows = [row for row in rows if row[0].tag != "caption"]
        feet = []
        while len(rows) > 2 and rows[-1][0].across > 1 and not any(map(self._text, rows[-1][1:])):
            feet.append(self._text(rows.pop()[0]))
        lines = []
        heads = next((n for n, row in enumerate(rows) if any(c.tag == "td" for c in row)), 1)
        # By column: a cell from a row above, and the last row that it reaches.
        hanging: dict[int, tuple[str, int]] = {}
        for place, row in enumerate(rows):
            cells = {p: text for p, (text, last) in hanging.items() if last >= place}
            position = 0
            for cell in row:
                while position in cells:
                    position += 1
                check_columns(position, cell.line)
                # A heading over several headings belongs to each: "d100" over "Minor", "Major".
                words = self._text(cell)
                shared = place < heads - 1 and len(row) > 1
                for text in (words, *[words * shared] * (cell.across - 1)):
                    cells[position] = text
                    hanging[position] = text, place + cell.down - 1
                    position += 1
            self.cells += len(cells)
            check_cells(self.cells, row[0].line)
            lines.append(
                RawRow(tuple(cells.get(p, "") for p in range(max(cells) + 1)), row[0].line)
            )
        if not any(any(line.cells) for line in lines):
            return
        width = max(len(line.cells) for line in lines)
        lines = [RawRow(ln.cells + ("",) * (width - len(ln.cells)), ln.number) for ln in lines]
        if heads > 1 and len(rows[0]) == 1:
            caption, heads = caption or lines[0].cells[0], heads - 1
            del lines[0]
        columns = zip(*(line.cells for line in lines[:heads]), strict=True)
        header = tuple(" ".join(dict.fromkeys(filter(None, names))) for names in columns)
        top = RawRow(header or ("",) * width, line)
        self.outline.table((top, *lines[heads:]), line, caption, "\n\n".join(reversed(feet)))
