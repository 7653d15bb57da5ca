"""The joint odds of several readings of one throw, found without listing every way it can fall."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from math import comb
from operator import add, call
from typing import Any, Literal, NamedTuple

from rollpress.dice.ways import MAX_SORTED_FACES, Budget

# How the scores of the dice make one number. `matches` is the most dice that show one face.
Fold = Literal["sum", "max", "min", "matches"]
# What each fold gives for no dice. No face of a die is as large.
EMPTY: dict[Fold, int] = {"sum": 0, "max": -(2**31), "min": 2**31, "matches": 0}
_JOINS: dict[Fold, Callable[[int, int], int]] = {"sum": add, "max": max, "min": min, "matches": max}

# A number for each reading.
Scores = tuple[int, ...]
# Scores -> their ways, out of the sum of them all.
JointWays = dict[Scores, int]


class ScoredFace(NamedTuple):
    # Sorts from low to high, and is equal in faces that match.
    shown: Any
    scores: Scores
    ways: int


class ScoredDice(NamedTuple):
    size: int
    faces: tuple[ScoredFace, ...]
    # The places of those that count, when they are laid out from low to high.
    kept: range


class JointOdds:
    """Keeps what it has worked out, since a pool of one more die needs the same again."""

    def __init__(self, folds: Sequence[Fold]) -> None:
        self._folds, self._joins = folds, [_JOINS[fold] for fold in folds]
        self._empty = tuple(EMPTY[fold] for fold in folds)
        self._by_size: dict[tuple[ScoredFace, ...], list[JointWays]] = {}
        # By how many of the faces can show, and then by the number of dice.
        self._by_face: dict[tuple[ScoredFace, ...], list[list[JointWays]]] = {}
        self._budget = Budget()
        self._with_face = lru_cache(2**16)(self._after_face)

    def ways(self, groups: Sequence[ScoredDice], budget: Budget) -> JointWays:
        """Raises TooManyCombinations."""
        self._budget, found = budget, {self._empty: 1}
        groups = [dice for dice in groups if dice.kept]
        if groups and "matches" in self._folds:
            is_one_pool = len(groups) == 1 and len(groups[0].kept) == groups[0].size
            return self._with_sets(groups[0]) if is_one_pool else self._face_by_face(groups)
        for dice in groups:
            own = self._face_by_face([dice]) if len(dice.kept) < dice.size else self._of_all(dice)
            found = self._joined(found, own) if len(groups) > 1 else own
        return found

    def _of_all(self, dice: ScoredDice) -> JointWays:
        """Adds one die at a time. Faces that score alike are one face."""
        one: JointWays = Counter()
        for face in dice.faces:
            one[face.scores] += face.ways
        known = self._by_size.setdefault(dice.faces, [{self._empty: 1}])
        while len(known) <= dice.size:
            known.append(self._joined(known[-1], one))
        return known[dice.size]

    def _with_sets(self, dice: ScoredDice) -> JointWays:
        """Adds one face at a time: any `count` of the dice show it, and the rest earlier faces."""
        if dice.faces not in self._by_face:
            self._by_face[dice.faces] = [[] for _ in range(len(dice.faces) + 1)]
        known = self._by_face[dice.faces]
        for size in range(len(known[-1]), dice.size + 1):
            row: list[JointWays] = [{} if size else {self._empty: 1}]
            for face, earlier in zip(dice.faces, known, strict=False):
                found = Counter(row[-1])
                work = sum(map(len, earlier)) * (1 + len(self._folds)) + size
                self._budget.spend(work, size * face.ways.bit_length(), len(found))
                for count in range(1, size + 1):
                    share = comb(size, count) * face.ways**count
                    for state, ways in earlier[size - count].items():
                        found[self._with_face(state, face.scores, count)] += ways * share
                row.append(found)
            for own, found_ways in zip(known, row, strict=True):
                own.append(found_ways)
        return known[-1][dice.size]

    def _joined(self, left: JointWays, right: JointWays) -> JointWays:
        work = len(left) * len(right) * (2 + len(self._folds) / 2)
        self._budget.spend(work, sum(left.values()).bit_length(), len(left))
        found: JointWays = {}
        for first, first_ways in left.items():
            for second, second_ways in right.items():
                both = tuple(map(call, self._joins, first, second))
                found[both] = found.get(both, 0) + first_ways * second_ways
        return found

    def _face_by_face(self, groups: Sequence[ScoredDice]) -> JointWays:
        """icepool asks how many dice show each face in turn."""
        import icepool

        pools = []
        for dice in groups:
            is_too_many = len(dice.faces) > MAX_SORTED_FACES
            work = float("inf") if is_too_many else len(dice.faces) * dice.size**2 * 3
            self._budget.spend(work)
            die = icepool.Die({(face.shown, face.scores): face.ways for face in dice.faces})
            pool = die.pool(dice.size)
            is_whole = len(dice.kept) == dice.size
            pools.append(pool if is_whole else pool[dice.kept.start : dice.kept.stop])
        return dict(self._evaluator.evaluate(*pools).items())

    def _after_face(self, state: Scores, scores: Scores, count: int) -> Scores:
        """Returns the readings once `count` more dice show a face that has these scores."""
        self._budget.spend(10)
        added = (
            count if fold == "matches" else score * count if fold == "sum" else score
            for fold, score in zip(self._folds, scores, strict=True)
        )
        return tuple(map(call, self._joins, state, added)) if count else state

    @cached_property
    def _evaluator(self) -> Any:
        import icepool

        odds = self

        class Evaluator(icepool.MultisetEvaluator[Any, Any]):  # type: ignore[misc]
            def initial_state(self, *_: Any, **__: Any) -> Scores:
                return odds._empty

            def next_state(self, state: Any, order: Any, face: Any, /, *counts: int) -> Scores:
                odds._budget.steps += 3
                return odds._with_face(state, face[1], sum(counts))

        return Evaluator()
