"""A whole book composed: its covers, the pages between them, and their running heads."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future

from rollpress.model.folding import FOLDINGS, is_folded
from rollpress.model.paper import SMALLEST_TYPE
from rollpress.model.problem import Problem, Span, Stopped
from rollpress.model.project import SETTINGS_FILE
from rollpress.model.section import Section
from rollpress.pdf.composer.estimate import likely_pages
from rollpress.pdf.composer.fitting import Fit, Fitter
from rollpress.pdf.composer.galleys import Galley, Galleys
from rollpress.pdf.composer.heads import running_heads
from rollpress.pdf.composer.items import Part
from rollpress.pdf.composer.openings import SectionStart, openings_of
from rollpress.pdf.composer.placing import Page, Placed, TextArea, pages_of
from rollpress.pdf.composer.reports import poor_breaks, too_long
from rollpress.pdf.composer.rounds import PageNumberResolver
from rollpress.pdf.jobs import Job, Proof
from rollpress.pdf.workshop import Workshop
from rollpress.text.words import say

# Running heads are laid out for this many pages at a time.
HEADS_AT_ONCE = 16
# The cost of a page for notes: in a book, and on a folded sheet, which should be full.
NOTES_PAGE, NOTES_PANEL = 130, 350


class Composer:
    """Starts its jobs when it is made. `depths` has the depth of each page in the contents."""

    def __init__(
        self,
        workshop: Workshop,
        galleys: Galleys,
        depths: Mapping[str, int],
        tagged: bool,
    ) -> None:
        self.workshop, self.book, self.tagged = workshop, workshop.book, tagged
        self.problems: list[Problem] = []
        self._framed: dict[str, Future[Proof]] = {}
        book, render = self.book, workshop.render
        frames = self._frames([{}, {}], 2)
        sides = ("padding", *(("cover", "back") if book.paper.has_covers else ()))
        self._sides = {
            side: self._whole(render("print/matter/covers.html", side=side)) for side in sides
        }
        self._openings = openings_of(book, depths)
        self._openings["notes"] = SectionStart(0, "", "", chapter=book.title, topic=say("Notes"))
        self._openings["contents"] = SectionStart(
            0, "", "", chapter=book.title, topic=say("Contents")
        )
        _, even, odd = (strip.text_area for strip in frames.result().strips)
        self._counts_pages = frames.result().counts_pages
        width, height = min(even[2], odd[2]), min(even[3], odd[3])
        self.area = TextArea((even[0], odd[0]), max(even[1], odd[1]), width, height)
        job = Job("strips", css=workshop.css, tagged=tagged)
        self._resolver = PageNumberResolver(
            likely_pages(book), self.area, render, workshop.submit, job
        )
        begin = self._resolver.begin
        insides = {
            section.id: galleys.of_rows(book.chapter_of(section), [(section,)])
            for section in book.inside_covers
        }
        self._front = begin(insides.get(book.settings.inside_front, ()))
        self._body = begin(galleys)
        self._back = begin(insides.get(book.settings.inside_back, ()))
        smallest = min(SMALLEST_TYPE / book.paper.type_size, 1)
        lay_out, is_book = self._resolver.lay_out, book.paper.format == "book"
        self._fitter = Fitter(lay_out, self._openings, self.area.rooms, smallest, is_book)

    @property
    def blank(self) -> Page:
        """A page with no frame or number."""
        return self._side("padding")[0]

    def pages(self) -> list[Page]:
        """Returns every page of the book. Stops if they are more than it may have."""
        pages = self._resolver.settled(self._compose, self._start_heads)
        jobs = self._start_heads(pages)
        self.problems += poor_breaks(pages, self.book)
        for start, job in jobs.items():
            part = Part(Galley(SETTINGS_FILE, ""), job.result())
            for page, frame in zip(pages[start:], part.proof.strips[bool(start) :], strict=False):
                if page.has_running_heads:
                    page.strips.insert(0, Placed(part, frame, is_artifact=True))
        return [page if page.strips else self.blank for page in pages]

    def _start_heads(self, pages: Sequence[Page]) -> dict[int, Future[Proof]]:
        """Returns the jobs for their running heads, by the place of each one's first page."""
        heads = list(running_heads(pages, self.book))
        step = len(pages) if self._counts_pages else HEADS_AT_ONCE
        return {n: self._frames(heads[n : n + step], n + 1) for n in range(0, len(pages), step)}

    def _compose(self) -> list[Page]:
        book, settings = self.book, self.book.settings
        self.problems.clear()
        front = self._side("cover")[:1]
        front += self._inside(self._front, settings.inside_front, len(front) + 1)
        first, covers = len(front) + 1, len(front) + book.back_pages
        paper_has = FOLDINGS[book.paper.format].panels if book.paper.format in FOLDINGS else None
        asked = paper_has if is_folded(book.paper.format) else settings.pages
        fit = None if asked else self._fitter.freely(self._body, first)
        if fit is None or (paper_has and fit.length > paper_has - covers):
            room = (asked or paper_has or 0) - covers
            spare = NOTES_PANEL if is_folded(book.paper.format) else NOTES_PAGE
            fit = self._fitter.within(self._body, first, room, spare)
            inner = [s for s in book.sections if not s.embedded and s not in book.inside_covers]
            self._check(fit, room, inner, "pages" if book.paper.format == "book" else "format")
        pages = front + self._placed(fit, first)
        total = len(pages) + book.back_pages
        # An inside back cover has one number in every edition, so the sheets are filled up here.
        spare = asked - total if asked else -total % 4 if book.back_pages > 1 else 0
        pages += self._notes(len(pages) + 1, spare)
        return (
            pages
            + self._inside(self._back, settings.inside_back, len(pages) + 1)
            + self._side("back")
        )

    def _placed(self, fit: Fit, first: int) -> list[Page]:
        pages: list[Page] = []
        for chapter in fit.chapters:
            pages += pages_of(chapter, first + len(pages), self.area)
        return pages

    def _inside(self, galleys: Sequence[Galley], id: str, number: int) -> list[Page]:
        if not galleys:
            return []
        fitter = self._fitter.without_ways()
        fit = fitter.freely(galleys, number)
        fit = fit if fit.length == 1 else fitter.within(galleys, number, 1, 0)
        self._check(fit, 1, [each for each in self.book.inside_covers if each.id == id], "")
        return self._placed(fit, number)

    def _check(self, fit: Fit, room: int, sections: Sequence[Section], key: str) -> None:
        if fit.length > room:
            where = self.book.settings_span(key) if key else Span(sections[0].file)
            raise Stopped(too_long(fit, room, self.book, where, sections))

    def _notes(self, first: int, count: int) -> list[Page]:
        """Returns ruled pages, to make up the number that the book must have."""
        if not count:
            return []
        html = self.workshop.render("print/matter/notes.html", height=self.area.height)
        galleys = [Galley(SETTINGS_FILE, html, is_fixed=True) for _ in range(count)]
        if self.book.settings.pages and self.book.paper.format == "book":
            message = f"the book is {count} short of its {self.book.settings.pages} pages"
            hint = "it ends with ruled pages for notes; add more text, or lower `pages`"
            where = self.book.settings_span("pages")
            self.problems.append(where.problem("note", message, hint, code="pages-for-notes"))
        return self._placed(self._fitter.freely(galleys, first), first)

    def _side(self, side: str) -> list[Page]:
        if side not in self._sides:
            return []
        part = Part(Galley(SETTINGS_FILE, ""), self._sides[side].result())
        return [Page([Placed(part, strip)]) for strip in part.proof.strips]

    def _frames(self, heads: Sequence[Mapping[str, str]], first: int) -> Future[Proof]:
        """Starts empty pages with these heads, after a spare one that takes the place of page 1."""
        spare: list[Mapping[str, str]] = [{}] if first > 1 else []
        values = {"heads": [*spare, *heads], "first": first - len(spare)}
        html = self.workshop.render("print/galleys/heads.html", **values)
        if html not in self._framed:
            self._framed[html] = self.workshop.submit(Job("strips", html, self.workshop.css))
        return self._framed[html]

    def _whole(self, html: str) -> Future[Proof]:
        return self.workshop.submit(Job("strips", html, self.workshop.css, tagged=self.tagged))
