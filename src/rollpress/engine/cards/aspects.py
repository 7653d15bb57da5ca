"""All that the rules can tell of a card.

An aspect is the largest part of an expression that depends on one card alone, such as
`min(card.rank, 10)`. Cards that agree in every aspect are one pile, which keeps the states few.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from rollpress.dice.exact import odds
from rollpress.dice.phrases import Field, HasTag
from rollpress.dice.syntax import Absolute, Binary, Expression, Name, Number, parts, rewritten, walk
from rollpress.dice.writing import written
from rollpress.engine.cards.checking import NONE
from rollpress.engine.cards.deck import DeckCard
from rollpress.model.problem import Mistake

# Each word that a value can be. Its place stands for it.
Numbering = tuple[str, ...]


def about(expression: Expression, subject: str) -> Expression:
    """Returns the same question, of another card. An aspect is kept with a nameless subject."""
    return rewritten(expression, lambda part: Name(subject) if isinstance(part, Name) else None)


@lru_cache(maxsize=2**14)
def value_of(aspect: Expression, card: DeckCard | None, words: Numbering) -> int:
    """None is an empty hand. A value that a card lacks is 0. Raises Mistake."""

    def answer(question: Expression) -> Expression | None:
        match question:
            case HasTag(_, tag):
                return Number(int(tag in card.tags if card else tag == NONE))
            case Field(_, field):
                value = dict(card.values if card else ()).get(field, 0)
                return Number(value if isinstance(value, int) else words.index(value) + 1)
        return None

    return int(odds(rewritten(aspect, answer)).mean)


def can_be_told(aspect: Expression, cards: Iterable[DeckCard], words: Numbering) -> bool:
    """Not so `12 // card.rank` with jokers, which is an error only if a game reaches it."""
    with suppress(Mistake):
        for card in (None, *cards):
            value_of(aspect, card, words)
        return True
    return False


def check_words(expression: Expression, wordy: set[str]) -> None:
    """`wordy` has the fields, such as `suit`, whose values are words. Raises Mistake."""

    def is_word(part: Expression) -> bool:
        return isinstance(part, Field) and part.field in wordy

    for whole in walk(Absolute(expression)):
        inner = list(parts(whole).values())
        if (
            isinstance(whole, Binary)
            and whole.operator in ("==", "!=")
            and all(map(is_word, inner))
        ):
            continue
        for part in inner:
            if isinstance(part, Field) and is_word(part):
                raise Mistake(
                    f"`{written(part)}` is a word, not a number",
                    f"test it with `{written(part.subject)} is WORD`, or compare two cards: "
                    f"`{written(part)} == other.{part.field}`",
                    code="not-a-number",
                )
