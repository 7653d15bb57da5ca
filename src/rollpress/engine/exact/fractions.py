"""Steps taken with chances as fractions: a printed lookup cannot make do with floats."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction

import numpy as np

from rollpress.dice.exact import odds
from rollpress.dice.syntax import names_used
from rollpress.dice.ways import Budget, TooManyCombinations
from rollpress.engine.actions import Action, Fork, Rolling
from rollpress.engine.batch import Batch, Value
from rollpress.engine.results import Fractions
from rollpress.engine.runner import Runner
from rollpress.model.problem import Mistake, Stopped

# Names with their values, in the order of the names.
State = tuple[tuple[str, int], ...]
# In the steps of a dice budget: carrying one state through one outcome, and asking for odds.
OUTCOME_STEPS, ODDS_STEPS = 12, 40


class FractionRunner(Runner):
    """Raises TooManyCombinations, and Stopped for a step that cannot be taken."""

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.budget = Budget()
        self._odds: dict[tuple[Rolling, State], Fractions] = {}

    def follow(self, actions: Iterable[Action], given: Mapping[str, int]) -> dict[State, Fraction]:
        start = Batch(1, dict(given), np.array([Fraction(1)]))
        return _states(self.run(actions, start, lambda *_: None))

    def chances(self, actions: Iterable[Action], given: Mapping[str, int], name: str) -> Fractions:
        found: Fractions = defaultdict(Fraction)
        for state, chance in self.follow(actions, given).items():
            found[dict(state)[name]] += chance
        return dict(sorted(found.items()))

    def roll(self, action: Rolling, batch: Batch) -> tuple[Batch, Value]:
        reads, rows, chances = names_used(action.expression), [], []
        for state, chance in _states(batch).items():
            outcomes = self._outcomes(action, tuple(pair for pair in state if pair[0] in reads))
            work = len(outcomes) * (OUTCOME_STEPS + len(state)) * (1 + isinstance(action, Fork))
            self.budget.spend(work, chance.denominator.bit_length())
            rows += [(rolled, *dict(state).values()) for rolled in outcomes]
            chances += [chance * share for share in outcomes.values()]
        rolls, *columns = np.array(rows, np.int64).T
        values = dict(zip(sorted(batch.values), columns, strict=True))
        return Batch(len(rows), values, np.array(chances)), rolls

    def failure(self, mistake: Mistake, line: int | None, batch: Batch) -> Exception:
        too_many = isinstance(mistake, TooManyCombinations)
        return mistake if too_many else Stopped(mistake.at(self.file, line))

    def _outcomes(self, action: Rolling, case: State) -> Fractions:
        if (action, case) not in self._odds:
            try:
                found = odds(action.expression, dict(case))
            except Mistake as mistake:
                if not case or isinstance(mistake, TooManyCombinations):
                    raise
                when = " and ".join(f"`{name}` is {value}" for name, value in case)
                raise Mistake(
                    f"when {when}: {mistake.message}", mistake.hint, code=mistake.code
                ) from None
            self.budget.spend(ODDS_STEPS + found.steps)
            self._odds[action, case] = found.chances
        return self._odds[action, case]


def _states(batch: Batch) -> dict[State, Fraction]:
    """Each different row once, in order of appearance."""
    names = sorted(batch.values)
    columns = (np.full(batch.rows, batch.values[name]).tolist() for name in names)
    states: dict[State, Fraction] = defaultdict(Fraction)
    for chance, *values in zip(np.asarray(batch.chances), *columns, strict=True):
        states[tuple(zip(names, values, strict=True))] += chance
    return states
