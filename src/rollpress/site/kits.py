"""Dice and decks on the site: those beside a sheet, with its tables, and each set of cards."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING
from urllib.parse import unquote

from markupsafe import Markup

from rollpress.book.cards import CardSet
from rollpress.dice.syntax import Count
from rollpress.kinds.sheet.section import SheetSection
from rollpress.model.scheme import RANKS, SUITS
from rollpress.printings.record import digest_of
from rollpress.regex import regex
from rollpress.schemes.weights import copies_of
from rollpress.site.hands import PIPS, Data, tree
from rollpress.site.roll_data import as_script
from rollpress.tables.layout.naming import card_word
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.rolling import MOST_DEPTH, MOST_ROLLS
from rollpress.theme.links import Links

if TYPE_CHECKING:
    from rollpress.kinds.sheet.kit import KitDeck

LINK = regex(r"\]\(<?([^)\s>]+)")


def tables_of(sheet: SheetSection, links: Links) -> list[TableSection]:
    """The rolled tables that its decks are dealt from, and those that its words link to."""
    found = [links.targets.names.get(d.table or "") for d in sheet.kit.decks] if sheet.kit else []
    for address in LINK.findall(" ".join(sheet.texts())):
        path, _, fragment = unquote(address).partition("#")
        if "://" not in path and (target := links.targets.find(path, fragment, sheet.file)):
            found.append(target.section)
    return [*{t.id: t for t in found if isinstance(t, TableSection) and t.table.random}.values()]


def kit_data(sheet: SheetSection, links: Links) -> Markup:
    """For scripts/sheets/kit.js."""
    assert sheet.kit
    dice = [
        {"name": throw.name, "roll": tree(throw.roll), "counts": isinstance(throw.roll, Count)}
        for throw in sheet.kit.dice
    ]
    decks = [
        {"name": deck.name, "table": deck.table, "cards": [*_cards(deck, links)]}
        for deck in sheet.kit.decks
    ]
    tables = [table.id for table in tables_of(sheet, links)]
    data = {"id": sheet.id, "dice": dice, "decks": decks, "tables": tables}
    return Markup(as_script(data | {"limits": {"depth": MOST_DEPTH, "rolls": MOST_ROLLS}}))


def set_data(cards: CardSet) -> Markup:
    """The same for a set of cards. A drawn card is kept by its name, which outlasts a new order."""
    seen: Counter[str] = Counter()
    deck = []
    for card in cards.cards:
        seen[card.name] += 1
        key = digest_of(f"{seen[card.name]} {card.name}")[:10]
        deck.append({"key": key, "label": card.mark, "text": card.name, "copies": card.copies})
    decks = [{"name": cards.title, "cards": deck}]
    return Markup(as_script({"id": cards.path, "dice": [], "decks": decks}))


def _cards(deck: "KitDeck", links: Links) -> Iterator[Data]:
    """A playing card's `face` is the one that it has in a table that is read from cards."""
    for card, copies in deck.cards:
        if isinstance(card, str):
            yield {"key": card, "label": card, "copies": copies}
            continue
        rank, suit = card
        face = SUITS.index(suit) * len(RANKS) + rank
        label = card_word(RANKS[rank - 1]) + PIPS[suit]
        yield {"key": face, "face": face, "label": label, "copies": copies}
    if isinstance(section := links.targets.names.get(deck.table or ""), TableSection):
        counts = copies_of(section.table)
        for number, (key, copies) in enumerate(zip(section.entry_keys, counts, strict=True), 1):
            yield {"key": key, "label": "", "copies": copies, "table": section.id, "number": number}
