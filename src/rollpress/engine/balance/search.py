"""The search of a grid of settings for those that come nearest to the wants.

A few settings are spread over the grid. A smooth surface is then laid through each figure, the
settings that it says are nearest are played, and so on until the nearest few stay the same.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import inf, prod

import numpy as np
from numpy.typing import NDArray

from rollpress.engine import limits
from rollpress.engine.balance.wants import Trial, Want

# A setting: for each param, the place of its value.
Point = tuple[int, ...]
Floats = NDArray[np.float64]
# Plays the settings, and gives their trials in the same order.
Player = Callable[[Sequence[Point]], Iterable[Trial]]

# The same on every machine, whatever its number of cores.
A_ROUND = 16
QUIET_ROUNDS = 3
# The settings whose figures are guessed in one round, besides the neighbours of the nearest.
GUESSED = 4_000
MOST_CORNERS = 32


class Search:
    def __init__(self, shape: Point, wants: Sequence[Want], play: Player, keep: int) -> None:
        self.shape, self.wants, self.keep = shape, wants, keep
        self.size = prod(shape)
        self.trials: dict[Point, Trial] = {}
        self._play, self._dice = play, np.random.default_rng(0)
        self._last = np.array(shape) - 1

    @property
    def is_complete(self) -> bool:
        return len(self.trials) == self.size

    def run(self, everything: bool = False) -> None:
        """A grid that is small and cheap is played whole, and so is any if `everything`."""
        self._try(self._spread())
        work = sum(trial.work for trial in self.trials.values()) / len(self.trials)
        is_cheap = self.size <= limits.MOST_TUNED and work * self.size <= limits.WHOLE_GRID_WORK
        if everything or is_cheap or self.size <= len(self.trials) + QUIET_ROUNDS * A_ROUND:
            self._try(product(*map(range, self.shape)))
        quiet = 0
        while quiet < QUIET_ROUNDS and len(self.trials) < min(self.size, limits.MOST_TUNED):
            before = self.nearest()
            self._try(self._promising())
            quiet = quiet + 1 if self.nearest() == before else 0

    def nearest(self, count: int | None = None) -> list[Point]:
        played = (point for point, trial in self.trials.items() if not trial.problem)
        ranked = sorted(played, key=lambda at: (round(self.trials[at].miss(self.wants), 12), at))
        return ranked[: count or self.keep]

    def _try(self, points: Iterable[Point]) -> None:
        new = [point for point in dict.fromkeys(points) if point not in self.trials]
        self.trials.update(zip(new, self._play(new), strict=True))

    def _spread(self) -> list[Point]:
        """The corners, where figures are mostly at their extremes, and an even scatter between."""
        corners = list(product(*((0, size - 1) for size in self.shape)))
        if len(corners) > MOST_CORNERS:
            places = self._dice.choice(len(corners), MOST_CORNERS, replace=False)
            corners = [corners[0], corners[-1], *(corners[place] for place in places)]
        count = 8 * len(self.shape)
        slices = np.array([self._dice.permutation(count) for _ in self.shape]).T
        return [*corners, *_points((slices + 0.5) / count * self.shape)]

    def _promising(self) -> list[Point]:
        """Those guessed to be nearest, and a few far from all that were played, for surprises."""
        if not (nearest := self.nearest(max(self.keep, 8))):
            return _points(self._dice.random((A_ROUND, len(self.shape))) * self.shape)
        if not (points := [at for at in self._candidates(nearest) if at not in self.trials]):
            return []
        played = list(self.trials)
        known, unknown = (np.array(each) / np.maximum(self._last, 1) for each in (played, points))
        gaps = _distances(unknown, known)
        is_sound = np.array([not self.trials[at].problem for at in played])
        figures = np.array(
            [[r.value for r in t.readings] for t in self.trials.values() if t.readings]
        )
        is_chance = np.array([want.measure.is_chance for want in self.wants])
        guesses = _surface(
            known[is_sound], _straight(figures, is_chance), unknown, gaps[:, is_sound]
        )
        guesses = _bent(guesses, is_chance)
        targets, iteration = np.array([(want.target, want.scale) for want in self.wants]).T
        misses = (((guesses - targets) / iteration) ** 2).sum(axis=1)
        # A setting is likely to meet a problem if the one most like it did.
        order = np.where(is_sound[gaps.argmin(axis=1)], misses, inf).argsort(kind="stable")
        chosen, room = order[: A_ROUND - 3].tolist(), gaps.min(axis=1)
        for among in (order[: len(order) // 20 + 1], order[: len(order) // 4 + 1], order):
            chosen.append(among[room[among].argmax()])
            room = np.minimum(room, _distances(unknown, unknown[chosen[-1:]])[:, 0])
        return [points[place] for place in chosen]

    def _candidates(self, nearest: list[Point]) -> list[Point]:
        if self.size <= 2 * GUESSED:
            return list(product(*map(range, self.shape)))
        size = GUESSED, len(self.shape)
        centres = np.array(nearest)[self._dice.integers(len(nearest), size=GUESSED)]
        # Every length of stride, from one place to half the grid, is as likely as the next.
        strides = np.maximum(self._last / 2, 1) ** self._dice.random((GUESSED, 1))
        around = np.clip(np.rint(centres + self._dice.normal(size=size) * strides), 0, self._last)
        anywhere = self._dice.random(size)[: GUESSED // 2] * self.shape
        return list(dict.fromkeys(_points(np.vstack([around, anywhere]))))


def _points(places: Floats) -> list[Point]:
    return list(map(tuple, places.astype(np.int64).tolist()))


def _distances(these: Floats, those: Floats) -> Floats:
    squares = (these**2).sum(axis=1)[:, None] + (those**2).sum(axis=1) - 2 * these @ those.T
    return np.asarray(np.sqrt(np.maximum(squares, 0)))


def _surface(known: Floats, values: Floats, unknown: Floats, gaps: Floats) -> Floats:
    """A cubic radial spline through the values, which is a plane where it has no cause to bend."""
    plane, far_plane = (np.hstack([np.ones((len(at), 1)), at]) for at in (known, unknown))
    # The small terms keep it solvable where points are in a line, or as good as in one place.
    bends = _distances(known, known) ** 3 + 1e-9 * np.eye(len(known))
    system = np.block([[bends, plane], [plane.T, -1e-9 * np.eye(plane.shape[1])]])
    weights = np.linalg.solve(
        system, np.vstack([values, np.zeros((plane.shape[1], values.shape[1]))])
    )
    return np.asarray(np.hstack([gaps * gaps * gaps, far_plane]) @ weights)


def _straight(figures: Floats, is_chance: NDArray[np.bool]) -> Floats:
    """Log odds, and logs of large means, change more evenly with a param than the figures do."""
    chances = np.clip(figures, 1e-5, 1 - 1e-5)
    return np.where(is_chance, np.log(chances / (1 - chances)), np.arcsinh(figures))


def _bent(straight: Floats, is_chance: NDArray[np.bool]) -> Floats:
    straight = np.clip(straight, -50, 50)
    return np.where(is_chance, 1 / (1 + np.exp(-straight)), np.sinh(straight))
