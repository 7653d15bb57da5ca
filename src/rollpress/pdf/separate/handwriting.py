"""What a pregen's fields say, set in the font that WeasyPrint embedded whole for the form."""

import io
import unicodedata
from typing import Any

from fontTools.ttLib import TTFont

PADDING = 2  # points
# The height of a capital, and of a line of type, in ems.
CAPITAL, LEADING = 0.66, 1.12


class Hand:
    def __init__(self, font: Any) -> None:
        descriptor = font.DescendantFonts[0].FontDescriptor
        file = descriptor.get("/FontFile2") or descriptor.FontFile3
        face = TTFont(io.BytesIO(file.read_bytes()), lazy=True)
        em = face["head"].unitsPerEm
        # The number and the width of each letter's glyph.
        self.glyphs: dict[str, tuple[int, float]] = {
            chr(code): (face.getGlyphID(name), face["hmtx"][name][0] / em)
            for code, name in face.getBestCmap().items()
        }

    def can_write(self, text: str) -> bool:
        """It sets letters one by one from the left, so it can neither join nor reorder them."""
        return all(
            letter in self.glyphs
            and unicodedata.bidirectional(letter) not in ("R", "AL")
            and unicodedata.category(letter) not in ("Mn", "Mc")
            for letter in text
        )

    def write(
        self,
        text: str,
        font: str,
        size: float,
        width: float,
        height: float,
        pitch: float,
        centred: bool,
    ) -> str:
        """All of the text, as large as fits: on the ruled lines, or else in closer ones."""
        room, ruled = width - 2 * PADDING, round(1 / pitch) if pitch else 1
        lines, full = self._wrapped(text, room / size), size
        while max(map(self._width, lines)) * size > room or (
            len(lines) > ruled and (size > 0.75 * full or len(lines) * size * LEADING > height)
        ):
            size *= 0.96
            lines = self._wrapped(text, room / size)
        if pitch and len(lines) <= ruled:
            step = pitch * height
            first = height - step + 0.45 * full
        else:
            step = size * LEADING
            first = (height + (len(lines) - 1) * step - CAPITAL * size) / 2
        drawing = [f"BT {font} {size:.2f} Tf"]
        for number, line in enumerate(lines):
            x = (width - self._width(line) * size) / 2 if centred else PADDING
            codes = "".join(f"{self._glyph(letter)[0]:04x}" for letter in line)
            drawing.append(f"1 0 0 1 {x:.2f} {first - number * step:.2f} Tm <{codes}> Tj")
        return " ".join([*drawing, "ET"])

    def _glyph(self, letter: str) -> tuple[int, float]:
        return self.glyphs.get(letter, (0, 0.6))

    def _width(self, text: str) -> float:
        return sum(self._glyph(letter)[1] for letter in text)

    def _wrapped(self, text: str, room: float) -> list[str]:
        lines = [""]
        for word in text.split():
            if lines[-1] and self._width(f"{lines[-1]} {word}") > room:
                lines.append(word)
            else:
                lines[-1] = f"{lines[-1]} {word}".lstrip()
        return lines
