"""The size of type at which a title fills its place, by the letters of the font itself."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from textwrap import wrap
from unicodedata import east_asian_width

from rollpress.model.problem import Mistake
from rollpress.sources.font_files import ROLE_FAMILIES, letter_widths
from rollpress.theme.fonts import Face

# Kerning, and a variable font's bold, are not measured.
SLACK = 1.08
SHRINK, SMALLEST_SHARE = 0.97, 0.15


def fitted(
    text: str,
    faces: Sequence[Face],
    width: float,
    height: float,
    most: float,
    leading: float = 1,
    spacing: float = 0,
) -> float:
    """The largest size, up to `most`, at which it fits in the bold of the headings with no word
    broken, nor any line of a text that has several. Sizes are in the unit of `width` and `height`;
    `leading` and `spacing` are in ems."""
    bold = {face.family: face for face in faces if (face.weight, face.style) == (700, "normal")}
    face = bold.get(ROLE_FAMILIES["headings"]) or bold[ROLE_FAMILIES["text"]]
    letters = _letters(face.path.read_bytes())

    def span(word: str) -> float:
        return SLACK * sum(letters.get(c, 1 if _is_wide(c) else 0.7) + spacing for c in word)

    # Chinese and Japanese break between any two letters.
    words = "".join(f" {c} " if _is_wide(c) else c for c in text).split()
    words = text.splitlines() if "\n" in text else words
    spans, size = [span(word) for word in words], most
    while size > most * SMALLEST_SHARE:
        room = width / size
        if (
            max(spans, default=0) <= room
            and _lines(spans, span(" "), room) * leading * size <= height
        ):
            break
        size *= SHRINK
    return round(size, 2)


def in_even_lines(text: str, most: int) -> str:
    """Returns it in the fewest lines of `most` letters, as nearly equal as they can be."""

    def lines(width: int) -> list[str]:
        return wrap(text, width, break_long_words=False, break_on_hyphens=False)

    count = len(lines(most))
    return "\n".join(next(each for each in map(lines, range(1, most + 1)) if len(each) <= count))


def _is_wide(letter: str) -> bool:
    return east_asian_width(letter) in "WF"


def _lines(spans: Sequence[float], space: float, room: float) -> int:
    lines, used = 1, -space
    for span in spans:
        used += space + span
        if used > room:
            lines, used = lines + 1, span
    return lines


@lru_cache(maxsize=2)
def _letters(font: bytes) -> Mapping[str, float]:
    try:
        return letter_widths(font, "")
    except Mistake:  # It has no plain map of its letters.
        return {}
