"""A PDF's pages as pictures, for the preview."""

import io
from collections import Counter
from threading import Lock

import pypdfium2

# Pixels to the point: sharp on a fine screen.
SCALE = 2
# In pixels: the width of a page among many.
SMALL = 360
IN_VIEW = 2  # pages
# PDFium does one thing at a time, whichever document it is for.
_turn = Lock()


class PagePictures:
    def __init__(self, data: bytes) -> None:
        self.data = data
        # The last pages to be asked for at full size. An author is likely to be looking at those.
        self._latest: dict[int, bytes] = {}
        self._drawing = Lock()
        with _turn, pypdfium2.PdfDocument(data) as pdf:
            # In points.
            self.sizes = [pdf.get_page_size(page) for page in range(len(pdf))]
            # The page of each bookmark. The numbers tell those of one title apart.
            self.places: dict[str, int] = {}
            met: Counter[str] = Counter()
            for mark in pdf.get_toc():
                met[title := mark.get_title()] += 1
                self.places[f"{title} {met[title]}"] = mark.get_dest().get_index()

    def draw_ahead(self, earlier: "PagePictures") -> None:
        """Draws the pages that were last asked of an earlier PDF of the same book."""
        for page in list(earlier._latest):
            if page < len(self.sizes):
                self.png(page)

    def png(self, page: int, small: bool = False) -> bytes:
        if small:
            return self._drawn(page, small)
        with self._drawing:
            picture = self._latest.pop(page, None) or self._drawn(page, small)
            self._latest = dict([*self._latest.items(), (page, picture)][-IN_VIEW:])
            return picture

    def _drawn(self, page: int, small: bool) -> bytes:
        picture = io.BytesIO()
        with _turn, pypdfium2.PdfDocument(self.data) as pdf:
            scale = SMALL / self.sizes[page][0] if small else SCALE
            bitmap = pdf[page].render(scale=scale, rev_byteorder=True)  # As a PNG has them.
            image = bitmap.to_pil().copy()
            bitmap.close()
        image.save(picture, "PNG", compress_level=1)
        return picture.getvalue()
