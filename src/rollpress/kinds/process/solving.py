"""A roll that remembers its last results: its lookup, its long run and a calendar."""

from contextlib import suppress
from functools import reduce
from itertools import product
from random import Random

import numpy as np

from rollpress.dice.ways import TooManyCombinations
from rollpress.engine.exact.fractions import FractionRunner
from rollpress.engine.results import Fractions
from rollpress.kinds.derived.steps import CompiledSteps, answer, draw, lookup_of
from rollpress.kinds.process.long_run import long_run
from rollpress.kinds.process.model import Process, ProcessFigures
from rollpress.model.problem import Mistake, Problem, Report, Stopped
from rollpress.schemes.choice import MOST_ENTRIES
from rollpress.text.numbers import uncertain
from rollpress.text.words import grouped, say

MAX_CASES = 1_000  # lines of a lookup
Memory = tuple[int, ...]


def solve_process(
    process: Process, compiled: CompiledSteps
) -> tuple[ProcessFigures, list[Problem]]:
    runner = FractionRunner(process.file)

    def next_from(memory: Memory) -> Fractions:
        given = dict(zip(process.given, memory, strict=True))
        return runner.chances(compiled.steps, given, answer())

    starts = {
        tuple(dict(state)[name] for name in process.given): chance
        for state, chance in runner.follow(compiled.start, {}).items()
    }
    cases: dict[Memory, Fractions] = {}
    waiting = list(starts)
    for memory in waiting:
        if memory in cases:
            continue
        if len(cases) == MAX_CASES:
            raise Mistake(
                f"the memory can stand in more than the limit of {MAX_CASES:,} ways",
                "keep the roll in range, as in `clamp(..., 1, 5)`, or remember fewer results",
                code="over-limit",
            )
        cases[memory] = next_from(memory)
        waiting += [_after(memory, value) for value in cases[memory]]

    values = sorted({value for memory in cases for value in memory})
    problems = _check_results(process, values)
    lookup = lookup_of(list(process.given), cases)
    if lookup is None:
        raise Mistake(
            f"a lookup with exactly these odds needs more than {MOST_ENTRIES:,} different throws",
            "use fewer dice in the roll, and none that explode",
            code="over-limit",
        )
    # Players may begin where they like, so memories that the start never leads to get a line too,
    # provided that they bring no new results and need no other dice.
    if len(values) ** len(process.given) <= MAX_CASES:
        with suppress(Stopped, TooManyCombinations):
            every = {
                m: cases.get(m) or next_from(m) for m in product(values, repeat=len(lookup.by))
            }
            whole = lookup_of(lookup.by, every)
            closed = set().union(*every.values()) <= set(values)
            lookup = whole if whole and closed and whole.throws == lookup.throws else lookup

    random = Random(process.seed)
    start = memory = list(starts)[draw(dict(enumerate(starts.values())), random)]
    calendar = []
    for _ in range(process.days):
        calendar.append(draw(cases[memory], random))
        memory = _after(memory, calendar[-1])
    shares, notes = _shares(cases, {memory: float(chance) for memory, chance in starts.items()})
    shares = dict.fromkeys(values, 0.0) | shares
    return ProcessFigures(lookup, shares, start, tuple(calendar), notes), problems


def _after(memory: Memory, value: int) -> Memory:
    return (value, *memory[:-1])


def _check_results(process: Process, values: list[int]) -> list[Problem]:
    named = {result.spans[0].low: result for result in process.results}
    if named and (missing := [value for value in values if value not in named]):
        hint = "name it, or keep the roll in range, as in `clamp(..., 1, 5)`"
        mistake = Mistake(
            f"`results` has no name for {missing[0]}, which can come up", hint, code="missing-rolls"
        )
        raise Stopped(mistake.at(process.file, process.lines["results",]))
    report = Report(process.file)
    for value in (value for value in named if value not in values):
        report.warning(named[value].line, f"the roll never gives {value}", code="unused-result")
    return report.problems


def _shares(
    cases: dict[Memory, Fractions], starts: dict[Memory, float]
) -> tuple[dict[int, float], tuple[str, ...]]:
    places = {memory: place for place, memory in enumerate(cases)}
    moves = np.zeros((len(cases), len(cases)))
    for memory, chances in cases.items():
        for value, chance in chances.items():
            moves[places[memory], places[_after(memory, value)]] = chance
    run = long_run(moves, np.array([starts.get(memory, 0.0) for memory in cases]))
    shares: dict[int, float] = {}
    for memory, share in zip(cases, run.shares.tolist(), strict=True):
        shares[memory[0]] = shares.get(memory[0], 0.0) + share
    notes = []
    if len(run.periods) > 1:
        notes.append(
            say(
                "It settles for good into one of {number} separate patterns, so these shares are "
                "an average over many runs from the start, and no one run need match them.",
                number=grouped(len(run.periods)),
            )
        )
    if cycles := sorted({period for period in run.periods if period > 1}):
        notes.append(
            say(
                "It can go round in a cycle of {length} rolls, so these are shares of a long "
                "stretch, and not the chances of any one roll.",
                length=reduce(
                    lambda a, b: say("{one} or {other}", one=a, other=b), map(str, cycles)
                ),
            )
        )
    # The last digits depend on the machine's linear algebra, and must not reach the page.
    shares = {value: float(f"{share:.12g}") for value, share in shares.items()}
    if sum(map(bool, shares.values())) > 1:
        shares = {value: share and uncertain(share) for value, share in shares.items()}
    return shares, tuple(notes)
