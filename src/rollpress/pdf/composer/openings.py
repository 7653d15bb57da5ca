"""Where each section begins: its level, the way that it begins, and its running heads."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from rollpress.book.book import ArticleSection, Book, Chapter, PageSection
from rollpress.book.index.section import IndexSection
from rollpress.book.stat_lines import creatures_in
from rollpress.immutable import immutable
from rollpress.model.document import Heading
from rollpress.model.section import Section
from rollpress.model.settings import WAYS, Way
from rollpress.pdf.jobs import BreakKind
from rollpress.tables.layout.section import TableSection
from rollpress.text.words import say
from rollpress.theme.links import pdf_anchor

# A heading that stands in this many places, such as "Starting gear", is nothing to look up.
COMMONPLACE = 3
# The ways that keep a map facing its key.
FACING = ("spread", "keep")
FORCED_BY = {"page": BreakKind.PAGE, "landscape": BreakKind.PAGE}
FORCED_BY |= {"right": BreakKind.ODD_PAGE, "spread": BreakKind.EVEN_PAGE}


@immutable
class SectionStart:
    # 0 for a chapter, or a page with others under it; 1 for a title; then as in Markdown.
    level: int
    title: str
    file: str
    node: str = ""
    # As the author asked. With None, a chapter of prose begins as the composer chooses.
    way: Way | None = "flow"
    # The running heads from here on; None leaves one as it was.
    chapter: str | None = None
    topic: str | None = None
    is_table: bool = False
    # A page that has others under it.
    is_part: bool = False
    # It has a stat line.
    is_creature: bool = False


def way_of(heading: Heading, page: PageSection, book: Book) -> Way | None:
    """Returns what the heading, its file or zine.yaml asks for."""
    own = next((way for way in WAYS if way in heading.classes), None)
    return own or _asked(heading.level, page, book) if heading.depth else None


def way_of_title(section: Section, book: Book) -> Way | None:
    if isinstance(section, PageSection):
        return section.ways.get(0) or _asked(1, section, book)
    asked = book.settings.sections.get(1)
    if isinstance(section, ArticleSection) and section.has_keyed_map and asked in FACING:
        return asked
    return asked if isinstance(section, TableSection) and asked in ("page", "keep") else "flow"


def _asked(level: int, page: PageSection, book: Book) -> Way | None:
    return page.ways.get(level) or book.settings.sections.get(level)


def openings_of(book: Book, depths: Mapping[str, int]) -> dict[str, SectionStart]:
    """Returns each opening by its anchor. `depths` has each page's depth in the contents."""
    pages = [section for section in book.sections if isinstance(section, PageSection)]
    uses = Counter(heading.text.casefold() for page in pages for heading in page.headings)
    found = {"credits": SectionStart(0, "", "", way=None, chapter=book.title, topic=say("Credits"))}
    for chapter in book.chapters:
        found |= _of_chapter(chapter, book, depths, uses)
    return found


def _of_chapter(
    chapter: Chapter, book: Book, depths: Mapping[str, int], uses: Counter[str]
) -> Iterator[tuple[str, SectionStart]]:
    part, sections = "", chapter.printed
    has_parts = any(depths.get(section.anchor) for section in sections)
    for section, after in zip(sections, (*sections[1:], None), strict=True):
        depth = depths.get(section.anchor, 0)
        part = part if depth else ""
        above = part or chapter.title
        opening = SectionStart(1, section.title, section.file, way=way_of_title(section, book))
        opening = replace(opening, chapter=above or book.title, topic=section.title)
        if isinstance(section, IndexSection):
            opening = replace(opening, level=0, way=None)
        if not isinstance(section, PageSection):
            yield section.anchor, replace(opening, is_table=isinstance(section, TableSection))
            continue
        if after and not depth and depths.get(after.anchor, 0):
            part = section.title
            opening = replace(opening, level=0, chapter=part, topic="", is_part=True)
            # It stands on the right, so that the spread after it follows at once.
            opening = replace(opening, way="right") if opening.way == "spread" else opening
        elif has_parts and not depth and not chapter.title:
            opening = replace(opening, level=0)
        elif section.title == book.title and opening.way is None and _has_chapters(section):
            opening = replace(opening, level=0)  # A few words under it lead into the first.
        topics = _topics(section, uses)
        if section.title == opening.chapter or (topics and section.opens and not chapter.title):
            opening = replace(opening, chapter=section.title, topic="")
        creatures = set(creatures_in(section.flow))
        yield section.anchor, replace(opening, is_creature="" in creatures)
        for heading in section.headings:
            if heading.depth:
                way = way_of(heading, section, book)
                inner = SectionStart(heading.level, heading.text, section.file, heading.id, way)
                inner = replace(inner, is_creature=True) if heading.id in creatures else inner
                if heading.level == 1 and not chapter.title:
                    inner = replace(inner, chapter=heading.text, topic="")
                elif heading.anchor in topics:
                    inner = replace(inner, topic=heading.text)
                elif heading.is_running_head and topics:
                    inner = replace(inner, topic=opening.topic)
                yield pdf_anchor(section, heading.anchor), inner


def _has_chapters(page: PageSection) -> bool:
    return any(heading.level == 1 for heading in page.headings)


def _topics(page: PageSection, uses: Counter[str]) -> set[str]:
    """Returns the anchors of the headings that a reader would look for, if most of them are."""
    heads = [heading for heading in page.headings if heading.is_running_head]
    topics = {
        each.anchor
        for each in heads
        if uses[each.text.casefold()] < COMMONPLACE and "?" not in each.text
        if not each.text.endswith(":")
    }
    return topics if 2 * len(topics) > len(heads) else set()
