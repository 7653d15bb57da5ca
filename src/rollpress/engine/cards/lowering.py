"""Cards become columns of plain numbers, so that no engine needs to know what a card is.

A variable that holds a card becomes a column for each aspect that the rules ask about. A deck
becomes the counts of its piles.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rollpress.dice.syntax import (
    ZERO,
    Binary,
    Choice,
    Expression,
    Name,
    Number,
    has_dice,
    names_used,
    parts,
)
from rollpress.dice.writing import written
from rollpress.engine.actions import Action, Change, Decision, Draw, Fork, Loop
from rollpress.engine.cards.aspects import about, can_be_told, check_words, value_of
from rollpress.engine.cards.deck import Card
from rollpress.engine.cards.phrases import DISCARD, NONE, SHUFFLED, deck_drawn, split
from rollpress.engine.cards.piles import Piles
from rollpress.engine.cards.sorting import copies_in, into_piles
from rollpress.engine.compiler import Compiler
from rollpress.engine.steps import End
from rollpress.model.problem import Mistake

Actions = tuple[Action, ...]
MOST_COUNTED = 3


class Lowering:
    def __init__(self, compiler: Compiler) -> None:
        self.compiler, self.game, self.phrases = compiler, compiler.game, compiler.cards
        self.holders = dict(self.phrases.holders)
        self.cards = self.phrases.cards_in(set(self.game.decks))
        values = [pair for card in self.cards for pair in card.values]
        self.words = tuple(sorted({value for _, value in values if isinstance(value, str)}))
        self.wordy = {f".{name}" for name, value in values if isinstance(value, str)}
        # What is asked of each holder's card, in order of appearance, and each use of `left`.
        self.aspects: dict[str, dict[Expression, None]] = defaultdict(dict)
        self.lefts: dict[str, None] = {}
        self.copied: list[tuple[str, str]] = []
        self.piles: dict[str, tuple[Piles, list[Card]]] = {}
        self.spelling: dict[str, str] = {}
        self.lasting: tuple[str, ...] = ()

    def lower(self, start: Actions, turn: Actions) -> tuple[Actions, Actions]:
        # The first pass finds the aspects, from which the piles follow. The second uses them.
        self._block(start + turn)
        for _ in self.phrases.holders:
            for name, source in self.copied:
                self.aspects[source] |= self.aspects[name]
        for deck in self.game.decks:
            holders = [name for name, decks in self.holders.items() if deck in decks]
            aspects = [aspect for name in holders for aspect in self.aspects[name]]
            if self.game.aim:
                self._count_cards(deck, aspects)
            cards = copies_in(deck, self.compiler)
            self.piles[deck] = into_piles(deck, cards, aspects, self.lefts, self.words)
        shuffles = tuple(Change(SHUFFLED + name, ZERO, None) for name in self.game.decks)
        held = [name for name in self.game.state if name in self.holders]
        self.lasting = (
            *(column for piles, _ in self.piles.values() for column in piles.full),
            *(self._column(name, aspect) for name in held for aspect in self.aspects[name]),
        )
        return self._block(shuffles + start), self._block(turn)

    def _count_cards(self, deck: str, aspects: list[Expression]) -> None:
        """A strategy card may go by how many of a sort are left. That adds no piles or states."""
        tests = (
            a.left
            if isinstance(a, Binary) and a.right == ZERO and a.operator in ("==", "!=")
            else a
            for a in aspects
        )
        names = dict.fromkeys(test.name for test in tests if isinstance(test, Name))
        tags = [name.removeprefix(" is ") for name in names if name.startswith(" is ")]
        for tag in [tag for tag in tags if tag != NONE][:MOST_COUNTED]:
            self._with_columns(Name(f"left({deck}, {tag})"))
        if tags:
            self._with_columns(Name(f"left({deck})"))

    def _column(self, holder: str, aspect: Expression) -> str:
        self.aspects[holder][aspect] = None
        column = f"aspect {list(self.aspects[holder]).index(aspect)} of {holder}"
        if not (isinstance(aspect, Name) and aspect.name in self.wordy):
            self.spelling[column] = written(about(aspect, holder))
        return column

    def _block(self, actions: Actions) -> Actions:
        lowered: list[Action] = []
        for action in actions:
            try:
                lowered += self._action(action)
            except Mistake as mistake:
                self.compiler.report.add(mistake, action.line)
        return tuple(lowered)

    def _action(self, action: Action) -> Iterator[Action]:
        if isinstance(action, End | Draw):
            yield action
        elif isinstance(action, Decision):
            branches = (
                replace(
                    b, expression=self._plain(b.expression, b.line, []), body=self._block(b.body)
                )
                for b in action.branches
            )
            yield replace(action, branches=tuple(branches))
        elif isinstance(action, Change) and action.name.startswith(SHUFFLED):
            if self.piles:
                full = self.piles[action.name.removeprefix(SHUFFLED)][0].full
                yield from (
                    Change(name, Number(value), action.line) for name, value in full.items()
                )
        elif isinstance(action, Change) and action.name in self.phrases.holders:
            yield from self._give(action.name, action.expression, action.line)
        elif isinstance(action, Change) and action.name == DISCARD:
            deck = deck_drawn(*names_used(action.expression)) or ""
            yield from self._draw(DISCARD, deck, action.line)
        else:
            draws: list[tuple[str, str]] = []
            expression = self._plain(action.expression, action.line, draws)
            for holder, deck in draws:
                yield from self._draw(holder, deck, action.line)
            if isinstance(action, Fork):
                action = replace(
                    action, then=self._block(action.then), otherwise=self._block(action.otherwise)
                )
            elif isinstance(action, Loop):
                action = replace(action, body=self._block(action.body))
            yield replace(action, expression=expression)

    def _give(self, holder: str, value: Expression, line: int | None) -> Iterator[Action]:
        source = value.name if isinstance(value, Name) and not split(value.name)[1] else ""
        aspects = list(self.aspects[holder])
        if deck := deck_drawn(source):
            self.holders[holder].add(deck)
            yield from self._draw(holder, deck, line)
        elif source in self.phrases.holders:
            self.copied.append((holder, source))
            for aspect in aspects:
                yield Change(self._column(holder, aspect), Name(self._column(source, aspect)), line)
        elif value == ZERO:
            for aspect in aspects:
                empty = Number(value_of(aspect, None, self.words))
                yield Change(self._column(holder, aspect), empty, line)
        else:
            hint = "it can take `draw(DECK)`, another card or `none`; give a number another name"
            raise Mistake(
                f"`{holder}` holds a card, so it cannot hold a number", hint, code="not-a-number"
            )

    def _draw(self, holder: str, deck: str, line: int | None) -> Iterator[Draw]:
        if self.piles:
            piles, cards = self.piles[deck]
            shows = {
                self._column(holder, aspect): tuple(value_of(aspect, c, self.words) for c in cards)
                for aspect in list(self.aspects[holder])
            }
            yield Draw(piles, shows, line)

    def _plain(
        self, whole: Expression, line: int | None, draws: list[tuple[str, str]]
    ) -> Expression:
        """With columns for its phrases. Adds to `draws` the cards that must be drawn before it."""

        def named(part: Expression, is_sure: bool) -> Expression:
            """Each `draw` is a card of its own, so it gets a holder of its own."""
            if isinstance(part, Name) and (deck := deck_drawn(part.name)):
                if not is_sure:
                    hint = "use `if:` and `then:`, or draw in a step above: `card = draw(DECK)`"
                    raise Mistake(
                        "a `draw` cannot follow `and` or `or`, or hang on an `if`",
                        hint,
                        code="bad-draw",
                    )
                holder = f"{deck}'s draw {len(draws)} on line {line}"
                self.holders[holder] = {deck}
                draws.append((holder, deck))
                return about(part, holder)
            inner: dict[str, Any] = {
                key: named(child, is_sure and (key == "condition" or not isinstance(part, Choice)))
                for key, child in parts(part).items()
            }
            return replace(part, **inner)

        check_words(whole, self.wordy)
        return self._with_columns(named(whole, True))

    def _with_columns(self, part: Expression) -> Expression:
        names = [split(name) for name in sorted(names_used(part))]
        if isinstance(part, Name) and part.name.startswith("left("):
            self.lefts[part.name] = None
            self.spelling[part.name] = part.name
        elif len({subject for subject, _ in names}) == 1 and names[0][0] in self.holders:
            holder, aspect = names[0][0], about(part, "")
            if not names[0][1]:
                shown = holder if holder.isidentifier() else "draw(DECK)"
                hint = f"write `{shown}.rank`, `{shown}.value` or `{shown} is WORD`, as suits it"
                raise Mistake("a card is not a number", hint, code="not-a-number")
            if not has_dice(part) and can_be_told(aspect, self.cards, self.words):
                return Name(self._column(holder, aspect))
        inner: dict[str, Any] = {key: self._with_columns(each) for key, each in parts(part).items()}
        return replace(part, **inner)
