"""Letters in a cell that are struck out, raised or stressed. Read plainly, 10² would be 102."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise
from typing import Any
from xml.etree.ElementTree import Element as Xml
from xml.etree.ElementTree import fromstring

# Which of the tags some letters have. What a run's leaves out is as in its cell's.
Font = Mapping[str, bool]
# A cell's text in pieces.
Runs = list[tuple[str, Font]]
TAGS = ("s", "b", "i", "sup", "sub")
_STRESS = re.compile("</?[bi]>")

_HAS_RUNS = re.compile(rb"<(?:\w+:)?(?:r>|span )")


def with_tags(runs: Runs, cell: Font) -> str:
    """Returns the cell's text. A look that all of it has is the sheet's design, unless struck."""
    tagged = [(text, [tag for tag in TAGS if {**cell, **own}.get(tag)]) for text, own in runs]
    shared = set(TAGS[1:]).intersection(*(tags for text, tags in tagged if text.strip()))
    written = ""
    for tags, alike in groupby(tagged, lambda run: [tag for tag in run[1] if tag not in shared]):
        opening = "".join(f"<{tag}>" for tag in tags)
        closing = "".join(f"</{tag}>" for tag in reversed(tags))
        # Each line by itself, less the spaces at its ends.
        text = "".join(text for text, _ in alike)
        written += re.sub(r"\S(?:.*\S)?", rf"{opening}\g<0>{closing}", text)
    return written


def without_stress(text: str) -> str:
    return _STRESS.sub("", text)


def fonts_of_excel(styles: bytes) -> dict[str, Font]:
    """Returns the font of each style of cell, by its number."""
    root = fromstring(styles or b"<none/>")
    fonts = {str(n): _excel_font(each) for n, each in enumerate(root.iterfind("{*}fonts/{*}font"))}
    cells = enumerate(root.iterfind("{*}cellXfs/{*}xf"))
    return {str(n): fonts.get(each.get("fontId", ""), {}) for n, each in cells}


def runs_of_excel(xml: bytes, holder: str) -> Iterator[Runs]:
    """Yields those of each `is` in a sheet, or of each `si` that the sheets share."""
    for text in fromstring(xml).iterfind(f".//{{*}}{holder}") if _HAS_RUNS.search(xml) else ():
        runs = ((run.findtext("{*}t", ""), run.find("{*}rPr")) for run in text.iterfind("{*}r"))
        yield [(words, {} if font is None else _excel_font(font)) for words, font in runs]


def _excel_font(font: Xml) -> Font:
    given = {_name(each.tag): each.get("val", "1") for each in font}
    names = {"s": "strike", "b": "b", "i": "i"}
    height = given.get("vertAlign")
    raised = {"sup": height == "superscript", "sub": height == "subscript"}
    return {tag: given.get(name) in ("1", "true") for tag, name in names.items()} | raised


def letters_of_old_excel(book: Any, sheet: Any) -> Iterator[tuple[tuple[int, int], Runs, Font]]:
    """Yields the place, the runs and the font of each cell that has runs or is struck out."""
    fonts: dict[int | None, Font] = {
        number: {"s": font.struck_out, "b": font.weight > 500, "i": font.italic}
        | {"sup": font.escapement == 1, "sub": font.escapement == 2}
        for number, font in enumerate(book.font_list)
    }
    styles = {n: fonts.get(style.font_index, {}) for n, style in enumerate(book.xf_list)}
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            font = styles.get(cell.xf_index, {})
            starts = sheet.rich_text_runlist_map.get((row, column), ())
            edges = pairwise([(0, None), *starts, (None, None)] if starts else ())
            runs: Runs = [(cell.value[a:b], fonts.get(own, {})) for (a, own), (b, _) in edges]
            if runs or font.get("s"):
                yield (row, column), runs, font


def open_document_font(given: Mapping[str, str]) -> Font:
    """Returns what the attributes of some `text-properties` say."""
    font: dict[str, bool] = {}
    if position := given.get("text-position"):
        is_low = position.startswith(("sub", "-"))
        font |= {"sub": is_low, "sup": not is_low and position[0] != "0"}
    if lines := {given.get(f"text-line-through-{name}") for name in ("style", "type")} - {None}:
        font["s"] = lines != {"none"}
    if weight := given.get("font-weight"):
        font["b"] = weight in ("bold", "600", "700", "800", "900")
    if slant := given.get("font-style"):
        font["i"] = slant != "normal"
    return font


def runs_of_open_document(xml: bytes, fonts: Mapping[str, Font]) -> Iterator[Runs]:
    """Yields those of each cell in turn. `fonts` are by the names of their styles."""
    for cell in fromstring(xml).iterfind(".//{*}table-cell") if _HAS_RUNS.search(xml) else ():
        lines = (_runs(line, fonts, {}) for line in cell.iterfind("{*}p"))
        runs: Runs = [run for line in lines for run in (("\n", {}), *line) if run[0]][1:]
        yield runs if any(font for _, font in runs) else []


def _runs(element: Xml, fonts: Mapping[str, Font], font: Font) -> Iterator[tuple[str, Font]]:
    given = {_name(key): value for key, value in element.items()}
    font = {**font, **fonts.get(given.get("style-name", ""), {})}
    spaces = int(count) if (count := given.get("c", "1")[:3]).isdecimal() else 1
    blanks = {"s": " " * spaces, "tab": "\t", "line-break": "\n"}
    yield blanks.get(_name(element.tag), element.text or ""), font
    for each in element:
        yield from _runs(each, fonts, font)
        yield each.tail or "", font


def _name(name: str) -> str:
    return name.rpartition("}")[2]
