"""The steps of a group, a process or a map, checked as a game's turn is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import lcm
from random import Random

from rollpress.dice.syntax import names_used
from rollpress.engine.actions import Action, Change, every_action
from rollpress.engine.results import Fractions
from rollpress.engine.rules import prepare
from rollpress.engine.steps import TURN, Assign, If, WrittenRules
from rollpress.immutable import immutable
from rollpress.kinds.derived.model import CaseOdds, Derived
from rollpress.model.problem import Problem
from rollpress.schemes.choice import MOST_ENTRIES


@immutable
class CompiledSteps:
    # Gives a process its first memory.
    start: tuple[Action, ...]
    # The author's steps, and then one that sets `answer(n)` for each question asked of them.
    steps: tuple[Action, ...]
    # For each sort of member, the rolls that one member makes.
    each: tuple[tuple[Change, ...], ...]


def answer(place: int = 0) -> str:
    """Holds the roll, or the number of one sort of member; no author's name has a space."""
    return f"answer {place}"


def compile_steps(derived: Derived) -> tuple[CompiledSteps, list[Problem]]:
    """Fit to follow only if there are no problems."""
    given, asked = derived.given, derived.asked
    # A branch each, so that one sort cannot read what is rolled for another.
    branches = [
        If("1", tuple(Assign(name, "", f.text, f.line) for name, f in rolls.items()), (), None)
        for rolls in derived.each
    ]
    # No author can set `turn`, so it stands in for the answers while the names are checked.
    questions = [Assign(TURN, "", formula.text, formula.line) for formula in asked]
    turn = (*derived.steps, *questions, *branches)
    lines = derived.lines | {
        ("state", name): derived.lines.get(("memory", name), 1) for name in given
    }
    game = WrittenRules(
        file=derived.file, params=derived.params, state=given, turn=turn, lines=lines
    )
    rules, problems = prepare(game, unset_hint="set it in an earlier step, in every branch")
    problems += [
        Problem(
            derived.file,
            action.line,
            "error",
            f"a {derived.kind} has no `{TURN}`",
            code="unknown-key",
        )
        for action in every_action(rules.turn)
        if TURN in names_used(action.expression)
    ]
    first, last = len(derived.steps), len(derived.steps) + len(asked)
    answers = [replace(a, name=answer(n)) for n, a in enumerate(_changes(rules.turn[first:last]))]
    each = [
        tuple(replace(change, spent=frozenset()) for change in _changes([branch]))
        for branch in rules.turn[last:]
    ]
    return CompiledSteps(rules.start, (*rules.turn[:first], *answers), tuple(each)), problems


def _changes(actions: Iterable[Action]) -> list[Change]:
    return [action for action in every_action(actions) if isinstance(action, Change)]


def lookup_of(by: Sequence[str], cases: Mapping[tuple[int, ...], Fractions]) -> CaseOdds | None:
    """Returns None if one throw of real dice cannot serve every case."""
    throws = 1
    for chances in cases.values():
        throws = lcm(throws, *(chance.denominator for chance in chances.values()))
        if throws > MOST_ENTRIES:
            return None
    ways = [
        (case, {value: int(chance * throws) for value, chance in sorted(cases[case].items())})
        for case in sorted(cases)
    ]
    return CaseOdds(tuple(by), throws, tuple(ways))


def draw(chances: Fractions, random: Random) -> int:
    return random.choices(list(chances), list(map(float, chances.values())))[0]
