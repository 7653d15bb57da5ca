"""Jobs through WeasyPrint."""

import copy
import gc
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from weasyprint import CSS, HTML
from weasyprint.css.counters import CounterStyle
from weasyprint.draw import draw_page, draw_stacking_context
from weasyprint.formatting_structure.boxes import FootnoteAreaBox
from weasyprint.stacking import StackingContext
from weasyprint.text.ffi import harfbuzz, harfbuzz_subset, pango

from rollpress.pdf.jobs import Break, Glyphs, Job, Proof, Strip
from rollpress.pdf.weasy import preflight
from rollpress.pdf.weasy.cutter import OVERLAP, cut_galley, filled, heading_strip
from rollpress.pdf.weasy.describing import describe_links, describe_pictures
from rollpress.pdf.weasy.fetching import Fonts, ProjectFetcher, complaints
from rollpress.pdf.weasy.folios import leave_gaps
from rollpress.pdf.weasy.inline_svg import style_inline_svg
from rollpress.sources.folder import PROJECT_URL
from rollpress.text.direction import with_elements, without_marks
from rollpress.theme.fonts import FAMILIES

# A strip, and how to draw it on a stream.
Drawing = tuple[Strip, Callable[[Any], None]]


def engine() -> Proof:
    subsets = bool(harfbuzz_subset and harfbuzz.hb_version_atleast(4, 1, 0))
    return Proof(engine=str(pango.pango_version()), subsets=subsets)


class Compositor:
    """Sets any number of jobs in one style sheet, which it parses once."""

    def __init__(self, root: Path, css: str) -> None:
        self.root, self.css, self.fonts, self.counters = root, css, Fonts(), CounterStyle()
        self.style_faults: list[tuple[str, str]] = []
        fetcher = ProjectFetcher(root)
        with complaints(self.style_faults):
            self.style = CSS(
                string=css,
                base_url=PROJECT_URL,
                url_fetcher=fetcher,
                font_config=self.fonts,
                counter_style=self.counters,
            )
        self.style_read = fetcher.files.seen

    def set(self, job: Job) -> Proof:
        proof, fetcher = Proof(style_faults=self.style_faults), ProjectFetcher(self.root)
        # Layout makes millions of objects and frees none, so collecting meanwhile only costs time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            with complaints(proof.faults):
                html = job.html if job.mode == "fonts" else with_elements(job.html)
                self._set(job, HTML(string=html, base_url=PROJECT_URL, url_fetcher=fetcher), proof)
        finally:
            if collecting:
                gc.enable()
        proof.read = self.style_read | fetcher.files.seen
        return proof

    def _set(self, job: Job, source: Any, proof: Proof) -> None:
        options = {"pdf_forms": job.mode == "form", "pdf_tags": job.mode == "tagged"}
        if job.mode == "tagged":
            describe_pictures(source.etree_element, proof)
        document = source.render(self.fonts, self.counters, stylesheets=[self.style], **options)
        proof.pages = len(document.pages)
        for page in document.pages:
            style_inline_svg(page._page_box)
            preflight.inspect_page(page._page_box, proof)
        if job.mode in ("form", "tagged"):
            finisher = describe_links if job.mode == "tagged" else None
            proof.pdf = document.write_pdf(finisher=finisher, **options)
            if job.mode == "tagged":
                from rollpress.pdf.tags.mending import mended  # Only this job needs pikepdf.

                # PDF/UA allows no letter that prints as a box.
                proof.pdf = mended(proof.pdf, not any(f.missing for f in document.fonts.values()))
            preflight.note_lacking(document.fonts.values(), self.fonts.declared, proof)
            return
        drawings = list((_galley if job.mode == "galley" else _pages)(document, job, proof))
        # One blank page stands for them all, so that WeasyPrint writes out their resources.
        carrier = copy.copy(document.pages[0])
        carrier.links, carrier.anchors, carrier.bookmarks, carrier.forms = [], {}, [], {}
        carrier.height = max((strip.bottom for strip, _ in drawings), default=1)
        carried = document.copy([carrier])

        def paint(stream: Any, scale: float) -> None:
            stream.transform(d=-1, f=carrier.height * scale)  # Undoes the page's own flip.
            leave_gaps(stream, proof)
            for strip, draw in drawings:
                start = len(stream.stream)
                with stream.stacked():
                    draw(stream)
                strip.drawing = "\n".join(map(_text, stream.stream[start:]))
                del stream.stream[start:]
            preflight.note_lacking(carried.fonts.values(), self.fonts.declared, proof)
            (_add_glyphs if job.mode == "fonts" else _take_glyphs)(carried.fonts, job, proof)

        carrier.paint = paint
        proof.pdf = carried.write_pdf()


def _galley(document: Any, job: Job, proof: Proof) -> Iterator[Drawing]:
    """A galley has several pages only where the style sheet forces a break."""
    for number, page in enumerate(document.pages):
        box, headings = page._page_box, {}
        pieces = cut_galley(box, job.room)
        for strip, piece, table in pieces:
            if table is not None and id(table) not in headings:
                headings[id(table)] = len(proof.headings)
                heading, boxes = heading_strip(table)
                proof.headings.append(heading)
                yield heading, partial(_draw, box.children[0].copy_with_children([boxes]), box)
            strip.heading = headings.get(id(table))
            if piece is not None:
                yield strip, partial(_draw, piece, box)
                if strip.height > job.room + OVERLAP:
                    proof.faults.append(preflight.too_tall(piece))
        strips = [strip for strip, _, _ in pieces]
        if strips:
            strips[0].before = Break.FORCED if number else Break.FREE
            _mark(page, strips)
        proof.strips += strips
        proof.ends_page = bool(number) and not strips


def _pages(document: Any, job: Job, proof: Proof) -> Iterator[Drawing]:
    for page in document.pages:
        box = page._page_box
        flowing = list(filled(box.children[0]))
        if job.mode != "pages" and proof.strips and not flowing and page is document.pages[-1]:
            proof.ends_page = True  # The text ended with a break.
            break
        furnished = job.mode != "text" or bool(box.page_type.name)
        floats = [each for each in box.descendants() if each.is_floated()]
        bottoms = [each.border_box_y() + each.border_height() for each in flowing + floats]
        used = max(bottoms, default=0) - box.content_box_y()
        if used > box.height + 2 * OVERLAP and job.mode != "pages":
            proof.faults.append(preflight.too_tall(max(flowing, key=lambda each: each.position_y)))
        has_notes = any(isinstance(c, FootnoteAreaBox) and c.children for c in box.children)
        proof.ends_page = furnished or has_notes
        strip = Strip(0, page.height, width=page.width, used=used, furnished=furnished)
        proof.strips.append(strip)
        _mark(page, [strip])
        yield strip, partial(draw_page if furnished else _draw_text, box)


def _draw_text(page: Any, stream: Any) -> None:
    draw_stacking_context(stream, StackingContext.from_page(page))


def _draw(box: Any, page: Any, stream: Any) -> None:
    draw_stacking_context(stream, StackingContext.from_box(box, page))


def _mark(page: Any, strips: list[Strip]) -> None:
    """Give each anchor, bookmark, running head and link to the strip that it lies in."""
    tops = [strip.top for strip in strips]

    def at(y: float) -> Strip:
        return strips[max(bisect_right(tops, y) - 1, 0)]

    for strip in strips:
        strip.left = page._page_box.content_box_x()
    for box in page._page_box.children[0].descendants():
        if box.string_set:
            y = box.border_box_y()
            at(y + OVERLAP).strings += [
                (name, without_marks(text), y) for name, text in box.string_set
            ]
    for name, (x, y, *_) in page.anchors.items():
        at(y + OVERLAP).anchors.append((name, x, y))
    for level, label, (_, y), _ in page.bookmarks:
        at(y + OVERLAP).bookmarks.append((level, without_marks(label), y))
    for kind, target, (left, top, right, bottom), _ in page.links:
        at((top + bottom) / 2).links.append((kind, target, left, top, right, bottom))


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


def _text(operation: bytes | str) -> str:
    return operation.decode("latin-1") if isinstance(operation, bytes) else operation
