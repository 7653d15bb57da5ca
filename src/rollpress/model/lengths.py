"""Lengths and page sizes as people write them, in millimetres."""

import re
from collections.abc import Mapping

from rollpress.model.problem import Mistake, quoted

# A table of no more rows than this is never split.
MOST_ROWS_KEPT = 12
Size = tuple[float, float]
MM_PER_POINT = 25.4 / 72
SIZES = {
    "a6": (105.0, 148.0),
    "a5": (148.0, 210.0),
    "a4": (210.0, 297.0),
    "a3": (297.0, 420.0),
    "half-letter": (139.7, 215.9),
    "letter": (215.9, 279.4),
}
CARD_SIZES = {
    "poker": (63.5, 88.9),
    "tarot": (69.85, 120.65),
    "mini": (44.45, 63.5),
    "square": (63.5, 63.5),
}
# The shortest and the longest side.
PAGE_SIDES, CARD_SIDES = (50, 600), (25, 190)
_UNITS = {"mm": 1, "cm": 10, "in": 25.4, '"': 25.4, "pt": MM_PER_POINT}
_LENGTH = r'(\d{1,4}(?:[.,]\d{1,9})?|\.\d{1,9})\s*(mm|cm|in|pt|")?'


def length(written: str, key: str) -> float:
    """A bare number is in millimetres."""
    found = re.fullmatch(_LENGTH, written.strip().lower())
    if not found:
        hint = "write a number and its unit, such as `12mm` or `0.5in`"
        raise Mistake(f"`{key}` must be a length, not {quoted(written)}", hint, code="bad-length")
    return _millimetres(found[1], found[2] or "mm")


def page_size(written: str) -> Size:
    """The width and the height."""
    return _size(written, "page_size", SIZES, "`6x9in` or `120x180mm`", PAGE_SIDES)


def card_size(written: str) -> Size:
    """The width and the height."""
    return _size(written, "size", CARD_SIZES, "`44x68mm`", CARD_SIDES)


def _size(written: str, key: str, names: Mapping[str, Size], example: str, sides: Size) -> Size:
    words, code = written.strip().lower(), f"bad-{key.replace('_', '-')}"
    if named := names.get(re.sub("[ _]", "-", words)):
        return named
    found = re.fullmatch(rf"{_LENGTH}\s*[x\u00d7]\s*{_LENGTH}", words)
    if not found or not found[4]:
        hint = f"use {', '.join(names)}, or a size such as {example}"
        raise Mistake(f"`{key}` cannot be {quoted(written)}", hint, code=code)
    size = _millimetres(found[1], found[2] or found[4]), _millimetres(found[3], found[4])
    if not all(sides[0] <= side <= sides[1] for side in size):
        message = f"`{key}` {quoted(written)} is {size[0]:g} by {size[1]:g} mm"
        raise Mistake(message, f"each side must be from {sides[0]} to {sides[1]} mm", code=code)
    return size


def _millimetres(number: str, unit: str) -> float:
    return round(float(number.replace(",", ".")) * _UNITS[unit], 3)
