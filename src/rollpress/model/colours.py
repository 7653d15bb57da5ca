"""Colours in hex: reading them, mixing them, and their contrast as WCAG 2 reckons it."""

import re

from rollpress.model.problem import Mistake, quoted

BLACK, WHITE = "#000000", "#ffffff"
# The least ratios that WCAG asks of text, and of large text.
LEAST_CONTRAST, LEAST_FOR_HEADINGS = 4.5, 3


def hex_colour(written: str, key: str) -> str:
    """As `#rrggbb`. Its # may be left out, and nothing gives nothing."""
    found = re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})|", written.strip().lower())
    if not found:
        hint = f'write it in hex, in quotes: {key}: "#8b1e1e"'
        raise Mistake(f"`{key}` must be a colour, not {quoted(written)}", hint, code="bad-colour")
    return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1]) if found[1] else ""


def mix(start: str, end: str, share: float) -> str:
    pairs = zip(_channels(start), _channels(end), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def is_dark(colour: str) -> bool:
    """Whether white is easier to read on it than black."""
    return contrast(colour, WHITE) > contrast(colour, BLACK)


def readable(colour: str, ground: str, least: float, towards: str) -> str:
    """The nearest shade on the way to `towards` that has this contrast, or else that end."""
    shades = (mix(colour, towards, step / 50) for step in range(51))
    return next((shade for shade in shades if contrast(shade, ground) >= least), towards)


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in _channels(colour))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
