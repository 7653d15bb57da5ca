"""The search for a strategy card: a few lines, each with one number to remember.

Lines are added one at a time. Every option, name and side is tried at a few limits; the most
promising are then refined, and the best is kept if it gains enough to be worth reading.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import inf

import numpy as np

from rollpress.engine.actions import Decision, Names
from rollpress.engine.batch import Batch, Value
from rollpress.engine.players.advice import CardLine
from rollpress.engine.players.best import Plan
from rollpress.engine.players.judging import GLANCE, SEED, Judge
from rollpress.engine.players.program import Program
from rollpress.engine.rules import Rules
from rollpress.engine.sampled import SampledRunner, play_batch
from rollpress.engine.tally import Tally
from rollpress.model.problem import Mistake, Stopped

MOST_TESTS = 4
# The limits first tried for a name, as shares of the times that it was seen at a choice.
SHARES = (0.5, 0.85, 0.15)
REFINED = 2
# A line must gain this share of the score.
WORTH_A_LINE = 0.005

Card = tuple[CardLine, ...]


class _Watcher:
    """Plays as the plan does, or at random, and notes what it sees when it has a real choice."""

    reads: Names = frozenset()

    def __init__(
        self, names: dict[str, list[str]], plan: Plan | None, runner: SampledRunner
    ) -> None:
        self.names, self.plan, self.runner = names, plan, runner
        self.seen: dict[tuple[str, str], list[Value]] = defaultdict(list)

    def pick(self, decision: Decision, batch: Batch, is_open: list[Value]) -> Value:
        for branch, own in zip(decision.branches, is_open, strict=True):
            is_free = np.broadcast_to(own * sum(is_open) > 1, batch.rows)
            for name in self.names[branch.name]:
                self.seen[branch.name, name].append(
                    np.broadcast_to(batch.values[name], batch.rows)[is_free]
                )
        return (
            self.plan.pick(decision, batch, is_open)
            if self.plan
            else self.runner.pick(is_open, batch)[1]
        )


def find_cards(judge: Judge, program: Program, plan: Plan | None) -> list[Card]:
    """Each is longer and better than the last. The first has no test at all."""
    names = _names_in_view(judge.rules, program)
    trials = _trials(judge.rules, names, plan)
    cards = [_reordered(judge, tuple(map(CardLine, names)))]
    while len(cards) <= MOST_TESTS and not judge.is_tired:
        before, tried = judge.card(cards[-1], closely=True), []
        # Half of what is left goes on first looks, so that there is always some for refining.
        pause = (judge.work.spent + judge.allowance) / 2
        for card in (card for line in trials for card in _with(cards[-1], line)):
            tried.append((judge.card(card, closely=False), card))
            if judge.work.spent > pause:
                break
        tried.sort(key=lambda each: -each[0])
        kinds = {
            tuple(replace(line, limit=0) for line in card): card for _, card in reversed(tried)
        }
        promising = [card for _, card in tried if card in kinds.values()][:REFINED]
        refined = [_reordered(judge, _refined(judge, card)) for card in promising]
        card = max(refined, key=lambda each: round(judge.card(each, True), 12), default=cards[-1])
        score = judge.card(card, closely=True)
        if score == -inf or score - before <= max(judge.margin, WORTH_A_LINE * abs(score)):
            break
        cards.append(card)
    return cards


def _names_in_view(rules: Rules, program: Program) -> dict[str, list[str]]:
    """For each option, what matters wherever it is offered, and has a name that can be printed."""
    names: dict[str, Names] = {}
    for decision, stop in program.decisions.items():
        for branch in decision.branches:
            seen = stop.live if decision.sees is None else decision.sees
            names[branch.name] = names.get(branch.name, seen) & seen
    return {
        option: [name for name in sorted(live) if " " not in name or name in rules.spelling]
        for option, live in names.items()
    }


def _trials(rules: Rules, names: dict[str, list[str]], plan: Plan | None) -> list[CardLine]:
    runner = SampledRunner(rules.file, SEED)
    runner.work_limit = 20_000_000
    watcher = _Watcher(names, plan, runner)
    with suppress(Mistake, Stopped):
        play_batch(replace(rules, chooser=watcher), runner, Tally(()), GLANCE)
    seen = {key: np.sort(np.hstack(values)) for key, values in watcher.seen.items()}
    lines = []
    for share, ((option, name), values) in product(SHARES, seen.items()):
        if len(values) and values[0] < values[-1]:
            limit = max(int(values[int(share * len(values))]), int(values[0]) + 1)
            lines += [CardLine(option, name, True, limit), CardLine(option, name, False, limit - 1)]
    return list(dict.fromkeys(lines))


def _with(card: Card, line: CardLine) -> Iterator[Card]:
    """The line at the top, and below the other tests. A test for what would be taken anyway says
    nothing, so the first test of an option also sends it to the bottom."""
    tests, rest = [each for each in card if each.name], [each for each in card if not each.name]
    if not tests:
        rest.sort(key=lambda each: each.option == line.option)
    yield line, *tests, *rest
    if tests and line.option != rest[0].option:
        yield *tests, line, *rest


def _refined(judge: Judge, card: Card) -> Card:
    """Moves each limit, in strides that grow while they gain and shrink when they do not."""
    score = judge.card(card, closely=True)
    for place in (place for place, line in enumerate(card) if line.name):
        stride = max(1, abs(card[place].limit) // 4)
        while stride and not judge.is_tired:
            for step in (stride, -stride):
                line = replace(card[place], limit=card[place].limit + step)
                moved = (*card[:place], line, *card[place + 1 :])
                if (new := judge.card(moved, closely=True)) > score + 1e-12:
                    card, score, stride = moved, new, stride + stride // 2
                    break
            else:
                stride //= 2
    return card


def _reordered(judge: Judge, card: Card) -> Card:
    """Tries each option as the first of the lines that always apply."""
    tests = tuple(line for line in card if line.name)
    for line in card[len(tests) + 1 :]:
        moved = (*tests, line, *(each for each in card[len(tests) :] if each != line))
        if not judge.is_tired and judge.card(moved, True) > judge.card(card, True) + 1e-12:
            card = moved
    return card
