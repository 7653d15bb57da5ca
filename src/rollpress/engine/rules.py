"""A game made ready to play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from rollpress.dice.syntax import Die, Pool, walk
from rollpress.engine.actions import (
    Action,
    Change,
    Decision,
    Names,
    every_action,
    mark_spent,
    names_read,
    names_set,
)
from rollpress.engine.cards.lowering import Lowering
from rollpress.engine.compiler import UNSET_HINT, Compiler
from rollpress.engine.steps import TURN, WrittenRules, endings, every_step
from rollpress.model.problem import Problem, did_you_mean

if TYPE_CHECKING:
    from rollpress.engine.batch import Batch, Value

__all__ = [
    "Action",
    "Change",
    "Chooser",
    "Rules",
    "every_action",
    "every_step",
    "exploding_dice",
    "names_read",
    "prepare",
]


class Chooser(Protocol):
    """A player that the engine found, where no file defines it."""

    @property
    def reads(self) -> Names: ...

    def pick(self, decision: Decision, batch: "Batch", is_open: "list[Value]") -> "Value":
        """The place of an open option, for each row."""


@dataclass(frozen=True)
class Rules:
    file: str
    variables: tuple[str, ...]
    endings: tuple[str, ...]
    start: tuple[Action, ...]
    turn: tuple[Action, ...]
    max_turns: int
    # What else lasts all game: the decks, and the cards that are held.
    cards: tuple[str, ...] = ()
    # What an author would write for each column that tells of a card or a deck.
    spelling: dict[str, str] = field(default_factory=dict)
    # With none, a choice that no named player has made is made at random.
    chooser: Chooser | None = None


def prepare(
    game: WrittenRules,
    variant: str | None = None,
    overrides: Mapping[str, str] | None = None,
    unset_hint: str = UNSET_HINT,
    player: str = "",
) -> tuple[Rules, list[Problem]]:
    """The rules are fit to play only if there are no problems. `player` matters if it is named."""
    compiler = Compiler(game, unset_hint, player)
    report = compiler.report
    if variant is not None and variant not in game.variants:
        hint = did_you_mean(variant, game.variants) or "this game has no `variants`"
        report.error(None, f"unknown variant `{variant}`", hint, code="unknown-variant")
    texts = {name: (text, game.lines.get(("params", name))) for name, text in game.params.items()}
    for name, text in game.variants.get(variant or "", {}).items():
        texts[name] = text, game.lines.get(("variants", variant or "", name))
    texts |= {name: (str(text), None) for name, text in (overrides or {}).items()}
    compiler.define(texts)
    start: tuple[Action, ...] = compiler.start()
    turn, _ = compiler.steps(game.turn, frozenset({TURN, *game.state}))
    variables = tuple(name for name in game.state if name not in compiler.cards.holders)
    cards: tuple[str, ...] = ()
    spelling: dict[str, str] = {}
    if game.decks and not report.problems:
        lowering = Lowering(compiler)
        start, turn = lowering.lower(start, turn)
        cards, spelling = lowering.lasting, lowering.spelling
    passing = names_set(start + turn) - {TURN, *variables, *cards, *game.params}
    start, turn = (mark_spent(actions, passing)[0] for actions in (start, turn))
    rules = Rules(game.file, variables, endings(game), start, turn, game.max_turns, cards, spelling)
    return rules, list(dict.fromkeys(report.problems))


def exploding_dice(rules: Rules) -> set[Die]:
    actions = every_action(rules.start + rules.turn)
    parts = (part for action in actions for part in walk(action.expression))
    return {part.die for part in parts if isinstance(part, Pool) and part.die.explodes}
