"""Charts as paths and labels. They tell things apart by shade and dash, never by colour."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, count
from math import ceil

from rollpress.book.parts import Chart, ChartLabel, Stroke
from rollpress.immutable import immutable
from rollpress.text.numbers import in_percent, number
from rollpress.text.words import say

HALF, FULL, HEIGHT = 200, 410, 112
LEFT, RIGHT, TOP, BOTTOM = 27, 8, 13, 14
MOST_BARS = 90
# A tail that holds less than this would be too low to see, and would squeeze the rest.
UNSEEN_TAIL = 0.001
LINE_STYLES = 4
KEY_LINE = 11

Chances = Mapping[int, float] | Mapping[int, Fraction]


@immutable
class _Frame:
    width: float
    low: float
    high: float
    top: float

    def x(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(LEFT + share * (self.width - LEFT - RIGHT), 2)

    def y(self, chance: float) -> float:
        return round(HEIGHT - BOTTOM - chance / self.top * (HEIGHT - TOP - BOTTOM), 2)

    def axes(self) -> tuple[list[Stroke], list[ChartLabel]]:
        rise = _round_step(self.top * 10_000 / 5) / 10_000
        levels = [rise * step for step in range(int(self.top / rise + 1e-9) + 1)]
        digits = len(number(max(-self.low, self.high), 0))
        step = _round_step((self.high - self.low) * (digits * 4 + 8) / (self.width - LEFT - RIGHT))
        values = range(ceil(self.low / step) * step, int(self.high // 1) + 1, step)
        across = "".join(f"M{LEFT} {self.y(level)}H{self.width - RIGHT}" for level in levels[1:])
        ticks = "".join(f"M{self.x(value)} {self.y(0)}v2.5" for value in values)
        marks = [
            ChartLabel(LEFT - 3, self.y(y) + 2.5, in_percent(y * 100, 2), "end") for y in levels
        ]
        marks += [ChartLabel(self.x(value), HEIGHT - 3, number(value, 0)) for value in values]
        base = f"M{LEFT} {self.y(0)}H{self.width - RIGHT}"
        return [Stroke("rule", across), Stroke("axis", base + ticks)], marks


def _round_step(least: float) -> int:
    """The smallest of 1, 2, 5, 10, 20, 50... that is at least this."""
    steps = (int(step * 10**power) for power in count() for step in (1, 2, 5))
    return next(step for step in steps if step >= least)


def _last_seen(chances: Chances) -> int:
    """The highest value worth drawing. A short range is drawn whole."""
    values = sorted(chances)
    if values[-1] - values[0] <= 24:
        return values[-1]
    totals = accumulate(float(chances[value]) for value in values)
    seen = (v for v, total in zip(values, totals, strict=True) if total >= 1 - UNSEEN_TAIL)
    return next(seen, values[-1])


def bar_chart(
    title: str, description: str, chances: Chances, width: float = HALF, cut: int | None = None
) -> Chart:
    """The chance of each value. Values above `cut` are dark, behind a line."""
    low, high = min(chances), _last_seen(chances)
    if cut is not None:
        low, high = min(low, cut), max(high, cut)
    span = ceil((high - low + 1) / MOST_BARS)
    # Where a bar holds several values, one ends at the cut, so that none lies on both sides.
    origin = low if cut is None else cut + 1
    bars: dict[int, float] = defaultdict(float)
    for value, chance in chances.items():
        if value <= high:
            bars[origin + (value - origin) // span * span] += float(chance)
    start, end = min(low, *bars) - 0.5, max(high + 1, max(bars) + span) - 0.5
    frame = _Frame(width, start - span / 4, end + span / 4, max(bars.values()) * 1.04)
    (rules, axis), marks = frame.axes()

    def path(dark: bool) -> str:
        return "".join(
            f"M{frame.x(first - 0.5 + span * 0.1)} {frame.y(0)}V{frame.y(chance)}"
            f"H{frame.x(first - 0.5 + span * 0.9)}V{frame.y(0)}Z"
            for first, chance in sorted(bars.items())
            if dark == (cut is not None and first > cut)
        )

    strokes = [rules, Stroke("light", path(False)), Stroke("dark", path(True)), axis]
    if cut is not None:
        strokes.append(Stroke("cut", f"M{frame.x(cut + 0.5)} {TOP - 2}V{frame.y(0)}"))
        marks.append(ChartLabel(frame.x(cut + 0.5), TOP - 5, number(cut, 0)))
    if span > 1:
        title = say("{title} ({count} values to a bar)", title=title, count=number(span, 0))
    drawn = tuple(stroke for stroke in strokes if stroke.path)
    return Chart(title, description, width, HEIGHT, drawn, tuple(marks))


def running_total_chart(
    title: str, description: str, series: Mapping[str, Mapping[int, float]], overall: Chances
) -> Chart:
    """A line for each series, of its total up to each turn, and a key below."""
    last = max(_last_seen(overall), 2)
    frame = _Frame(HALF, 0, last, 1)
    strokes, marks = frame.axes()
    turns = sorted({round(last * step / MOST_BARS) for step in range(MOST_BARS + 1)})
    height = float(HEIGHT)
    for place, (name, chances) in enumerate(list(series.items())[:LINE_STYLES]):
        totals = [sum(p for turn, p in chances.items() if turn <= upto) for upto in turns]
        points = (f"{frame.x(x)} {frame.y(y)}" for x, y in zip(turns, totals, strict=True))
        x, y = LEFT + place % 2 * 86, HEIGHT + 6 + place // 2 * KEY_LINE
        strokes.append(Stroke(f"line{place}", f"M{'L'.join(points)}M{x} {y}h16"))
        marks.append(
            ChartLabel(x + 20, y + 2.5, name if len(name) <= 16 else name[:15] + "…", "start")
        )
        height = y + 6
    return Chart(title, description, HALF, height, tuple(strokes), tuple(marks))


def bar_lengths(values: Sequence[float] | Sequence[Fraction]) -> tuple[float, ...]:
    """For `Figures.bars`."""
    most = max(values) or 1
    return tuple(round(max(0, float(100 * value / most)), 1) for value in values)
