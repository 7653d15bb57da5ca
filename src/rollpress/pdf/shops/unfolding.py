"""Read a drawing into steps, with the forms that it draws written out in place.

This knows the part of PDF that WeasyPrint writes. A transparency group that changes nothing, as
those round most SVG shapes do, is gone once its form is written out.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pikepdf import Dictionary, Matrix, Name, Object, Pdf, parse_content_stream

from rollpress.pdf.shops.inks import from_lab
from rollpress.pdf.shops.steps import DrawingStep, Paint, Resources, Tiles, instruction, setting

_BUILDING = {"m", "l", "c", "v", "y", "h", "re", "W", "W*"}
_FILLS, _STROKES = {"f", "F", "f*", "B", "B*", "b", "b*"}, {"S", "s", "B", "B*", "b", "b*"}
_PAINTING = _FILLS | _STROKES | {"n"}
_COLOURING = {"g", "rg", "k", "sc", "scn"}
# A gradient is one tile that just fills its shape. Rounding must not bring in the next tile.
SWELL = 2e-4


@dataclass(frozen=True, slots=True)
class _State:
    matrix: Matrix
    fill: Paint = (0,)
    stroke: Paint = (0,)
    fill_opacity: float = 1
    stroke_opacity: float = 1
    masked: bool = False
    blended: bool = False
    font: Object | None = None
    font_size: float = 1
    text_mode: int = 0


class Unfolding:
    def __init__(self, pdf: Pdf) -> None:
        self.pdf, self.resources = pdf, Resources()
        self._tiles: dict[object, Tiles] = {}

    def steps(self, drawing: Object) -> list[DrawingStep]:
        """Of a page, a form or a pattern."""
        return list(self._read(drawing, _State(Matrix()), 1))

    def _read(self, drawing: Object, state: _State, fading: float) -> Iterator[DrawingStep]:
        """`fading` is the opacity of the groups that this lies in."""
        named, space, line = drawing.get("/Resources", Dictionary()), state.matrix, Matrix()
        saved: list[_State] = []
        path: list[Any] = []
        in_lab = {"fill": False, "stroke": False}
        code: list[Any] = list(parse_content_stream(drawing))
        for each in code:
            operator, operands = str(each.operator), each.operands
            if operator in _BUILDING:
                path.append(each)
            elif operator in _PAINTING:
                yield _path(path, operator, state)
                path = []
            elif operator == "q":
                saved.append(state)
                yield DrawingStep("q", [each])
            elif operator == "Q":
                state = saved.pop()
                yield DrawingStep("Q", [each])
            elif operator in ("TJ", "Tj"):
                yield _text(each, line, state)
            elif operator in ("cs", "CS"):
                in_lab["fill" if operator == "cs" else "stroke"] = "/lab" in str(operands[0])
            elif operator.lower() in _COLOURING:
                side = "fill" if operator.islower() else "stroke"
                paint: Any
                taken: Any
                if isinstance(operands[-1], Name):
                    paint = self._tiled(named.Pattern[operands[-1]], space)
                    taken = self.resources.name("/Pattern", paint.pattern)
                else:
                    paint = tuple(map(float, operands))
                    is_lab = in_lab[side] and operator.lower() == "scn"
                    paint = taken = from_lab(*paint) if is_lab else paint
                state = replace(state, **{side: paint})
                yield DrawingStep("paint", setting(taken, side == "stroke"))
            elif operator == "gs":
                state, step = self._faded(state, named.ExtGState[operands[0]], fading)
                yield step
            elif operator == "Do":
                yield from self._drawn(named.XObject[operands[0]], state)
            elif operator == "sh":
                yield self._using("shading", named.Shading[operands[0]], state)
            elif operator == "Tf":
                state = replace(state, font=named.Font[operands[0]], font_size=float(operands[1]))
                font = self.resources.name("/Font", named.Font[operands[0]])
                yield DrawingStep("state", [instruction("Tf", font, operands[1])])
            else:
                if operator == "cm":
                    state = replace(state, matrix=Matrix(*map(float, operands)) @ state.matrix)
                elif operator in ("Tm", "BT"):
                    line = Matrix(*map(float, operands))
                elif operator == "Tr":
                    state = replace(state, text_mode=int(operands[0]))
                yield DrawingStep(operator if operator in ("BT", "ET") else "state", [each])

    def _faded(self, state: _State, given: Object, fading: float) -> tuple[_State, DrawingStep]:
        own = Dictionary(dict(given.items()))
        changes: dict[str, Any] = {}
        for key, side in (("/ca", "fill_opacity"), ("/CA", "stroke_opacity")):
            if key in own:
                own[key] = changes[side] = float(own[key]) * fading
        if "/SMask" in own:
            changes["masked"] = isinstance(own.SMask, Dictionary)
        if "/BM" in own:
            changes["blended"] = Name.Normal != own.BM
        code = [instruction("gs", self.resources.name("/ExtGState", own))]
        return replace(state, **changes), DrawingStep("paint", code)

    def _drawn(self, drawn: Object, state: _State) -> Iterator[DrawingStep]:
        if drawn.Subtype == Name.Image:
            yield self._using("picture", drawn, state)
            return
        # Faded text is written out, so that it can stay text.
        if state.masked or state.blended or (state.fill_opacity < 1 and not _has_text(drawn)):
            yield self._using("group", drawn, state)
            return
        left, bottom, right, top = map(float, drawn.BBox)
        matrix, fading = Matrix(*map(float, drawn.get("/Matrix", ()))), state.fill_opacity
        edge = [instruction("re", left, bottom, right - left, top - bottom), instruction("W")]
        yield DrawingStep("q", [instruction("q")])
        yield DrawingStep("state", [instruction("cm", *matrix.shorthand), *edge, instruction("n")])
        state, step = self._faded(state, Dictionary(ca=1, CA=1), fading)
        yield step
        yield from self._read(drawn, replace(state, matrix=matrix @ state.matrix), fading)
        yield DrawingStep("Q", [instruction("Q")])

    def _using(self, kind: str, used: Object, state: _State) -> DrawingStep:
        operator, category = ("sh", "/Shading") if kind == "shading" else ("Do", "/XObject")
        code = [instruction(operator, self.resources.name(category, used))]
        shows = state.masked or state.blended or state.fill_opacity < 1 or "/SMask" in used
        return DrawingStep(kind, code, translucent=shows, uses=used, matrix=state.matrix)

    def _tiled(self, pattern: Object, space: Matrix) -> Tiles:
        """A pattern lies in the space of its form, which is no more."""
        left, bottom, right, top = map(float, pattern.BBox)
        x, y = -SWELL * (left + right) / 2, -SWELL * (bottom + top) / 2
        swollen = Matrix(1 + SWELL, 0, 0, 1 + SWELL, x, y)
        matrix = swollen @ Matrix(*map(float, pattern.get("/Matrix", ()))) @ space
        if (key := (pattern.objgen, matrix.shorthand)) not in self._tiles:
            facts = {k: v for k, v in pattern.items() if k not in ("/Length", "/Filter")}
            moved = self.pdf.make_stream(pattern.read_bytes(), Dictionary(facts))
            moved.Matrix = matrix.as_array()
            self._tiles[key] = Tiles(moved, self.steps(pattern))
        return self._tiles[key]


def _path(path: list[Any], operator: str, state: _State) -> DrawingStep:
    fill = state.fill if operator in _FILLS and state.fill_opacity else None
    stroke = state.stroke if operator in _STROKES and state.stroke_opacity else None
    if fill is None:
        operator = "n" if stroke is None else "s" if operator[0] in "bs" else "S"
    elif stroke is None:
        operator = "f*" if "*" in operator else "f"
    return DrawingStep(
        "path", [*path, instruction(operator)], fill, stroke, _shows(fill, stroke, state)
    )


def _text(shown: Any, line: Matrix, state: _State) -> DrawingStep:
    fill = state.fill if state.text_mode in (0, 2) else None
    stroke = state.stroke if state.text_mode in (1, 2) else None
    is_plain = stroke is None and not (state.masked or state.blended or isinstance(fill, Tiles))
    em = Matrix(state.font_size, 0, 0, state.font_size, 0, 0) @ line @ state.matrix
    opacity = state.fill_opacity if is_plain else 1
    return DrawingStep(
        "text", [shown], fill, stroke, _shows(fill, stroke, state), opacity, state.font, em
    )


def _shows(fill: Paint | None, stroke: Paint | None, state: _State) -> bool:
    return any(
        state.masked
        or state.blended
        or opacity < 1
        or (isinstance(paint, Tiles) and any(step.translucent for step in paint.steps))
        for paint, opacity in ((fill, state.fill_opacity), (stroke, state.stroke_opacity))
        if paint is not None
    )


def _has_text(form: Object) -> bool:
    inner = form.Resources.get("/XObject", Dictionary()).items() if "/Resources" in form else ()
    forms = (each for _, each in inner if each.Subtype == Name.Form)
    return b"] TJ" in form.read_bytes() or any(map(_has_text, forms))
