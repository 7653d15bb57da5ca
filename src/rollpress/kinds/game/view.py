"""A game's figures as `rollpress simulate` shows them."""

from collections.abc import Iterator, Sequence

from rollpress.engine.results import Distribution, Results
from rollpress.engine.steps import TURN
from rollpress.kinds.game.comparing import mean_of
from rollpress.kinds.game.figures import SweepTable, TrackSize
from rollpress.kinds.game.sweeps.printing import cell_of
from rollpress.kinds.printout import TextTable
from rollpress.text.numbers import percent, with_margin

QUANTILES = {"10%": 0.1, "median": 0.5, "90%": 0.9}


def view_of(results: Results, seed: int, tracks: Sequence[TrackSize]) -> Iterator[str | TextTable]:
    if results.games:
        yield f"Sampled: {results.games:,} games, seed {seed}. Each ± is a 95% confidence interval."
    elif results.unfinished:
        yield "Solved as far as `max_turns`. Unfinished games are counted as they stand."
    elif any(values.rough for values in results.final.values()):
        yield "Solved, but for the means marked ≈."
    else:
        yield "Solved exactly."
    yield from results.notes
    endings = [
        [name, with_margin(chance, results.ending_margins[name], results.doubt_of(name))]
        for name, chance in results.endings.items()
    ]
    yield TextTable([["ending", "chance"], *endings])
    values = [["", "mean", "least", *QUANTILES, "most"], _row("turns", results.turns, results)]
    for name, final in results.final.items():
        values.append(_row(name, final, results))
        if results.peak[name].chances != final.chances:
            values.append(_row("  at its peak", results.peak[name], results))
    yield TextTable(values)
    if tracks:
        rows = (_track(track, results) for track in tracks)
        yield TextTable([["sheet", "boxes", "overflow", "why"], *rows], left=(0, 3))


def _row(label: str, values: Distribution, results: Results) -> list[str]:
    def quantile(share: float) -> str:
        is_cut_off = values is results.turns and results.unfinished > 1 - share
        return (">" if is_cut_off else "") + str(values.quantile(share))

    most = max(values.chances)
    may_be_more = bool(values.doubt) and values.ceiling != most
    marks = (
        str(min(values.chances)),
        *map(quantile, QUANTILES.values()),
        f"{most}{'+' if may_be_more else ''}",
    )
    return [label, mean_of(values, results, 3), *marks]


def _track(track: TrackSize, results: Results) -> list[str]:
    why = ["pinned"] if track.pinned else []
    if track.of == TURN and results.unfinished > 1 - track.cover:
        why.append("games were cut off by `max_turns`")
    elif track.needed is not None:
        why.append(f"{percent(track.cover)} of games need at most {track.needed}")
    if track.player:
        why.append(f"worst for {track.player}")
    overflow = "" if track.overflow_chance is None else percent(track.overflow_chance, track.doubt)
    return [track.label, str(track.boxes), overflow, "; ".join(why)]


def sweep_view(tables: Sequence[SweepTable]) -> Iterator[str | TextTable]:
    """The tables of one sweep. Over one param, they stand side by side."""
    first = tables[0]
    for abreast in [[table] for table in tables] if first.column_param else [list(tables)]:
        title = abreast[0].title if len(tables) == 1 or first.column_param else ""
        yield from ("", title or f"By {first.row_param}")
        headings = [f"{first.column_param} {value}" for value in first.column_values]
        if headings and abreast[0].result not in title.lower():
            yield f"Each cell is the {abreast[0].result}."
        rows = [
            [value, *(cell_of(t, row, n) for t in abreast for n in range(len(t.cells[row])))]
            for row, value in enumerate(first.row_values)
        ]
        yield TextTable([[first.row_param, *(headings or [t.result for t in abreast])], *rows])
        for table in abreast:
            if table.method == "sampled":
                margin = percent(table.margin) if table.is_chance else f"{table.margin:.2g}"
                yield f"The {table.result} is sampled, to within ± {margin}."
        if any(table.short_of_best for table in abreast):
            yield "Where there were too many states for best play, `skilled` stood in."
