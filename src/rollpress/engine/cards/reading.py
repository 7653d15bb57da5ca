"""The `decks` of a rules file."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import replace

from rollpress.engine.cards.deck import (
    JOKER,
    WHOLE,
    Deck,
    DeckCard,
    entry_card,
    standard,
    tag,
    token,
)
from rollpress.model.problem import Mistake, Report, did_you_mean, quoted
from rollpress.model.table import Table
from rollpress.regex import regex
from rollpress.schemes.weights import copies_of
from rollpress.sources.records import KeyPath

STANDARD = regex(r"standard(\s*(?:with|and|plus|\+|,)\s*(\d+|a|one|two)?\s*jokers?)?")
FORMS = (
    "write `standard`, `standard with jokers`, tokens such as `{red: 3, black: 5}`, "
    "or `{table: prompts}`"
)


def read_decks(
    written: Mapping[str, object],
    params: Container[str],
    lines: Mapping[KeyPath, int],
    report: Report,
) -> dict[str, Deck]:
    decks = {}
    for name, contents in written.items():
        line = lines["decks", name]
        try:
            if not name.isidentifier():
                raise Mistake(
                    f"{quoted(name)} cannot name a deck",
                    "use one word, such as `cards`",
                    code="bad-deck",
                )
            decks[name] = _deck(contents, params, line)
        except Mistake as mistake:
            report.add(mistake, line)
    return decks


def _deck(contents: object, params: Container[str], line: int) -> Deck:
    if isinstance(contents, str) and (pack := STANDARD.fullmatch(contents.strip().lower())):
        jokers = {"a": "1", "one": "1", "two": "2", None: "2"}.get(pack[2], pack[2])
        contents = {"standard": "1"} | ({JOKER: jokers} if pack[1] else {})
    if isinstance(contents, str) and "," in contents:
        contents = [name.strip() for name in contents.split(",")]
    if isinstance(contents, list) and all(isinstance(each, str) for each in contents):
        contents = {name: str(copies) for name, copies in Counter(contents).items()}
    if not isinstance(contents, dict) or not contents:
        what = quoted(contents) if isinstance(contents, str) and contents else "this"
        raise Mistake(f"{what} is not a deck", FORMS, code="bad-deck")
    cards: list[tuple[DeckCard, str]] = []
    table, others = None, []
    for name, copies in contents.items():
        if not isinstance(copies, str) or not copies.strip():
            raise Mistake(f"{quoted(name)} needs its number of copies", FORMS, code="bad-deck")
        word, copies = tag(name), copies.strip()
        word = JOKER if word == "jokers" else word
        if copies.lower() in ("true", "yes", "false", "no") and copies not in params:
            copies = str((copies.lower() in ("true", "yes")) * (2 if word == JOKER else 1))
        if word == "table" and not WHOLE.fullmatch(copies) and copies not in params:
            table = copies
        else:
            others.append((word, copies))
            cards += [
                (card, copies) for card in (standard() if word == "standard" else [token(word)])
            ]
    return Deck(tuple(cards), line, table, tuple(others))


def with_entries(deck: Deck, tables: Mapping[str, Table]) -> Deck:
    """A card for each entry, or as many as keep their weights. Raises Mistake."""
    if deck.table is None:
        return deck
    if (table := tables.get(deck.table)) is None:
        hint = did_you_mean(deck.table, tables) or "put it in tables/, beside the folder rules/"
        raise Mistake(f"unknown table {quoted(deck.table)}", hint, code="unknown-table")
    copies: Counter[DeckCard] = Counter()
    for entry, count in zip(table.entries, copies_of(table), strict=True):
        copies[entry_card(entry.tags)] += count
    cards = tuple((card, str(count)) for card, count in copies.items())
    dealt = replace(deck, dealt_from=deck.table, entry_cards=len(cards))
    return replace(dealt, cards=cards + deck.cards, table=None)
