"""What to tell an author whose sheet does not fit its page."""

from rollpress.kinds.sheet.drawing.marks import DoesNotFit
from rollpress.kinds.sheet.model import Layout
from rollpress.model.problem import Mistake, quoted
from rollpress.model.settings import Settings

UNITS = {"track": "boxes", "slots": "slots", "journal": "lines", "notes": "lines", "field": "lines"}
NOUNS = {"checks": "the check list", "notes": "the room for"}


def no_room(misfit: DoesNotFit, layout: Layout, settings: Settings) -> Mistake:
    piece = misfit.piece
    name = quoted(piece.label or piece.text or next(iter(piece.items), piece.kind))
    if misfit.too_wide and piece.kind == "track":
        message = f"a row of boxes of {name} is wider than the page or its column"
        return Mistake(message, "lower `per_row`, or give it more `width`", code="does-not-fit")
    if misfit.too_wide:
        return Mistake(
            f"the columns of {name} are too narrow to use", "lower `columns`", code="does-not-fit"
        )
    ways = (["raise `per_row`"] if piece.kind == "track" else []) + (
        ["lower `cover`"] if piece.of else []
    )
    ways += ["make it smaller", *(["set `sides: 2`"] if layout.sides == 1 else [])]
    ways += ["leave out `per_page`"] if layout.per_page > 1 else []
    larger = "a larger `page_size`" if settings.format == "book" else "a `format` with larger pages"
    hint = f"{', '.join(ways)}, or choose {larger}"
    if misfit.excess:
        excess = f"{max(misfit.excess, 0.01):,.0%}"
        hint = f"the sheet is {excess} too tall, and this is its tallest piece: {hint}"
    if piece.kind in UNITS and piece.count:
        amount = f"{piece.count:,} {UNITS[piece.kind]}"
        if piece.kind == "journal":
            return Mistake(
                f"{name} is too long: its {amount} do not fit on the page",
                hint,
                code="does-not-fit",
            )
        return Mistake(f"the {amount} of {name} do not fit on the page", hint, code="does-not-fit")
    noun = NOUNS.get(piece.kind, f"the {piece.kind}")
    return Mistake(f"{noun} {name} does not fit on the page", hint, code="does-not-fit")
