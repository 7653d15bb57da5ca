"""What stands in a column, and what spans the page, where a page has several columns."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rollpress.book.book import Book
from rollpress.book.parts import Embed, Part
from rollpress.book.tabulation import Tabulation
from rollpress.model.document import Heading, Inset, Passage, Picture, Turn
from rollpress.model.section import Section
from rollpress.tables.layout.section import TableSection
from rollpress.tables.layout.shapes import Band


def is_narrow(section: Section, book: Book) -> bool:
    """Whether all of a table, title too, stands in one of the tables' columns."""
    return book.paper.columns > 1 and _fits(section, book.paper.space.width)


def in_columns(parts: Sequence[Part], book: Book) -> list[tuple[bool, list[Part]]]:
    """Stretches of a page of prose, and whether each is set in columns."""
    if book.paper.prose_columns == 1:
        return [(False, list(parts))]
    width = book.paper.prose_space.width
    pieces = (piece for part in parts for piece in _cut_at_wide_text(part, width))
    return [(not wide, list(run)) for wide, run in groupby(pieces, lambda p: _spans(p, width))]


def _cut_at_wide_text(part: Part, width: float) -> Iterator[Part]:
    if not isinstance(part, Passage):
        yield part
        return
    for _, run in groupby(part.flow, lambda element: _spans(element, width)):
        yield Passage(tuple(run))


def _spans(part: Part, width: float) -> bool:
    match part:
        case Passage():
            return _spans(part.flow[0], width)
        case Heading():
            return part.opens or part.level == 1
        case Picture():
            return bool({"page", "wide", "spread"} & set(part.classes))
        case Inset():
            return bool({"columns", "wide"} & set(part.classes))
        case Turn():
            return part.to == "page"
        case Tabulation():
            return part.spans or bool(part.title and _spans(part.title, width))
        case Embed():
            return not _fits(part.section, width) or bool(part.title and _spans(part.title, width))
    return False


def _fits(section: Section, width: float) -> bool:
    if not isinstance(section, TableSection):
        return False
    return all(isinstance(shape, Band) or shape.needs <= width for shape in section.on_paper)
