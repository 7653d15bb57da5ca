"""What stands in a column, and what spans the page, where a page has several columns."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from rollpress.book.book import Book, PageSection
from rollpress.book.parts import Embed, Part
from rollpress.book.tabulation import Tabulation
from rollpress.model.document import Heading, Inset, Paragraph, Passage, Picture, Turn
from rollpress.model.paper import Space
from rollpress.model.section import Section
from rollpress.tables.layout.section import TableSection
from rollpress.tables.layout.shapes import Band

# About how many letters a square em of the page holds.
LETTERS_AN_EM = 0.75
# Many titles across the columns, fewer than this many pages apart, would leave gaps above them.
FEW_TITLES, SHORT_CHAPTER = 5, 2.5
# A heading and so many letters that bring in a wide table are too little to share between columns.
LEAD_IN = 240


def is_narrow(section: Section, book: Book) -> bool:
    """Whether all of a table, title too, stands in one of the tables' columns."""
    return book.paper.columns > 1 and _fits(section, book.paper.space.width)


def chapter_level(book: Book) -> int:
    """Returns the deepest level whose headings are chapters' titles, decided for the whole book.

    It is 0 if even the sections of level 1 are too short to be worth a title across the columns.
    """
    pages = [section for section in book.sections if isinstance(section, PageSection)]
    headings = [heading for page in pages for heading in page.headings]
    space, titles = book.paper.prose_space, len(pages) + sum(h.level == 1 for h in headings)
    letters = sum(len(text) for page in pages for text in page.texts())
    room = LETTERS_AN_EM * space.width * space.height * book.paper.prose_columns
    asked = (way for key, way in book.settings.sections.items() if key not in range(2, 7))
    is_asked = any(way in ("page", "right", "spread") for way in asked)
    if titles > FEW_TITLES and letters < SHORT_CHAPTER * room * titles and not is_asked:
        return 0
    opening = Counter(heading.level for heading in headings if heading.opens)
    every = Counter(heading.level for heading in headings)
    return max((level for level in opening if 2 * opening[level] >= every[level]), default=1)


def in_columns(parts: Sequence[Part], book: Book, level: int) -> list[tuple[bool, list[Part]]]:
    """Stretches of a page of prose, and whether each is set in columns.

    Headings down to this `level` span them.
    """
    if book.paper.prose_columns == 1:
        return [(False, list(parts))]
    spans = partial(_spans, space=book.paper.prose_space, level=level)
    pieces: list[tuple[bool, Part]] = []
    for part in parts:
        if isinstance(part, Passage):
            pieces += [(not w, Passage(tuple(run))) for w, run in groupby(part.flow, spans)]
            continue
        is_table = isinstance(part, Tabulation | Embed)
        if is_table and spans(part) and pieces and pieces[-1][0]:
            pieces += _with_wide_lead_in(pieces.pop()[1])
        pieces.append((not spans(part), part))
    runs = groupby(pieces, lambda piece: piece[0])
    return [(narrow, [part for _, part in run]) for narrow, run in runs]


def _with_wide_lead_in(part: Part) -> list[tuple[bool, Part]]:
    """Returns what stands in columns above a wide table, and then any lines that bring it in."""
    flow, letters = part.flow if isinstance(part, Passage) else (), 0
    start = len(flow)
    while start and isinstance(flow[start - 1], Paragraph):
        start -= 1
        letters += sum(map(len, flow[start].wording))
    if letters > LEAD_IN or not start or not isinstance(flow[start - 1], Heading):
        return [(True, part)]
    while start and isinstance(flow[start - 1], Heading):
        start -= 1
    halves = (True, flow[:start]), (False, flow[start:])
    return [(narrow, Passage(half)) for narrow, half in halves if half]


def _spans(part: Part, space: Space, level: int) -> bool:
    match part:
        case Passage():
            return _spans(part.flow[0], space, level)
        case Heading():
            return part.level <= level
        case Picture():
            return bool({"page", "wide", "spread"} & set(part.classes))
        case Inset():
            return bool({"columns", "wide"} & set(part.classes))
        case Turn():
            return part.to == "page"
        case Tabulation() | Embed() if part.title and part.title.level <= level:
            return True
        case Tabulation():
            return part.spans
        case Embed(section=TableSection() as table) if _fits(table, space.width):
            return part.spans
    return isinstance(part, Embed)


def _fits(section: Section, width: float) -> bool:
    if not isinstance(section, TableSection):
        return False
    return all(isinstance(shape, Band) or shape.needs <= width for shape in section.on_paper)
