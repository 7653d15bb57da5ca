"""Pictures in a paragraph that have a size or a place, or stand alone."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import unescape
from pathlib import PurePosixPath

from rollpress.manuscripts.marks import ATTRIBUTES
from rollpress.manuscripts.nesting import classes_of
from rollpress.model.document import Picture
from rollpress.model.problem import Report, quoted
from rollpress.text.markup import outside_code
from rollpress.text.plain import plain

_MARKDOWN = (
    r"""!\[(?P<alt>[^\[\]]*)\]\(\s*(?P<src><[^<>]*>|(?:[^()"\n]|\([^()]*\))*?)"""
    r"""(?:\s+(?:"(?P<title>[^"]*)"|'(?P<single>[^']*)'))?\s*\)(?: ?\{:?(?P<style>[^{}]*)\})?"""
)
_OBSIDIAN = r"!\[\[(?P<file>[^\[\]|]+\.(?i:png|jpe?g|gif|webp|svg))(?:\\?\|(?P<size>[^\[\]]*))?\]\]"
PICTURE = rf"{_MARKDOWN}|{_OBSIDIAN}|<img(?P<html>{ATTRIBUTES})>"
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?)(%|mm|cm|in|pt|px|em|)")
_ITALIC = re.compile(r"([*_])(?!\1)(.+)\1")
_HOLE = "\ufdd4"


def attributes_of(tag: str) -> dict[str, str]:
    pairs = re.findall(r"""([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))""", tag)
    return {name.lower(): unescape("".join(value)) for name, *value in pairs}


def picture_of(found: re.Match[str], line: int, report: Report) -> Picture:
    if found["file"]:
        source, caption, style = found["file"], "", ""
        description = f"{PurePosixPath(source).stem}|{found['size'] or ''}"
    elif found["html"] is not None:
        given = attributes_of(found["html"])
        source, description, caption = (given.get(key, "") for key in ("src", "alt", "title"))
        places = f"{given.get('class', '')} {given.get('align', '')}".split()
        style = " ".join(f".{place}" for place in places) + f" {given.get('style', '')}"
        style += f" width={given['width']}" if "width" in given else ""
    else:
        source, description = found["src"].strip("<>"), plain(found["alt"])
        caption, style = found["title"] or found["single"] or "", found["style"] or ""
    # Obsidian puts a width in pixels, or a description, after a bar.
    description, _, size = description.partition("|")
    if re.fullmatch(r"\d+(x\d+)?", size):
        style += f" width={size.partition('x')[0]}"
    elif size:
        description = size if found["file"] else f"{description}|{size}"
    words = re.findall(r"(?<![\w.])\.[\w-]+", style) + re.findall(r"float:\s*(\w+)", style)
    return Picture(
        source, description, line, caption, _width(style, line, report), classes_of(words)
    )


def _width(style: str, line: int, report: Report) -> str:
    given = re.search(r"""(?<![\w-])width\s*[=:]\s*["']?([^\s"',;]*)""", style)
    if not given or given[1] == "auto":
        return ""
    if length := _LENGTH.fullmatch(given[1]):
        return length[1] + (length[2] or "px")
    report.warning(
        line,
        f"{quoted(given[1])} is not a width",
        "write one such as 50% or 40mm",
        code="bad-width",
    )
    return ""


def with_pictures(words: str, line: int, report: Report) -> Iterator[Picture | str]:
    """The paragraph's pictures and what is left of its text. A plain picture among words stays."""
    pictures = []
    alone = not re.sub(PICTURE, "", words.partition("\n")[0]).strip()

    def lift(found: re.Match[str]) -> str:
        picture = picture_of(found, line + words.count("\n", 0, found.start()), report)
        linked = words[: found.start()].endswith("[")
        if linked or not (alone or picture.width or picture.classes):
            return found[0]
        pictures.append(picture)
        return _HOLE

    text = outside_code(PICTURE, lift, words)
    rest = text.replace(_HOLE, "").strip()
    if len(pictures) == 1 and text.startswith(_HOLE) and (italic := _ITALIC.fullmatch(rest)):
        pictures, rest = [replace(pictures[0], caption=italic[2])], ""
    # A floated picture stands beside what comes after it.
    floats = any({"left", "right"} & set(picture.classes) for picture in pictures)
    first = floats or text.lstrip().startswith(_HOLE)
    before: list[Picture | str] = [] if first else [rest]
    yield from (*before, *pictures, *[rest] * first)
