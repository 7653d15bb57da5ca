"""The pictures that the preview shows."""

import io

import pypdfium2
from PIL import Image

from rollpress.pdf.page_pictures import PagePictures


def pictures_of(*widths):
    pdf = pypdfium2.PdfDocument.new()
    for width in widths:
        pdf.new_page(width, 20)
    pdf.save(data := io.BytesIO())
    return PagePictures(data.getvalue())


def test_the_pages_in_view_are_drawn_ahead_from_the_new_book():
    earlier, later = pictures_of(10, 11, 12, 13), pictures_of(20, 21, 22)
    for page in (0, 2, 1, 2, 3):
        earlier.png(page)
    earlier.png(0, small=True)
    later.draw_ahead(earlier)
    assert list(later._latest) == [2]
    assert [Image.open(io.BytesIO(later.png(page))).width for page in (2, 0, 2)] == [44, 40, 44]
