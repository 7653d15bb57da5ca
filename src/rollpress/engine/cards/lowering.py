"""Cards become columns of plain numbers, so that no engine needs to know what a card is.

A variable that holds a card becomes a column for each aspect that the rules ask about. A deck
becomes the counts of its piles.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rollpress.dice.phrases import Drawn, Field, HasTag, Left
from rollpress.dice.syntax import (
    ZERO,
    Binary,
    Choice,
    Expression,
    Name,
    Number,
    Phrase,
    has_dice,
    names_used,
    parts,
    rewritten,
    walk,
)
from rollpress.dice.writing import written
from rollpress.engine.actions import Action, Change, Decision, Draw, Fork, Loop, PoolThrow
from rollpress.engine.cards.aspects import about, can_be_told, check_words, value_of
from rollpress.engine.cards.checking import DISCARD, NONE, SHUFFLED
from rollpress.engine.cards.deck import DeckCard
from rollpress.engine.cards.piles import Piles
from rollpress.engine.cards.sorting import copies_in, into_piles
from rollpress.engine.compiler import Compiler
from rollpress.engine.steps import End
from rollpress.model.problem import Mistake

Actions = tuple[Action, ...]
MOST_COUNTED = 3
AS_SEEN = "as seen: "


class CardLowering:
    def __init__(self, compiler: Compiler) -> None:
        self.compiler, self.game, self.phrases = compiler, compiler.game, compiler.cards
        self.holders = dict(self.phrases.holders)
        self.cards = self.phrases.cards_in(set(self.game.decks))
        values = [pair for card in self.cards for pair in card.values]
        self.words = tuple(sorted({value for _, value in values if isinstance(value, str)}))
        self.wordy = {name for name, value in values if isinstance(value, str)}
        # What is asked of each holder's card, in order of appearance, and each use of `left`.
        self.aspects: dict[str, dict[Expression, None]] = defaultdict(dict)
        self.lefts: dict[Left, None] = {}
        self.copied: list[tuple[str, str]] = []
        self.piles: dict[str, tuple[Piles, list[DeckCard]]] = {}
        self.spelling: dict[str, str] = {}
        self.lasting: tuple[str, ...] = ()
        # The columns that a player can see, where some variables are hidden.
        self.visible: set[str] = set()
        self.hidden, self.hidden_decks = compiler.holders.hidden, compiler.holders.hidden_decks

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
            *(column for deck in self.piles for column in self._full(deck)),
            *(self._column(name, aspect) for name in held for aspect in self.aspects[name]),
        )
        return self._block(shuffles + start), self._block(turn)

    def _full(self, deck: str) -> dict[str, int]:
        """Returns each column of a deck, with its value when no card is out.

        Where cards are drawn face down, a second set of columns counts only those that were seen.
        """
        piles = self.piles[deck][0]
        if deck not in self.hidden_decks:
            self.visible.update(piles.full)
            return piles.full
        as_seen = {AS_SEEN + name: piles.full[name] for name in piles.columns}
        self.visible.update(as_seen, piles.counts.keys() & {written(Left(deck))})
        return piles.full | as_seen

    def _count_cards(self, deck: str, aspects: list[Expression]) -> None:
        """A strategy card may go by how many of a sort are left. That adds no piles or states."""
        tests = (
            a.left
            if isinstance(a, Binary) and a.right == ZERO and a.operator in ("==", "!=")
            else a
            for a in aspects
        )
        tags = list(dict.fromkeys(test.tag for test in tests if isinstance(test, HasTag)))
        for tag in [tag for tag in tags if tag != NONE][:MOST_COUNTED]:
            self._with_columns(Left(deck, tag))
        if tags:
            self._with_columns(Left(deck))

    def _column(self, holder: str, aspect: Expression) -> str:
        self.aspects[holder][aspect] = None
        column = f"aspect {list(self.aspects[holder]).index(aspect)} of {holder}"
        if holder in self.phrases.holders and holder not in self.hidden:
            self.visible.add(column)
        if not (isinstance(aspect, Field) and aspect.field in self.wordy):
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
        if isinstance(action, End | Draw | PoolThrow):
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
                full = self._full(action.name.removeprefix(SHUFFLED))
                yield from (
                    Change(name, Number(value), action.line) for name, value in full.items()
                )
        elif isinstance(action, Change) and action.name in self.phrases.holders:
            yield from self._give(action.name, action.expression, action.line)
        elif isinstance(action, Change) and action.name == DISCARD:
            (deck,) = (part.deck for part in walk(action.expression) if isinstance(part, Drawn))
            yield from self._draw(DISCARD, deck, action.line)
        else:
            draws: list[tuple[str, str]] = []
            expression = self._plain(action.expression, action.line, draws)
            for holder, deck in draws:
                is_hidden = isinstance(action, Change) and action.name in self.hidden
                yield from self._draw(holder, deck, action.line, is_hidden)
            if isinstance(action, Fork):
                action = replace(
                    action, then=self._block(action.then), otherwise=self._block(action.otherwise)
                )
            elif isinstance(action, Loop):
                action = replace(action, body=self._block(action.body))
            yield replace(action, expression=expression)

    def _give(self, holder: str, value: Expression, line: int | None) -> Iterator[Action]:
        source = value.name if isinstance(value, Name) else ""
        aspects = list(self.aspects[holder])
        if isinstance(value, Drawn):
            self.holders[holder].add(value.deck)
            yield from self._draw(holder, value.deck, line, holder in self.hidden)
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

    def _draw(
        self, holder: str, deck: str, line: int | None, is_hidden: bool = False
    ) -> Iterator[Action]:
        if self.piles:
            piles, cards = self.piles[deck]
            shows = {
                self._column(holder, aspect): tuple(value_of(aspect, c, self.words) for c in cards)
                for aspect in list(self.aspects[holder])
            }
            seen = piles.columns if deck in self.hidden_decks and not is_hidden else ()
            yield Draw(piles, shows | {f"off {name}": piles.takes[name] for name in seen}, line)
            for name in seen:
                less = Binary("-", Name(AS_SEEN + name), Name(f"off {name}"))
                yield Change(AS_SEEN + name, less, line)

    def _plain(
        self, whole: Expression, line: int | None, draws: list[tuple[str, str]]
    ) -> Expression:
        """Returns it with columns for its phrases.

        Adds to `draws` the cards that must be drawn before it.
        """

        def named(part: Expression, is_sure: bool) -> Expression:
            """Each `draw` is a card of its own, so it gets a holder of its own."""
            if isinstance(part, Drawn) and (deck := part.deck):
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
                return Name(holder)
            inner: dict[str, Any] = {
                key: named(child, is_sure and (key == "condition" or not isinstance(part, Choice)))
                for key, child in parts(part).items()
            }
            return replace(part, **inner)

        check_words(whole, self.wordy)
        return self._with_columns(named(whole, True))

    def _with_columns(self, whole: Expression) -> Expression:
        def as_column(part: Expression) -> Expression | None:
            if isinstance(part, Left):
                self.lefts[part] = None
                return Name(self.spelling.setdefault(written(part), written(part)))
            holder, *others = names_used(part) or [""]
            if others or holder not in self.holders:
                return None
            if isinstance(part, Name):
                shown = holder if holder.isidentifier() else "draw(DECK)"
                hint = f"write `{shown}.rank`, `{shown}.value` or `{shown} is WORD`, as suits it"
                raise Mistake("a card is not a number", hint, code="not-a-number")
            inside, aspect = list(walk(part)), about(part, "")
            asked = [each for each in inside if isinstance(each, Phrase)]
            is_whole = len(asked) == inside.count(Name(holder)) and all(
                isinstance(each, Field | HasTag) and each.subject == Name(holder) for each in asked
            )
            if is_whole and not has_dice(part) and can_be_told(aspect, self.cards, self.words):
                return Name(self._column(holder, aspect))
            return None

        return rewritten(whole, as_column)
