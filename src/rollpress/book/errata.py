"""The errata: what an owner of a printing needs to bring their copy up to date."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rollpress.book.book import ArticleSection, Book, Chapter, ContentsLine, PageSection
from rollpress.book.parts import Embed, Figures, KindPart, OnSite, Part, Prose
from rollpress.book.record_boxes import FOR_CARDS, RecordBox, RecordLine
from rollpress.immutable import immutable
from rollpress.model.document import Heading, walk
from rollpress.model.records import Record
from rollpress.model.section import Section
from rollpress.printings.corrections import Corrections, corrections
from rollpress.printings.freezing import series_of
from rollpress.printings.record import FrozenRecord, PrintedTable, Printing, digest_of
from rollpress.printings.storage import printing_file
from rollpress.tables.layout.section import TableLayout, TableSection
from rollpress.tables.layout.shapes import PartTitle
from rollpress.text.numbers import number, percent
from rollpress.text.plain import capital, literal, plain, spoken, unlinked
from rollpress.text.words import in_turn, say


@immutable
class Errata(ArticleSection):
    """It is a page of the site and a PDF of its own, and no part of the zine."""

    name: str

    @property
    def path(self) -> str:
        return f"{self.home}/{self.name}.html"

    @property
    def pdf_path(self) -> str:
        return f"{self.home}/{self.name}.pdf"

    @property
    def in_pdf(self) -> bool:
        return False


@immutable
class ErrataExcerpt(KindPart):
    """Parts that are set as they would be in `source`, where their links and pictures lead from."""

    family = "errata"
    shape = "excerpt"
    source: Section
    parts: tuple[Part, ...]


@immutable
class TableExcerpt(KindPart):
    """The table's sentence, and the shapes that it is left with."""

    family = "errata"
    shape = "table"
    table: TableSection


def with_errata(book: Book) -> Book:
    """Returns the book with errata for each printing that it differs from."""
    found = []
    for name, printing in book.history.printings.items():
        others = (_records, _procedures, _figures, _sheets)
        if changes := [*_tables(book, name), *(p for each in others for p in each(book, printing))]:
            title = say("Errata for the printing “{name}”", name=name)
            intro = say(
                "Keep this with your copy of {title}. The page numbers are those of your copy.",
                title=f"*{literal(book.title)}*",
            )
            # No id of the book has a space.
            id, file, parts = f"errata {name}", printing_file(name), (Prose(intro), *changes)
            found.append(Errata(id, title, file, parts, "errata", name))
    if not found:
        return book
    return replace(
        book,
        chapters=(*book.chapters, Chapter(0, "", tuple(found))),
        contents=(*book.contents, *(ContentsLine(each, None, 0) for each in found)),
    )


def tables_of(book: Book) -> Iterator[tuple[TableSection, TableSection, Section]]:
    """Yields each table in English and in the book's words, with the section that holds it."""
    for english, section in _in_both_languages(book):
        if isinstance(english, TableSection) and isinstance(section, TableSection):
            yield english, section, section
        elif isinstance(english, ArticleSection) and isinstance(section, ArticleSection):
            for one, other in zip(
                _own_tables(english, book), _own_tables(section, book), strict=True
            ):
                yield one, other, section


def _in_both_languages(book: Book) -> Iterator[tuple[Section, Section]]:
    english = {section.anchor: section for section in book.in_english.sections}
    return ((english[each.anchor], each) for each in book.sections if each.anchor in english)


def _own_tables(article: ArticleSection, book: Book) -> list[TableSection]:
    """Returns the tables that are rolled on in it and nowhere else, such as an adventure's."""
    embedded = (part.section for part in article.parts if isinstance(part, Embed))
    return [e for e in embedded if isinstance(e, TableSection) and e.id in book.history.lookups]


def sheet_digest(sheet: Section) -> str:
    return digest_of([plain(text).split() for text in sheet.texts()], sheet.sizes)


def _titled(title: str, page: int | None) -> str:
    return say("{title}, page {page}", title=title, page=page) if page else title


def _tables(book: Book, name: str) -> Iterator[Part]:
    printing = book.history.printings[name]
    gone = {frozen.key: (id, frozen) for id, frozen in printing.frozen.items()}
    added: list[Part] = []
    for english, table, _ in tables_of(book):
        printed = dict(book.history.printed(table.id))
        if (old := printed.get(name)) is None:
            added += [Heading(say("A new table: {title}", title=table.title)), _whole(table)]
            continue
        id, _ = gone.pop(old.key)
        kept = old.series == series_of(table.table, list(printed.values()))
        rolls = printing.tables.get(id) or PrintedTable(
            english.notation, printing.lookups.get(id, {})
        )
        if found := corrections(old, rolls, english, table, kept):
            yield Heading(_titled(old.title, printing.pages.get(f"table-{id}")))
            yield from _corrected(table, found)
    yield from added
    for id, frozen in gone.values():
        yield Heading(_titled(frozen.title, printing.pages.get(f"table-{id}")))
        yield Prose(say("This table is no longer in the book."))


def _whole(table: TableSection) -> Part:
    intro = [Prose(table.table.intro)] if table.table.intro else []
    return ErrataExcerpt(table, (*intro, TableExcerpt(table)))


def _corrected(table: TableSection, found: Corrections) -> Iterator[Part]:
    names = (literal(found.dice) or say("Roll"), say("As printed"), say("Should read"))
    headings = tuple(name.replace(" ", "\xa0") for name in names)
    first = 0 if any(row[0] for row in found.rows) else 1
    rows = tuple((label and f"**{label}**", *words)[first:] for label, *words in found.rows)
    changes = [ErrataExcerpt(table, (Figures(headings[first:], rows, words=3),))] if rows else []
    if not found.parts_kept:
        afresh = table.numbering is not None and not table.table.rolled_ahead
        why = say("This table has been numbered afresh.") if afresh else ""
        yield Prose(in_turn([why, say("Use this table in place of the printed one.")]))
        yield _whole(table)
        if changes:
            yield Prose(say("These entries have changed."))
            yield from changes
        return
    count = len(table.numbering.parts) if table.numbering else 1
    if count > found.parts_kept:
        yield Prose(
            say("This table has grown. The one in your book is part 1.")
            if found.parts_kept == 1
            else say("This table has grown. The parts in your book keep their rolls.")
        )
    elif found.new_instruction:
        yield Prose(say("The way to roll on this table has changed."))
    if found.new_instruction:
        paper, screen = (_after(each, found.parts_kept) for each in (table.paper, table.screen))
        yield TableExcerpt(replace(table, paper=paper, screen=screen))
    if changes and found.new_instruction:
        yield Prose(say("Make these changes in your book."))
    yield from changes
    if found.has_unlisted_rolls:
        again = say("roll again")
        yield Prose(say("Any other roll that your book lacks means “{again}”.", again=again))


def _after(layout: TableLayout, parts: int) -> TableLayout:
    """Returns it with only the shapes that follow so many parts."""
    starts = [place for place, shape in enumerate(layout.shapes) if isinstance(shape, PartTitle)]
    later = layout.shapes[starts[parts] :] if starts[parts:] else ()
    return TableLayout(lambda: (later, layout.instruction))


def records_of(book: Book) -> Iterator[tuple[PageSection, RecordBox | RecordLine]]:
    """Yields the main place of each record that is on paper, with its page."""
    for page in (each for each in book.sections if isinstance(each, PageSection) and book.records):
        for each in (e for e in walk(page.flow) if isinstance(e, RecordBox | RecordLine)):
            if each.anchor == each.record.anchor and getattr(each, "on_paper", True):
                yield page, each


def frozen_records(book: Book) -> dict[str, FrozenRecord]:
    """Returns the words that each record on paper prints, by its anchor."""
    on_cards = {record.id for each in book.records if each.has_cards for record in each.records}

    def frozen(record: Record) -> FrozenRecord:
        text = " ".join(words for each in record.text for words in each.wording)
        fields = {
            label: plain(unlinked(each))
            for label, each in record.fields.items()
            if record.id not in on_cards or label.lower() not in FOR_CARDS
        }
        return FrozenRecord(record.name, fields | ({"": text} if text else {}))

    return {place.anchor: frozen(place.record) for _, place in records_of(book)}


def _records(book: Book, printing: Printing) -> Iterator[Part]:
    added: list[Part] = []
    frozen = frozen_records(book)
    for page, place in records_of(book):
        now = frozen[place.anchor]
        if (old := printing.records.get(place.anchor)) is None:
            added.append(ErrataExcerpt(page, (replace(place, anchor=""),)))
        elif rows := tuple(
            (literal(label), *(literal(each.fields.get(label, "—")) for each in (old, now)))
            for label in now.fields | old.fields
            if old.fields.get(label) != now.fields.get(label)
        ):
            yield Heading(_titled(old.name, printing.pages.get(place.anchor)))
            yield Figures(("", say("As printed"), say("Should read")), rows, words=3)
    yield from [Heading(say("Not in your copy")), *added] if added else ()


def _procedures(book: Book, printing: Printing) -> Iterator[Part]:
    """Yields whole each process, map, handout or way to make a character that has changed."""
    history = book.history
    changed = {id for id, rolls in printing.lookups.items() if history.lookups.get(id) != rolls}
    for name, rolled in history.rolled.items():
        if name in printing.rolled and printing.rolled[name].results != rolled.results:
            id, _, what = name.partition(": ")
            if handout := re.match(r"handout(?:s| (\d+))", what):
                changed.add(f"{id}-handout-{handout[1] or ''}")
            elif what != "pregens":
                changed.add(id)
    for section in book.sections:
        is_changed = section.id in changed or section.id.rstrip("0123456789") in changed
        if is_changed and isinstance(section, ArticleSection):
            yield Heading(_titled(section.title, printing.pages.get(section.anchor)))
            yield Prose(say("Its rolls have changed. Use this in place of the printed one."))
            yield ErrataExcerpt(
                section, tuple(p for p in section.parts if not isinstance(p, OnSite))
            )


def _figures(book: Book, printing: Printing) -> Iterator[Part]:
    for id, figures in book.history.figures.items():
        old = printing.figures.get(id, figures)
        rows = tuple(
            (_figure_name(name), _figure(old.get(name)), _figure(figures.get(name)))
            for name in figures | old
            if old.get(name) != figures.get(name)
        )
        if rows:
            own = [each for each in book.sections if each.id in (f"of-{id}", id)][::-1]
            pages = (printing.pages.get(section.anchor) for section in own)
            yield Heading(_titled(own[0].title if own else id, next(filter(None, pages), None)))
            # A mechanic's figure is a whole row of chances.
            words = 3 if any(" " in cell for row in rows for cell in row[1:]) else 1
            yield Figures((say("Figure"), say("As printed"), say("Should read")), rows, words=words)


def _figure_name(name: str) -> str:
    """Returns in the book's words a figure that the record names in English."""
    what, _, player = name.partition(" for ")
    if what.startswith("chance of "):
        what = say("Chance of “{ending}”", ending=spoken(what.removeprefix("chance of ")))
    elif what == "odds":
        what = say("Odds")
    elif what == "mean turns":
        what = say("Average number of turns")
    elif what.startswith("mean "):
        what = say("Average {name}", name=spoken(what.removeprefix("mean ")))
    return literal(capital(what) + (f" ({spoken(player)})" if player else ""))


def _figure(recorded: str | None) -> str:
    if not (found := re.fullmatch(r"(-?\d+\.\d)(%?)", recorded or "")):
        return literal(recorded or "—")
    return percent(Fraction(found[1]) / 100) if found[2] else number(float(found[1]), 1)


def _sheets(book: Book, printing: Printing) -> Iterator[Part]:
    rows = []
    for english, sheet in _in_both_languages(book):
        if not sheet.pdf_path:
            continue
        name, records = f"{sheet.id}: pregens", (printing.rolled, book.history.rolled)
        pregens = [rolled[name].results for rolled in records if name in rolled]
        if printing.sheets.get(sheet.id) != sheet_digest(english) or pregens[:1] != pregens[-1:]:
            old = printing.tracks.get(sheet.id, {})
            sizes = [
                say(
                    "{label} goes from {old} to {new}.", label=literal(label), old=old[label], new=n
                )
                for label, n in sheet.sizes.items()
                if old.get(label, n) != n
            ]
            title = _titled(literal(sheet.title), printing.pages.get(sheet.anchor))
            rows.append(f"- [{title}]({sheet.pdf_path}) (`{sheet.pdf_path}`). {in_turn(sizes)}")
    if rows:
        yield from (Heading(say("Sheets to print again")), Prose("\n".join(rows)))
