"""A sheet in the book."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from rollpress.book.book import GameSection
from rollpress.immutable import immutable
from rollpress.kinds.sheet.drawing.fitting import SheetDrawing
from rollpress.kinds.sheet.drawing.lettering import label_width
from rollpress.kinds.sheet.drawing.ticking import TICK_RADIUS, numerals, on_dial, per_row, spokes
from rollpress.kinds.sheet.generator import Generator
from rollpress.kinds.sheet.model import COUNTED, Blank, Piece
from rollpress.tables.layout.fit import in_runs
from rollpress.text.quotation import curled_text
from rollpress.text.words import spoken_now

if TYPE_CHECKING:
    from rollpress.kinds.sheet.kit import Kit

# Stands after each text in a sheet's `reminder`.
TEXT_END = "\ufdd3"
# What a character has in each blank, by its key.
Filling = Mapping[str, str | bool]
ACROSS_A_PHONE = 22  # ems
ON_SCREEN = {"field": 12, "portrait": 8, "clock": 7}


@immutable
class Wedge:
    """A clock's segment on the site, in percentages of the clock's width."""

    outline: str
    x: float
    y: float


@immutable
class SheetSection(GameSection):
    """Its `reminder` holds all its texts, so that their figures are filled in as a page's are."""

    searched = ("intro", "words")
    kind: ClassVar[str] = "sheet"
    folder: ClassVar[str] = "sheets"
    intro: str
    top: Piece
    drawing: SheetDrawing
    # With room above it for a chapter's title, if that can be spared.
    under_title: SheetDrawing | None
    generator: Generator
    # What the site's scripts need: the generator, the pregens, and whether the zine has a title.
    script_data: Mapping[str, object]
    pregens: tuple[Filling, ...]
    kit: "Kit | None" = None

    @property
    def pdf_path(self) -> str:
        return f"{self.folder}/{self.id}.pdf"

    @property
    def pregens_path(self) -> str | None:
        return f"{self.folder}/{self.id}-pregens.pdf" if self.pregens else None

    @property
    def sizes(self) -> dict[str, int]:
        return {p.label: p.count for p in self.top.leaves() if p.kind in COUNTED and p.count}

    @property
    def rolls_on(self) -> tuple[str, ...]:
        return self.generator.tables

    @property
    def words(self) -> list[str]:
        return [
            self.filled(words)
            for piece in self.top.leaves()
            for words in (piece.label, piece.hint, piece.text, *piece.items)
            if words
        ]

    @cached_property
    def _with_figures(self) -> dict[str, str]:
        written = (text for piece in self.top.leaves() for text in piece.quoting)
        return dict(zip(written, self.reminder.split(TEXT_END), strict=False))

    def curled(self, label: str) -> str:
        """Returns it as it prints. A player's writing is kept under the label as it was typed."""
        return curled_text(label, spoken_now().marks)

    def filled(self, text: str) -> str:
        """A text with its figures."""
        return self._with_figures.get(text, text).strip("\n")

    def narrowest(self, piece: Piece) -> float:
        """In rems. A finger and a screen's type need more room than a pencil."""
        if piece.kind == "stat":
            least = 7 if piece.max or piece.hint else 5.5
            return round(max(least, label_width(piece.label) + 2), 1)
        if piece.pieces:
            return max(16 * (piece.kind == "row"), *map(self.narrowest, piece.pieces))
        return ON_SCREEN.get(piece.kind, 16)

    def spokes(self, clock: Piece) -> str:
        return spokes(len(clock.blanks))

    def boxes(self, track: Piece) -> list[Sequence[tuple[Blank, tuple[str, bool]]]]:
        """Its rows on the screen: each box's blank, with its number and whether it is heavy."""
        abreast = per_row(track, ACROSS_A_PHONE)
        return [*in_runs([*zip(track.blanks, numerals(track, abreast), strict=True)], abreast)]

    def lines_of(self, piece: Piece) -> int:
        """How many lines a journal of no set length has: as many as print."""
        return len(self.drawing.blanks.intersection(piece.blanks))

    def wedges(self, clock: Piece) -> list[Wedge]:
        count = len(clock.blanks)

        def wedge(step: int) -> Wedge:
            # Its far edge lies outside the round face, which clips it.
            rim = [on_dial((step + part / 4) / count, 0.8) for part in range(5)]
            outline = ",".join(f"{x:.1%} {y:.1%}" for x, y in [(0.5, 0.5), *rim])
            x, y = on_dial((step + 0.5) / count, TICK_RADIUS)
            return Wedge(outline, round(100 * x, 1), round(100 * y, 1))

        return list(map(wedge, range(count)))


def as_reminder(pieces: Iterable[Piece]) -> tuple[str, int | None]:
    """Their texts as one, each on its own line of the file if it can be, and the first's line."""
    whole, first = "", None
    for piece in pieces:
        for text in piece.quoting:
            first = first or piece.line
            whole += "\n" * ((piece.line or 0) - (first or 0) - whole.count("\n"))
            whole += text.replace(TEXT_END, "") + TEXT_END
    return whole, first
