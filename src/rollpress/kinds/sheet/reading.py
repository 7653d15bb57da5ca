"""A `layout` -> pieces, with everything that is wrong with them."""

from dataclasses import replace
from typing import Any

from rollpress.immutable import immutable
from rollpress.kinds.kind import named
from rollpress.kinds.sheet.checks import check_pieces
from rollpress.kinds.sheet.model import (
    GROUPS,
    PINS,
    TURN_OVER,
    Layout,
    Piece,
    SheetFile,
    folded,
)
from rollpress.model.problem import Report, did_you_mean, quoted
from rollpress.sources.nodes import Node
from rollpress.sources.records import check_record

MOST_PIECES = 200
MOST_PREGENS = 100
# The keys of each kind of piece, besides `width` and `height`.
KEYS = {
    "row": (),
    "column": (),
    "field": ("hint", "lines", "roll", "show"),
    "stat": ("hint", "max", "start", "roll"),
    "slots": ("hint", "count", "of", "cover", "columns", "roll", "show"),
    "track": ("hint", "boxes", "of", "cover", "per_row", "first", "roll"),
    "clock": ("hint", "segments", "of", "cover", "roll"),
    "checks": ("hint", "items", "columns", "roll"),
    "notes": ("hint", "lines", "roll", "show"),
    "journal": ("hint", "lines", "of", "cover", "columns"),
    "portrait": (),
    "text": ("title",),
    "table": ("hint", "title", "columns"),
    "space": (),
}
EXAMPLE = "write a piece as `{field: Name}` or `{track: Strain, boxes: 8}`"


@immutable
class WrittenLayout:
    layout: tuple[Any, ...] = ()
    sides: int | None = None
    per_page: int = 1
    pregens: int = 0
    seed: int = 0


@immutable
class _File(WrittenLayout):
    title: str = ""
    intro: str = ""


@immutable
class _Options:
    width: float = 1
    height: float | None = None
    count: int | None = None
    boxes: int | None = None
    segments: int | None = None
    lines: int | None = None
    per_row: int | None = None
    first: int = 1
    columns: int | None = None
    hint: str = ""
    of: str = ""
    cover: str = "90%"
    max: bool = False
    start: str = ""
    roll: tuple[str, ...] = ()
    show: str = ""
    items: tuple[str, ...] = ()
    title: str = ""


def read_sheet_file(node: Node, report: Report) -> SheetFile | None:
    written = check_record(_File, node, report).value
    if written is None:
        return None
    if not written.layout:
        report.error(
            under(node, "layout").line,
            "the sheet needs a `layout` with pieces",
            EXAMPLE,
            code="missing-layout",
        )
    layout = read_layout(written, node, written.intro, report)
    check_pieces(layout.top, report)
    return SheetFile(*named(report.file, written.title), layout)


def under(node: Node, key: str) -> Node:
    """The value of a key however it is spelt, or else nothing, on the same line."""
    return next((v for k, v in node.keys.items() if _spelt(k) == key), Node([], node.line))


def _spelt(key: str) -> str:
    return key.lower().replace("-", "_").replace(" ", "_")


def read_layout(written: WrittenLayout, node: Node, intro: str, report: Report) -> Layout:
    """`node` is the mapping that `written` was read from."""
    listed = under(node, "layout")
    top = Piece("column", line=listed.line, pieces=_pieces(listed, report, outermost=True))
    turns = [piece for piece in top.pieces if piece.kind == TURN_OVER]
    sides = 1 + bool(turns) if written.sides is None else written.sides
    limits = (
        ("sides", sides, 1, 2),
        ("per_page", written.per_page, 1, 2),
        ("pregens", written.pregens, 0, MOST_PREGENS),
    )
    for key, number, least, most in limits:
        if not least <= number <= most:
            report.error(
                under(node, key).line,
                f"`{key}` must be {least} to {most}, not {number}",
                code="out-of-range",
            )
    if turns and len(turns) >= sides:
        message = f"there is no further side to `{TURN_OVER}` to"
        report.error(turns[-1].line, message, "a sheet has at most two `sides`", code="bad-piece")
    if written.pregens > 0 and not any(piece.roll for piece in top.leaves()):
        hint = "give some pieces a `roll`, as in `{stat: Brawn, roll: 3d6}`"
        report.error(
            under(node, "pregens").line,
            "`pregens` has nothing to roll",
            hint,
            code="nothing-to-roll",
        )
    if (count := len(list(top.leaves()))) > MOST_PIECES:
        report.error(
            top.line,
            f"there are {count:,} pieces",
            f"the limit is {MOST_PIECES}",
            code="over-limit",
        )
    return Layout(top, intro, sides, written.per_page, written.pregens, written.seed)


def _pieces(node: Node, report: Report, outermost: bool = False) -> tuple[Piece, ...]:
    children = node.value if isinstance(node.value, list) else ([node] if node.value else [])
    pieces = []
    for child in children:
        word = folded(child.value) if isinstance(child.value, str) else ""
        if word == TURN_OVER and outermost:
            pieces.append(Piece(TURN_OVER, line=child.line))
        elif word == TURN_OVER:
            report.error(
                child.line,
                f"`{TURN_OVER}` is inside a row or column",
                "move it out",
                code="bad-piece",
            )
        elif piece := _piece({word: Node("", child.line)} if word else child.keys, child, report):
            pieces.append(piece)
    return tuple(pieces)


def _piece(written: dict[str, Node], node: Node, report: Report) -> Piece | None:
    keys = {_spelt(key): value for key, value in written.items()}
    kinds = [key for key in keys if key in KEYS]
    if not keys:
        report.error(node.line, "this is not a piece of a sheet", EXAMPLE, code="bad-piece")
    elif not kinds:
        first = next(iter(keys))
        report.error(
            node.line,
            f"unknown piece {quoted(first)}",
            did_you_mean(first, KEYS),
            code="unknown-piece",
        )
    elif len(kinds) > 1:
        message = f"one piece cannot be both `{kinds[0]}` and `{kinds[1]}`"
        report.error(node.line, message, "start each piece with a `-` of its own", code="bad-piece")
    if len(kinds) != 1:
        return None
    kind, own = kinds[0], keys.pop(kinds[0])
    known = {*KEYS[kind], "width", "height"}
    for key in [key for key in keys if key not in known and (key != "count" or kind not in PINS)]:
        report.error(
            keys.pop(key).line,
            f"`{kind}` has no {quoted(key)}",
            did_you_mean(key, known),
            code="unknown-key",
        )
    if kind == "checks" and isinstance(own.value, list) and "items" not in keys:
        keys["items"], own = own, Node("", own.line)
    if "roll" in keys:
        keys["roll"] = _with_references(keys["roll"])
    options = check_record(_Options, Node(keys, node.line), report).value
    if options is None:
        return None
    shared = {k: v for k, v in vars(options).items() if k in Piece.__dataclass_fields__}
    if PINS.get(kind) in keys:
        shared["count"] = getattr(options, PINS[kind])
    return _with_own_value(Piece(kind, options.title, node.line, **shared), own, report)


def _with_own_value(piece: Piece, own: Node, report: Report) -> Piece | None:
    if piece.kind in GROUPS:
        if not own.value:
            report.error(
                own.line,
                f"this `{piece.kind}` is empty",
                "list its pieces under it",
                code="empty-piece",
            )
        pieces = _pieces(own, report)
        return replace(piece, pieces=pieces) if pieces else None
    if not isinstance(own.value, str):
        report.error(
            own.line, f"`{piece.kind}` must be followed by text", EXAMPLE, code="bad-piece"
        )
        return None
    if not own.value.strip() and piece.kind not in ("portrait", "checks", "space"):
        report.error(own.line, f"nothing follows `{piece.kind}`", EXAMPLE, code="empty-piece")
        return None
    if piece.kind in ("text", "table"):
        return replace(piece, text=own.value)
    return replace(piece, label=" ".join(own.value.split()))


def _with_references(node: Node) -> Node:
    """YAML reads `[[gear, twice]]` without quotes as a list in a list."""
    match node.value:
        case [Node(list(words))] if all(isinstance(word.value, str) for word in words):
            return Node(f"[[{', '.join(str(word.value) for word in words)}]]", node.line)
        case list(items):
            return Node(list(map(_with_references, items)), node.line)
    return node
