"""`expect`: the bands within which a game's figures should stay."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from rollpress.engine.balance.measures import AMOUNT, Measure, Measures
from rollpress.engine.results import Results
from rollpress.engine.steps import SKILLED
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake, Problem, Report, quoted
from rollpress.regex import regex
from rollpress.sources.records import KeyPath
from rollpress.text.numbers import TIE

BAND = regex(rf"(?:from |between )?({AMOUNT}) ?(?:to|and|-|–|\.\.) ?({AMOUNT})")
FLOOR = regex(rf"(?:at least|over|above|more than|>=?) ?({AMOUNT})|({AMOUNT}) or more")
CEILING = regex(rf"(?:at most|under|below|less than|<=?) ?({AMOUNT})|({AMOUNT}) or less")


@immutable
class Expectation:
    measure: Measure
    # The figure and the band, as written.
    name: str
    text: str
    low: float | None
    high: float | None
    line: int


def read_bands(
    written: Mapping[str, str], measures: Measures, lines: Mapping[KeyPath, int], report: Report
) -> Iterator[Expectation]:
    for name, text in written.items():
        line, text = lines["expect", name], " ".join(text.split())
        try:
            measure = measures.called(name, "expect")
            yield Expectation(measure, name, text, *_ends(measure, text.lower()), line)
        except Mistake as mistake:
            report.add(mistake, line)


def _ends(measure: Measure, text: str) -> tuple[float | None, float | None]:
    if found := FLOOR.fullmatch(text):
        return measure.amount(found[1] or found[2]), None
    if found := CEILING.fullmatch(text):
        return None, measure.amount(found[1] or found[2])
    if found := BAND.fullmatch(text):
        # In `50-60%` the sign is of both.
        low = measure.amount(found[1] + ("%" if "%" in found[2] and "%" not in found[1] else ""))
        if low <= (high := measure.amount(found[2])):
            return low, high
    hint = "write it from low to high, as in `50% to 60%`; or `at least 8`, or `at most 5%`"
    raise Mistake(f"{quoted(text)} is not a band", hint, code="bad-band")


def out_of_band(
    file: str, bands: Iterable[Expectation], results_of: Callable[[str | None], Results | None]
) -> Iterator[Problem]:
    """`results_of` gives a player's results, or None if that player has not played."""
    for band in bands:
        if (results := results_of(band.measure.player)) is None:
            continue
        measure, found = band.measure, band.measure.read(results)
        slack = TIE * max(1, abs(found.value))
        if band.low is not None and found.value < band.low - slack:
            miss = f"{measure.gap(band.low - found.value)} below"
        elif band.high is not None and found.value > band.high + slack:
            miss = f"{measure.gap(found.value - band.high)} above"
        else:
            continue
        value = measure.shown(found.value) + (
            f" ± {measure.shown(found.margin)}" if found.margin else ""
        )
        who = f" for the {SKILLED} player" if results.player == SKILLED else ""
        message = f"`{band.name}` is {value}{who}, which is {miss} the {band.text} that is expected"
        hint = "change the rules or the band; `rollpress tune` finds the params for a figure"
        yield Problem(file, band.line, "warning", message, hint, code="outside-band")
