"""A drawing as one list of steps, each of which knows what it paints with."""

from dataclasses import dataclass, field
from typing import Any

from pikepdf import (
    ContentStreamInstruction,
    Dictionary,
    Matrix,
    Name,
    Object,
    Operator,
    unparse_content_stream,
)

from rollpress.immutable import immutable
from rollpress.pdf.shops.inks import Colour

# Text of up to this many points blurs if it is built from several inks.
SMALL_TEXT = 24


@immutable
class Tiles:
    """A tiling pattern, which lies in the space of the whole drawing."""

    pattern: Object
    steps: list["DrawingStep"]


Paint = Colour | Tiles


@dataclass(slots=True)
class DrawingStep:
    # q and Q save and restore the state, and BT and ET enclose text. `paint` sets a colour or its
    # opacity, and `state` all else.
    # `path`, `text`, `picture`, `shading` and `group` mark the page.
    kind: str
    code: list[Any]
    fill: Paint | None = None
    stroke: Paint | None = None
    # What lies beneath shows through it.
    translucent: bool = False
    # Of text whose only transparency is this.
    opacity: float = 1
    # The font, picture, shading or group.
    uses: Object | None = None
    # Of a text's em or a picture's square.
    matrix: Matrix = field(default_factory=Matrix)

    @property
    def is_small_text(self) -> bool:
        return self.kind == "text" and abs(complex(self.matrix.c, self.matrix.d)) <= SMALL_TEXT

    def unseen(self) -> list[Any]:
        """Code that leaves the same state, and no mark."""
        if self.kind == "path":
            clips = any(str(each.operator) in ("W", "W*") for each in self.code[-2:])
            return [*self.code[:-1], instruction("n")] if clips else []
        return [] if self.kind in ("text", "picture", "shading", "group") else self.code


class Resources:
    """One name for each resource, however many forms have their own for it."""

    def __init__(self) -> None:
        self._names: dict[object, Name] = {}
        self._named: dict[str, tuple[str, Object]] = {}

    def name(self, category: str, resource: Object) -> Name:
        key = category, resource.objgen if resource.is_indirect else resource.unparse()
        if key not in self._names:
            self._names[key] = Name(f"/R{len(self._names)}")
            self._named[str(self._names[key])] = category, resource
        return self._names[key]

    def of(self, code: list[Any]) -> Dictionary:
        """Those that the code uses."""
        used = Dictionary()
        for each in code:
            if str(each.operator) in ("Tf", "Do", "sh", "gs", "scn", "SCN"):
                name = str(each.operands[0])
                category, resource = self._named[name]
                if category not in used:
                    used[category] = Dictionary()
                used[category][name] = resource
        return used


def instruction(operator: str, *operands: Any) -> ContentStreamInstruction:
    return ContentStreamInstruction(list(operands), Operator(operator))


def setting(paint: Colour | Name, stroke: bool) -> list[Any]:
    """Code that takes up a colour, or a pattern by its name."""
    case = str.upper if stroke else str.lower
    if isinstance(paint, Name):
        return [instruction(case("cs"), Name.Pattern), instruction(case("scn"), paint)]
    operator = {1: "g", 3: "rg", 4: "k"}[len(paint)]
    return [instruction(case(operator), *(round(level, 4) for level in paint))]


def written(code: list[Any]) -> bytes:
    return unparse_content_stream(code)
