"""For the home printer: a booklet, or one sheet to fold."""

from collections.abc import Iterable, Sequence

from pikepdf import Name

from rollpress.model.folding import FOLDINGS, booklet_sides
from rollpress.model.lengths import SIZES
from rollpress.model.outcome import DUPLEX, HOW_TO_FOLD
from rollpress.model.printing import booklet_paper
from rollpress.pdf.binding import POINTS_PER_MM, Binding, PageArt

# In points. A fold is marked from the edge to just inside what a printer can reach.
TICK, SPARE = 24, 9


def booklet(binding: Binding) -> bytes:
    """Two pages on each side of a sheet, in the order that folding puts right."""
    binding.begin(f"Booklet. {DUPLEX}")
    paper, (width, height) = binding.book.paper, _sheet(binding)
    for pair in booklet_sides(len(binding.arts), binding.book.back_pages):
        arts = [binding.padding if page is None else binding.arts[page] for page in pair]
        sides, lines = [], []
        for side, art in enumerate(arts[::-1] if paper.right_to_left else arts):
            scale = min(width / 2 / art.width, height / art.height, 1)
            wide, y = scale * art.width, (height - scale * art.height) / 2
            sides.append(art.moved(width / 2 - wide * (1 - side), y, scale=scale))
            if y > SPARE:  # The page is smaller than half the sheet, so say where to trim.
                x, out = width / 2 + wide * (2 * side - 1), SPARE * (2 * side - 1)
                for edge, up in ((y, -SPARE), (height - y, SPARE)):
                    lines += [(x, edge + up / 3, x, edge + 2 * up)]
                    lines += [(x + out / 3, edge, x + 2 * out, edge)]
        _add_sheet(binding, sides, _drawn(lines))
    return _saved(binding, both_sides=True)


def folded(binding: Binding) -> bytes:
    """The binding has a page for every panel. A book that runs leftwards is its mirror image."""
    paper, (width, height) = binding.book.paper, _sheet(binding)
    folding = FOLDINGS[paper.format]
    binding.begin(HOW_TO_FOLD[paper.format])
    wide, deep = width / folding.across, height / folding.down
    folds = [wide * place for place in range(1, folding.across)]
    ticks = [(x, end, x, abs(end - TICK)) for x in folds for end in (0, height)]
    marks = _drawn(ticks, dashed=True)
    if folding.is_slit:
        marks += _drawn([(end, deep, abs(end - TICK), deep) for end in (0, width)], dashed=True)
        marks += _drawn([(folds[0], deep, folds[-1], deep)])
    for side in folding.sides:
        panels = []
        for row, numbers in enumerate(side):
            for place, number in enumerate(numbers[::-1] if paper.right_to_left else numbers):
                art = binding.arts[number - 1]
                scale = min(wide / art.width, deep / art.height)
                if folding.is_slit and not row:
                    panels.append(art.moved(wide * (place + 1), height, scale=-scale))
                else:
                    panels.append(art.moved(wide * place, 0, scale=scale))
        _add_sheet(binding, panels, marks)
    return _saved(binding, both_sides=len(folding.sides) > 1)


def _sheet(binding: Binding) -> tuple[float, float]:
    short, long = SIZES[booklet_paper(binding.book.settings)]
    return long * POINTS_PER_MM, short * POINTS_PER_MM


def _drawn(lines: Iterable[tuple[float, float, float, float]], dashed: bool = False) -> str:
    path = " ".join("{:.2f} {:.2f} m {:.2f} {:.2f} l".format(*line) for line in lines)
    return f"\nq 0.55 G 0.4 w {'[2 2] 0 d ' if dashed else ''}{path} S Q" if path else ""


def _add_sheet(binding: Binding, arts: Sequence[PageArt], marks: str) -> None:
    forms = {name: form for art in arts for name, form in art.forms.items()}
    drawing = "\n".join(art.drawing for art in arts) + marks
    binding.add_sheet(PageArt(drawing, forms, *_sheet(binding)))


def _saved(binding: Binding, both_sides: bool) -> bytes:
    preferences = binding.pdf.Root.ViewerPreferences
    preferences.Duplex = Name.DuplexFlipShortEdge if both_sides else Name.Simplex
    preferences.PrintScaling = Name("/None")
    return binding.save()
