"""A `PoolThrow` worked out: its exact odds, or its readings in many games at once."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from rollpress.dice.joint import EMPTY, JointOdds, JointWays, ScoredDice, ScoredFace
from rollpress.dice.limits import check_pool_size
from rollpress.dice.sampling.expressions import NO_DICE, Sampler
from rollpress.dice.sampling.throws import MOST_AT_ONCE, Column
from rollpress.dice.syntax import Die, Expression, Pool, names_used
from rollpress.dice.ways import Budget
from rollpress.engine.actions import PoolThrow
from rollpress.engine.pools.readings import FACE, SYMBOL, faces_of, is_of_die, sized


class Thrower:
    """`case` has a value for each name that the throw reads. The methods raise Mistake."""

    def __init__(self, throw: PoolThrow, shared: dict[object, JointOdds] | None = None) -> None:
        """Throwers that are given the same `shared` use each other's work on smaller pools."""
        self._throw, self._readings = throw, list(throw.shows.values())
        folds = tuple(reading.fold for reading in self._readings)
        self._odds = ({} if shared is None else shared).setdefault(folds, JointOdds(folds))
        self._asked = sorted(throw.asked)
        self._faces: dict[tuple[Die, tuple[int, ...]], tuple[ScoredFace, ...]] = {}

    def ways(self, case: Mapping[str, int], budget: Budget) -> JointWays:
        return self._odds.ways(list(self._groups(case)), budget)

    def sample(self, case: Mapping[str, int], rows: int, dice: np.random.Generator) -> Column:
        """Returns a line for each game, and a column for each reading."""
        groups = list(self._groups(case))
        faces = sorted({(face.shown, face.scores) for each in groups for face in each.faces})
        places = {face: place for place, face in enumerate(faces)}
        found = np.empty((rows, len(self._readings)), np.int64)
        for start in range(0, rows, step := MOST_AT_ONCE // max(len(faces), 1)):
            part = found[start : start + step]
            # How many dice show each face.
            counts = np.zeros((len(part), len(faces)), np.int64)
            for each in groups:
                total = sum(face.ways for face in each.faces)
                shares = [face.ways / total for face in each.faces]
                below = dice.multinomial(each.size, shares, len(part)).cumsum(axis=1)
                kept = np.diff(below.clip(each.kept.start, each.kept.stop), prepend=each.kept.start)
                counts[:, [places[face.shown, face.scores] for face in each.faces]] += kept
            for place, reading in enumerate(self._readings):
                scores, empty = (
                    np.array([s[place] for _, s in faces], np.int64),
                    EMPTY[reading.fold],
                )
                if reading.fold == "sum":
                    part[:, place] = counts @ scores
                else:
                    shown = counts if reading.fold == "matches" else np.where(counts, scores, empty)
                    most = np.min if reading.fold == "min" else np.max
                    part[:, place] = most(shown, axis=1, initial=empty)
        return found

    def _groups(self, case: Mapping[str, int]) -> Iterator[ScoredDice]:
        def value(expression: Expression) -> int:
            return int(Sampler(expression).values(NO_DICE, 1, case)[0])

        for group in self._throw.groups:
            if size := check_pool_size(value(group.size)):
                if not isinstance(group, Pool):
                    group = sized(group.size, value(group.sides), group.suffix)
                key = group.die, tuple(case[name] for name in self._asked)
                if key not in self._faces:
                    self._faces[key] = self._scored(group.die, case)
                yield ScoredDice(size, self._faces[key], group.kept(size))

    def _scored(self, die: Die, case: Mapping[str, int]) -> tuple[ScoredFace, ...]:
        faces = faces_of(die)

        def on_each(expression: Expression) -> Column:
            names: dict[str, Any] = dict(case)
            for name in filter(is_of_die, names_used(expression)):
                symbol = name.removeprefix(SYMBOL)
                values = [n if name == FACE.name else dict(s).get(symbol, 0) for (n, s), _ in faces]
                names[name] = np.array(values, np.int64)
            return Sampler(expression).values(NO_DICE, len(faces), names)

        columns = []
        for reading in self._readings:
            counts = np.array([reading.allows(die, shown) for shown, _ in faces])
            for test in reading.tests:
                counts &= on_each(test) != 0
            scores = np.where(counts, on_each(reading.score_on(die)), EMPTY[reading.fold])
            columns.append(scores.tolist())
        return tuple(
            ScoredFace(shown, tuple(scores), ways)
            for (shown, ways), *scores in zip(faces, *columns, strict=True)
        )
