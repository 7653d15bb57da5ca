"""Letters in a cell that are raised, lowered or struck out. Read plainly, 10² would be 102."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element as Xml
from xml.etree.ElementTree import fromstring

# A cell's text in pieces, each with its tag or "".
Runs = list[tuple[str, str]]

_MAY_HAVE_RUNS = re.compile(rb'vertAlign|strike\b|text-position="(?!0)|through-\w+="(?!no)')


def marked_texts(cells: Iterable[Runs]) -> dict[str, str]:
    """Returns each text that has such letters, and the same with its tags."""
    return {
        "".join(text for text, _ in runs): "".join(
            f"<{tag}>{text}</{tag}>" if tag else text for text, tag in runs
        )
        for runs in cells
        if len({tag for _, tag in runs}) > 1
    }


def runs_of_excel(xml: bytes) -> Iterator[Runs]:
    """Yields the texts of a sheet, or those that the sheets share."""
    for cell in fromstring(xml).iterfind(".//{*}r/..") if _MAY_HAVE_RUNS.search(xml) else ():
        runs = []
        for run in cell.iterfind("{*}r"):
            look = {_name(each.tag): each.get("val", "1") for each in run.iterfind("{*}rPr/*")}
            tag = {"superscript": "sup", "subscript": "sub"}.get(look.get("vertAlign", ""), "")
            is_struck = look.get("strike") in ("1", "true")
            runs.append((run.findtext("{*}t", ""), "s" if is_struck else tag))
        yield runs


def runs_of_old_excel(book: Any) -> Iterator[Runs]:
    fonts = [
        "s" if font.struck_out else {1: "sup", 2: "sub"}.get(font.escapement, "")
        for font in book.font_list
    ]
    for sheet in book.sheets():
        for place, starts in sheet.rich_text_runlist_map.items():
            text = sheet.cell_value(*place)
            marks = [(0, ""), *((at, "".join(fonts[n : n + 1])) for at, n in starts), (None, "")]
            yield [(text[at:end], tag) for (at, tag), (end, _) in pairwise(marks) if text[at:end]]


def runs_of_open_document(xml: bytes) -> Iterator[Runs]:
    if not _MAY_HAVE_RUNS.search(xml):
        return
    root, tags = fromstring(xml), {}
    for style in root.iterfind(".//{*}text-properties/.."):
        look = {k: v for each in style for k, v in _attributes(each).items()}
        position = look.get("text-position", "0")
        tag = "" if position[:1] == "0" else "sub" if position.startswith(("sub", "-")) else "sup"
        is_struck = any(
            look.get(f"text-line-through-{name}", "none") != "none" for name in ("style", "type")
        )
        tags[_attributes(style).get("name", "")] = "s" if is_struck else tag
    for cell in root.iterfind(".//{*}table-cell"):
        lines = (_runs(line, tags, "") for line in cell.iterfind("{*}p"))
        yield [run for line in lines for run in (("\n", ""), *line) if run[0]][1:]


def _runs(element: Xml, tags: Mapping[str, str], tag: str) -> Iterator[tuple[str, str]]:
    given = _attributes(element)
    tag = tags.get(given.get("style-name", ""), tag)
    spaces = int(count) if (count := given.get("c", "1")[:3]).isdecimal() else 1
    yield " " * spaces if _name(element.tag) == "s" else element.text or "", tag
    for each in element:
        yield from _runs(each, tags, tag)
        yield each.tail or "", tag


def _name(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Xml) -> dict[str, str]:
    return {_name(key): value for key, value in element.items()}
