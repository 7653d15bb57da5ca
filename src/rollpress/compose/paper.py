"""Page sizes, and how much text fits on them."""

import re
import unicodedata
from dataclasses import dataclass

from rollpress.model.settings import PageSize, Settings

MM_PER_POINT = 25.4 / 72


@dataclass(frozen=True)
class Space:
    """Room for a table, in ems of the entries' type."""

    width: float
    height: float


@dataclass(frozen=True)
class Paper:
    """Lengths in millimetres; `type_size` is that of the entries, in points."""

    width: float
    height: float
    side: float
    top: float
    bottom: float
    type_size: float

    @property
    def space(self) -> Space:
        em = self.type_size * MM_PER_POINT
        return Space((self.width - 2 * self.side) / em, (self.height - self.top - self.bottom) / em)


PAPERS: dict[PageSize, Paper] = {
    "a5": Paper(148, 210, side=13, top=15, bottom=13, type_size=8.25),
    "half-letter": Paper(139.7, 215.9, side=12.7, top=17, bottom=14, type_size=8.25),
    "a4": Paper(210, 297, side=20, top=23, bottom=21, type_size=9.75),
    "letter": Paper(215.9, 279.4, side=21, top=22, bottom=20, type_size=9.75),
}
SCREEN = Space(width=56, height=1000)

# Advance widths of the theme's sans, rounded up by class. They only choose between layouts: text
# that turns out wider wraps, and is never clipped.
_WIDTHS = {
    letter: width
    for letters, width in {
        " ": 0.2,
        "ijlI.,:;!'’‘|": 0.26,
        "ftr-()[]/": 0.34,
        "cskvxyzJ": 0.46,
        "aeg0123456789–": 0.5,
        "bdhnopquEFLSTXYZ": 0.55,
        "wM": 0.73,
        "mW%&@": 0.83,
        "—": 0.9,
    }.items()
    for letter in letters
}
_MARKUP = re.compile(r"\]\([^)]*\)|</?\w+\s*/?>|[*`\[\\]")


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.0 if unicodedata.combining(letter) else 0.66 if letter.isupper() else 0.56


def width(markdown: str) -> float:
    """About how many ems the text takes on one line."""
    return sum(_WIDTHS.get(letter) or _letter_width(letter) for letter in _MARKUP.sub("", markdown))


def longest_word(markdown: str) -> float:
    return max(map(width, re.split(r"\s+|(?<=-)|<br\s*/?>", _MARKUP.sub(" ", markdown))))


def paper_for(settings: Settings) -> Paper:
    return PAPERS[settings.page_size]
