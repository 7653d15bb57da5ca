"""Jobs through WeasyPrint."""

import gc
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from weasyprint import CSS, HTML
from weasyprint.css.counters import CounterStyle
from weasyprint.text.ffi import harfbuzz, harfbuzz_subset, pango

from rollpress.pdf.jobs import Fault, Glyphs, Job, Proof
from rollpress.pdf.weasy.fetching import Fonts, ProjectFetcher, complaints
from rollpress.pdf.weasy.inline_svg import style_inline_svg
from rollpress.pdf.weasy.preflight import Preflight
from rollpress.pdf.weasy.streams import StripStream, folio_target
from rollpress.pdf.weasy.strips import StripMaker, boxes_in
from rollpress.pdf.weasy.structure import describe_pictures
from rollpress.sources.folder import PROJECT_URL, ProjectFiles
from rollpress.sources.font_files import FAMILIES
from rollpress.text.direction import with_elements

# In pixels: how far a drawing may reach past the edge of its page.
REACH = 200


def engine() -> Proof:
    subsets = bool(harfbuzz_subset and harfbuzz.hb_version_atleast(4, 1, 0))
    return Proof(engine=str(pango.pango_version()), subsets=subsets)


class JobRenderer:
    """Does any number of jobs in one style sheet, which it parses once."""

    def __init__(self, root: Path, css: str) -> None:
        self.root, self.css, self.fonts, self.counters = root, css, Fonts(), CounterStyle()
        self.style_faults: list[Fault] = []
        self.fetcher = ProjectFetcher(root)
        with complaints(self.style_faults):
            self.style = CSS(
                string=css,
                base_url=PROJECT_URL,
                url_fetcher=self.fetcher,
                font_config=self.fonts,
                counter_style=self.counters,
            )
        self.style_read = self.fetcher.files.seen

    def render(self, job: Job) -> Proof:
        proof, fetcher = Proof(style_faults=self.style_faults), self.fetcher
        fetcher.files = ProjectFiles(self.root)
        # Layout makes millions of objects and frees none, so collecting meanwhile only costs time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            with complaints(proof.faults):
                html = job.html if job.mode == "fonts" else with_elements(job.html)
                source = HTML(string=html, base_url=PROJECT_URL, url_fetcher=fetcher)
                self._render(job, source, proof)
        finally:
            if collecting:
                gc.enable()
        proof.read = self.style_read | fetcher.files.seen
        return proof

    def _render(self, job: Job, source: Any, proof: Proof) -> None:
        root, is_form = source.etree_element, job.mode == "form"
        if job.tagged:
            describe_pictures(root, proof)
        for element in root.iter("span") if not is_form else ():
            if target := folio_target(element):
                element.text = job.folios.get(target, job.usual_folio)
                proof.targets[target] = True
        _mark_references(root, job.unnumbered)
        document = source.render(
            self.fonts, self.counters, stylesheets=[self.style], pdf_forms=is_form
        )
        proof.pages = len(document.pages)
        all_boxes = [box for page in document.pages for box in boxes_in(page._page_box)]
        style_inline_svg(all_boxes)
        preflight = Preflight(root, all_boxes, proof)
        preflight.check_pictures()
        preflight.check_broken_words()
        for page in document.pages:
            preflight.check_overflow(page._page_box)
        if is_form:
            proof.pdf = document.write_pdf(pdf_forms=True)
            preflight.check_fonts(document.fonts.values(), self.fonts.declared)
            return
        maker = StripMaker(job, proof, preflight)
        for page in document.pages:
            maker.add_page(page)
        if job.room:
            maker.drop_edges()

        def paint(page_stream: Any) -> None:
            depth = max((strip.bottom for strip, _ in maker.drawings), default=0)
            width = max(page.width for page in document.pages)
            page_stream.page_rectangle = -REACH, -REACH, width + 2 * REACH, depth + 2 * REACH
            stream = StripStream(page_stream, proof, maker.structure.marks if job.tagged else None)
            proof.pack([stream.draw_strip(strip, draw) for strip, draw in maker.drawings])
            for number, (strip, _) in enumerate(maker.drawings):
                strip.drawing = number
            preflight.check_fonts(carried.fonts.values(), self.fonts.declared)
            (_add_glyphs if job.mode == "fonts" else _take_glyphs)(carried.fonts, job, proof)

        carried = document.copy([_Carrier(paint)])
        proof.pdf = carried.write_pdf()


def _mark_references(root: Any, unnumbered: Sequence[int]) -> None:
    """Counts the page references of running text, and takes out those that are `unnumbered`."""
    links = [a for a in root.iter("a") if len(a) and a[-1].get("class") == "on-page in-text"]
    for count, link in enumerate(links):
        marked = link if count in unnumbered else link[-1]
        marked.set("data-reference", f"{count} {unquote(link.get('href')[1:])}")
        if count in unnumbered:
            link.remove(link[-1])


class _Carrier:
    """A blank page that stands for all the strips, so that WeasyPrint writes their resources."""

    def __init__(self, paint: Callable[[Any], None]) -> None:
        self.width = self.height = 1
        self.bleed = dict.fromkeys(("top", "right", "bottom", "left"), 0)
        self.links: tuple[()] = ()
        self.bookmarks: tuple[()] = ()
        self.anchors: dict[str, object] = {}
        self.forms: dict[str, object] = {}
        self.paint = lambda stream, scale: paint(stream)


def _take_glyphs(fonts: dict[Any, Any], job: Job, proof: Proof) -> None:
    """Note what was used of the book's own fonts, and leave them out of this PDF."""
    incomplete = {font.hash for font in fonts.values() if font.missing}
    for key, font in list(fonts.items()):
        if font.family in FAMILIES and font.hash not in incomplete:
            blank = Glyphs(font.family, font.weight, bool(font.style), {})
            used = proof.glyphs.setdefault(font.hash, blank).used
            used |= {str(n): (text, font.widths[n]) for n, text in font.to_unicode.items()}
            del fonts[key]


def _add_glyphs(fonts: dict[Any, Any], job: Job, proof: Proof) -> None:
    for font in fonts.values():
        if font.hash in job.glyphs:
            for number, (text, width) in job.glyphs[font.hash].used.items():
                font.to_unicode[int(number)], font.widths[int(number)] = text, width
