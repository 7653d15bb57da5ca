"""The pictures inside a Word file, cut and turned as Word shows them."""

import io
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element as Xml

from rollpress.model.document import Picture
from rollpress.model.problem import Report, Span
from rollpress.pictures.embedded import embedded_name
from rollpress.readers.word.package import NOTHING, R, Relation, WordPackage, value, whole

EMU_PER_POINT = 12_700
# In points. A picture no taller than this can stand among words.
TALLEST_IN_LINE = 30
_AS_THEY_ARE = ("png", "jpg", "jpeg", "gif", "svg")
_SIDES = (("l", "cropleft"), ("t", "croptop"), ("r", "cropright"), ("b", "cropbottom"))
_POINTS = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75}

# The shares cut from its left, top, right and bottom; degrees clockwise; and its two flips.
Cut = tuple[tuple[float, ...], int, bool, bool]
_WHOLE: Cut = (0, 0, 0, 0), 0, False, False


class _Shown(NamedTuple):
    id: str
    text: str
    # In points.
    width: float
    height: float
    cut: Cut


def first(element: Xml, name: str) -> Xml:
    """Returns the first element of that name at any depth and in any namespace, or an empty one."""
    return next(element.iterfind(f".//{{*}}{name}"), NOTHING)


def outside_text_boxes(element: Xml) -> Iterator[Xml]:
    """Yields a drawing's elements, with its text boxes but not what is in them, nor the hidden."""
    for each in element:
        about = each.find("{*}docPr")
        about = each.find("*/{*}cNvPr") if about is None and each.tag.endswith("}pic") else about
        is_hidden = about is not None and about.get("hidden") in ("1", "true")
        if not is_hidden and "visibility:hidden" not in each.get("style", ""):
            yield each
            if not each.tag.endswith("}txbxContent"):
                yield from outside_text_boxes(each)


def is_rule(part: Xml) -> bool:
    """Whether a part of a drawing shows it to be a line across the page."""
    width, height = (whole(part.get(side)) / EMU_PER_POINT for side in ("cx", "cy"))
    is_flat = part.tag.endswith("}extent") and width > 100 and height < 3
    return is_flat or any(key.endswith("}hr") for key in part.attrib)


class WordPictures:
    def __init__(self, package: WordPackage, section: Xml, report: Report) -> None:
        self._package, self._report = package, report
        margins = sum(whole(value(section, "pgMar", side), 1440) for side in ("left", "right"))
        # In points.
        self._text_width = max((whole(value(section, "pgSz", "w"), 12_240) - margins) / 20, 72)
        self._sources: dict[tuple[str, Cut], str] = {}

    def found_in(
        self, drawing: Xml, relations: Mapping[str, Relation], span: Span
    ) -> Iterator[tuple[Picture, bool]]:
        """Yields each picture, and whether it is small enough to stand among words."""
        for each in outside_text_boxes(drawing):
            if each.tag.endswith(("}chart", "}relIds")):
                self._leave_out("a chart or diagram", span)
            shown = _drawn(each, drawing) if each.tag.endswith("}pic") else _drawn_of_old(each)
            if shown and (source := self._source(relations.get(shown.id), shown.cut, span)):
                share = min(round(100 * shown.width / self._text_width), 100)
                width = f"{share}%" if share > 0 else ""
                side = _side(drawing, share, self._text_width)
                picture = Picture(source, _description(shown.text), (), width, side, span=span)
                yield picture, 0 < shown.height <= TALLEST_IN_LINE

    def _source(self, relation: Relation | None, cut: Cut, span: Span) -> str:
        """Returns the picture's name, the address of a linked file, or nothing."""
        if relation and relation.external:
            return relation.target
        key = relation.target if relation else "", cut
        if key not in self._sources:
            data, ending = self._package.read(key[0]), key[0].rpartition(".")[2].lower()
            if data and (ending not in _AS_THEY_ARE or cut != _WHOLE):
                data, ending = _redrawn(data, cut)
            self._sources[key] = embedded_name(data, f".{ending}") if data else ""
        if not self._sources[key]:
            ending = key[0].rpartition(".")[2].upper()
            what = f"a picture in Windows's {ending} format"
            self._leave_out(what if ending in ("EMF", "WMF") else "a damaged picture", span)
        return self._sources[key]

    def _leave_out(self, what: str, span: Span) -> None:
        hint = "save it as a PNG or JPEG picture, and insert that in its place"
        self._report.warning(span, f"{what} cannot be printed", hint, code="not-a-picture")


def _drawn(picture: Xml, drawing: Xml) -> _Shown:
    # An SVG comes with a bitmap for older programs, which alone can be cut.
    blip, vector, cut = first(picture, "blip"), first(picture, "svgBlip"), _cut_of(picture)
    blip = vector if vector is not NOTHING and cut == _WHOLE else blip
    size, about = first(drawing, "extent"), first(drawing, "docPr")
    sides = ("cy", "cx") if cut[1] in (90, 270) else ("cx", "cy")
    width, height = (whole(size.get(side)) / EMU_PER_POINT for side in sides)
    id = blip.get(R + "embed") or blip.get(R + "link", "")
    return _Shown(id, about.get("descr") or about.get("title", ""), width, height, cut)


def _drawn_of_old(shape: Xml) -> _Shown | None:
    """Returns the picture in a shape of Word 2003, if it is one."""
    if (data := shape.find("{*}imagedata")) is None:
        return None
    width, height = (_points(shape.get("style", ""), side) for side in ("width", "height"))
    cut = tuple(_share(data.get(name, "")) for _, name in _SIDES), 0, False, False
    return _Shown(data.get(R + "id", ""), shape.get("alt", ""), width, height, cut)


def _cut_of(picture: Xml) -> Cut:
    rectangle, turn = first(picture, "srcRect"), first(picture, "xfrm")
    given = (rectangle.get(side, "") for side, _ in _SIDES)
    shares = tuple(
        max(whole(each[:-1]) / 100 if "%" in each else whole(each) / 100_000, 0) for each in given
    )
    across, down = (turn.get(name) in ("1", "true") for name in ("flipH", "flipV"))
    return shares, round(whole(turn.get("rot")) / 60_000 / 90) * 90 % 360, across, down


def _share(given: str) -> float:
    """Returns the share that VML writes as `.25` or as `16384f`."""
    found = re.fullmatch(r"(\d{0,6}\.?\d{1,9})(f?)", given)
    return float(found[1]) / (65_536 if found[2] else 1) if found else 0


def _points(style: str, side: str) -> float:
    found = re.search(rf"(?<![\w-]){side}:(\d{{0,6}}\.?\d{{1,9}})(pt|in|cm|mm|px)", style)
    return float(found[1]) * _POINTS[found[2]] if found else 0


def _description(text: str) -> str:
    """Returns it less what Word adds to one that it wrote; a file's path is no description."""
    if re.match(r"[A-Za-z]:\\|/|\w+://|Macintosh HD:", text):
        return ""
    text = re.sub(r"Description automatically generated.*|AI-generated content may be.*", "", text)
    return " ".join(text.split())


def _side(drawing: Xml, share: int, text_width: float) -> tuple[str, ...]:
    """Returns `left` or `right` for a picture that the text runs round."""
    wraps = (first(drawing, f"wrap{kind}") for kind in ("Square", "Tight", "Through"))
    if share > 60 or all(each is NOTHING for each in wraps):
        return ()
    place = first(drawing, "positionH")
    middle = whole(first(place, "posOffset").text) / EMU_PER_POINT / text_width + share / 200
    side = first(place, "align").text or ("right" if middle > 0.5 else "left")
    return (side,) if side in ("left", "right") else ()


def _redrawn(data: bytes, cut: Cut) -> tuple[bytes, str]:
    """Returns only what is shown of a picture, and its kind; nothing if it cannot be read."""
    from PIL import Image, ImageOps

    (left, top, right, bottom), degrees, across, down = cut
    try:
        with Image.open(
            io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "TIFF", "BMP", "WEBP")
        ) as old:
            kind, profile = (
                "jpeg" if old.format in ("JPEG", "MPO") else "png",
                old.info.get("icc_profile"),
            )
            new = ImageOps.exif_transpose(old)
            width, height = new.size
            new = new.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))
        new = ImageOps.mirror(new) if across else new
        new = (ImageOps.flip(new) if down else new).rotate(-degrees, expand=True)
        kind = "jpeg" if new.mode == "CMYK" else kind
        new.save(out := io.BytesIO(), kind, quality=95, compress_level=1, icc_profile=profile)
    except (OSError, ValueError, SyntaxError, SystemError, Image.DecompressionBombError):
        return b"", ""
    return out.getvalue(), kind
