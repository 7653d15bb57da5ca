"""All that the rules can tell of a card.

An aspect is the largest part of an expression that depends on one card alone, such as
`min(card.rank, 10)`. Cards that agree in every aspect are one pile, which keeps the states few.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rollpress.dice.exact import odds
from rollpress.dice.syntax import Absolute, Binary, Expression, Name, names_used, parts, walk
from rollpress.engine.cards.deck import Card
from rollpress.engine.cards.phrases import NONE, split
from rollpress.model.problem import Mistake

# Each word that a value can be. Its place stands for it.
Numbering = tuple[str, ...]


def about(expression: Expression, subject: str) -> Expression:
    """The same question, of another card. An aspect is kept with no subject at all."""
    if isinstance(expression, Name):
        return Name(subject + split(expression.name)[1])
    inner: dict[str, Any] = {key: about(part, subject) for key, part in parts(expression).items()}
    return replace(expression, **inner)


@lru_cache(maxsize=2**14)
def value_of(aspect: Expression, card: Card | None, words: Numbering) -> int:
    """None is an empty hand. A value that a card lacks is 0. Raises Mistake."""

    def answer(question: str) -> int:
        if card is None:
            return int(question == f" is {NONE}")
        if question.startswith(" is "):
            return int(question.removeprefix(" is ") in card.tags)
        value = dict(card.values).get(question.removeprefix("."), 0)
        return value if isinstance(value, int) else words.index(value) + 1

    return int(odds(aspect, {name: answer(name) for name in names_used(aspect)}).mean)


def can_be_told(aspect: Expression, cards: Iterable[Card], words: Numbering) -> bool:
    """Not so `12 // card.rank` with jokers, which is an error only if a game reaches it."""
    with suppress(Mistake):
        for card in (None, *cards):
            value_of(aspect, card, words)
        return True
    return False


def check_words(expression: Expression, wordy: set[str]) -> None:
    """`wordy` has the questions, such as `.suit`, whose answers are words. Raises Mistake."""

    def is_word(part: Expression) -> bool:
        return isinstance(part, Name) and split(part.name)[1] in wordy

    for whole in walk(Absolute(expression)):
        inner = list(parts(whole).values())
        if (
            isinstance(whole, Binary)
            and whole.operator in ("==", "!=")
            and all(map(is_word, inner))
        ):
            continue
        for part in inner:
            if isinstance(part, Name) and is_word(part):
                subject, question = split(part.name)
                raise Mistake(
                    f"`{part.name}` is a word, not a number",
                    f"test it with `{subject} is WORD`, or compare two cards: "
                    f"`{part.name} == other{question}`",
                    code="not-a-number",
                )
