"""The site as plain text: for its search, and for the descriptions of its pages."""

import re
from collections.abc import Mapping
from html import unescape
from textwrap import shorten

from rollpress.compose.book import Book, PageSection, Section, TableSection
from rollpress.compose.sheets import SheetSection
from rollpress.model.script import in_print
from rollpress.render.markup import Typesetter
from rollpress.render.roll_data import as_script

LONGEST_DESCRIPTION = 160
# These read the theme's output, in which every `<` of the author's is escaped.
MAIN = re.compile(r"<main\b[^>]*>(.*)</main>", re.DOTALL)
# An embedded table is found by its own entries, and a track's numbers say nothing.
UNSEARCHED = re.compile(
    r'<(svg|script|h1|button)\b.*?</\1>|<article class="table".*?</article>|<small>\d+</small>',
    re.DOTALL,
)
INSIDE_WORDS = re.compile(r"</?(?:a|b|i|u|s|em|strong|code|sub|sup)\b[^>]*>")


def plain(html: str) -> str:
    if "<" in html:
        html = re.sub("<[^>]*>", " ", INSIDE_WORDS.sub("", html))
    return " ".join(unescape(str(html)).split())


def search_data(book: Book, pages: Mapping[str, str], typesetter: Typesetter) -> str:
    """Each section's text and entries. `pages` holds their HTML by their paths."""
    records = []
    for section in book.sections:
        entries = []
        if isinstance(section, TableSection):
            html = str(typesetter.prose(section.table.intro, section))
            for cells in section.scripts:
                texts = (plain(typesetter.inline(in_print(cell), section)) for cell in cells)
                entries.append(" · ".join(filter(None, texts)))
        else:
            main = MAIN.search(pages[section.path])
            html = UNSEARCHED.sub("", main[1]) if main else ""
        names = {"id": section.id, "title": section.title, "path": section.path}
        records.append({**names, "text": plain(html), "entries": entries})
    return f"rollpress.deliver({as_script(records)});\n"


def description(book: Book, section: Section, typesetter: Typesetter) -> str:
    """What a search engine or a chat shows under the page's title."""
    lead, opening = "", ""
    if isinstance(section, TableSection):
        kind = "random table" if section.table.random else "table"
        lead, opening = f"A {kind} of {section.size} from {book.title}. ", section.table.intro
    elif isinstance(section, SheetSection):
        lead, opening = f"A sheet to fill in, from {book.title}. ", section.intro
    elif isinstance(section, PageSection):
        opening = section.text.strip().partition("\n\n")[0]
    text = lead + plain(typesetter.prose(opening, section)) or f"{section.title}: {book.title}."
    # Writing with no spaces has no word to stop at.
    short = shorten(text, LONGEST_DESCRIPTION, placeholder="…")
    return short if short != "…" else text[: LONGEST_DESCRIPTION - 1] + "…"
