"""What `rollpress tune` is asked for, and how near one setting of the params comes."""

from collections.abc import Mapping, Sequence
from math import hypot, inf
from typing import Protocol

from rollpress.engine.balance.measures import Measure, Measures, Reading
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake, Problem, quoted


@immutable
class Want:
    # As it was written.
    name: str
    measure: Measure
    target: float

    @property
    def scale(self) -> float:
        """An error is a share of the target; or, of a target of 0, is taken as it stands."""
        return abs(self.target) or 1

    def error(self, value: float) -> float:
        return (value - self.target) / self.scale


def read_want(text: str, measures: Measures) -> Want:
    """Raises Mistake."""
    name, _, amount = (" ".join(part.split()) for part in text.rpartition("="))
    if not name or name[-1] in "<>!":
        hint = 'write a figure and its target, as in "chance of won = 40%" or "mean turns = 12"'
        raise Mistake(f"cannot read {quoted(text)}", hint, code="bad-tuning")
    name = name.removesuffix("=").strip()
    measure = measures.called(name, "tune")
    return Want(name, measure, measure.amount(amount))


@immutable
class Trial:
    """One setting, played. It has a reading for each want, unless it met a problem."""

    readings: tuple[Reading, ...] = ()
    work: float = 0
    player: str = ""
    problem: Problem | None = None

    def miss(self, wants: Sequence[Want], hopeful: bool = False) -> float:
        """A `hopeful` one takes each sampled figure to be as near as it might well be."""
        if self.problem:
            return inf
        return hypot(
            *(
                max(abs(want.error(found.value)) - hopeful * found.margin / want.scale, 0)
                for want, found in zip(wants, self.readings, strict=True)
            )
        )

    @property
    def is_exact(self) -> bool:
        return all(found.method == "exact" for found in self.readings)


class Gauge(Protocol):
    """A game that can be tuned. It is sent to other processes."""

    @property
    def measures(self) -> Measures: ...

    def check(self, params: Mapping[str, str]) -> list[Problem]:
        """What is wrong with these params, short of playing."""

    def read(self, params: Mapping[str, str], measures: Sequence[Measure], closely: bool) -> Trial:
        """Rough readings share their dice, and close ones have others. Raises Stopped."""
