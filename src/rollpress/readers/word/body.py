"""A Word file read by mammoth, whose model of it becomes our paragraphs and tables."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element as Xml
from xml.etree.ElementTree import tostring
from zipfile import ZipFile

import mammoth
from mammoth import documents

from rollpress.model.document import Element, Picture, Turn
from rollpress.model.inlines import Image, Inline
from rollpress.model.problem import Span
from rollpress.readers.word.fields import IndexEntry, with_terms_marked
from rollpress.readers.word.lines import (
    Frame,
    GridCell,
    Line,
    Part,
    Run,
    WordGrid,
    WordGridRow,
    lines_of,
)
from rollpress.readers.word.package import WordPackage, child
from rollpress.readers.word.preparing import TEXT_BOX, Carried, Preparer
from rollpress.text.inline import printable

# Word makes a Wingdings arrow of `-->`. Few fonts have Unicode's own forms of these.
_PLAINER = str.maketrans("\n🡪🡺🡨🡸🞎🞏🞐", " →→←←□□□")


def read_parts(package: WordPackage, document: Xml, preparer: Preparer) -> list[Part]:
    """Returns the body. Each note is in the line that calls it, as a Line. Raises Mistake."""
    # Mammoth is given only the text, as styles and pictures are slow to read and already known.
    with ZipFile(data := io.BytesIO(), "w") as small:
        for kind in ("document", "footnotes", "endnotes"):
            if part := package.main if kind == "document" else package.part_of(package.main, kind):
                root = document if kind == "document" else package.xml(part)
                relations = package.relations(part)
                for holder in [child(root, "body")] if kind == "document" else root:
                    preparer.prepare(holder, relations)
                if len(root):
                    small.writestr(f"word/{kind}.xml", tostring(root, "utf-8"))
                if links := package.read(package.relations_part(part)):
                    small.writestr(f"word/_rels/{kind}.xml.rels", links)
    found = []

    def keep(model: Any) -> Any:
        found.append(model)
        return model.copy(children=[])

    mammoth.convert_to_html(data, transform_document=keep, include_embedded_style_map=False)
    return _Parts(preparer.carried, found[0].notes).of(found[0].children)


class _Parts:
    def __init__(self, carried: Sequence[Carried], notes: Any) -> None:
        self._carried, self._notes = carried, notes
        self._called: set[tuple[str, str]] = set()

    def of(self, blocks: Iterable[Any]) -> list[Part]:
        return [part for block in blocks for part in self._block(block)]

    def _block(self, block: Any) -> Iterator[Part]:
        if isinstance(block, documents.Table):
            rows = [row for each in block.children if (row := self._row(each))]
            if rows and block.style_id == TEXT_BOX:
                yield Frame(rows[0].span, rows[0].cells[0].parts)
            elif rows:
                yield WordGrid(rows[0].span, rows)
        elif isinstance(block, documents.Paragraph):
            carried = self._carried[int(block.style_id)]
            if isinstance(carried, Line):
                yield from _cut_at_blocks(carried, self._inside(block, (), carried.span))
            elif isinstance(carried, Element):
                yield carried

    def _row(self, row: Any) -> WordGridRow | None:
        if not isinstance(row, documents.TableRow):
            return None
        cells = [
            GridCell(self.of(cell.children), cell.colspan, cell.rowspan)
            for cell in row.children
            if isinstance(cell, documents.TableCell)
        ]
        spans = (part.span for cell in cells for part in cell.parts)
        return WordGridRow(next(spans, Span("")), cells, row.is_header)

    def _inside(
        self, holder: Any, marks: tuple[str, ...], span: Span
    ) -> Iterator[Run | IndexEntry | Element]:
        for each in holder.children:
            if isinstance(each, documents.Text):
                yield Run(printable(each.value).translate(_PLAINER), marks)
            elif isinstance(each, documents.Run):
                carried = self._carried[int(each.style_id)] if each.style_id else ()
                if isinstance(carried, tuple):
                    yield from self._inside(each, _joined(marks, carried), span)
                elif not isinstance(carried, Line):
                    yield Run(carried) if isinstance(carried, Inline) else carried
            elif isinstance(each, documents.Hyperlink):
                yield from self._inside(each, (f"link {each.href or f'#{each.anchor}'}",), span)
            elif isinstance(each, documents.Tab):
                yield Run("\t", marks)
            elif isinstance(each, documents.Break):
                to = each.break_type
                yield Run("\n", marks) if to == "line" else Turn(to, span=span)
            elif isinstance(each, documents.NoteReference):
                yield from self._note(each, span)

    def _note(self, call: Any, span: Span) -> Iterator[Run]:
        if (key := (call.note_type, call.note_id)) not in self._called:
            self._called.add(key)
            lines = lines_of(self.of(self._notes.resolve(call).body))
            runs = [run for line in lines for run in (*line.runs, Run(" "))]
            yield Run(Line(span, runs, names=(":".join(key),)))


def _joined(outer: tuple[str, ...], own: tuple[str, ...]) -> tuple[str, ...]:
    """Returns one link at most, and then the rest. The theme says if a link is underlined."""
    links = [mark for mark in (*outer, *own) if mark.startswith("link ")]
    return *links[:1], *(m for m in own if m not in links and not (links and m == "u"))


def _cut_at_blocks(line: Line, contents: Iterable[Run | IndexEntry | Element]) -> Iterator[Part]:
    """Yields a paragraph, in pieces if a page break or a large picture stands in it."""
    stretches: list[list[Run | IndexEntry]] = [[]]
    blocks: list[Element] = []
    for each in contents:
        if isinstance(each, Element):
            blocks.append(each)
            stretches.append([])
        else:
            stretches[-1].append(each)
    for place, stretch in enumerate(stretches):
        piece = replace(line, runs=with_terms_marked(stretch))
        filled = [run.content for run in piece.runs if not Line(line.span, [run]).is_empty]
        if len(filled) == 1 and isinstance(small := filled[0], Image) and not line.mark:
            yield Picture(small.source, small.description, span=line.span, names=line.names)
        elif filled or not blocks:
            yield piece
            # The rest has no number of its own.
            line = replace(line, names=(), mark=line.mark and replace(line.mark, label=""))
        if place < len(blocks) and isinstance(blocks[place], Picture):
            yield replace(blocks[place], names=line.names)
            line = replace(line, names=())
        else:
            yield from blocks[place : place + 1]
