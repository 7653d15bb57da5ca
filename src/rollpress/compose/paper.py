"""Page sizes, and how much text fits on them."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache

from rollpress.compose.printing import shop_rules
from rollpress.model.settings import PageSize, Settings

MM_PER_POINT = 25.4 / 72
HEAD_HEIGHT = 2.9  # ems


@dataclass(frozen=True)
class Space:
    """Room for a table, in ems of the entries' type."""

    width: float
    height: float
    # The width of a table that spans both columns, where there are two.
    spanning: float | None = None


@dataclass(frozen=True)
class Paper:
    """Lengths in millimetres; `type_size` is that of the entries, in points."""

    width: float
    height: float
    side: float
    top: float
    bottom: float
    type_size: float
    columns: int = 1
    gutter: float = 5

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.side

    @property
    def text_height(self) -> float:
        return self.height - self.top - self.bottom

    @property
    def column_width(self) -> float:
        return (self.text_width + self.gutter) / self.columns - self.gutter

    @property
    def space(self) -> Space:
        em = self.type_size * MM_PER_POINT
        spanning = self.text_width / em if self.columns > 1 else None
        return Space(self.column_width / em, self.text_height / em, spanning)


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
_INSIDE_LINK = re.compile(r"\]\([^):]*\)")
_MARKUP = re.compile(r"\]\([^)]*\)|</?\w+\s*/?>|[*`\[\\]")


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.0 if unicodedata.combining(letter) else 0.66 if letter.isupper() else 0.56


@lru_cache(maxsize=8192)
def width(markdown: str) -> float:
    """About how many ems the text takes on one line."""
    letters = _MARKUP.sub("", _INSIDE_LINK.sub(" (p. 00)", markdown))
    return sum([_WIDTHS.get(letter) or _letter_width(letter) for letter in letters])


@lru_cache(maxsize=8192)
def longest_word(markdown: str) -> float:
    return max(map(width, re.split(r"\s+|(?<=-)|<br\s*/?>", _MARKUP.sub(" ", markdown))))


def paper_for(settings: Settings) -> Paper:
    paper, safe = PAPERS[settings.page_size], shop_rules(settings).safe
    # The running head and the page number stand in the margins, and must be safe too.
    ends = safe + HEAD_HEIGHT * paper.type_size * MM_PER_POINT
    top, bottom = max(paper.top, ends), max(paper.bottom, ends)
    return replace(
        paper, side=max(paper.side, safe), top=top, bottom=bottom, columns=settings.columns
    )
