"""About which page each anchor will be on, before anything is laid out.

A galley is laid out again if a page number has another length than this gave it. So a wrong
estimate only costs time.
"""

from rollpress.book.book import Book, PageSection
from rollpress.book.parts import Embed
from rollpress.model.document import walk
from rollpress.model.section import Section
from rollpress.tables.layout.section import TableSection
from rollpress.theme.links import pdf_anchor

# In square ems, with its share of headings and gaps.
AREA_OF_LETTER = 1.35
# The cover and the contents.
FIRST_PAGE = 3


def likely_pages(book: Book) -> dict[str, int]:
    """Returns the pages by anchor, in the book's order."""
    paper = book.paper
    on_a_page = paper.text_width * paper.text_height / paper.em**2 / AREA_OF_LETTER
    found: dict[str, int] = {}
    page = float(FIRST_PAGE)
    for section in (section for chapter in book.chapters for section in chapter.printed):
        found[section.anchor] = int(page)
        if not isinstance(section, PageSection):
            page += _length(section, on_a_page)
            continue
        for element in walk(section.flow):
            if anchor := (element.heading or element).anchor:
                found[pdf_anchor(section, anchor)] = int(page)
            if isinstance(element, Embed):
                found.setdefault(element.section.anchor, int(page))
                page += _length(element.section, on_a_page)
            page += sum(map(len, element.texts())) / on_a_page
    return found


def _length(section: Section, on_a_page: float) -> float:
    """Returns it in pages. A sheet or an article takes about one."""
    if not isinstance(section, TableSection):
        return 1
    return sum(len(cell) for entry in section.table.entries for cell in entry.cells) / on_a_page
