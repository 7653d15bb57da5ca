"""The print edition: the whole book in one file, and an interior and a cover for a named shop."""

from collections.abc import Iterator, Sequence

from pikepdf import Dictionary
from PIL.ImageColor import getrgb

from rollpress.model.outcome import COVER, FOR_PRINT, INTERIOR
from rollpress.model.printing import BookBlock, book_block, shop_rules, too_thin
from rollpress.model.problem import Problem, Stopped
from rollpress.model.project import SETTINGS_FILE
from rollpress.pdf.binding import POINTS_PER_MM, Binding, PageArt
from rollpress.pdf.faults import faults_in
from rollpress.pdf.pictures import FOR_SHOP, fill
from rollpress.pdf.shops.checks import Order, preflight
from rollpress.pdf.shops.inks import PressInks
from rollpress.pdf.shops.leaves import NARROWEST_PANEL, leaves
from rollpress.pdf.shops.names import shop_names
from rollpress.pdf.shops.pdf_x import finished
from rollpress.pdf.shops.plates import Plates
from rollpress.pdf.shops.profiles import press_for
from rollpress.pdf.shops.sheets import Bleed, add_page, wrapped
from rollpress.pdf.workshop import Pdf, Workshop
from rollpress.theme.palette import on_paper


def shop_pdfs(binding: Binding, workshop: Workshop) -> tuple[dict[str, Pdf], list[Problem]]:
    """Renames the binding's fonts for good, so this edition is made last."""
    edition = _Edition(binding, workshop)
    return dict(edition.files()), edition.problems


class _Edition:
    def __init__(self, binding: Binding, workshop: Workshop) -> None:
        self.binding, self.workshop = binding, workshop
        self.settings, self.paper = binding.book.settings, binding.book.paper
        size = binding.width / POINTS_PER_MM, binding.height / POINTS_PER_MM
        self.block = book_block(self.settings, self._filled, size)
        self.prints_inside_covers = False
        if self._counts_inside_covers:
            stapled = book_block(self.settings, len(binding.arts) - 4, size)
            if not stapled.spine:
                self.block, self.prints_inside_covers = stapled, True
        self.rules = rules = shop_rules(self.settings, self.block.pages)
        is_bound = INTERIOR in shop_names(self.settings)
        if is_bound and (fault := too_thin(rules, self.block, self._filled)):
            raise Stopped(fault)
        self.problems: list[Problem] = []
        asked = self.settings.print
        self.press = press_for(self.settings, workshop.files)
        self.outer, self.inner = (
            PressInks(self.press, rules.most_ink, grey=grey, black_text=rules.pdf_x or grey)
            for grey in (False, asked.inside == "grey")
        )
        self.bleed = Bleed(rules.bleed * POINTS_PER_MM)
        ground = tuple(level / 255 for level in getrgb(on_paper(self.settings).paper))
        self.plates = Plates(binding.pdf, self.bleed.width, ground)
        arts = [*binding.arts]
        self._fill([*arts, binding.padding])
        ends = [arts.pop(0), arts.pop()] if self.paper.has_covers else []
        self.covers = [self.plates.plate(art, self.outer) for art in ends]
        self.inside = [self.plates.plate(art, self.inner) for art in arts]
        self.padding = self.plates.plate(binding.padding, self.inner)

    def files(self) -> Iterator[tuple[str, Pdf]]:
        names = shop_names(self.settings)
        yield FOR_PRINT, self._whole(checked=INTERIOR not in names)
        if INTERIOR not in names:
            return
        block = self.block
        if COVER not in names:
            yield INTERIOR, self._interior(self.inside, block)
            return
        if self.prints_inside_covers:
            _, front, *pages, back, _ = self._padded(4)
            yield INTERIOR, self._interior(pages, block)
            yield COVER, self._cover([], block, insides=[front, back])
            return
        (title, *spine), proof = leaves(self.binding, self.workshop, block)
        self._fill([title, *spine])
        self.problems += faults_in([(SETTINGS_FILE, proof)], True, self.workshop)
        # The title page stands where the cover did, so every page keeps its number and its side.
        yield INTERIOR, self._interior([self.plates.plate(title, self.inner), *self.inside], block)
        yield COVER, self._cover([self.plates.plate(art, self.outer) for art in spine], block)

    @property
    def _filled(self) -> int:
        """Back to front, a blank last page takes a whole leaf before page 1."""
        pages = len(self.binding.arts) - self.paper.has_covers
        return pages + (self.paper.right_to_left and shop_rules(self.settings).last_page_blank)

    @property
    def _counts_inside_covers(self) -> bool:
        """Whether the second page and the last but one are the cover's, if the book is stapled."""
        settings = self.settings
        is_asked = bool(settings.pages or settings.inside_front or settings.inside_back)
        return is_asked and self.paper.has_covers and len(self.binding.arts) > 4

    def _padded(self, multiple: int) -> list[PageArt]:
        """Returns every page, with blanks before the back cover and its inside."""
        pages = [*self.covers[:1], *self.inside, *self.covers[1:]]
        end = len(pages) - self.binding.book.back_pages
        return [*pages[:end], *[self.padding] * (-len(pages) % multiple), *pages[end:]]

    def _fill(self, arts: list[PageArt]) -> None:
        """Puts in their pictures."""
        pdf = self.binding.pdf
        forms = (
            pdf.make_stream(art.drawing.encode(), Resources=Dictionary(XObject=art.forms))
            for art in arts
        )
        fill(pdf, forms, self.workshop.files, FOR_SHOP)

    def _whole(self, checked: bool) -> Pdf:
        multiple = self.rules.multiple if self.paper.format == "book" else 1
        self.binding.begin()
        for art in self._padded(multiple):
            add_page(self.binding, art, self.bleed, self.rules.crop_marks)
        grey = self.inner.grey and not self.covers
        return self._finished(
            FOR_PRINT, Order(self.rules, grey) if checked and self.rules.name else None
        )

    def _interior(self, pages: list[PageArt], block: BookBlock) -> Pdf:
        rules, blank = self.rules, PageArt("", {}, self.binding.width, self.binding.height)
        backwards = self.paper.right_to_left
        reserved = ([blank] if rules.last_page_blank else []) * (1 + backwards)
        pages = [*pages, *[self.padding] * (block.pages - len(pages) - len(reserved))]
        self.binding.begin()
        if backwards:
            del self.binding.pdf.Root.ViewerPreferences["/Direction"]
            message = f"{INTERIOR} runs from the last page to the first"
            self._note(message, "the shop binds on the left, and this book opens from the right")
        for number, art in enumerate([*(pages[::-1] if backwards else pages), *reserved], 1):
            left, right = (rules.bleeds_at_spine or number % 2 == side for side in (0, 1))
            add_page(self.binding, art, Bleed(self.bleed.width, left, right))
        return self._finished(INTERIOR, Order(rules, self.inner.grey, multiple=block.multiple))

    def _cover(
        self, spine: list[PageArt], block: BookBlock, insides: Sequence[PageArt] = ()
    ) -> Pdf:
        """`insides` are the inside front and the inside back, which make a second page."""
        way = -1 if self.paper.right_to_left else 1
        right, left = self.covers[::way]
        width, bleed = block.spine * POINTS_PER_MM, self.bleed.width
        # A thin stripe would show every drift of the fold, so there the covers' bleeds meet.
        reach = min(width / 2, bleed) if block.spine < NARROWEST_PANEL else 0
        panel = spine[0] if spine and reach < width / 2 else None
        self.binding.begin()
        add_page(self.binding, wrapped(left, panel, right, width, reach, bleed), self.bleed)
        if insides:
            left, right = insides[::way]
            add_page(self.binding, wrapped(left, None, right, 0, 0, bleed), self.bleed)
            message = f"the second page of {COVER} is the inside of the cover, with pages 2 and "
            hint = f"order a cover that is printed on both sides, or upload {FOR_PRINT} alone"
            self._note(message + str(block.pages + 3), hint)
        if self.settings.print.spine is None:
            hint = f"set `print.spine` to the millimetres on {self.rules.name}'s cover template"
            if block.spine:
                guess = f"the spine is estimated at {block.spine:g} mm, for {block.pages} pages"
                self._note(guess, hint)
            else:
                guess = f"an interior of {block.pages} pages is taken to be stapled, with no spine"
                self._note(guess, f"to have it glued, {hint}")
        order = Order(self.rules, False, spine=block.spine, backwards=self.paper.right_to_left)
        return self._finished(COVER, order)

    def _finished(self, name: str, order: Order | None) -> Pdf:
        data = finished(self.binding.pdf, self.press, self.rules.pdf_x)
        passed, failed = preflight(name, data, order) if order else ((), [])
        self.problems += failed
        return Pdf(data, len(self.binding.pdf.pages), passed)

    def _note(self, message: str, hint: str) -> None:
        self.problems.append(Problem(SETTINGS_FILE, None, "note", message, hint, code="shop-guess"))
