"""How many boxes a track needs: enough whole rows for the peak, in the share of games asked for.

The last row stops short where the variable is proved to go no further.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from rollpress.engine.results import Distribution, Results
from rollpress.engine.steps import TURN
from rollpress.kinds.game.figures import TrackSize
from rollpress.kinds.sheet.model import Piece
from rollpress.model.problem import Mistake
from rollpress.text.numbers import NEARLY_NONE

USUAL_ROW = 10


def read_cover(text: str) -> float:
    if written := re.fullmatch(r"([0-9]*\.?[0-9]+)\s*(%?)", text.strip()):
        share = float(written[1] + ("e-2" if written[2] else ""))
        if 0 < share <= 1:
            return share
    raise Mistake(
        "`cover` must be a share of games, above 0% and at most 100%",
        "write it with its sign, as in `cover: 90%`",
        code="out-of-range",
    )


def size(track: Piece, results: Results) -> TrackSize:
    """Only a track is rounded up to whole rows."""
    per_row = track.per_row or (USUAL_ROW if track.kind == "track" else 1)
    cover = read_cover(track.cover)
    peak = results.turns if track.of == TURN else results.peak.get(track.of)
    needed = peak.quantile(cover) if peak else None
    rows = max(1, -(-(needed or 0) // per_row))
    ceiling = peak.ceiling if peak else None
    reachable = rows * per_row if ceiling is None else max(1, ceiling)
    boxes = track.count or min(rows * per_row, reachable)
    overflow, doubt = _overflow(track, boxes, peak, results) if peak else (None, 0.0)
    return TrackSize(
        label=track.label,
        of=track.of,
        boxes=boxes,
        per_row=per_row,
        cover=cover,
        needed=needed,
        pinned=track.count is not None,
        overflow_chance=overflow,
        method=peak.method if peak else "exact",
        doubt=doubt,
    )


def _overflow(
    track: Piece, boxes: int, peak: Distribution, results: Results
) -> tuple[float, float]:
    if peak.ceiling is not None and peak.ceiling <= boxes:
        return 0.0, 0.0
    # A game that `max_turns` cut off needs at least one more turn.
    is_outlasted = track.of == TURN and boxes <= max(peak.chances)
    chance = results.going_after(boxes) if is_outlasted else peak.above(boxes)
    if not chance and peak.method == "exact" and not results.unfinished:
        # It was not met, but is not ruled out: it is at most the share that was left out.
        return peak.doubt or NEARLY_NONE, peak.doubt
    return chance, peak.doubt + results.unfinished * (not chance)


def size_for_all(part: Piece, players: Sequence[Results]) -> TrackSize:
    """Enough for each player's games. The overflow is that of the player who fares worst."""
    if len(players) == 1:
        return size(part, players[0])
    own = [size(part, results) for results in players]
    track = replace(part, count=max(each.boxes for each in own))
    shared = [
        replace(size(track, each), player=each.player, pinned=own[0].pinned) for each in players
    ]
    worst = max(shared, key=lambda each: (each.overflow_chance or 0, each.doubt, each.needed or 0))
    return replace(
        worst, needed=max((each.needed for each in own if each.needed is not None), default=None)
    )


def sizes(parts: Sequence[Piece], *players: Results) -> tuple[TrackSize, ...]:
    return tuple(size_for_all(part, players) for part in parts)
