"""A game of storylets as its file describes it, and the figures of its balance."""

from dataclasses import field
from typing import Literal

from rollpress.engine.balance.expecting import Expectation
from rollpress.engine.balance.measures import Measures
from rollpress.engine.results import Results
from rollpress.engine.steps import BEST, TURN, Aim, If, Step, WrittenRules, endings
from rollpress.immutable import immutable
from rollpress.model.project import RulesFile

# The endings of a playthrough that outlasts its turns, and of one with nothing left to offer.
FINISHED, DEAD_END = "finished", "dead end"
RANDOM, RAREST = "random", "rarest"

# `close` is outside the band, but by less than the sample can tell.
Verdict = Literal["ok", "close", "low", "high"]


@immutable
class Target:
    """The hits per playthrough that an author aims at."""

    low: float
    high: float

    def verdict(self, hits: float, margin: float) -> Verdict:
        if self.low <= hits <= self.high:
            return "ok"
        if hits + margin < self.low:
            return "low"
        return "high" if hits - margin > self.high else "close"


@immutable
class Requirement:
    text: str
    line: int | None


@immutable
class StoryletChoice:
    """A choice. A storylet that gives none has a single option, with no text."""

    text: str
    requires: tuple[Requirement, ...]
    effects: tuple[Step, ...]
    line: int | None


@immutable
class Storylet:
    title: str
    text: str
    requires: tuple[Requirement, ...]
    # A number, or the name of a class.
    frequency: str
    target: Target | None
    once: bool
    options: tuple[StoryletChoice, ...]
    line: int | None


@immutable
class Storylets(RulesFile):
    kind = "storylets"
    intro: str
    turns: int
    offer: int
    policy: str
    # The turns in each. After the last, the first comes round again.
    seasons: dict[str, int]
    params: dict[str, str]
    state: dict[str, str]
    frequencies: dict[str, str]
    storylets: tuple[Storylet, ...]
    each_turn: tuple[Step, ...]
    at_end: tuple[Step, ...]
    # What is read out for each, in Markdown.
    endings: dict[str, str]
    lines: dict[tuple[str | int, ...], int]
    aim: Aim | None
    # Each is a policy, or the condition on which it takes each storylet or choice that it names.
    players: dict[str, str | dict[str, str]]
    expect: tuple[Expectation, ...]

    @property
    def endings_possible(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.endings, *endings(self.mechanics()), FINISHED, DEAD_END]))

    @property
    def listed_players(self) -> tuple[str, ...]:
        """The first is the one who plays where none is asked for."""
        return tuple(
            dict.fromkeys([self.policy, *([BEST] if self.aim else []), RANDOM, *self.players])
        )

    @property
    def measures(self) -> Measures:
        return Measures(self.endings_possible, self.state, self.listed_players, peaks=False)

    def season_turns(self) -> dict[str, range]:
        """The turns of each season in the first year."""
        spans, first = {}, 1
        for name, length in self.seasons.items():
            spans[name] = range(first, first + length)
            first += length
        return spans

    def mechanics(self) -> WrittenRules:
        """Every expression and step in a row, for checks on names. A season is a param."""
        day = f"({TURN} - 1) % {sum(self.seasons.values())} + 1"
        seasons = {
            name: f"{day} >= {turns.start} and {day} < {turns.stop}"
            for name, turns in self.season_turns().items()
        }
        steps: list[Step] = []
        for storylet in self.storylets:
            needs = sum((option.requires for option in storylet.options), storylet.requires)
            steps += [If(need.text, (), (), need.line) for need in needs]
            steps += [step for option in storylet.options for step in option.effects]
        return WrittenRules(
            file=self.file,
            params=self.params | seasons,
            state=self.state,
            turn=(*steps, *self.each_turn, *self.at_end),
            max_turns=self.turns,
            lines=self.lines | {("params", name): self.lines["seasons", name] for name in seasons},
        )


@immutable
class Estimate:
    mean: float
    # Half the width of the mean's 95% confidence interval.
    margin: float


@immutable
class StatFigures:
    """One stat in one storylet. Ranges are the least and the most that the sample met."""

    offered_at: tuple[int, int] | None
    # What taking the storylet did to the stat; None if it was never taken.
    change: tuple[int, int] | None
    mean_change: Estimate | None


@immutable
class StoryletFigures:
    title: str
    # Per playthrough: the times that it is taken, and the times that it is offered.
    hits: Estimate
    offers: float
    target: Target | None
    verdict: Verdict | None
    # How often each option was taken in the whole sample.
    taken: tuple[int, ...]
    stats: dict[str, StatFigures]


@immutable
class DeadEnd:
    """The playthroughs that had nothing to be offered on one turn, and the state of one."""

    turn: int
    playthroughs: int
    example: dict[str, int]


@immutable
class Balance:
    playthroughs: int
    seed: int
    # Lengths, endings and final stats.
    results: Results
    storylets: tuple[StoryletFigures, ...]
    dead_ends: tuple[DeadEnd, ...]
    # Under best play: the exact figure that is aimed at.
    at_best: float | None = None
    # If the file has an aim or players: the results of each, starting with those above.
    players: dict[str, Results] = field(default_factory=dict)
