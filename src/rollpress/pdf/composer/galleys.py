"""The book as pieces of HTML, each small enough to lay out again quickly after an edit.

Where the book is cut into galleys has no effect on where its pages break.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from math import inf
from typing import TypeGuard
from zlib import crc32

from rollpress.book.book import Chapter, ContentsLine, PageSection
from rollpress.book.credits import credits
from rollpress.book.index.section import IndexLetter, IndexSection
from rollpress.book.parts import Embed
from rollpress.book.record_boxes import RecordBox
from rollpress.model.document import Element, Heading, Inset, Passage, Picture, Turn
from rollpress.model.project import SETTINGS_FILE
from rollpress.model.section import Section
from rollpress.pdf.composer.openings import FACING, FORCED_BY, way_of, way_of_title
from rollpress.pdf.page_map import PageMap
from rollpress.tables.layout.section import TableSection
from rollpress.tables.layout.shapes import Shape
from rollpress.theme.links import Links

# A galley is worth a job of its own once it has this many lines of an index, or letters.
FEWEST_LINES, FEWEST_LETTERS = 100, 2_500
# A galley of tables is filled up to this many cells. Each one's title counts for a few.
MOST_CELLS, TITLE_CELLS = 175, 12
# On a spread, this many letters may share the page of a heading and its map.
LEAD_IN = 600
# With fewer letters than this between two pictures, the words are about them, and keep their order.
BETWEEN_PICTURES = 1_200
TABLE = "print/table.html"
Row = tuple[Section, ...]


@dataclass(frozen=True, eq=False)
class Galley:
    # The source that a fault in it is blamed on.
    file: str
    html: str
    # The anchor of the section that it belongs to, unless that marks its own place, as tables do.
    section: str = ""
    begins_chapter: bool = False
    is_contents: bool = False
    is_landscape: bool = False
    # A sheet is drawn to fill the page, and keeps its size when the type changes.
    is_fixed: bool = False
    # It has the book's title or contents.
    is_front: bool = False
    # The nodes of the full-page pictures that the text may pass, to fill the page before them.
    floats: frozenset[str] = frozenset()
    # The anchors whose pages its links print.
    targets: tuple[str, ...] = ()
    # For what prints the page map itself, as an index does: gives its HTML for a map.
    from_page_map: Callable[[PageMap], str] | None = None


class Galleys:
    """`render` fills a print template; `overrides` says whether the author has replaced one."""

    def __init__(
        self,
        links: Links,
        render: Callable[..., str],
        overrides: Callable[[str], bool],
        chapter_level: int,
    ) -> None:
        self.links, self.render, self.overrides = links, render, overrides
        self.book = links.book
        self._chapter_level = max(chapter_level, 1)

    def __iter__(self) -> Iterator[Galley]:
        """Yields everything between the inside covers, in order."""
        if front := self.render("print/matter/front.html").strip():
            yield Galley(SETTINGS_FILE, front, is_contents=bool(self.book.contents), is_front=True)
        for chapter in self.book.chapters:
            for number, rows in enumerate(self._in_runs(chapter.rows)):
                yield from self.of_rows(chapter, rows, not number)
        if credits(self.book):
            yield Galley(SETTINGS_FILE, self.render("print/matter/credits.html"))

    def of_rows(self, chapter: Chapter, rows: list[Row], opens: bool = False) -> Iterator[Galley]:
        """With `opens`, the chapter's title stands above them."""
        section = rows[0][0]
        anchor = "" if self._is_table(section) else section.anchor
        floats = frozenset(self._floats(section) if isinstance(section, PageSection) else ())
        for number, (values, turned, fixed) in enumerate(self._pieces(rows)):
            begins = opens and not number
            render = partial(
                self.render, "print/galleys/stretch.html", chapter=chapter, opens=begins
            )
            render = partial(render, continued=bool(number), **values)
            self.links.numbered.clear()
            html = render(page_map=PageMap())
            targets = tuple(self.links.numbered)
            galley = Galley(section.file, html, anchor, begins, floats=floats, targets=targets)
            galley = replace(galley, is_landscape=turned, is_fixed=fixed)
            if isinstance(section, IndexSection):
                galley = replace(galley, from_page_map=lambda found, r=render: r(page_map=found))  # type: ignore[misc]
            yield galley

    def _is_table(self, section: Section) -> TypeGuard[TableSection]:
        """Whether it is a table in our own template, which can be cut and marks its place."""
        return isinstance(section, TableSection) and not self.overrides(TABLE)

    def _in_runs(self, rows: Sequence[Row]) -> list[list[Row]]:
        """Short tables share a galley, since starting one costs as much as a dozen entries."""
        runs: list[list[Row]] = []
        cells = inf
        for row in rows:
            own = sum(_cells(each) if self._is_table(each) else inf for each in row)
            # One table in eight begins a galley anyway, so that a new one moves few seams.
            if cells + own > MOST_CELLS or not crc32(row[0].id.encode()) % 8:
                runs.append([])
                cells = 0
            runs[-1].append(row)
            cells += own
        return runs

    def _pieces(self, rows: list[Row]) -> Iterator[tuple[dict[str, object], bool, bool]]:
        """Yields what each galley's template is given, whether it is turned, and whether fixed."""
        section = rows[0][0]
        if isinstance(section, PageSection):
            pieces = self._cut(section)
            for number, (parts, turned) in enumerate(pieces, 1):
                piece = replace(section, parts=tuple(parts), continued=number > 1)
                under = self._listed_under(section) if number == len(pieces) else []
                yield {"rows": [(piece,)], "under": under}, turned, any(map(_is_sheet, parts))
        elif isinstance(section, IndexSection):
            for letters in _in_letters(section):
                yield {"rows": [(replace(section, letters=tuple(letters)),)]}, False, False
        elif self._is_table(section):
            is_alone = not (rows[1:] or rows[0][1:])
            for part in [{"piece": each} for each in _in_pieces(section)] if is_alone else [{}]:
                yield {"rows": rows, "marks_place": True, **part}, False, False
        else:
            yield {"rows": rows}, False, section.kind == "sheet"

    def _listed_under(self, page: PageSection) -> list[ContentsLine]:
        """Returns the pages under a part's page, if its title would else be bare, or nearly so."""
        if not (lines := self.book.pages_under(page)):
            return []
        is_alone = way_of_title(lines[0].section, self.book) in FORCED_BY
        is_bare = sum(map(len, page.texts())) < LEAD_IN if is_alone else not page.flow
        return [replace(line, depth=0, leads=False) for line in lines if is_bare]

    def _floats(self, page: PageSection) -> Iterator[str]:
        """Yields the full-page pictures that have running text on both sides, and face nothing."""
        flow = [e for p in page.flow for e in (p.flow if isinstance(p, Passage) else (p,))]
        ends_page = partial(self._ends_page, page=page)
        held_at = 1 if way_of_title(page, self.book) in FACING else 0
        for place, (above, each, below) in enumerate(
            zip([None, *flow], flow, flow[1:], strict=False)
        ):
            if each.heading and each.heading.depth:
                level, way = each.heading.level, way_of(each.heading, page, self.book)
                held_at = 0 if level <= held_at else held_at
                held_at = held_at or (level if way in FACING else 0)
            is_free = above and not held_at and not isinstance(above, Heading)
            if _is_full_page(each) and is_free and not any(map(ends_page, (above, below))):
                between = [*takewhile(lambda other: not _is_full_page(other), flow[place + 1 :])]
                letters = sum(len(text) for other in between for text in other.wording)
                if between[-1] is flow[-1] or letters >= BETWEEN_PICTURES:
                    yield each.id

    def _ends_page(self, element: Element, page: PageSection) -> bool:
        if (heading := element.heading) and heading.depth:
            way = way_of(heading, page, self.book)
            return heading.level <= self._chapter_level or way not in (None, "flow", "keep")
        return isinstance(element, Turn) or _is_sheet(element) or _is_full_page(element)

    def _cut(self, page: PageSection) -> list[tuple[list[Element], bool]]:
        """Cuts a page at some of its headings and stat blocks, and says which pieces are turned."""
        turned_at = 1 if way_of_title(page, self.book) == "landscape" else 0
        pieces: list[tuple[list[Element], bool]] = [([], bool(turned_at))]
        is_free, letters, only_headings = not self.overrides("print/page.html"), 0, True
        last: Element | None = None
        for part in _cut_at_headings(page.flow):
            heading = (part.flow[0] if isinstance(part, Passage) else part).heading
            cuts = _is_sheet(part) or _is_sheet(last)
            cuts |= letters >= FEWEST_LETTERS and _is_stat_block(part) and _is_stat_block(last)
            way = way_of_title(page, self.book) if not last else None
            if heading and heading.depth:
                way = way_of(heading, page, self.book)
                turned_at = 0 if heading.level <= turned_at else turned_at
                turned_at = turned_at or (heading.level if way == "landscape" else 0)
                may_open = self._ends_page(heading, page)
                cuts |= not _ends_in_heading(last) and (may_open or letters >= FEWEST_LETTERS)
            if isinstance(part, Passage) and (heading or not last):
                part = _with_headed_plate(part, LEAD_IN if way in FACING else 0)
            if turned_at and only_headings:  # What stands above goes with it.
                pieces[-1] = pieces[-1][0], True
            if (cuts and is_free and last) or bool(turned_at) != pieces[-1][1]:
                pieces.append(([], bool(turned_at)))
                letters, only_headings = 0, True
            held = pieces[-1][0]
            if held and isinstance(part, Passage) and isinstance(held[-1], Passage):
                held[-1] = Passage(held[-1].flow + part.flow)
            else:
                held.append(part)
            letters += sum(map(len, part.wording)) + FEWEST_LETTERS // 8 * isinstance(part, Embed)
            only_headings &= _ends_in_heading(part)
            last = part
        return pieces


def _cells(section: TableSection) -> int:
    return TITLE_CELLS + sum(shape.size for shape in section.on_paper)


def _in_pieces(section: TableSection) -> list[list[Shape]]:
    """Counted in cells, not letters, so that rewording an entry moves no seam."""
    pieces: list[list[Shape]] = [[]]
    for shape in section.on_paper:
        held = sum(each.size for each in pieces[-1])
        # A part's title stays with its first shape.
        if held and held + shape.size > MOST_CELLS and pieces[-1][-1].size:
            pieces.append([])
        pieces[-1].append(shape)
    return pieces


def _in_letters(index: IndexSection) -> list[list[IndexLetter]]:
    pieces: list[list[IndexLetter]] = [[]]
    for letter in index.letters:
        if sum(len(each.lines) for each in pieces[-1]) >= FEWEST_LINES:
            pieces.append([])
        pieces[-1].append(letter)
    return pieces


def _cut_at_headings(flow: Sequence[Element]) -> Iterator[Element]:
    for part in flow:
        if isinstance(part, Passage):
            edges = [n for n, each in enumerate(part.flow) if not n or each.heading]
            ends = [*edges[1:], None]
            yield from (Passage(part.flow[a:b]) for a, b in zip(edges, ends, strict=True))
        else:
            yield part


def _with_headed_plate(passage: Passage, letters: int) -> Passage:
    """Marks a full-page picture that stands at most so many letters below the heading."""
    for place, each in enumerate(passage.flow):
        if isinstance(each, Picture) and "page" in each.classes:
            headed = replace(each, classes=(*each.classes, "headed"))
            return Passage((*passage.flow[:place], headed, *passage.flow[place + 1 :]))
        letters -= 0 if each.heading else max(sum(map(len, each.wording)), 1)
        if letters < 0:
            break
    return passage


def _is_full_page(element: Element) -> bool:
    return isinstance(element, Picture) and bool({"page", "spread"} & set(element.classes))


def _ends_in_heading(part: Element | None) -> bool:
    return isinstance(part, Passage) and isinstance(part.flow[-1], Heading)


def _is_stat_block(part: Element | None) -> bool:
    is_printed = not isinstance(part, RecordBox) or part.on_paper
    return isinstance(part, Inset) and "statblock" in part.classes and is_printed


def _is_sheet(part: Element | None) -> bool:
    return isinstance(part, Embed) and part.section.kind == "sheet"
