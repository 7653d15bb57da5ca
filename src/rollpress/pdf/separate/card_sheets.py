"""Cards that are laid out one to a page, arranged for printing. Lengths are in points."""

import io
from collections.abc import Iterator, Sequence
from itertools import pairwise

import pikepdf
from pikepdf import Dictionary, Name

from rollpress.model.lengths import MM_PER_POINT
from rollpress.pdf.workshop import Pdf

# What a home printer cannot reach at the edge of the paper; a crop mark, and the gap before it.
MARGIN, MARK, GAP = 17, 12, 3

# The page of a card's front, and of its back if it has one.
Pair = tuple[int, int | None]


class CardPages:
    """A PDF in which each of `ids` begins a page, with `bleed` millimetres around the card."""

    def __init__(self, data: bytes, ids: Sequence[str], title: str, bleed: float) -> None:
        self.pdf, self.title, self.bleed = (
            pikepdf.open(io.BytesIO(data)),
            title,
            bleed / MM_PER_POINT,
        )
        numbers = {page.obj.objgen: number for number, page in enumerate(self.pdf.pages)}
        places = pikepdf.NameTree(self.pdf.Root.Names.Dests)
        self._first = {id: numbers[places[id][0].objgen] for id in ids}
        starts = pairwise([*self._first.values(), len(self.pdf.pages)])
        self.too_long = [id for id, (a, b) in zip(ids, starts, strict=True) if b - a > 1]
        *_, width, height = self.pdf.pages[0].mediabox
        self.width, self.height = float(width) - 2 * self.bleed, float(height) - 2 * self.bleed

    def of(self, id: str) -> int:
        return self._first[id]

    def on_sheets(self, pairs: Sequence[Pair], paper: tuple[float, float], lines: bool) -> Pdf:
        """Returns fronts edge to edge, each sheet followed by its backs, mirrored left to right."""
        width, height = (side / MM_PER_POINT for side in paper)
        upright = self._grid(width, height, self.width, self.height)
        sideways = self._grid(width, height, self.height, self.width)
        turned = sideways[0] * sideways[1] > upright[0] * upright[1]
        across, down = sideways if turned else upright
        w, h = (self.height, self.width) if turned else (self.width, self.height)
        xs = [(width - across * w) / 2 + column * w for column in range(across + 1)]
        ys = [(height + down * h) / 2 - row * h for row in range(down + 1)]
        book = _Pages(self.pdf, self.title)
        for start in range(0, len(pairs), across * down):
            some = pairs[start : start + across * down]
            for is_back in (False, True)[: 1 + (pairs[0][1] is not None)]:
                drawing = []
                for place, pair in enumerate(some):
                    row, column = divmod(place, across)
                    x, y = xs[across - 1 - column if is_back else column], ys[row + 1]
                    # A card on its side has its top at the same edge of the paper on both faces.
                    turn = f"0 -1 1 0 0 {h:.3f}" if is_back else f"0 1 -1 0 {w:.3f} 0"
                    drawing.append(
                        f"q 1 0 0 1 {x:.3f} {y:.3f} cm 0 0 {w:.3f} {h:.3f} re W n"
                        f" {turn if turned else '1 0 0 1 0 0'} cm"
                        f" 1 0 0 1 {-self.bleed:.3f} {-self.bleed:.3f} cm /P{pair[is_back]} Do Q"
                    )
                used = ys[: 2 + (len(some) - 1) // across]
                drawing += _cuts(xs, used, lines) if not is_back else []
                book.add(drawing, [pair[is_back] or 0 for pair in some], width, height)
        book.pdf.Root.ViewerPreferences = Dictionary(PrintScaling=Name("/None"))
        if pairs[0][1] is not None:
            book.pdf.Root.ViewerPreferences.Duplex = Name.DuplexFlipLongEdge
        return book.saved()

    def one_a_page(self, pairs: Sequence[Pair]) -> Pdf:
        """Returns each front, and then its back, with its bleed."""
        book, edge = _Pages(self.pdf, self.title), self.bleed
        for number in (number for pair in pairs for number in pair if number is not None):
            page = book.add(
                [f"/P{number} Do"], [number], self.width + 2 * edge, self.height + 2 * edge
            )
            page.TrimBox = [edge, edge, edge + self.width, edge + self.height]
            page.BleedBox = page.MediaBox
        return book.saved()

    @staticmethod
    def _grid(width: float, height: float, w: float, h: float) -> tuple[int, int]:
        return int((width - 2 * MARGIN) // w), int((height - 2 * MARGIN) // h)


class _Pages:
    """A new PDF whose pages draw those of `source`, by the names P0, P1 and so on."""

    def __init__(self, source: pikepdf.Pdf, title: str) -> None:
        self.source, self.pdf = source, pikepdf.new()
        self.pdf.docinfo[Name.Title] = title
        self._forms: dict[int, pikepdf.Object] = {}

    def add(
        self, drawing: Sequence[str], used: Sequence[int], width: float, height: float
    ) -> pikepdf.Object:
        for number in sorted(set(used) - self._forms.keys()):
            form = self.source.pages[number].as_form_xobject()
            self._forms[number] = self.pdf.copy_foreign(form)
        page = self.pdf.add_blank_page(page_size=(round(width, 3), round(height, 3))).obj
        page.Contents = self.pdf.make_stream("\n".join(drawing).encode())
        page.Resources = Dictionary(XObject=Dictionary({f"/P{n}": self._forms[n] for n in used}))
        return page

    def saved(self) -> Pdf:
        data = io.BytesIO()
        self.pdf.save(data, deterministic_id=True, min_version="1.7")
        return Pdf(data.getvalue(), len(self.pdf.pages))


def _cuts(xs: Sequence[float], ys: Sequence[float], lines: bool) -> Iterator[str]:
    """Crop marks in the margins, and with `lines` one line between each card and the next."""
    left, right, top, bottom = xs[0], xs[-1], ys[0], ys[-1]
    ends = ((-GAP - MARK, -GAP), (GAP, GAP + MARK))
    marks = [
        (x, y + a, x, y + b) for x in xs for y, (a, b) in zip((bottom, top), ends, strict=True)
    ]
    marks += [
        (x + a, y, x + b, y) for y in ys for x, (a, b) in zip((left, right), ends, strict=True)
    ]
    cuts = [*((x, top, x, bottom) for x in xs), *((left, y, right, y) for y in ys)] if lines else []
    for grey, strokes in ((0, marks), (0.6, cuts)):
        yield f"{grey} G .25 w"
        yield from ("{:.3f} {:.3f} m {:.3f} {:.3f} l S".format(*stroke) for stroke in strokes)
