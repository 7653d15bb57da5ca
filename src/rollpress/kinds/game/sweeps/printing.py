"""A sweep in print, under the author's labels."""

from collections.abc import Sequence
from functools import partial

from rollpress.book.odds.charts import bar_lengths
from rollpress.book.parts import Figures, KindPart, Part
from rollpress.engine.balance.measures import Measure
from rollpress.engine.steps import SKILLED
from rollpress.immutable import immutable
from rollpress.kinds.game.figures import SweepTable
from rollpress.kinds.game.labels import label_of
from rollpress.kinds.game.model import Game, Sweep
from rollpress.kinds.players import measure_label, player_label
from rollpress.model.document import Heading
from rollpress.tables.layout.fit import share_out
from rollpress.text.numbers import number, percent
from rollpress.text.plain import literal
from rollpress.text.words import in_turn, say

MOST_COLUMNS = 7


@immutable
class SweepGrid(KindPart):
    """Figures with a name on each axis. All but the caption is plain text."""

    searched = ("down", "across", "caption")
    family = "games"
    shape = "sweep"
    down: str
    across: str
    columns: tuple[str, ...]
    # Each starts with its own value.
    rows: tuple[tuple[str, ...], ...]
    caption: str


def sweep_parts(game: Game, sweep: Sweep, tables: Sequence[SweepTable]) -> list[Part]:
    """Over one param, the figures stand side by side. Over two, each has a grid."""
    shown = list(zip(sweep.shows, tables, strict=True))
    if tables[0].column_param is not None:
        parts = [part for show, table in shown for part in _grids(game, sweep, show, table)]
        return [*([Heading(sweep.title)] if sweep.title else []), *parts]
    results, down = [_result(game, *each) for each in shown], label_of(game, tables[0].row_param)
    rows = tuple(
        (literal(_value(value)), *(cell_of(table, row, 0) for table in tables))
        for row, value in enumerate(tables[0].row_values)
    )
    bars = bar_lengths([row[0] for row in tables[0].cells]) if len(tables) == 1 else ()
    figures = Figures(
        (literal(down), *map(literal, results)), rows, _notes(sweep, *tables), bars=bars
    )
    title = (
        say("{result}, by {down}", result=results[0], down=down)
        if len(tables) == 1
        else say("By {down}", down=down)
    )
    return [Heading(sweep.title or title), figures]


def _grids(game: Game, sweep: Sweep, show: Measure, table: SweepTable) -> list[Part]:
    result, down = _result(game, show, table), label_of(game, table.row_param)
    cells = [
        [cell_of(table, row, column) for column in range(len(values))]
        for row, values in enumerate(table.cells)
    ]
    labels = [_value(value) for value in table.row_values]
    across, count = label_of(game, table.column_param or ""), len(table.column_values)
    title = say("{result}, by {down} and {across}", result=result, down=down, across=across)
    caption = (f"{literal(result)}. " if sweep.title else "") + _notes(sweep, table)
    grids = (
        SweepGrid(
            down,
            across,
            tuple(_value(table.column_values[column]) for column in panel),
            tuple(
                (label, *(row[column] for column in panel))
                for label, row in zip(labels, cells, strict=True)
            ),
            caption.strip(),
        )
        for panel in share_out(range(count), -(-count // MOST_COLUMNS))
    )
    return [*([Heading(title)] if not sweep.title else []), *grids]


def _result(game: Game, show: Measure, table: SweepTable) -> str:
    if show.player:
        return say(
            "{result}: {player}",
            result=measure_label(show, partial(label_of, game)),
            player=player_label(SKILLED if table.short_of_best else show.player),
        )
    return measure_label(show, partial(label_of, game))


def _value(text: str) -> str:
    return "−" + text[1:] if text.startswith("-") else text


def cell_of(table: SweepTable, row: int, column: int) -> str:
    value, place = table.cells[row][column], row * len(table.cells[row]) + column
    if table.is_chance:
        return percent(value, table.doubts[place])
    return table.signs[place] + number(value)


def _notes(sweep: Sweep, *tables: SweepTable) -> str:
    notes = []
    if sweep.variant:
        notes.append(say("This is the variant “{variant}”.", variant=literal(sweep.variant)))
    for table in (table for table in tables if table.method == "sampled"):
        margin = max(table.margin, 0.0001 if table.is_chance else 0.01)
        within = percent(margin) if table.is_chance else number(margin, 2)
        notes.append(say("Sampled, to within ± {margin} (95% confidence).", margin=within))
    if any(table.short_of_best for table in tables):
        notes.append(
            say(
                "Where there were too many states for best play, the strongest player that was "
                "found stood in."
            )
        )
    if any(sign for table in tables for sign in table.signs):
        notes.append(say("Games that were not followed to their end could move a marked figure."))
    return in_turn(notes)
