"""What can be wrong with pieces that were read."""

from math import isfinite

from rollpress.kinds.game.tracks import read_cover
from rollpress.kinds.sheet.model import COUNTED, PINS, Piece, folded
from rollpress.model.problem import Mistake, Report, quoted

LARGEST_FIRST = 999


def check_pieces(top: Piece, report: Report) -> None:
    labels: dict[str, int | None] = {}
    for piece in top.leaves():
        if piece.kind not in COUNTED:
            continue
        # The lock, the appendix and prose know a size by its label.
        if (label := folded(piece.label)) in labels:
            message = (
                f"the label {quoted(piece.label)} is used twice, first on line {labels[label]}"
            )
            report.error(piece.line, message, "rename one of them", code="label-twice")
        labels.setdefault(label, piece.line)
    _check_piece(top, report)


def _check_piece(piece: Piece, report: Report) -> None:
    pin = PINS.get(piece.kind, "")
    if piece.kind in ("slots", "track", "clock") and not piece.of and piece.count is None:
        hint = f"add `of:` with a state variable, or fix the size with `{pin}:`"
        report.error(
            piece.line, f"nothing sets the size of {quoted(piece.label)}", hint, code="missing-size"
        )
    if piece.kind == "checks" and not piece.items:
        hint = "list them, as in `{checks: Conditions, items: [Tired, Afraid]}`"
        report.error(piece.line, "this check list has no `items`", hint, code="empty-piece")
    for key, number in ((pin, piece.count), ("per_row", piece.per_row), ("columns", piece.columns)):
        if number is not None and number < 1:
            report.error(
                piece.line, f"`{key}` must be at least 1, not {number}", code="out-of-range"
            )
    for key, share in (("width", piece.width), ("height", piece.height)):
        if share is not None and not (isfinite(share) and 0.01 <= share <= 1000):
            hint = f"it is a share of the room: `{key}: 2` takes twice what its neighbour does"
            report.error(piece.line, f"`{key}` cannot be {share:g}", hint, code="out-of-range")
    if piece.first != 1 and (piece.of or piece.roll):
        message = f"{quoted(piece.label)} cannot have `first` with `of` or `roll`"
        report.error(
            piece.line,
            message,
            "they count boxes from 1; leave out one or the other",
            code="bad-piece",
        )
    if abs(piece.first) > LARGEST_FIRST:
        report.error(
            piece.line, f"`first` must be -{LARGEST_FIRST} to {LARGEST_FIRST}", code="out-of-range"
        )
    if len(piece.roll) > 1 and piece.kind not in ("slots", "notes", "field"):
        report.error(piece.line, f"`{piece.kind}` takes one `roll`, not a list", code="bad-piece")
    try:
        read_cover(piece.cover)
    except Mistake as mistake:
        report.add(mistake, piece.line)
    for inner in piece.pieces:
        _check_piece(inner, report)
