"""Pictures of a page, or of some of its steps, taken by PDFium."""

import io
from contextlib import closing
from functools import cached_property
from math import ceil, floor

import pikepdf
import pypdfium2
from PIL import Image

from rollpress.pdf.shops.steps import DrawingStep, Resources

# Left, bottom, right and top, in points.
Area = tuple[float, float, float, float]
Ground = tuple[int, int, int, int]
WHITE, CLEAR = (255, 255, 255, 255), (0, 0, 0, 0)


class Camera:
    """It costs nothing until it is used, and most pages never use it."""

    def __init__(
        self, pdf: pikepdf.Pdf, named: Resources, steps: list[DrawingStep], area: Area
    ) -> None:
        self.area, self._pdf, self._named, self._steps = area, pdf, named, steps

    @cached_property
    def _scratch(self) -> pikepdf.Pdf:
        used = self._named.of([each for step in self._steps for each in step.code])
        scratch = pikepdf.new()
        scratch.add_blank_page().Resources = scratch.copy_foreign(self._pdf.make_indirect(used))
        return scratch

    def marked(self, drawing: bytes) -> Area | None:
        """A little more than the area that has any mark."""
        if not (box := self.shoot(drawing, self.area, 1, CLEAR).getchannel("A").getbbox()):
            return None
        left, bottom, right, top = self.area
        return (
            max(floor(left + box[0] - 2), left),
            max(floor(top - box[3] - 2), bottom),
            min(ceil(left + box[2] + 2), right),
            min(ceil(top - box[1] + 2), top),
        )

    def shoot(self, drawing: bytes, area: Area, scale: float, ground: Ground) -> Image.Image:
        self._scratch.pages[0].MediaBox = pikepdf.Array(area)
        self._scratch.pages[0].Contents = self._scratch.make_stream(drawing)
        data, as_they_are = io.BytesIO(), pikepdf.StreamDecodeLevel.none
        self._scratch.save(data, compress_streams=False, stream_decode_level=as_they_are)
        with closing(pypdfium2.PdfDocument(data.getvalue())) as document:
            picture: Image.Image = document[0].render(scale, fill_color=ground).to_pil()
            return picture.copy()
