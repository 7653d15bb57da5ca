"""Which variables hold cards, and which hold dice. The rest hold numbers."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from rollpress.dice.parser import parse
from rollpress.dice.phrases import Drawn, Field, HasTag, OfDice
from rollpress.dice.syntax import (
    Binary,
    Choice,
    Expression,
    Name,
    Number,
    names_used,
    substitute,
    walk,
)
from rollpress.engine.steps import Assign, WrittenRules, every_step, every_text
from rollpress.model.problem import Mistake

# Each cell of a sweep reads the same few texts again.
parsed = lru_cache(maxsize=2048)(parse)


class Holders:
    """Texts that cannot be read are passed over: compiling them reports it."""

    def __init__(self, game: WrittenRules) -> None:
        # Each with the decks that its cards can come from.
        self.cards: dict[str, set[str]] = {}
        # Those that are given a `roll`, and are read as more than a total.
        self.pools: set[str] = set()
        # The hidden variables, and the decks from which they draw.
        self.hidden, self.hidden_decks = set(game.hidden), set[str]()
        if not game.has_phrases:
            return
        self._params: dict[str, Expression] = {}
        self._params = dict(self._read(list(game.params.items())))
        steps = [step for step in every_step(game.turn) if isinstance(step, Assign)]
        sets = [*game.state.items(), *((s.name, s.expression) for s in steps if not s.operator)]
        values = list(self._read(sets))
        self._variables = {name for name, _ in values}
        self._find_cards(game, values)
        given = [*game.state.items(), *((step.name, step.expression) for step in steps)]
        for _, whole in self._read([each for each in given if each[0] in self.hidden]):
            self.hidden_decks |= {part.deck for part in walk(whole) if isinstance(part, Drawn)}
        asked = {
            name
            for _, whole in self._read([("", text) for text, _ in every_text(game)])
            for part in walk(whole)
            if isinstance(part, Field | HasTag | OfDice)
            for name in names_used(part)
        }
        self._find_pools(values, asked)

    def _read(self, texts: list[tuple[str, str]]) -> Iterator[tuple[str, Expression]]:
        for name, text in texts:
            with suppress(Mistake):
                found = parsed(text, in_steps=True)
                yield name, substitute(found, self._params) if self._params else found

    def _find_cards(self, game: WrittenRules, values: list[tuple[str, Expression]]) -> None:
        before = -1
        while before < (before := sum(map(len, self.cards.values()))):
            for name, value in values:
                match value:
                    case Drawn(deck) if deck in game.decks and not game.decks[deck].is_numbers:
                        self.cards.setdefault(name, set()).add(deck)
                    case Name(source) if source in self.cards:
                        self.cards.setdefault(name, set()).update(self.cards[source])

    def _find_pools(self, values: list[tuple[str, Expression]], asked: set[str]) -> None:
        before = -1
        while before < (before := len(self.pools) + len(asked)):
            for name, value in values:
                if self._keeps_dice(value):
                    self.pools.add(name)
                    asked |= names_used(value) if name in asked else set()
        self.pools &= asked

    def _keeps_dice(self, value: Expression) -> bool:
        match value:
            case Binary("+", one, other):
                return self._keeps_dice(one) and self._keeps_dice(other)
            case Choice(_, one, other):
                return self._keeps_dice(one) or self._keeps_dice(other)
            case OfDice(function, operand):
                return function == "reroll" or (function == "roll" and not self._is_sum(operand))
        return isinstance(value, Name) and value.name in self.pools

    def _is_sum(self, value: Expression) -> bool:
        """Whether it is worked out to one number, as `2d6 + 1` and `d8 - d6` are."""
        match value:
            case Binary(sign, one, other):
                is_modifier = isinstance(other, Number) or self._is_number(other)
                return sign != "+" or is_modifier or self._is_sum(one) or self._is_number(one)
        return False

    def _is_number(self, value: Expression) -> bool:
        return isinstance(value, Name) and value.name in self._variables - self.pools
