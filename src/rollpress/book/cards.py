"""Sets of cards to cut out, made from records or from a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from rollpress.book.record_boxes import FOR_CARDS, RecordSetter, ready_for_cards
from rollpress.immutable import immutable
from rollpress.model.document import Flow
from rollpress.model.inlines import text_of
from rollpress.model.lengths import card_size
from rollpress.model.outcome import SHOP_CARDS
from rollpress.model.problem import Mistake, Problem, Report, Span, Stopped, did_you_mean, quoted
from rollpress.model.project import SETTINGS_FILE, Project
from rollpress.model.records import RecordList, lists_called
from rollpress.model.script import in_print
from rollpress.model.section import Section, file_name
from rollpress.model.settings import CardSettings
from rollpress.tables.layout.decks import PACK, card_names, pack
from rollpress.tables.layout.section import TableSection
from rollpress.text.names import slug
from rollpress.text.plain import capital, literal, plain, spoken
from rollpress.text.quotation import curled_text
from rollpress.text.words import spoken_now

MOST_CARDS = 2_000
# The millimetres of a card's width that each figure of a strip needs.
FIGURE_WIDTH = 20


@immutable
class Card:
    """`title`, `back` and the texts of `lines` are Markdown. `flow` is a record's."""

    span: Span
    title: str = ""
    # Each is a label, which may be empty, and a text.
    lines: tuple[tuple[str, str], ...] = ()
    flow: Flow = ()
    # What the book calls it, in a deck that a game deals: "7♣".
    mark: str = ""
    back: str = ""
    copies: int = 1
    # What a message calls it.
    name: str = ""


@immutable(kw_only=True)
class CardSet(Section):
    kind: ClassVar[str] = "cards"
    template: ClassVar[str] = "computed/cards"
    folder: ClassVar[str] = "cards"
    settings: CardSettings
    # The width and the height, in millimetres.
    size: tuple[float, float]
    cards: tuple[Card, ...]
    # The anchor of its first record, above which the site links to the set.
    first_record: str = ""

    @property
    def sheets_path(self) -> str:
        return f"cards/{file_name(self.id)}.pdf"

    @property
    def shop_path(self) -> str:
        return f"cards/{file_name(self.id)}{SHOP_CARDS}"

    @property
    def count(self) -> int:
        return sum(card.copies for card in self.cards)


def card_sets(
    project: Project, tables: Mapping[str, TableSection]
) -> tuple[tuple[CardSet, ...], list[Problem]]:
    report, sets = Report(SETTINGS_FILE), []
    for name, asked in project.settings.cards.items():
        settings = CardSettings(asked or "poker") if isinstance(asked, str) else asked
        try:
            sets.append(_card_set(slug(name), settings, project.records, tables, report))
        except Mistake as mistake:
            report.add(mistake, project.settings_lines.get(("cards", name)))
        except Stopped as stop:
            report.problems.append(stop.problem)
    return tuple(sets), report.problems


def _card_set(
    id: str,
    settings: CardSettings,
    records: Sequence[RecordList],
    tables: Mapping[str, TableSection],
    report: Report,
) -> CardSet:
    """Raises Mistake, for a fault of its settings, or Stopped."""
    size = card_size(settings.size)
    if settings.copies < 1:
        raise Mistake("`copies` must be 1 or more", "leave it out for one each", code="bad-value")
    source: RecordList | TableSection
    first = ""
    if lists := lists_called(records, id):
        source, across = lists[0], max(int(size[0] // FIGURE_WIDTH), 1)
        setters = (RecordSetter(each, report.about(each.file), across) for each in lists)
        cards = [card for setter in setters for card in _of_records(setter)]
        first = next((record.anchor for each in lists for record in each.records), "")
    elif id not in tables:
        known = [*(each.id for each in records), *tables]
        message = f"there are no records and no table `{id}` to make cards of"
        raise Mistake(message, did_you_mean(id, known), code="unknown-id")
    elif (source := tables[id]).table.dealt_with is None:
        cards = list(_of_table(source))
    elif settings.copies == 1:
        cards = list(_of_deck(source))
    else:
        message = f"a game deals `{id}`, and more copies of its cards would change the odds"
        raise Mistake(message, "leave `copies` out, and print the file again", code="bad-value")
    cards = [replace(card, copies=card.copies * settings.copies) for card in cards if card.copies]
    title = curled_text(source.title, spoken_now().marks)
    made = CardSet(id, title, source.file, settings=settings, size=size, cards=tuple(cards))
    if not 0 < made.count <= MOST_CARDS:
        hint = f"a set has 1 to {MOST_CARDS:,} cards; change the copies, or split the file"
        raise Mistake(f"`{id}` would make {made.count:,} cards", hint, code="over-limit")
    return replace(made, first_record=first)


def _of_records(setter: RecordSetter) -> Iterator[Card]:
    for record in setter.list.records:
        box, span = ready_for_cards(setter.box(record)), Span(record.file, record.line)
        card = Card(span, literal(text_of(box.title)), flow=box.flow, name=record.name)
        yield _with_own_settings(card, record.fields)


def _of_table(section: TableSection) -> Iterator[Card]:
    """An entry that the author made likelier has more cards."""
    for number in range(1, len(section.scripts) + 1):
        card, fields = _of_entry(section, number)
        copies = section.slots.count(number) if section.slots and not section.table.roll else 1
        yield _with_own_settings(replace(card, copies=copies), fields)


def _of_deck(section: TableSection) -> Iterator[Card]:
    """Exactly the cards that the game's odds were worked out for."""
    assert section.numbering, "a dealt table is numbered"
    table, faces = section.table, section.numbering.faces
    for mark, number in zip(card_names(table, len(faces)), faces, strict=True):
        if number:
            yield replace(_of_entry(section, number)[0], mark=mark)
    span = Span(table.file, table.line)
    for name, count in table.dealt_with or ():
        if not count.isdecimal():
            message = f"the deck has {quoted(count)} cards called `{name}`, which is not one number"
            raise Mistake(message, "give their count as a number or a param", code="bad-value")
        for title in pack() if name == PACK else [capital(spoken(name))]:
            yield Card(span, lines=(("", literal(title)),), copies=int(count), name=title)


def _of_entry(section: TableSection, number: int) -> tuple[Card, dict[str, str]]:
    """Returns its card, and its cells by their headings. Of several, the first is its title."""
    table, cells = section.table, list(map(in_print, section.scripts[number - 1]))
    pairs = list(zip(table.columns or [""] * len(cells), cells, strict=True))
    shown = [pair for pair in pairs if plain(pair[0]).lower() not in FOR_CARDS] or pairs
    card = Card(Span(table.file, table.entries[number - 1].line), name=plain(shown[0][1]))
    if len(shown) == 1:
        return replace(card, lines=(("", shown[0][1]),)), dict(pairs)
    lines = tuple((label if len(shown) > 2 else "", cell) for label, cell in shown[1:] if cell)
    return replace(card, title=shown[0][1], lines=lines), dict(pairs)


def _with_own_settings(card: Card, fields: Mapping[str, str]) -> Card:
    """Returns the card with what its Copies and Back columns say. Raises Stopped."""
    own = {plain(label).lower(): text for label, text in fields.items()}
    copies = plain(own.get("copies", "")) or str(card.copies)
    if not copies.isdecimal() or len(copies) > 9:
        message = f"{quoted(card.name)} has {quoted(copies)} copies, which is not a whole number"
        hint = "write a number such as 3, or leave it empty for one card"
        raise Stopped(card.span.problem("error", message, hint, code="bad-value"))
    return replace(card, copies=int(copies), back=own.get("back", ""))
