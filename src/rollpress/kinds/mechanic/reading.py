"""A file of the kind `mechanic`, with everything that is wrong with it."""

from collections.abc import Iterator, Mapping
from dataclasses import field, replace
from itertools import combinations, islice
from math import prod
from typing import Any

from rollpress.dice.fresh import like_dice
from rollpress.dice.syntax import Binary, Choice, Expression
from rollpress.dice.writing import is_truth
from rollpress.engine import limits
from rollpress.engine.actions import Fork
from rollpress.engine.compiler import Compiler
from rollpress.engine.pools.reading import read_dice
from rollpress.engine.readers.names import check_names, note_other_readings, warn_of_unread_names
from rollpress.engine.readers.steps import StepReader
from rollpress.engine.rules import compiled, prepare
from rollpress.engine.steps import Assign, End, GameStep, If, RepeatStep, every_step
from rollpress.immutable import immutable
from rollpress.kinds.game.sweeps.reading import values_in
from rollpress.kinds.kind import named
from rollpress.kinds.mechanic.model import Mechanic, Varied
from rollpress.model.problem import Mistake, Problem, Report, did_you_mean, has_errors, quoted
from rollpress.sources.nodes import Node
from rollpress.sources.records import KeyPath, check_record

OTHERWISE = ("otherwise", "else")
MOST_OUTCOMES = 20
UNSET_HINT = "set it in an earlier step, in every branch"
OVER = "write `over: {dice: 1-4}`, `{size: [4, 6, 8]}` or `{edge: {Worse: -1, Better: 1}}`"


@immutable
class MechanicFile:
    title: str = ""
    intro: str = ""
    params: dict[str, str] = field(default_factory=dict)
    dice: dict[str, Any] = field(default_factory=dict)
    over: dict[str, Any] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    steps: tuple[Any, ...] = ()
    outcomes: dict[str, str] = field(default_factory=dict)


def read_mechanic(node: Node, report: Report) -> Mechanic | None:
    checked = check_record(MechanicFile, node, report)
    if (written := checked.value) is None:
        return None
    lines, before = checked.lines, len(report.problems)
    over = _over(written.over, lines, report)
    params = written.params | {each.name: each.values[0] for each in over}
    lines |= {("params", each.name): lines["over", each.name] for each in over}
    steps = StepReader(lines, report).steps(written.steps, ("steps",))
    for step in every_step(steps):
        if not isinstance(step, Assign | If | RepeatStep):
            message = "a mechanic's steps cannot end, choose or draw cards"
            hint = "name its results under `outcomes`; for the rest, write a game"
            report.error(step.line, message, hint, code="bad-step")
    for name in written.labels:
        if name not in written.over:
            message, hint = f"`{name}` is not in `over`", did_you_mean(name, written.over)
            report.error(lines["labels", name], message, hint, code="unknown-param")
    id, title, file = named(report.file, written.title)
    mechanic = Mechanic(
        id=id,
        title=title,
        file=file,
        intro=written.intro,
        params=params,
        dice=read_dice(written.dice, params, lines, report),
        turn=(*steps, *_outcomes(written.outcomes, lines, report)),
        max_turns=1,
        lines=lines,
        over=over,
        labels=written.labels,
        outcomes=tuple(written.outcomes),
    )
    if (count := len(list(every_step(steps)))) > limits.MAX_STEPS:
        hint = f"the limit is {limits.MAX_STEPS}"
        report.error(lines["steps",], f"there are {count:,} steps", hint, code="over-limit")
    check_names(mechanic, report)
    if has_errors(report.problems[before:]):
        return None
    # Each value is tried once. Their pairs are left to the solving.
    cases = [{each.name: value} for each in over for value in each.values]
    for case in cases or [{}]:
        if found := problems_in(mechanic, case):
            report.problems += found
            return None
    warn_of_unread_names(mechanic, report)
    note_other_readings(mechanic, report)
    return mechanic


def problems_in(mechanic: Mechanic, case: Mapping[str, str]) -> list[Problem]:
    if problems := prepare(mechanic, None, case, UNSET_HINT)[1]:
        line = mechanic.lines.get(("over",))
        return [each if each.line or not line else replace(each, line=line) for each in problems]
    turn = compiled(Compiler(mechanic), None, case)[1]
    tests = [
        (name, fork.line, like_dice(test))
        for name, fork in zip(mechanic.outcomes, turn[-len(mechanic.outcomes) :], strict=True)
        if isinstance(fork, Fork)
        for test in dict.fromkeys(_tests(fork.expression))
    ]
    for (first, _, dice), (second, line, others) in combinations(tests, 2):
        if dice & others:
            who = f"`{first}` and `{second}` each throw" if first != second else f"`{first}` throws"
            mistake = Mistake(
                f"{who} the same dice afresh, so the tests would not be of one throw",
                "throw them once, under `steps`, as in `result = 2d6 + 1` or `pool = roll(3d6)`, "
                "and test that name; for two throws, give each a name",
                code="two-throws",
            )
            return [mistake.at(mechanic.file, line)]
    return []


def _tests(condition: Expression) -> Iterator[Expression]:
    """Returns the parts that `and` and `or` join."""
    match condition:
        case Choice(test, then, otherwise) if is_truth(condition):
            for part in (test, then, otherwise):
                yield from _tests(part)
        case Binary("==" | "!=", left) if is_truth(left):
            yield from (*_tests(left), condition.right)
        case _:
            yield condition


def _outcomes(
    written: Mapping[str, str], lines: dict[KeyPath, int], report: Report
) -> Iterator[GameStep]:
    if not 2 <= len(written) <= MOST_OUTCOMES:
        message = f"a mechanic needs 2 to {MOST_OUTCOMES} `outcomes`"
        hint = "write `outcomes: {Hit: d20 >= 11, Miss: otherwise}`, for example"
        report.error(lines.get(("outcomes",), 1), message, hint, code="bad-outcomes")
    for place, (name, text) in enumerate(written.items(), 1):
        line, is_rest = lines["outcomes", name], text.strip().lower() in OTHERWISE
        if is_rest and place < len(written):
            hint = "the first outcome that holds is taken, so move this one to the end"
            report.error(line, "`otherwise` leaves nothing for the rest", hint, code="bad-outcomes")
        yield If("1" if is_rest else text, (End(name, line),), (), line)


def _over(
    written: Mapping[str, Any], lines: dict[KeyPath, int], report: Report
) -> tuple[Varied, ...]:
    over = []
    for name, given in written.items():
        try:
            over.append(_varied(name, given))
        except Mistake as mistake:
            report.add(mistake, lines["over", name])
    if len(written) > 2:
        message = "`over` takes one name for the rows, and perhaps one for the columns"
        report.error(lines["over",], message, "put the others in `params`", code="bad-sweep")
    elif prod(len(each.values) for each in over) > limits.MAX_SWEEP_CELLS:
        message = f"the table has more than {limits.MAX_SWEEP_CELLS} cells"
        hint = "take larger strides, as in `10-100 by 10`"
        report.error(lines["over",], message, hint, code="over-limit")
    return tuple(over)


def _varied(name: str, given: object) -> Varied:
    listed = given if isinstance(given, list) else [given]
    items: list[Any] = list(given.values() if isinstance(given, dict) else listed)
    if not items or not all(isinstance(each, str) and each.strip() for each in items):
        raise Mistake(f"{quoted(name)} needs its values", OVER, code="bad-sweep")
    if isinstance(given, dict):
        return Varied(name, tuple(each.strip() for each in items), tuple(given))
    values = tuple(dict.fromkeys(islice(values_in(tuple(items)), limits.MAX_SWEEP_CELLS + 1)))
    return Varied(name, values, ("",) * len(values))
