"""A table that a game deals as its deck. Its tags print, since the player must act on them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby

from rollpress.model.numbering import Cells, Numbering
from rollpress.model.scheme import DECK, RANKS, Scheme, SchemeDie
from rollpress.model.table import TAG_OFF, TAG_ON, Entry, Table
from rollpress.tables.layout.labels import NOT_ROLLED
from rollpress.tables.layout.naming import card_word
from rollpress.tables.layout.shapes import Block, Result, Row
from rollpress.text.plain import capital, literal, plain, spoken
from rollpress.text.words import in_turn, listed, say

# In the order of a scheme's suits.
PIPS = "♠♣♥♦"
# The word for a whole pack among a deck's other cards.
PACK = "standard"


def as_dealt(table: Table, others: tuple[tuple[str, str], ...]) -> Table:
    """Returns the table as a deck, with each entry's tags at the end of its text."""
    return replace(table, entries=tuple(map(_shown, table.entries)), dealt_with=others)


def deck_scheme(deck: Numbering) -> Scheme:
    """Returns the first draw from a full deck."""
    places, cards = count(), len(deck.holders)
    faces = [next(places) if number else None for number in deck.faces]
    die = SchemeDie("deck", (*faces, *[None] * (DECK - len(faces))))
    return Scheme(cards, (die,), tuple(range(1, cards + 1)))


def card_names(table: Table, cards: int) -> list[str]:
    """Returns what marks each card: playing cards if one pack will do, and otherwise numbers.

    A deck in print keeps its kind of marks, and those beyond the pack are numbers.
    """
    has_suits = cards <= DECK if table.has_suits is None else table.has_suits
    is_pack_free = PACK not in dict(table.dealt_with or ())
    suited = pack()[:cards] if has_suits and is_pack_free else []
    return suited + [str(number) for number in range(len(suited) + 1, cards + 1)]


def pack() -> list[str]:
    return [card_word(rank) + pip for pip in PIPS for rank in RANKS]


def deck_block(names: Sequence[str], holders: Cells, results: Sequence[Result]) -> Block:
    """`holders` has the number of the entry on each card, or None for one that is left out."""
    cards: dict[int | None, list[int]] = {}
    for place, number in enumerate(holders):
        cards.setdefault(number, []).append(place)
    in_order = sorted(results, key=lambda result: cards.get(result.number, [len(holders)]))
    rows = (
        Row(", ".join(_runs(names, cards.get(r.number, []))) or NOT_ROLLED, r) for r in in_order
    )
    return Block((), say("card"), tuple(rows))


def deck_instruction(table: Table, names: Sequence[str], holders: Cells) -> str:
    used = [place for place, number in enumerate(holders) if number]
    slips = [] if names[0].isdigit() else [place for place in used if place >= DECK]
    used = used[: len(used) - len(slips)]
    runs = listed(_runs(names, used))
    if names[0].isdigit():
        make = say("Make a deck of cards or slips, numbered {numbers}.", numbers=runs)
    elif len(used) == DECK:
        make = say("Use a deck of 52 cards, with no jokers.")
    else:
        make = say("Make a deck of just these cards: {cards}.", cards=runs)
    if slips:
        numbers = listed(_runs(names, slips))
        make = in_turn([make, say("Add spare cards, numbered {numbers}.", numbers=numbers)])
    others = [
        f"{copies} × {say('a pack of 52 cards') if name == PACK else spoken(name)}"
        for name, copies in table.dealt_with or ()
    ]
    add = say("Add {cards}.", cards=listed(others)) if others else ""
    draw = say("Shuffle it. A card that is drawn stays out until the rules say to shuffle again.")
    return in_turn([make, add, draw])


def _runs(names: Sequence[str], places: Sequence[int]) -> list[str]:
    """Returns cards that follow one another as ranges, one for each suit: "Q–K♠", "A–3♣"."""
    found = groupby(enumerate(places), lambda at: (at[1] - at[0], PIPS.find(names[at[1]][-1])))
    runs = ([names[place] for _, place in run] for _, run in found)
    return [f"{run[0].rstrip(PIPS)}–{run[-1]}" if run[1:] else run[0] for run in runs]


def _shown(entry: Entry) -> Entry:
    """Less those that the author has set in bold already, or given a column."""
    marked = [*re.findall(r"\*\*(.+?)\*\*", " ".join(entry.cells))]
    marked += [cell for cell in entry.cells if entry.cells[1:] and len(cell.split()) <= 2]
    said = _words(" ".join(map(plain, marked)))
    if not (labels := [label for label in _labels(entry) if not _words(label) <= said]):
        return entry
    marks = " · ".join(literal(capital(label)).replace(" ", "\xa0") for label in labels)
    return replace(entry, cells=(*entry.cells[:-1], f"{entry.cells[-1]} **{marks}**".lstrip()))


def _labels(entry: Entry) -> Iterator[str]:
    for name, values in entry.tags.items():
        for value in values:
            if value.lower() in TAG_ON:
                yield spoken(name)
            elif value.lower() not in TAG_OFF:
                is_number = value.lstrip("+-−").isdigit()
                yield f"{spoken(name)} {value}" if is_number else spoken(value)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
