"""A game made ready to play."""

from collections.abc import Mapping
from dataclasses import field
from typing import TYPE_CHECKING, Protocol

from rollpress.dice.phrases import SizedDice
from rollpress.dice.syntax import ZERO, Die, Phrase, Pool, walk
from rollpress.engine.actions import (
    Action,
    Change,
    Decision,
    Names,
    every_action,
    mark_spent,
    names_set,
)
from rollpress.engine.cards.lowering import CardLowering
from rollpress.engine.compiler import UNSET_HINT, Compiler
from rollpress.engine.hidden import MEMORY, with_sight
from rollpress.engine.pools.lowering import PoolLowering
from rollpress.engine.pools.readings import sized
from rollpress.engine.pools.resolving import PoolResolver
from rollpress.engine.steps import TURN, WrittenRules, endings
from rollpress.immutable import immutable
from rollpress.model.problem import Problem, did_you_mean

if TYPE_CHECKING:
    from rollpress.engine.batch import Batch, Value

Actions = tuple[Action, ...]


class Chooser(Protocol):
    """A player that the engine found, where no file defines it."""

    @property
    def reads(self) -> Names: ...

    def pick(self, decision: Decision, batch: "Batch", is_open: "list[Value]") -> "Value":
        """The place of an open option, for each row."""


@immutable
class Rules:
    file: str
    variables: tuple[str, ...]
    endings: tuple[str, ...]
    start: tuple[Action, ...]
    turn: tuple[Action, ...]
    max_turns: int
    # What else lasts all game: the decks, the cards and dice that are held, and MEMORY.
    cards: tuple[str, ...] = ()
    # What an author would write for each column that tells of a card, a deck or a pool.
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
    start, turn = compiled(compiler, variant, overrides)
    report, held = compiler.report, {*compiler.holders.cards, *compiler.holders.pools}
    variables = tuple(name for name in game.state if name not in held)
    cards: tuple[str, ...] = ()
    spelling: dict[str, str] = {}
    visible = {name for name in compiler.known - held if name not in game.hidden}
    if game.decks and not report.problems:
        lowering = CardLowering(compiler)
        start, turn = lowering.lower(start, turn)
        cards, spelling = lowering.lasting, lowering.spelling
        visible |= lowering.visible
    if game.has_phrases and not report.problems and speaks_of_dice(start + turn):
        pools, start, turn = with_pools_resolved(compiler, start, turn)
        if not report.problems:
            start, turn = pools.lower(start, turn)
            cards, spelling = cards + pools.lasting, spelling | pools.spelling
            visible |= {name for name, (own, _) in pools.readings.items() if own not in game.hidden}
    if game.hidden and not report.problems:
        # Where every turn has a choice, a player who remembers them knows the turn already.
        counted = () if any(isinstance(action, Decision) for action in turn) else (TURN,)
        seen = frozenset(visible.intersection((*variables, *cards, *counted)))
        start, cards = (*start, Change(MEMORY, ZERO, None)), (*cards, MEMORY)
        turn = with_sight(turn, seen, visible.__contains__)
    passing = names_set(start + turn) - {TURN, *variables, *cards, *game.params}
    start, turn = (mark_spent(actions, passing)[0] for actions in (start, turn))
    rules = Rules(game.file, variables, endings(game), start, turn, game.max_turns, cards, spelling)
    return rules, list(dict.fromkeys(report.problems))


def compiled(
    compiler: Compiler, variant: str | None, overrides: Mapping[str, str] | None
) -> tuple[Actions, Actions]:
    """Returns the actions of the start and of a turn, with their phrases still in them."""
    game, report = compiler.game, compiler.report
    if variant is not None and variant not in game.variants:
        hint = did_you_mean(variant, game.variants) or "this game has no `variants`"
        report.error(None, f"unknown variant `{variant}`", hint, code="unknown-variant")
    texts = {name: (text, game.lines.get(("params", name))) for name, text in game.params.items()}
    for name, text in game.variants.get(variant or "", {}).items():
        texts[name] = text, game.lines.get(("variants", variant or "", name))
    texts |= {name: (str(text), None) for name, text in (overrides or {}).items()}
    compiler.define(texts)
    return compiler.start(), compiler.steps(game.turn, frozenset({TURN, *game.state}))[0]


def with_pools_resolved(
    compiler: Compiler, start: Actions, turn: Actions
) -> tuple[PoolLowering, Actions, Actions]:
    not_a_card = compiler.cards.not_a_card if compiler.game.decks else None
    pools = PoolLowering(PoolResolver(compiler.holders.pools, not_a_card), compiler.report)
    start, turn = pools.resolved(start), pools.resolved(turn)
    pools.find_dice(start + turn)
    return pools, start, turn


def speaks_of_dice(actions: Actions) -> bool:
    parts = (part for action in every_action(actions) for part in walk(action.expression))
    return any(isinstance(p, Phrase) or (isinstance(p, Pool) and p.die.symbols) for p in parts)


def exploding_dice(rules: Rules) -> set[Die]:
    """A die whose size is known only in play is listed as a d6."""
    actions = every_action(rules.start + rules.turn)
    parts = (part for action in actions for part in walk(action.expression))
    pools = (sized(p.size, 6, p.suffix) if isinstance(p, SizedDice) else p for p in parts)
    return {pool.die for pool in pools if isinstance(pool, Pool) and pool.die.explodes}
