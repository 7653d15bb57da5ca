"""Lengths and page sizes as people write them, in millimetres."""

import re

from rollpress.model.problem import Mistake, quoted

MM_PER_POINT = 25.4 / 72
SIZES = {
    "a6": (105.0, 148.0),
    "a5": (148.0, 210.0),
    "a4": (210.0, 297.0),
    "a3": (297.0, 420.0),
    "half-letter": (139.7, 215.9),
    "letter": (215.9, 279.4),
}
SMALLEST_SIDE, LARGEST_SIDE = 50, 600
_UNITS = {"mm": 1, "cm": 10, "in": 25.4, '"': 25.4, "pt": MM_PER_POINT}
_LENGTH = r'(\d{1,4}(?:[.,]\d{1,9})?|\.\d{1,9})\s*(mm|cm|in|pt|")?'


def length(written: str, key: str) -> float:
    """A bare number is in millimetres."""
    found = re.fullmatch(_LENGTH, written.strip().lower())
    if not found:
        hint = "write a number and its unit, such as `12mm` or `0.5in`"
        raise Mistake(f"`{key}` must be a length, not {quoted(written)}", hint, code="bad-length")
    return _millimetres(found[1], found[2] or "mm")


def page_size(written: str) -> tuple[float, float]:
    """The width and the height."""
    words = written.strip().lower()
    if named := SIZES.get(re.sub("[ _]", "-", words)):
        return named
    found = re.fullmatch(rf"{_LENGTH}\s*[x\u00d7]\s*{_LENGTH}", words)
    if not found or not found[4]:
        hint = f"use {', '.join(SIZES)}, or a size such as `6x9in` or `120x180mm`"
        raise Mistake(f"`page_size` cannot be {quoted(written)}", hint, code="bad-page-size")
    size = _millimetres(found[1], found[2] or found[4]), _millimetres(found[3], found[4])
    if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in size):
        message = f"`page_size` {quoted(written)} is {size[0]:g} by {size[1]:g} mm"
        raise Mistake(
            message,
            f"each side must be from {SMALLEST_SIDE} to {LARGEST_SIDE} mm",
            code="bad-page-size",
        )
    return size


def _millimetres(number: str, unit: str) -> float:
    return round(float(number.replace(",", ".")) * _UNITS[unit], 3)
