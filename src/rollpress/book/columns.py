"""What stands in a column, and what spans the page, where a page has several columns."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

from rollpress.book.book import Book, PageSection
from rollpress.book.parts import Embed, Part
from rollpress.book.tabulation import Tabulation
from rollpress.model.document import Heading, Inset, Passage, Picture, Turn
from rollpress.model.section import Section
from rollpress.tables.layout.section import TableSection
from rollpress.tables.layout.shapes import Band


def is_narrow(section: Section, book: Book) -> bool:
    """Whether all of a table, title too, stands in one of the tables' columns."""
    return book.paper.columns > 1 and _fits(section, book.paper.space.width)


def chapter_level(book: Book) -> int:
    """Returns the deepest level whose headings are chapters' titles, decided for the whole book."""
    pages = (section for section in book.sections if isinstance(section, PageSection))
    headings = [heading for page in pages for heading in page.headings]
    opening = Counter(heading.level for heading in headings if heading.opens)
    every = Counter(heading.level for heading in headings)
    return max((level for level in opening if 2 * opening[level] >= every[level]), default=1)


def in_columns(parts: Sequence[Part], book: Book, level: int) -> list[tuple[bool, list[Part]]]:
    """Stretches of a page of prose, and whether each is set in columns.

    Headings down to this `level` span them.
    """
    if book.paper.prose_columns == 1:
        return [(False, list(parts))]
    spans = partial(_spans, width=book.paper.prose_space.width, level=level)
    pieces = (piece for part in parts for piece in _cut_at_wide_text(part, spans))
    return [(not wide, list(run)) for wide, run in groupby(pieces, spans)]


def _cut_at_wide_text(part: Part, spans: Callable[[Part], bool]) -> Iterator[Part]:
    if not isinstance(part, Passage):
        yield part
        return
    for _, run in groupby(part.flow, spans):
        yield Passage(tuple(run))


def _spans(part: Part, width: float, level: int) -> bool:
    match part:
        case Passage():
            return _spans(part.flow[0], width, level)
        case Heading():
            return part.level <= level
        case Picture():
            return bool({"page", "wide", "spread"} & set(part.classes))
        case Inset():
            return bool({"columns", "wide"} & set(part.classes))
        case Turn():
            return part.to == "page"
        case Tabulation():
            return part.spans or bool(part.title and part.title.level <= level)
        case Embed():
            return not _fits(part.section, width) or bool(part.title and part.title.level <= level)
    return False


def _fits(section: Section, width: float) -> bool:
    if not isinstance(section, TableSection):
        return False
    return all(isinstance(shape, Band) or shape.needs <= width for shape in section.on_paper)
