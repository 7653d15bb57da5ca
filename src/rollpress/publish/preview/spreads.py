"""The printed pages, set in memory for the preview."""

from typing import TYPE_CHECKING

from rollpress.book.book import Book
from rollpress.immutable import immutable
from rollpress.model.outcome import ZINE
from rollpress.model.problem import Problem, Stopped
from rollpress.pdf.page_map import PageMap
from rollpress.pdf.workshop import Pdf
from rollpress.pdf.zine import render_pdfs
from rollpress.publish.cache import Cache
from rollpress.publish.press import SMALL_PROJECT, Press
from rollpress.sources.folder import ProjectFiles, digest
from rollpress.text.words import speaking

if TYPE_CHECKING:
    from rollpress.pdf.page_pictures import PagePictures


@immutable
class Spreads:
    pictures: "PagePictures"
    # What the page that shows them needs.
    plan: dict[str, object]
    book: Book
    pdf: Pdf

    @property
    def page_map(self) -> PageMap:
        """It is made when it is first wanted, which is after the pages are shown."""
        return self.pdf.page_map


class PdfPreview:
    """Keeps its workers from one save to the next."""

    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        self._press: Press | None = None

    def set(self, book: Book, files: ProjectFiles) -> tuple[Spreads | None, list[Problem]]:
        from rollpress.pdf.page_pictures import PagePictures

        press = self._press = self._press or Press(files, self.cache, SMALL_PROJECT)
        press.files = files
        try:
            if not press.machine.engine:
                return None, [press.no_pango("not shown", "warning")]
            with speaking(book.catalogue):
                pdfs, problems = render_pdfs(book, files, (), press.submit, for_home=False)
        except Stopped as stop:
            self.close()
            return None, [stop.problem]
        pictures = PagePictures(bytes(pdfs[ZINE].data))
        plan: dict[str, object] = {
            "version": digest(pictures.data),
            "sizes": pictures.sizes,
            "places": pictures.places,
            "rightToLeft": book.paper.right_to_left,
            "facing": book.paper.format in ("book", "pocketmod"),
        }
        return Spreads(pictures, plan, book, pdfs[ZINE]), problems

    def close(self) -> None:
        if self._press:
            self._press.close()
        self._press = None
