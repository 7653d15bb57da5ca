"""The book as plain text: for the site's search, and for the descriptions of its pages."""

from collections.abc import Iterable
from textwrap import shorten

from rollpress.book.book import ArticleSection, Book, GameSection, PageSection
from rollpress.book.record_boxes import RecordBox
from rollpress.model.document import Heading, Paragraph, rebuilt, walk
from rollpress.model.inlines import text_of
from rollpress.model.script import in_print
from rollpress.model.section import Section
from rollpress.site.roll_data import WebTable, as_file
from rollpress.tables.layout.section import TableSection
from rollpress.text.plain import plain
from rollpress.text.quotation import curled_text
from rollpress.text.words import say, spoken_now

LONGEST_DESCRIPTION = 160


def search_data(book: Book, tables: Iterable[WebTable]) -> str:
    """Each section's text, and each table's entries."""
    texts = [stretch for section in book.sections for stretch in _stretches(section)]
    entries = [
        web.names | {"entries": [_words(map(in_print, e), " · ") for e in web.section.scripts]}
        for web in tables
    ]
    return as_file({"texts": texts, "tables": entries})


def _stretches(section: Section) -> list[dict[str, object]]:
    """A page has one for each heading and record, so that a hit leads to the place."""
    stretches: list[tuple[Heading | None, list[str]]] = [(None, [])]
    if isinstance(section, PageSection):
        # A record is found at its main place, and what follows it belongs to the heading above.
        boxes = [each for each in walk(section.flow) if isinstance(each, RecordBox)]
        text = rebuilt(section.flow, lambda each: [] if isinstance(each, RecordBox) else [each])
        for element in walk(text if boxes else section.flow):
            texts, heading = list(element.texts()), element.heading
            if heading and heading.anchor:
                stretches.append((heading, []))
                texts = texts[1:]
            stretches[-1][1].extend(texts)
        stretches[-1][1].extend(text_of(note.words) for note in section.notes)
        for box in (each for each in boxes if each.anchor):
            stretches.append((Heading(box.record.name, anchor=box.anchor), [*box.wording]))
    else:
        stretches[0][1].extend(map(plain, section.texts()))
    home: dict[str, object] = {"title": section.title, "path": section.path}
    if isinstance(section, ArticleSection) and section.home == "appendix":
        home["appendix"] = True
    return [
        home
        | {"text": " ".join(filter(None, texts))}
        | ({"title": heading.text, "place": heading.anchor} if heading else {})
        for heading, texts in stretches
    ]


def _words(texts: Iterable[str], between: str) -> str:
    return between.join(filter(None, map(plain, texts)))


def description(book: Book, section: Section) -> str:
    """What a search engine or a chat shows under the page's title."""
    lead = ""
    if isinstance(section, TableSection):
        facts = {"size": section.size, "book": book.title}
        if section.table.random:
            lead = say("A random table of {size} from {book}.", **facts)
        else:
            lead = say("A table of {size} from {book}.", **facts)
    elif isinstance(section, GameSection):
        lead = say("A sheet to fill in, from {book}.", book=book.title)
    opening = plain(next(iter(section.texts()), "")) if lead else ""
    if isinstance(section, PageSection):
        opening = next(
            (text_of(e.words) for e in walk(section.flow) if isinstance(e, Paragraph)), ""
        )
    text = f"{lead} {curled_text(opening, spoken_now().marks)}".strip()
    text = text or say("{title}, from {book}.", title=section.title, book=book.title)
    # Writing with no spaces has no word to stop at.
    short = shorten(text, LONGEST_DESCRIPTION, placeholder="…")
    return short if short != "…" else text[: LONGEST_DESCRIPTION - 1] + "…"
