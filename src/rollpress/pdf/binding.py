"""Draw pages of strips into one PDF, with each font once, and with links and bookmarks."""

import io
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from statistics import mode

import pikepdf
from pikepdf import Array, Dictionary, Name

from rollpress.book.book import Book
from rollpress.immutable import immutable
from rollpress.pdf.composer.items import Part
from rollpress.pdf.composer.placing import Page, Placed, Transform, first_pages
from rollpress.pdf.jobs import POINTS_PER_PIXEL, SLOT, Proof

POINTS_PER_MM = 72 / 25.4
# A strip's drawing may reach past its own edges: a descender, or art that bleeds off the page.
REACH = 1000  # pixels
# A page, and a link on it.
Link = tuple[pikepdf.Object, pikepdf.Object]
# Gives the operator for a tag's slot in a strip, which is drawn in this form.
Marker = Callable[[Placed, str, pikepdf.Object], str]


@immutable
class PageArt:
    """One page's drawing, in points from its bottom left corner, ready to go on any sheet."""

    drawing: str
    forms: dict[str, pikepdf.Object]
    width: float
    height: float

    def moved(self, x: float, y: float, scale: float = 1, bleed: float = 0) -> "PageArt":
        width, height = self.width + 2 * bleed, self.height + 2 * bleed
        area = f"{-bleed:.3f} {-bleed:.3f} {width:.3f} {height:.3f}"
        move = f"{scale:.5f} 0 0 {scale:.5f} {x:.3f} {y:.3f} cm"
        return replace(self, drawing=f"q {move} {area} re W n\n{self.drawing}\nQ")


class Binding:
    """The book's pages, drawn once. Each edition arranges them afresh and saves the result."""

    def __init__(
        self, book: Book, pages: Sequence[Page], padding: Page, fonts: Future[Proof]
    ) -> None:
        """The pages are drawn while their `fonts` are being made."""
        self.book, self.pages = book, pages
        self._folios = first_pages(pages)
        self.pdf = pikepdf.new()
        self._sources: list[pikepdf.Pdf] = []  # Copied streams are read from these when saving.
        # By a proof's own PDF and the names of its fonts. Most proofs are alike in those.
        self._resources: dict[tuple[bytes, tuple[str, ...]], pikepdf.Object] = {}
        self._drawings_of = lru_cache(8)(lambda part: part.proof.drawings())
        self.arts = [self.draw(number, page) for number, page in enumerate(pages)]
        # The size of most pages, which the author's styles may have set.
        self.width, self.height = mode((art.width, art.height) for art in self.arts)
        self.padding = self.draw(len(pages), padding)
        made = self._copy_resources(fonts.result()).Font
        for (_, names), resources in self._resources.items():
            for name in names:
                resources.Font[f"/{name}"] = made[f"/{name}"]

    def begin(self, subject: str = "") -> None:
        """Start an edition, with no pages yet."""
        del self.pdf.pages[:]
        for key in set(self.pdf.Root.keys()) - {"/Type", "/Pages"}:
            del self.pdf.Root[key]
        self.pdf.Root.Lang = self.book.language
        self.pdf.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True)
        if self.book.paper.right_to_left:
            self.pdf.Root.ViewerPreferences.Direction = Name.R2L
        facts = {"Title": self.book.title, "Author": self.book.author, "Creator": "rollpress"}
        facts["Subject"] = subject or self.book.subtitle
        self.pdf.docinfo = self.pdf.make_indirect(
            Dictionary({f"/{key}": value for key, value in facts.items() if value})
        )

    def add_sheet(self, art: PageArt) -> pikepdf.Object:
        sheet = Dictionary(
            Type=Name.Page,
            MediaBox=[0, 0, round(art.width, 3), round(art.height, 3)],
            Contents=self.pdf.make_stream(art.drawing.encode()),
            Resources=Dictionary(XObject=Dictionary(art.forms)),
        )
        sheet = self.pdf.make_indirect(sheet)
        self.pdf.pages.append(pikepdf.Page(sheet))
        return sheet

    def save(self) -> bytes:
        return saved(self.pdf)

    def for_screen(self) -> bytes:
        self.begin()
        self.add_linked_pages(self.arts)
        return self.save()

    def add_linked_pages(self, arts: Sequence[PageArt]) -> dict[tuple[Part, int], list[Link]]:
        """Adds the book's pages, with their links and bookmarks. Returns the links by number."""
        sheets = [self.add_sheet(art) for art in arts]
        placed = [(s, p) for s, page in zip(sheets, self.pages, strict=True) for p in page.strips]
        places: dict[str, pikepdf.Object] = {}
        for sheet, each in placed:
            for name, *area in each.strip.anchors:
                left, _, _, top = _on_sheet(sheet, each, area)
                places.setdefault(name, Array([sheet, Name.XYZ, left, top, 0]))
        for target in {link[1] for _, each in placed for link in each.strip.links} - set(places):
            if target in self._folios:
                sheet = sheets[self._folios[target] - 1]
                places[target] = Array([sheet, Name.XYZ, 0, sheet.MediaBox[3], 0])
        links: dict[tuple[Part, int], list[Link]] = {}
        for sheet, each in placed:
            for number, link in _links(sheet, each, places):
                sheet.Annots = sheet.get("/Annots", Array())
                sheet.Annots.append(made := self.pdf.make_indirect(link))
                links.setdefault((each.part, number), []).append((sheet, made))
        for sheet, page in zip(sheets, self.pages, strict=True):
            if page.is_turned:
                sheet.Rotate = 90
        names = pikepdf.NameTree.new(self.pdf)
        for name in sorted(places):
            names[name] = places[name]
        self.pdf.Root.Names = Dictionary(Dests=names.obj)
        with self.pdf.open_outline() as outline:
            parents = [(0, outline.root)]
            for sheet, each in placed:
                for level, label, y in each.strip.bookmarks:
                    place = Array([sheet, Name.XYZ, 0, _on_sheet(sheet, each, (0, y, 0, y))[3], 0])
                    item = pikepdf.OutlineItem(label, place)
                    parents = [parent for parent in parents if parent[0] < level]
                    parents[-1][1].append(item)
                    parents.append((level, item.children))
        return links

    def draw(self, number: int, page: Page, marker: Marker | None = None) -> PageArt:
        """Strips of one galley share a form, since they share resources."""
        whole = page.strips[0].strip
        width, height = whole.width * POINTS_PER_PIXEL, whole.height * POINTS_PER_PIXEL
        drawing = [f"q {POINTS_PER_PIXEL} 0 0 {-POINTS_PER_PIXEL} 0 {height:.3f} cm"]
        forms: dict[str, pikepdf.Object] = {}
        runs = groupby(page.strips, lambda p: (p.part, p.move if p.strip.has_patterns else None))
        for (part, outer), run in runs:
            name, placed = f"/P{number}S{len(forms)}", list(run)
            form = forms[name] = self.pdf.make_stream(b"", Type=Name.XObject, Subtype=Name.Form)
            content = []
            for move, alike in groupby(placed, lambda each: each.move):
                filled = "\n".join(self._filled(each, form, marker) for each in alike)
                content.append(filled if outer else f"q {_matrix(move)}\n{filled}\nQ")
            packed = zlib.compress("\n".join(content).encode("latin-1"), 3)
            form.write(packed, filter=Name.FlateDecode)
            edges = [edge for each in placed for edge in (each.strip.top, each.strip.bottom)]
            top, bottom = (min(edges), max(edges)) if outer else (0, whole.height)
            form.BBox = [
                -REACH,
                round(top) - REACH,
                round(whole.width) + REACH,
                round(bottom) + REACH,
            ]
            form.Resources = self._resources_of(part.proof)
            drawing.append(f"q {_matrix(outer)} {name} Do Q" if outer else f"{name} Do")
        return PageArt("\n".join([*drawing, "Q"]), forms, width, height)

    def _filled(self, placed: Placed, form: pikepdf.Object, marker: Marker | None) -> str:
        """Returns its drawing, with a page number or a tag in each slot that was left for one."""
        pieces = self._drawings_of(placed.part)[placed.strip.drawing].split(SLOT)
        for place in range(1, len(pieces), 2):
            slot = pieces[place]
            if slot[0] == "f":
                target, glyphs, blanks = placed.part.proof.folios[int(slot[1:])]
                number = [glyphs[int(digit)] for digit in str(self._folios.get(target, 0))]
                pieces[place] = "".join(blanks[len(number) :] + number)
            else:
                pieces[place] = (
                    marker(placed, slot, form) if marker and not placed.is_artifact else ""
                )
        if marker and placed.is_artifact:
            pieces = [marker(placed, "a", form), "\n", *pieces, "\n", marker(placed, "e", form)]
        return "".join(pieces)

    def _resources_of(self, proof: Proof) -> pikepdf.Object:
        if (key := (proof.pdf, tuple(proof.glyphs))) not in self._resources:
            self._resources[key] = self._copy_resources(proof)
        return self._resources[key]

    def opened(self, data: bytes) -> pikepdf.Pdf:
        """A PDF to copy from."""
        self._sources.append(pikepdf.open(io.BytesIO(data)))
        return self._sources[-1]

    def _copy_resources(self, proof: Proof) -> pikepdf.Object:
        return self.pdf.copy_foreign(self.opened(proof.pdf).pages[0].obj.Resources)


def saved(pdf: pikepdf.Pdf) -> bytes:
    data, packed = io.BytesIO(), pikepdf.ObjectStreamMode.generate
    pdf.save(data, deterministic_id=True, object_stream_mode=packed, min_version="1.7")
    return data.getvalue()


def _links(
    sheet: pikepdf.Object, each: Placed, places: dict[str, pikepdf.Object]
) -> Iterator[tuple[int, Dictionary]]:
    for kind, target, number, *area in () if each.is_artifact else each.strip.links:
        rect = _on_sheet(sheet, each, area)
        link = Dictionary(Type=Name.Annot, Subtype=Name.Link, Rect=rect, Border=[0, 0, 0])
        if kind == "external":
            link.A = Dictionary(S=Name.URI, URI=target)
            yield number, link
        elif target in places:
            link.Dest = target
            yield number, link


def _on_sheet(sheet: pikepdf.Object, placed: Placed, area: Sequence[float]) -> list[float]:
    """Returns a rectangle of a strip as a PDF has it: left, bottom, right and top."""
    left, top, right, bottom = placed.move.area(*area)
    height = float(sheet.MediaBox[3])
    return [left, round(height - bottom, 2), right, round(height - top, 2)]


def _matrix(move: Transform) -> str:
    return " ".join(map(_written, move)) + " cm"


@lru_cache(maxsize=64)  # From one line to the next, only the last number of a matrix changes.
def _written(number: float) -> str:
    return f"{number + 0.0:.5f}".rstrip("0").rstrip(".")
