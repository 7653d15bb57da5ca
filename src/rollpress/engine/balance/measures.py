"""The figures that sweeps, `expect` and `rollpress tune` ask for in words: `chance of won`."""

import re
from collections.abc import Collection, Iterable
from typing import Literal

from rollpress.engine.results import Method, Results
from rollpress.engine.steps import TURN, UNFINISHED, Aim
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake, did_you_mean, quoted
from rollpress.text.numbers import number, percent, rounded, trimmed

AMOUNT = r"[-−+]?(?:[0-9][0-9,]{0,20}(?:\.[0-9]{1,20})?|\.[0-9]{1,20}) ?%?"


@immutable
class Reading:
    value: float
    margin: float
    method: Method
    # For a chance, as `percent` takes it; for a mean, what it prints after.
    doubt: float = 0
    sign: str = ""


@immutable
class Measure:
    # The chance of the ending `of`, or the mean final or peak value of the variable `of`.
    measure: Literal["chance", "final", "peak"]
    of: str
    # None leaves it to whoever plays by default.
    player: str | None = None

    @property
    def is_chance(self) -> bool:
        return self.measure == "chance"

    @property
    def words(self) -> str:
        words = f"chance of {self.of}" if self.is_chance else f"mean {self.measure} {self.of}"
        words = "mean turns" if self.of == TURN and not self.is_chance else words
        return f"{words} for {self.player}" if self.player else words

    def read(self, results: Results) -> Reading:
        if self.is_chance:
            margin = results.ending_margins.get(self.of, 0.0)
            return Reading(
                results.endings.get(self.of, 0.0), margin, results.method, results.doubt_of(self.of)
            )
        values = results.peak if self.measure == "peak" else results.final
        found = results.turns if self.of == TURN else values[self.of]
        return Reading(found.mean, found.margin, found.method, sign=results.sign_of(found))

    def shown(self, value: float) -> str:
        return percent(value) if self.is_chance else trimmed(value, 2)

    def gap(self, size: float) -> str:
        places = next(
            (n for n in range(1, 8) if size * (100 if self.is_chance else 1) * 10**n >= 1), 8
        )
        return (
            f"{number(size * 100, places)} points"
            if self.is_chance
            else number(size, max(places, 2))
        )

    def amount(self, text: str) -> float:
        """Raises Mistake."""
        text = text.strip()
        if not re.fullmatch(AMOUNT, text):
            raise Mistake(
                f"{quoted(text)} is not a number",
                "write it like `12.5`, or `40%`",
                code="bad-measure",
            )
        value = float(text.replace("−", "-").replace(",", "").rstrip("% "))
        if not self.is_chance:
            if "%" in text:
                raise Mistake(
                    f"`{self.words}` is not a chance", "leave out the `%`", code="bad-measure"
                )
            return value
        if not 0 <= (chance := value / 100 if "%" in text else value) <= 1:
            raise Mistake(
                f"{quoted(text)} cannot be a chance",
                "write it from `0%` to `100%`",
                code="bad-measure",
            )
        return chance


class Measures:
    """Everything that can be asked of one game."""

    def __init__(
        self,
        endings: Iterable[str],
        variables: Iterable[str],
        players: Iterable[str],
        peaks: bool = True,
    ) -> None:
        self.players = tuple(players)
        self.known: dict[str, Measure] = {}
        for name in variables:
            self.known[f"mean {name}"] = self.known[f"mean final {name}"] = Measure("final", name)
            if peaks:
                self.known[f"mean peak {name}"] = Measure("peak", name)
        self.known |= {f"chance of {end}": Measure("chance", end) for end in (*endings, UNFINISHED)}
        self.known["mean turns"] = Measure("final", TURN)

    def called(self, text: str, verb: str) -> Measure:
        """`chance of won`, or `chance of won for careful`. Raises Mistake."""
        text = " ".join(text.split())
        if text in self.known:
            return self.known[text]
        figure, _, player = text.rpartition(" for ")
        if not (found := self.known.get(figure)):
            raise Mistake(
                f"cannot {verb} {quoted(text)}", did_you_mean(text, self.known), code="bad-measure"
            )
        if player not in self.players:
            raise Mistake(
                f"unknown player `{player}`",
                did_you_mean(player, self.players),
                code="unknown-player",
            )
        return Measure(found.measure, found.of, player)


def headline_figures(played: Collection[Results], aim: Aim | None) -> dict[str, str]:
    """The figures that the lock watches, to one decimal place, and alike in every language."""
    found: dict[str, str] = {}
    for results in played:
        who = f" for {results.player}" if len(played) > 1 else ""
        if len(results.endings) > 1:
            found |= {
                f"chance of {name}{who}": f"{rounded(chance * 100, 1) / 10}%"
                for name, chance in results.endings.items()
            }
        means = {"turns": results.turns}
        if aim and aim.measure == "final" and aim.of in results.final:
            means[aim.of] = results.final[aim.of]
        found |= {f"mean {name}{who}": str(rounded(v.mean, 1) / 10) for name, v in means.items()}
    return found
