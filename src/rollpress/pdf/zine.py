"""The book as PDFs: set its parts, stack them into pages, and bind each edition."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rollpress.book.book import Book
from rollpress.book.columns import chapter_level, in_columns, is_narrow
from rollpress.book.credits import SETTINGS, credits
from rollpress.model.folding import is_folded
from rollpress.model.outcome import ACCESSIBLE, BOOKLET, FOLDED, SHOP_CARDS, ZINE
from rollpress.model.printing import BARCODE, shop_rules
from rollpress.model.problem import Problem
from rollpress.model.settings import Edition
from rollpress.pdf.composer.book import Composer
from rollpress.pdf.composer.galleys import Galleys
from rollpress.pdf.composer.placing import Page, page_map_of
from rollpress.pdf.faults import broken_links, faults_in
from rollpress.pdf.full_page import fills
from rollpress.pdf.jobs import Glyphs, Job, Proof, Submit
from rollpress.pdf.separate.cards import card_paths, card_pdfs
from rollpress.pdf.separate.errata import errata_names, errata_pdfs
from rollpress.pdf.separate.sheets import sheet_names, sheet_pdfs
from rollpress.pdf.shops.names import shop_names
from rollpress.pdf.styles import written_out
from rollpress.pdf.workshop import Pdf, Workshop
from rollpress.pictures.finding import STAND_IN
from rollpress.sources.folder import ProjectFiles
from rollpress.theme.links import Links, pdf_address
from rollpress.theme.look import look_on_paper, too_dark_for_home
from rollpress.theme.markup import Typesetter
from rollpress.theme.palette import on_paper
from rollpress.theme.targets import Targets
from rollpress.theme.templates import Theme

if TYPE_CHECKING:
    from rollpress.pdf.binding import Binding


def pdf_names(book: Book, editions: Collection[Edition]) -> list[str]:
    names = [
        ZINE,
        *_for_home_printer(book),
        *(shop_names(book.settings) if "print" in editions else []),
    ]
    return [
        *names,
        *([ACCESSIBLE] if "accessible" in editions else []),
        *sheet_names(book),
        *errata_names(book),
        *card_paths(book, editions),
    ]


def _for_home_printer(book: Book) -> list[str]:
    """A one-page game is printed as it is."""
    if book.paper.format == "book":
        return [BOOKLET]
    return [FOLDED] if is_folded(book.paper.format) else []


def render_pdfs(
    book: Book,
    files: ProjectFiles,
    editions: Collection[Edition],
    submit: Submit,
    for_home: bool = True,
    meanwhile: Callable[[], object] = lambda: None,
) -> tuple[dict[str, Pdf], list[Problem]]:
    """The PDFs by their paths. `submit` has a job set; `meanwhile` is called once the first are."""
    zine = _Zine(book, files, submit, tagged="accessible" in editions)
    given, book, workshop = book, zine.book, zine.workshop
    at_home = _for_home_printer(book) if for_home else []
    light = _Zine(given, files, submit, home=True) if at_home and too_dark_for_home(book) else None
    plain = light or zine
    whole = sheet_pdfs(book, plain.links, plain.render, plain.css, submit)
    meanwhile()
    whole |= errata_pdfs(given, plain.links, plain.render, plain.css, submit)
    from rollpress.pdf.booklet import booklet, folded  # pikepdf loads while the parts are set.

    binding = zine.bind()
    pages = binding.pages
    pdfs = {ZINE: Pdf(binding.for_screen(), len(pages), map_pages=partial(page_map_of, pages))}
    home = light.bind() if light else binding
    for name in at_home:
        pdfs[name] = Pdf((booklet if name == BOOKLET else folded)(home), len(home.pdf.pages))
    if "accessible" in editions:
        from rollpress.pdf.tags.edition import accessible

        pdfs[ACCESSIBLE] = replace(pdfs[ZINE], data=accessible(binding))
    preflight: list[Problem] = []
    if "print" in editions:
        from rollpress.pdf.shops.edition import shop_pdfs

        for_shop, preflight = shop_pdfs(binding, workshop)
        pdfs |= for_shop
    parts = dict.fromkeys(placed.part for page in pages for placed in page.strips)
    checked = [(part.galley.file, part.proof) for part in parts]
    for name, (file, wait) in whole.items():
        proof = wait()
        pdfs[name] = Pdf(proof.pdf, proof.pages)
        checked.append((file, proof))
    home_look, shop_look = plain if for_home else None, zine if "print" in editions else None
    for look in dict.fromkeys(filter(None, (home_look, shop_look))):
        made = card_pdfs(look.workshop, look.links, look is home_look, look is shop_look)
        for name, pdf, source in made:
            if name.endswith(SHOP_CARDS):
                from rollpress.pdf.shops.cards import inked_cards

                pdf, failed = inked_cards(name, pdf, workshop)
                preflight += failed
            pdfs[name] = pdf
            checked.append(source)
    if for_home and (colours := on_paper(book.settings)).is_tinted:
        from rollpress.pdf.white_paper import on_white

        for name in (*at_home, *whole, *card_paths(book, ())):
            pdfs[name] = replace(pdfs[name], data=on_white(pdfs[name].data, colours))
    faults = faults_in(checked, "print" in editions, workshop)
    for name, pdf in pdfs.items():
        if STAND_IN in bytes(pdf.data):
            from rollpress.pdf.pictures import with_pictures

            pdfs[name] = replace(pdf, data=with_pictures(pdf.data, files))
    return pdfs, [
        *zine.links.problems(),
        *faults,
        *broken_links(pages, book),
        *preflight,
        *zine.composer.problems,
    ]


def _printed_part(book: Book) -> Book:
    """Returns it less the sections that only the site has."""
    chapters = (replace(c, sections=tuple(filter(book.prints, c.sections))) for c in book.chapters)
    asked = book.settings.contents
    listed = book.contents if (book.paper.format == "book" if asked is None else asked) else ()
    lines = tuple(line for line in listed if book.prints(line.section))
    return replace(book, chapters=tuple(c for c in chapters if c.printed), contents=lines)


class _Zine:
    """The book in one set of colours. Its layout begins as soon as it is made."""

    def __init__(
        self,
        whole: Book,
        files: ProjectFiles,
        submit: Submit,
        home: bool = False,
        tagged: bool = False,
    ) -> None:
        self.book = book = _printed_part(whole)
        self.submit = submit
        self.links = Links(book, pdf_address, files)
        self.links.targets = Targets(whole)  # A link may name what only the site has.
        self.theme = Theme(files.root, Typesetter(self.links))
        self.theme.environment.tests["narrow"] = lambda section: is_narrow(section, book)
        depths = {line.section.anchor: line.depth for line in whole.contents if not line.heading}
        level, has_parts = chapter_level(book), any(depths.values())
        self.theme.environment.filters["in_columns"] = partial(in_columns, book=book, level=level)
        self.theme.environment.tests["spanning"] = lambda page: (
            page.opens and (level or (has_parts and not depths.get(page.anchor)))
        )
        settings = book.settings
        bleed = shop_rules(settings).bleed
        self.theme.environment.tests["fills"] = lambda *given: fills(files, bleed, *given)
        self.values = {
            "book": book,
            **look_on_paper(book, files, home),
            "fillable": False,
            "credits": credits(book),
            "settings_source": SETTINGS,
            "bleed": bleed,
            "barcode": BARCODE if settings.print.shop and settings.format == "book" else 0,
            "cover_image": self.links.picture(settings.cover_image, SETTINGS),
            "back_image": self.links.picture(settings.back_image, SETTINGS),
        }
        self.css = written_out(self.render("print/print.css"))
        self.workshop = Workshop(book, files, self.render, self.css, submit)
        galleys = Galleys(self.links, self.render, self.theme.overrides, level)
        self.composer = Composer(self.workshop, galleys, depths, tagged)

    def render(self, name: str, **values: object) -> str:
        return self.theme.render(name, self.values | values)

    def bind(self) -> "Binding":
        from rollpress.pdf.binding import Binding

        pages, blank = self.composer.pages(), self.composer.blank
        return Binding(self.book, pages, blank, self.fonts([*pages, blank]))

    def fonts(self, pages: Sequence[Page]) -> Future[Proof]:
        """Starts a PDF with every glyph that the pages use."""
        glyphs: dict[str, Glyphs] = {}
        for part in dict.fromkeys(placed.part for page in pages for placed in page.strips):
            for name, font in part.proof.glyphs.items():
                used = glyphs.setdefault(name, replace(font, used={})).used
                used |= {n: min(glyph, used.get(n, glyph)) for n, glyph in font.used.items()}
        html = self.render(
            "print/galleys/specimen.html", fonts=[glyphs[name] for name in sorted(glyphs)]
        )
        return self.submit(Job("fonts", html, self.css, glyphs=glyphs))
