"""How a game turns out. Plain data throughout."""

from fractions import Fraction
from math import fsum
from typing import Literal

from rollpress.engine.steps import RANDOM, UNFINISHED
from rollpress.immutable import immutable
from rollpress.text.numbers import TIE, uncertain

Method = Literal["exact", "sampled"]
# The exact chance of each value.
Fractions = dict[int, Fraction]


@immutable
class Distribution:
    # In rising order of value, and none of them zero.
    chances: dict[int, float]
    mean: float
    # Half the width of the mean's 95% confidence interval; 0 when exact.
    margin: float = 0.0
    method: Method = "exact"
    # The share of games that may have values not listed; 0 if no other value is possible.
    doubt: float = 0.0
    # A value that is proved never to be passed, at any step of any game.
    ceiling: int | None = None
    # Whether games that were too rare to follow could move the mean.
    rough: bool = False

    def quantile(self, share: float) -> int:
        """The smallest value that at least `share` of all games do not exceed."""
        # Summed from the top, where the small chances are, so that none is lost in rounding.
        beyond = 0.0
        for value in sorted(self.chances, reverse=True):
            beyond += self.chances[value]
            if beyond > (1 - share) * (1 + TIE):
                return value
        return min(self.chances)

    def above(self, limit: int) -> float:
        """0 or 1 only if that holds of every game that was followed."""
        if not min(self.chances) <= limit < max(self.chances):
            return float(limit < min(self.chances))
        return uncertain(fsum(chance for value, chance in self.chances.items() if value > limit))


@immutable
class Results:
    method: Method
    # How many were played, if sampled.
    games: int | None
    turns: Distribution
    # Every ending in the rules, in their order; then `unfinished`, if any game was.
    endings: dict[str, float]
    ending_margins: dict[str, float]
    # The chance of each ending on each turn, out of all games.
    ended_on: dict[str, dict[int, float]]
    final: dict[str, Distribution]
    # The highest value held at any step. One may be sampled even where the rest is exact.
    peak: dict[str, Distribution]
    # Sentences that say what was cut short or estimated, and why.
    notes: tuple[str, ...] = ()
    # The share of games that may end in a way that has no chance here; 0 if none can.
    doubt: float = 0.0
    # Who made the choices, if there were any to make.
    player: str = RANDOM

    @property
    def unfinished(self) -> float:
        return self.endings.get(UNFINISHED, 0.0)

    def doubt_of(self, ending: str) -> float:
        """For `percent`. Games that `max_turns` cut off may yet end in any way."""
        is_open = self.doubt and ending != UNFINISHED
        return self.doubt + self.unfinished * bool(is_open)

    def sign_of(self, values: Distribution) -> str:
        """What a mean prints after, if games that were not followed to their end could move it."""
        if self.unfinished and values is self.turns:
            return "≥"
        return "≈" if values.rough or self.unfinished else ""

    def going_after(self, turn: int) -> float:
        """The share of games that are not over by this turn, which is at most `max_turns`."""
        return self.turns.above(turn) or self.unfinished


def results_json(results: Results) -> dict[str, object]:
    def figures(values: Distribution) -> dict[str, object]:
        return {"mean": values.mean} | vars(values)

    peaks = {name: {"peak": figures(peak)} for name, peak in results.peak.items()}
    return {
        "method": results.method,
        "games": results.games,
        "player": results.player,
        "turns": figures(results.turns),
        "endings": results.endings,
        "ending_margins": results.ending_margins,
        "ended_on": results.ended_on,
        "state": {
            name: {**figures(final), **peaks.get(name, {})} for name, final in results.final.items()
        },
        "notes": results.notes,
    }
