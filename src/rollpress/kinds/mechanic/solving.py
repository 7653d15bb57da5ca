"""The exact chance of each outcome of a mechanic."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from rollpress.dice.exact import explosion_note
from rollpress.dice.phrases import SizedDice
from rollpress.dice.syntax import Count, Die, Expression, Extreme, Name, Pool, rewritten
from rollpress.dice.ways import TooManyCombinations
from rollpress.engine.actions import Action, Change, Fork, surely_set
from rollpress.engine.batch import Batch
from rollpress.engine.compiler import Compiler
from rollpress.engine.exact.fractions import FractionRunner, total_of
from rollpress.engine.pools.readings import face_words
from rollpress.engine.pools.resolving import PoolValue
from rollpress.engine.rules import compiled, exploding_dice, prepare, with_pools_resolved
from rollpress.engine.sampled import SampledRunner
from rollpress.engine.steps import TURN
from rollpress.kinds.mechanic.model import Mechanic, MechanicOdds
from rollpress.kinds.mechanic.reading import UNSET_HINT
from rollpress.model.problem import Mistake, Problem, Report, Stopped
from rollpress.text.numbers import percent

# Throws that are tried, in looking for one that no outcome covers.
TRIES = 50_000


def solve_mechanic(mechanic: Mechanic) -> tuple[MechanicOdds | None, list[Problem]]:
    chances, exploding = [], set[Die]()
    runner = FractionRunner(mechanic.file)
    for case in mechanic.cases():
        try:
            chances.append(_chances(mechanic, case, runner, exploding))
        except Stopped as stop:
            where = " and ".join(f"`{name}` at {value}" for name, value in case.items())
            message = f"with {where}, {stop.problem.message}" if case else stop.problem.message
            return None, [replace(stop.problem, message=message)]
    report = Report(mechanic.file)
    for name, own in zip(mechanic.outcomes, zip(*chances, strict=True), strict=True):
        if not any(own):
            hint = "the first outcome that holds is taken, so put the narrowest first"
            line = mechanic.lines["outcomes", name]
            report.warning(line, f"`{name}` never comes up", hint, code="outcome-never-reached")
    written = tuple(tuple(map(str, case)) for case in chances)
    return MechanicOdds(written, explosion_note(exploding)), report.problems


def _chances(
    mechanic: Mechanic, case: Mapping[str, str], runner: FractionRunner, exploding: set[Die]
) -> list[Fraction]:
    """Adds to `exploding` the dice that do. Raises Stopped."""
    rules, problems = prepare(mechanic, None, case, UNSET_HINT)
    if problems:
        raise Stopped(problems[0])
    exploding |= exploding_dice(rules)
    try:
        found, left = runner.endings(rules.turn, {TURN: 1})
    except TooManyCombinations as mistake:
        line = mechanic.lines.get(("steps",), mechanic.lines["outcomes",])
        raise Stopped(mistake.at(mechanic.file, line)) from None
    if left.rows:
        example = " and ".join(_uncovered_throw(mechanic, case))
        raise Stopped(
            Mistake(
                f"no outcome covers {percent(total_of(left))} of throws"
                + (f", such as when {example}" if example else ""),
                "add an outcome for that, or end with one whose condition is `otherwise`",
                code="outcomes-do-not-cover",
            ).at(mechanic.file, mechanic.lines["outcomes",])
        )
    return [found.get(name, Fraction(0)) for name in mechanic.outcomes]


def _uncovered_throw(mechanic: Mechanic, case: Mapping[str, str]) -> Iterator[str]:
    """Returns what each name holds in one such throw, by taking the steps with none forgotten."""
    compiler = Compiler(mechanic)
    pools, _, turn = with_pools_resolved(compiler, *compiled(compiler, None, case))
    first = len(turn) - len(mechanic.outcomes)
    outcomes = zip(mechanic.outcomes, turn[first:], strict=True)
    turn = (*turn[:first], *(step for each in outcomes for step in _with_dice_named(*each)))
    names, faces = surely_set(turn), {}
    for holder in names & compiler.holders.pools:
        with suppress(Mistake):
            faces[holder] = pools.faces_in(holder)
    kept = frozenset(column for own in faces.values() for column in own.values())
    actions = pools.lower((), turn, kept)[1]

    left = Batch(0, {})
    with suppress(Stopped, TooManyCombinations):
        left = SampledRunner(mechanic.file, 0).run(
            actions, Batch(TRIES, {TURN: 1}), lambda *_: None
        )
        left = left if left.rows else FractionRunner(mechanic.file).endings(actions, {TURN: 1})[1]
    values = {name: int(np.ravel(value)[0]) for name, value in left.values.items()}
    for name in sorted(names) if left.rows else ():
        if name in faces:
            dice = [face_words(*f) for f, n in faces[name].items() for _ in range(values[n])]
            yield f"`{name}` shows {', '.join(dice) or 'no dice'}"
        elif name in values and name.isidentifier():
            yield f"`{name}` is {values[name]}"
        elif name.startswith("the dice"):
            yield f"{name} give {values[name]}"


def _with_dice_named(outcome: str, step: Action) -> list[Action]:
    """Returns an outcome's step, after one for each throw that its condition makes."""
    assert isinstance(step, Fork)
    throws: list[Action] = []

    def named(part: Expression) -> Expression | None:
        is_fresh = isinstance(part, PoolValue) and not isinstance(part.pool, Name)
        if not is_fresh and not isinstance(part, Pool | Extreme | Count | SizedDice):
            return None
        which = f" ({len(throws) + 1})" if throws else ""
        throws.append(Change(name := f"the dice in `{outcome}`{which}", part, step.line))
        return Name(name)

    tested = replace(step, expression=rewritten(step.expression, named))
    return [*throws, tested]
