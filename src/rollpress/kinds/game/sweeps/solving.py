"""Results of a game, tabled against the values of one or two params."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from math import prod

from rollpress.engine.balance.measures import Measure, Reading
from rollpress.engine.play import play, unfinished_warnings
from rollpress.engine.steps import SKILLED, UNFINISHED
from rollpress.kinds.game.figures import SweepTable
from rollpress.kinds.game.model import Game, Sweep
from rollpress.model.problem import Problem, Stopped

# The cells of a sweep share the budgets of this many games.
GAMES_WORTH = 4


def tabulate(
    game: Game, sweep: Sweep, overrides: Mapping[str, str] | None = None
) -> tuple[list[SweepTable], list[Problem]]:
    """A table for each figure that it shows. Raises Stopped."""
    effort = min(1, GAMES_WORTH / prod(map(len, sweep.over.values())))
    cells: dict[Measure, list[Reading]] = {show: [] for show in sweep.shows}
    short_of_best: set[Measure] = set()
    warnings: list[Problem] = []
    for values, player in product(
        product(*sweep.over.values()), dict.fromkeys(s.player for s in cells)
    ):
        shows = [show for show in cells if show.player == player]
        peaks = [show.of for show in shows if show.measure == "peak"]
        params = dict(zip(sweep.over, values, strict=True))
        case = "with " + " and ".join(f"`{name}` at {value}" for name, value in params.items())
        try:
            results = play(
                game,
                sweep.variant,
                {**(overrides or {}), **params},
                peaks=peaks,
                effort=effort,
                player=player,
            )
        except Stopped as stop:
            raise Stopped(
                replace(stop.problem, message=f"{case}, {stop.problem.message}")
            ) from None
        for show in shows:
            cells[show].append(show.read(results))
        short_of_best.update(shows if results.player == SKILLED else ())
        if all(show.of != UNFINISHED for show in shows):
            warnings = warnings or unfinished_warnings(game, results, case)
    return [
        _table(sweep, show, cells[show], show in short_of_best) for show in sweep.shows
    ], warnings


def _table(sweep: Sweep, show: Measure, cells: list[Reading], short_of_best: bool) -> SweepTable:
    (row_param, row_values), *columns = sweep.over.items()
    column_param, column_values = columns[0] if columns else (None, ())
    figures, width = tuple(cell.value for cell in cells), len(column_values) or 1
    return SweepTable(
        title=sweep.title or f"{show.words} by {' and '.join(sweep.over)}".capitalize(),
        result=show.words,
        is_chance=show.is_chance,
        row_param=row_param,
        row_values=row_values,
        column_param=column_param,
        column_values=column_values,
        cells=tuple(figures[start : start + width] for start in range(0, len(figures), width)),
        method="sampled" if any(cell.method == "sampled" for cell in cells) else "exact",
        margin=max(cell.margin for cell in cells),
        doubts=tuple(cell.doubt for cell in cells),
        signs=tuple(cell.sign for cell in cells),
        short_of_best=short_of_best,
    )
