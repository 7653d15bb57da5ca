"""A deck or a bag, as a rules file gives it."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rollpress.immutable import immutable
from rollpress.model.table import TAG_OFF, TAG_ON
from rollpress.regex import regex

SUITS = ("spades", "hearts", "diamonds", "clubs")
RANKS = (
    "ace",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
)
JOKER = "joker"
# The number on a token that is called by one.
VALUE = "value"
WHOLE = regex(r"[-+]?[0-9]{1,15}")


@immutable
class DeckCard:
    # What `card is WORD` finds.
    tags: tuple[str, ...]
    # What `card.NAME` reads. A word can only be compared with another.
    values: tuple[tuple[str, int | str], ...] = ()


@immutable
class Deck:
    # Each different card, with an expression of params for its number of copies.
    cards: tuple[tuple[DeckCard, str], ...]
    line: int | None
    # The table whose entries are still to be added.
    table: str | None = None
    # What the file lists beside that table, each with its number of copies.
    others: tuple[tuple[str, str], ...] = ()
    # Once the entries are added: their table, and how many of the first `cards` they are.
    dealt_from: str | None = None
    entry_cards: int = 0

    @property
    def is_numbers(self) -> bool:
        """What is drawn from such a bag is a plain number."""
        return not self.table and all(
            len(card.tags) == 1 and WHOLE.fullmatch(card.tags[0]) and card == token(card.tags[0])
            for card, _ in self.cards
        )


def tag(word: str) -> str:
    """Tags are the same in any case, and with spaces, hyphens or underscores."""
    word = word.strip().replace("−", "-")
    return str(int(word)) if WHOLE.fullmatch(word) else re.sub(r"[\s_-]+", "_", word.lower())


def standard() -> Iterator[DeckCard]:
    for suit in SUITS:
        colour = "red" if suit in ("hearts", "diamonds") else "black"
        for rank, name in enumerate(RANKS, 1):
            more = ["face"] if rank > 10 else ([str(rank)] if rank > 1 else [])
            values = ("rank", rank), ("suit", suit), ("colour", colour), ("color", colour)
            yield DeckCard((name, suit, suit.removesuffix("s"), colour, *more), values)


def token(name: str) -> DeckCard:
    name = tag(name)
    return DeckCard((name,), ((VALUE, int(name)),) if WHOLE.fullmatch(name) else ())


def entry_card(tags: Mapping[str, Sequence[str]]) -> DeckCard:
    """`{weather: storm, harm: 2}` is `storm`, is `weather` and is `harm`; its `.harm` is 2."""
    words: list[str] = []
    values: list[tuple[str, int | str]] = []
    for name, written in tags.items():
        own = [tag(each) for each in written]
        if set(own) - set(TAG_OFF):
            words.append(tag(name))
        words += [w for w in own if not WHOLE.fullmatch(w) and w not in (*TAG_OFF, *TAG_ON)]
        value = "_".join(own)
        truths: dict[str, int | str] = {"true": 1, "yes": 1, "": 0, "false": 0, "no": 0}
        values.append(
            (tag(name), int(value) if WHOLE.fullmatch(value) else truths.get(value, value))
        )
    return DeckCard(tuple(dict.fromkeys(words)), tuple(values))
