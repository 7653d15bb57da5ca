"""A gamebook's steps made ready to play, for all its starting scores at once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, product

from rollpress.dice.syntax import Binary, Choice, Expression, Name, Number
from rollpress.engine.actions import Action, mark_spent, names_set
from rollpress.engine.compiler import Compiler
from rollpress.engine.passages.links import Links, stages_of, target_of, targets
from rollpress.engine.pools.lowering import PoolLowering
from rollpress.engine.pools.resolving import PoolResolver
from rollpress.engine.rules import Actions, speaks_of_dice
from rollpress.engine.steps import Aim, GameStep, WrittenRules, endings
from rollpress.immutable import immutable
from rollpress.model.problem import Problem, did_you_mean

UNSET_HINT = (
    "set it earlier in this passage, in every branch; to keep it from one passage to the next, "
    "give it a start value in `state`"
)


@immutable(kw_only=True)
class WrittenPassages(WrittenRules):
    """Its `turn` is the steps of all its passages, end to end."""

    has_phrases = True
    # Each always meets a `go` or an `end`.
    steps: tuple[tuple[GameStep, ...], ...]
    # The starting values to compare, of one or two params or variables.
    over: dict[str, tuple[str, ...]]


@immutable
class PassageRules:
    file: str
    variables: tuple[str, ...]
    endings: tuple[str, ...]
    aim: Aim | None
    start: Actions
    passages: tuple[tuple[Action, ...], ...]
    links: Links
    stages: list[list[int]]
    # How each hero begins: the first as written, and then one for each cell of `over`, row by row.
    heroes: tuple[dict[str, int], ...]


def column_of(name: str) -> str:
    """Returns the column that says which of its values in `over` a name has; 0 is as written."""
    return f"which {name}"


def compiled_passages(
    game: WrittenPassages, overrides: Mapping[str, str] | None = None
) -> tuple[PoolLowering, list[Actions]]:
    """Returns the actions of the start and then of each passage, with their pools resolved.

    The lowering's report has the problems.
    """
    given = dict(overrides or {})
    state = {name: given.pop(name, text) for name, text in game.state.items()}
    compiler = Compiler(replace(game, state=state), UNSET_HINT)
    texts = {name: (text, game.lines.get(("params", name))) for name, text in game.params.items()}
    for name in given.keys() - texts.keys():
        hint = did_you_mean(name, [*texts, *state])
        compiler.report.error(None, f"unknown param `{name}`", hint, code="unknown-param")
    compiler.define(texts | {name: (given[name], None) for name in given.keys() & texts.keys()})

    def varied(name: str, written: Expression) -> Expression:
        line = game.lines.get(("over", name))
        values = (compiler.read(text, line) for text in game.over.get(name, ()))
        remedy = "give `over` numbers or dice"
        ready = [compiler.write_out(value, line, frozenset(), remedy) for value in values]
        return _one_of(Name(column_of(name)), [written, *ready], 0)

    compiler.params |= {name: varied(name, each) for name, each in compiler.params.items()}
    start = tuple(replace(c, expression=varied(c.name, c.expression)) for c in compiler.start())
    blocks = [start, *(compiler.steps(steps, frozenset(state))[0] for steps in game.steps)]
    for name in sorted(compiler.holders.pools.intersection(state)):
        message = f"`{name}` holds dice, which are kept only within one passage"
        hint = "take it out of `state`, and keep a number instead, as in `best = highest(pool)`"
        compiler.report.error(game.lines.get(("state", name)), message, hint, code="bad-dice")
    pools = PoolLowering(PoolResolver(compiler.holders.pools, None), compiler.report)
    return pools, list(map(pools.resolved, blocks))


def prepare_passages(
    game: WrittenPassages, overrides: Mapping[str, str] | None = None
) -> tuple[PassageRules, list[Problem]]:
    """The rules are fit to play only if there are no problems."""
    pools, blocks = compiled_passages(game, overrides)
    every = tuple(chain.from_iterable(blocks))
    if not pools.report.problems and speaks_of_dice(every):
        pools.find_dice(every)
        blocks = [pools.lower(own, ())[0] for own in blocks]
    start, *passages = (mark_spent(own, names_set(own).difference(game.state))[0] for own in blocks)
    columns = list(map(column_of, game.over))
    cells = product(*(range(1, len(values) + 1) for values in game.over.values()))
    heroes = [dict.fromkeys(columns, 0), *(dict(zip(columns, c, strict=True)) for c in cells if c)]
    links = list(map(targets, game.steps))
    rules = PassageRules(
        game.file,
        tuple(game.state),
        tuple(name for name in endings(game) if target_of(name) is None),
        game.aim,
        start,
        tuple(passages),
        links,
        stages_of(links),
        tuple(heroes),
    )
    return rules, list(dict.fromkeys(pools.report.problems))


def _one_of(place: Name, values: Sequence[Expression], first: int) -> Expression:
    if len(values) == 1:
        return values[0]
    half = len(values) // 2
    below, above = _one_of(place, values[:half], first), _one_of(place, values[half:], first + half)
    return Choice(Binary("<", place, Number(first + half)), below, above)
