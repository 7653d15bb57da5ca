"""A game's `sheet` -> one layout, whether it is written as such or with `fields`, `tracks`..."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from rollpress.dice.parser import parse
from rollpress.dice.syntax import names_used, substitute
from rollpress.engine.steps import TURN
from rollpress.immutable import immutable
from rollpress.kinds.game.model import Game
from rollpress.kinds.game.tracks import USUAL_ROW
from rollpress.kinds.sheet.checks import check_pieces
from rollpress.kinds.sheet.model import Layout, Piece
from rollpress.kinds.sheet.reading import WrittenLayout, read_layout
from rollpress.model.problem import Mistake, Report, did_you_mean, quoted
from rollpress.sources.nodes import Node
from rollpress.tables.layout.fit import in_runs

SHORT_ROW = 7


@immutable
class _Stat:
    label: str
    start: str = ""


@immutable
class _Track:
    label: str
    of: str = ""
    cover: str = Piece.cover
    per_row: int = USUAL_ROW
    boxes: int | None = None


@immutable
class _Clock:
    label: str
    of: str = ""
    cover: str = Piece.cover
    segments: int | None = None


@immutable
class _Journal:
    label: str = "Journal"
    cover: str = Piece.cover
    lines: int | None = None


@immutable
class WrittenSheet(WrittenLayout):
    """The short keys stand for pieces at the end of the layout, and go no further than here."""

    fields: tuple[str, ...] = ()
    stats: tuple[_Stat | str, ...] = ()
    tracks: tuple[_Track, ...] = ()
    clocks: tuple[_Clock, ...] = ()
    journal: _Journal | None = None
    reminder: str = ""


def read_sheet(game: Game, written: WrittenSheet, node: Node, report: Report) -> Layout:
    layout = read_layout(written, node, game.intro, report)
    top = layout.top.with_leaves(
        lambda p: replace(p, of=p.of or TURN) if p.kind == "journal" else p
    )
    top = replace(top, pieces=(*top.pieces, *_pieces(written, game)))
    check_pieces(top, report)
    for piece in top.leaves():
        if piece.of and piece.of not in (TURN, *game.variables):
            hint = did_you_mean(piece.of, (TURN, *game.variables))
            report.error(
                piece.line,
                f"{quoted(piece.of)} is not a variable in `state`",
                hint,
                code="unknown-variable",
            )
        if piece.start:
            _check_start(piece, game, report)
    return replace(layout, top=top)


def _pieces(sheet: WrittenSheet, game: Game) -> Iterator[Piece]:
    def line(*path: str | int) -> int | None:
        return game.lines.get(("sheet", *path))

    fields = [Piece("field", label, line("fields", n)) for n, label in enumerate(sheet.fields)]
    yield from (Piece("row", pieces=tuple(pair)) for pair in in_runs(fields, 2))
    stats = (_Stat(stat) if isinstance(stat, str) else stat for stat in sheet.stats)
    dials = [Piece("stat", s.label, line("stats", n), start=s.start) for n, s in enumerate(stats)]
    dials += [
        Piece("clock", c.label, line("clocks", n), count=c.segments, of=c.of, cover=c.cover)
        for n, c in enumerate(sheet.clocks)
    ]
    if dials:
        yield Piece("row", pieces=tuple(dials))
    tracks = [
        Piece(
            "track",
            t.label,
            line("tracks", n),
            count=t.boxes,
            of=t.of,
            cover=t.cover,
            per_row=t.per_row,
        )
        for n, t in enumerate(sheet.tracks)
    ]
    # Tracks of short rows would leave half the page's width empty, so they stand in pairs.
    for is_short, run in groupby(tracks, lambda t: min(t.per_row or 1, t.count or 99) <= SHORT_ROW):
        yield from (Piece("row", pieces=tuple(pair)) for pair in in_runs([*run], 1 + is_short))
    if j := sheet.journal:
        yield Piece("journal", j.label, line("journal"), count=j.lines, of=TURN, cover=j.cover)
    if sheet.reminder:
        yield Piece("text", line=line("reminder"), text=sheet.reminder, is_reminder=True)


def _check_start(stat: Piece, game: Game, report: Report) -> None:
    try:
        start = parse(stat.start)
    except Mistake as mistake:
        report.add(mistake, stat.line)
        return
    # A fault in a param is reported at the param.
    with suppress(Mistake):
        params = {name: parse(written) for name, written in game.params.items()}
        for name in sorted(names_used(substitute(start, params))):
            message = f"a stat's `start` can use only params and dice, and `{name}` is neither"
            report.error(stat.line, message, did_you_mean(name, game.params), code="bad-start")
