"""The book as PDFs: set its parts, stack them into pages, and bind each edition."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rollpress.book.book import Book
from rollpress.book.columns import in_columns, is_narrow
from rollpress.book.credits import SETTINGS, credits
from rollpress.model.folding import is_folded
from rollpress.model.outcome import ACCESSIBLE, BOOKLET, FOLDED, ZINE
from rollpress.model.printing import BARCODE, printing_problems, shop_rules
from rollpress.model.problem import Problem
from rollpress.model.project import SETTINGS_FILE
from rollpress.model.settings import Edition
from rollpress.pdf.accessible import accessible
from rollpress.pdf.errata import errata_names, errata_pdfs
from rollpress.pdf.faults import broken_links, faults_in
from rollpress.pdf.galleys import Galley, Galleys
from rollpress.pdf.jobs import Glyphs, Job, Proof, Submit
from rollpress.pdf.pagination import Page, Placed, running_heads
from rollpress.pdf.panels import in_panels
from rollpress.pdf.setting import Setting
from rollpress.pdf.sheets import sheet_names, sheet_pdfs
from rollpress.pdf.shops.names import profile_problems, shop_names
from rollpress.pdf.styles import Reach, reach_of, written_out
from rollpress.pdf.workshop import Pdf, Workshop
from rollpress.sources.folder import ProjectFiles
from rollpress.theme.links import Links, pdf_address
from rollpress.theme.look import look_on_paper, too_dark_for_home
from rollpress.theme.markup import Typesetter
from rollpress.theme.targets import Targets
from rollpress.theme.templates import Theme

if TYPE_CHECKING:
    from rollpress.pdf.binding import Binding

# Running heads are set for this many pages at a time. It is even, to keep left and right.
HEADS_AT_ONCE = 16


def pdf_names(book: Book, editions: Collection[Edition]) -> list[str]:
    names = [ZINE, *_for_home_printer(book), *shop_names(book.settings) * ("print" in editions)]
    return [
        *names,
        *[ACCESSIBLE] * ("accessible" in editions),
        *sheet_names(book),
        *errata_names(book),
    ]


def _for_home_printer(book: Book) -> list[str]:
    """A one-page game is printed as it is."""
    return [BOOKLET] if book.paper.format == "book" else [FOLDED] * is_folded(book.paper.format)


def design_problems(book: Book, files: ProjectFiles) -> list[Problem]:
    """What is wrong with the pictures and other print settings in zine.yaml."""
    links, settings = Links(book, pdf_address, files), book.settings
    for picture in (settings.cover_image, settings.back_image):
        links.picture(picture, SETTINGS)
    return printing_problems(settings) + profile_problems(settings, files) + links.problems()


def render_pdfs(
    book: Book,
    files: ProjectFiles,
    editions: Collection[Edition],
    submit: Submit,
    for_home: bool = True,
    meanwhile: Callable[[], object] = lambda: None,
) -> tuple[dict[str, Pdf], list[Problem]]:
    """The PDFs by their paths. `submit` has a job set; `meanwhile` is called once the first are."""
    zine = _Zine(book, files, submit)
    given, book = book, zine.book
    workshop = Workshop(book, files, zine.render, zine.css, submit)
    whole = {ACCESSIBLE: (ACCESSIBLE, accessible(workshop))} if "accessible" in editions else {}
    wait_for_pages = zine.begin()
    whole |= sheet_pdfs(book, zine.links, zine.render, zine.css, submit)
    whole |= errata_pdfs(given, zine.links, zine.render, zine.css, submit)
    meanwhile()
    at_home = _for_home_printer(book) * for_home
    dark = too_dark_for_home(book) and at_home
    light = _Zine(given, files, submit, home=True) if dark else None
    wait_for_light = light and light.begin()
    from rollpress.pdf.booklet import booklet, folded  # pikepdf loads while the parts are set.
    from rollpress.pdf.pictures import with_pictures

    binding = zine.bind(wait_for_pages)
    pages = binding.pages
    pdfs = {ZINE: Pdf(binding.for_screen(), len(binding.pdf.pages))}
    home = light.bind(wait_for_light) if light and wait_for_light else binding
    for name in at_home:
        pdfs[name] = Pdf((booklet if name == BOOKLET else folded)(home), len(home.pdf.pages))
    preflight: list[Problem] = []
    if "print" in editions:
        from rollpress.pdf.shops.edition import shop_pdfs

        for_shop, preflight = shop_pdfs(binding, workshop)
        pdfs |= for_shop
    proofs = {id(p.proof): (p.part.file, p.proof) for page in pages for p in page.strips}
    checked = list(proofs.values())
    for name, (file, wait) in whole.items():
        proof = wait()
        pdfs[name] = Pdf(proof.pdf, proof.pages)
        checked.append((file, proof))
    faults = faults_in(checked, for_shop="print" in editions)
    pdfs = {name: replace(pdf, data=with_pictures(pdf.data, files)) for name, pdf in pdfs.items()}
    return pdfs, [*zine.links.problems(), *faults, *broken_links(pages), *preflight]


class _Zine:
    def __init__(self, book: Book, files: ProjectFiles, submit: Submit, home: bool = False) -> None:
        self.reach = reach_of(Theme(files.root, Typesetter(Links(book, pdf_address))))
        whole = book
        self.book = book = book.for_pdf(abreast=self.reach == Reach.BOXES)
        if book.paper.format != "book":  # So few pages are best filled in one pass.
            self.reach = Reach.BOOK
        self.submit = submit
        self.links = Links(book, pdf_address, files)
        self.links.targets = Targets(whole)  # A link may name what only the site has.
        self.theme = Theme(files.root, Typesetter(self.links))
        self.theme.environment.tests["narrow"] = lambda section: is_narrow(section, book)
        self.theme.environment.filters["in_columns"] = lambda parts: in_columns(parts, book)
        self._sides: dict[str, Callable[[], list[Page]]] = {}
        settings = book.settings
        self.values = {
            "book": book,
            **look_on_paper(book, files, home),
            "fillable": False,
            "credits": credits(book),
            "settings_source": SETTINGS,
            "bleed": shop_rules(settings).bleed,
            "barcode": BARCODE if settings.print.shop and settings.format == "book" else 0,
            "cover_image": self.links.picture(settings.cover_image, SETTINGS),
            "back_image": self.links.picture(settings.back_image, SETTINGS),
        }
        self.css = written_out(self.render("print/print.css"))

    def render(self, name: str, **values: object) -> str:
        return self.theme.render(name, self.values | values)

    def begin(self) -> Callable[[], list[Page]]:
        """Starts the jobs, and gives a call that waits for every page of the book."""
        if self.reach == Reach.BOOK:
            return self._whole_pages(self.render("print/zine.html", bleeds=True))
        # These go first, so that the workers load the styles while the rest is written out.
        for side in ("padding", *("cover", "back") * self.book.paper.has_covers):
            self.side(side)
        parts = list(Galleys(self.book, self.reach, self.render, self.theme.overrides))
        furnished = self.reach == Reach.PAGES
        setting = Setting(parts, self.book.paper, furnished, self.render, self.submit, self.css)
        if not self.book.paper.has_covers:
            return lambda: self._furnish(setting.pages())
        front, back = self.side("cover"), self.side("back")
        return lambda: [*front()[:1], *self._furnish(setting.pages()), *back()]

    def bind(self, wait_for_pages: Callable[[], list[Page]]) -> "Binding":
        from rollpress.pdf.binding import Binding

        book, padding = self.book, self.side("padding")()[0]
        file = book.sections[0].file * book.single
        pages = in_panels(wait_for_pages(), padding, book.paper, file)
        return Binding(book, pages, padding, self.fonts([*pages, padding]))

    def side(self, side: str) -> Callable[[], list[Page]]:
        if side not in self._sides:
            self._sides[side] = self._whole_pages(self.render("print/covers.html", side=side))
        return self._sides[side]

    def _whole_pages(self, html: str) -> Callable[[], list[Page]]:
        job, source = self.submit(Job("pages", html, self.css)), Galley(SETTINGS_FILE, "")
        return lambda: [Page([Placed(source, job.result(), s)]) for s in job.result().strips]

    def _furnish(self, inside: list[Page]) -> list[Page]:
        """Lay the background, heads and number beneath each page that lacks them."""
        paper = self.book.paper
        heads = [
            (n, *both) for n, both in enumerate(running_heads(inside, paper), paper.first_page)
        ]
        jobs = []
        for start in range(0, len(heads), HEADS_AT_ONCE):
            pages = inside[start : start + HEADS_AT_ONCE]
            if not all(page.is_furnished for page in pages):
                html = self.render("print/heads.html", heads=heads[start : start + HEADS_AT_ONCE])
                jobs.append((pages, self._whole_pages(html)))
        for pages, wait in jobs:
            for page, beneath in zip(pages, wait(), strict=False):
                page.strips[:0] = () if page.is_furnished else beneath.strips
        return inside

    def fonts(self, pages: Sequence[Page]) -> Proof:
        """A PDF with every glyph that the pages use."""
        glyphs: dict[str, Glyphs] = {}
        for proof in {id(p.proof): p.proof for page in pages for p in page.strips}.values():
            for name, font in proof.glyphs.items():
                used = glyphs.setdefault(name, replace(font, used={})).used
                used |= {n: min(glyph, used.get(n, glyph)) for n, glyph in font.used.items()}
        html = self.render("print/specimen.html", fonts=[glyphs[name] for name in sorted(glyphs)])
        return self.submit(Job("fonts", html, self.css, glyphs=glyphs)).result()
