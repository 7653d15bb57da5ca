"""Games taken through the passages, either as states with their chances or as sampled games."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from rollpress.engine.batch import Batch, join
from rollpress.engine.exact.spreading import WorkLimit
from rollpress.engine.exact.stepping import ExactRunner
from rollpress.engine.passages.links import target_of
from rollpress.engine.passages.planning import PassageProgram
from rollpress.engine.passages.rules import PassageRules
from rollpress.engine.rules import Chooser
from rollpress.engine.runner import Finish, Runner
from rollpress.engine.sampled import SampledRunner
from rollpress.engine.states import Rows, merge
from rollpress.engine.steps import UNFINISHED, USUAL_MAX_TURNS
from rollpress.engine.tally import weight

# A loop is followed until it holds so small a share of the games.
NEGLIGIBLE = 1e-15
# The column that numbers the sampled games.
GAME = "the game"
# Games that are still going round after this much sampling count as unfinished.
MOST_SAMPLED_WORK = 400_000_000
# The games whose routes are remembered.
MOST_TRAILED = 2_000


@dataclass
class Traffic:
    """Sums of chances, or counts of sampled games."""

    endings: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    # By passage: how often it is turned to from another.
    seen: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    # The passages read, with each round of one that leads back to itself.
    read: float = 0
    # The sum of each variable's final values, where all were kept to the end.
    finals: dict[str, float] = field(default_factory=lambda: defaultdict(float))


class _Walk:
    def __init__(self, rules: PassageRules, runner: Runner, ended: Finish | None = None) -> None:
        self.rules, self.runner, self.ended = rules, runner, ended
        self.traffic, runner.outside_turns = Traffic(), "in some games"
        self.waiting: dict[int, list[Batch]] = defaultdict(list)
        self.summed: Iterable[str] = rules.variables

    def play(self, batch: Batch, entering: Callable[[int, Batch], Batch]) -> Traffic:
        """`entering` is given the games that begin each passage, and may merge them."""
        rules, runner = self.rules, self.runner
        self._leave(None, 0, runner.run(rules.start, batch, self._end))
        for stage in rules.stages:
            for _ in range(USUAL_MAX_TURNS):
                for passage in filter(self.waiting.__contains__, stage):
                    batch = entering(passage, join(self.waiting.pop(passage)))
                    self.traffic.read += weight(batch)
                    runner.run(rules.passages[passage], batch, partial(self._finish, passage))
                going = sum(weight(each) for at in stage for each in self.waiting.get(at, ()))
                if going <= NEGLIGIBLE or self._is_tired:
                    break
            for left in (each for at in stage for each in self.waiting.pop(at, ())):
                if going > NEGLIGIBLE:
                    self._end(UNFINISHED, left)
        return self.traffic

    @property
    def _is_tired(self) -> bool:
        return isinstance(self.runner, SampledRunner) and self.runner.spent > MOST_SAMPLED_WORK

    def _finish(self, source: int, ending: str, batch: Batch) -> None:
        if (target := target_of(ending)) is None:
            self._end(ending, batch)
        else:
            self._leave(source, target, batch)

    def _leave(self, source: int | None, target: int, batch: Batch) -> None:
        self.waiting[target].append(batch)
        if source != target:
            self.traffic.seen[target] += weight(batch)

    def _end(self, ending: str, batch: Batch) -> None:
        self.traffic.endings[ending] += weight(batch)
        for name in self.summed:
            values = np.broadcast_to(batch.values[name], batch.rows)
            total = values.sum() if batch.chances is None else values @ batch.chances
            self.traffic.finals[name] += float(total)
        if self.ended:
            self.ended(ending, batch)


def solved_traffic(
    rules: PassageRules,
    program: PassageProgram,
    chooser: Chooser | None,
    budget: WorkLimit,
    kept: Iterable[str],
) -> Traffic:
    """Returns the first hero's, with the finals of the `kept` variables. Raises TooLarge."""
    runner = ExactRunner(rules.file, budget)
    walk = _Walk(rules, runner)
    runner.chooser, walk.summed = chooser, set(kept)

    def merged(passage: int, batch: Batch) -> Batch:
        unread = batch.values.keys() - program.entries[passage].live.union(walk.summed)
        batch.values |= dict.fromkeys(unread, 0)
        return merge(batch) if batch.rows > 1 else batch

    return walk.play(Batch(1, dict(rules.heroes[0]), np.ones(1)), merged)


class SampledGames:
    """So many games for each of the heroes. Game `n` is that of the hero `n % len(heroes)`."""

    def __init__(
        self, rules: PassageRules, chooser: Chooser | None, heroes: int, games: int, seed: int
    ) -> None:
        self.rules, count = rules, heroes * games
        # For each game, the figure that is aimed at.
        self.scores = np.zeros(count)
        # Each passage in turn, with the games that read it then.
        self.trail: list[tuple[int, Rows]] = []
        runner = SampledRunner(rules.file, seed)
        runner.chooser = chooser
        batch = Batch(count, {GAME: np.arange(count)})
        for name in rules.heroes[0]:
            batch.values[name] = np.tile([hero[name] for hero in rules.heroes[:heroes]], games)
        self.traffic = _Walk(rules, runner, self._score).play(batch, self._note)

    def _note(self, passage: int, batch: Batch) -> Batch:
        games = games_in(batch)
        self.trail.append((passage, games[games < MOST_TRAILED]))
        return batch

    def _score(self, ending: str, batch: Batch) -> None:
        if aim := self.rules.aim:
            is_chance = aim.measure == "chance"
            self.scores[games_in(batch)] = ending == aim.of if is_chance else batch.values[aim.of]

    def commonest_best_route(self) -> tuple[int, ...]:
        """Returns the passages that most of the best games read, each round of a fight as one."""
        scores = self.scores[:MOST_TRAILED] * (self.rules.aim.sign if self.rules.aim else 0)
        routes: dict[int, list[int]] = {n: [] for n in (scores == scores.max()).nonzero()[0]}
        for passage, games in self.trail:
            for route in (routes[game] for game in games.tolist() if game in routes):
                route += [passage] if route[-1:] != [passage] else []
        return Counter(map(tuple, routes.values())).most_common(1)[0][0]


def games_in(batch: Batch) -> Rows:
    return np.broadcast_to(batch.values[GAME], batch.rows)
