"""Page sizes, and how much text fits on them."""

from collections.abc import Iterator
from dataclasses import asdict, astuple, replace
from math import sqrt

from rollpress.immutable import immutable
from rollpress.model.design import design_of
from rollpress.model.folding import FOLDINGS
from rollpress.model.lengths import MM_PER_POINT, SIZES, length, page_size
from rollpress.model.printing import book_block, booklet_paper, shop_rules
from rollpress.model.problem import Mistake
from rollpress.model.settings import Columns, Format, Margins, Settings

HEAD_HEIGHT = 2.9  # ems
# The entries' type, in points, whatever the page.
SMALLEST_TYPE, LARGEST_TYPE = 7, 12
# The largest for each number of columns of prose: a short line needs smaller type.
TYPE_IN_COLUMNS = {1: LARGEST_TYPE, 2: 9, 3: 8.25}
# In ems: a column is never narrower than the first, and is not made by default below the second.
NARROWEST_COLUMN, EASY_COLUMN = 14, 27
RIGHT_TO_LEFT = ("ar", "arc", "ckb", "dv", "fa", "he", "iw", "ps", "sd", "ug", "ur", "yi")


@immutable
class Space:
    """Room for a table, in ems of the entries' type."""

    width: float
    height: float
    # The width of a table that spans the columns, where there are several.
    spanning: float | None = None
    # There depth costs nothing, and a reader's window may be narrower than `width`.
    on_screen: bool = False


@immutable
class Paper:
    """Lengths in millimetres; `type_size` is that of the entries, in points."""

    width: float
    height: float
    inner: float
    outer: float
    top: float
    bottom: float
    type_size: float
    # Of tables.
    columns: int = 1
    prose_columns: int = 1
    gutter: float = 5
    format: Format = "book"
    has_covers: bool = True
    right_to_left: bool = False

    @property
    def side(self) -> float:
        """The margin of a page that has no left or right."""
        return round((self.inner + self.outer) / 2, 3)

    @property
    def has_heads(self) -> bool:
        return self.format == "book" and self.top >= HEAD_HEIGHT * self.em

    @property
    def has_folios(self) -> bool:
        return self.format != "one-page" and self.bottom >= HEAD_HEIGHT * self.em

    @property
    def text_width(self) -> float:
        return self.width - self.inner - self.outer

    @property
    def text_height(self) -> float:
        return self.height - self.top - self.bottom

    @property
    def turned(self) -> "Paper":
        """The same page on its side."""
        margins = self.top, self.bottom, self.inner, self.outer
        sides = dict(zip(("inner", "outer", "top", "bottom"), margins, strict=True))
        return replace(self, width=self.height, height=self.width, **sides)  # type: ignore[arg-type]

    def width_of_one(self, columns: int) -> float:
        return (self.text_width + self.gutter) / columns - self.gutter

    @property
    def em(self) -> float:
        return self.type_size * MM_PER_POINT

    @property
    def prose_space(self) -> Space:
        return self._space(self.prose_columns)

    @property
    def space(self) -> Space:
        return self._space(self.columns)

    def _space(self, columns: int) -> Space:
        spanning = self.text_width / self.em if columns > 1 else None
        return Space(self.width_of_one(columns) / self.em, self.text_height / self.em, spanning)


SCREEN = Space(width=56, height=1000, on_screen=True)
SCREEN_PROSE = Space(width=42, height=1000, on_screen=True)
# In ems, as those are.
PHONE_WIDTH = 22


def paper_for(settings: Settings) -> Paper:
    """Raises a Mistake for settings that `paper_mistakes` would name."""
    paper = _book_page(settings) if settings.format == "book" else _panel(settings)
    paper = _safe_for_the_shop(_with_margins(paper, settings.margins), settings)
    columns = settings.columns or _usual_columns(paper)
    if not isinstance(columns, Columns):
        columns = Columns(columns, columns)
    return replace(
        paper,
        type_size=min(paper.type_size, TYPE_IN_COLUMNS[columns.prose]),
        columns=columns.tables,
        prose_columns=columns.prose,
        has_covers=settings.format == "book" if settings.cover is None else settings.cover,
        right_to_left=runs_right_to_left(settings.language),
    )


def with_gutter(settings: Settings, pages: int) -> Settings:
    """The settings for a book whose zine.pdf has so many pages: a shop may want a wider gutter."""
    paper, margins = paper_for(settings), settings.margins
    block = book_block(settings, pages - paper.has_covers, (paper.width, paper.height))
    gutter = shop_rules(settings, block.pages).gutter
    if gutter <= paper.inner or paper.format != "book":
        return settings
    margins = Margins(*[margins] * 4) if isinstance(margins, str) else margins
    return replace(settings, margins=replace(margins, inner=f"{gutter}mm"))


def runs_right_to_left(language: str) -> bool:
    return language.lower().replace("_", "-").split("-")[0] in RIGHT_TO_LEFT


def paper_mistakes(settings: Settings) -> Iterator[tuple[str, Mistake]]:
    """Each with the key that is to blame."""
    if not 0 <= (settings.contents or 0) <= 6:
        yield (
            "contents",
            Mistake(
                "`contents` is out of range", "use false, or 1 to 6 levels", code="out-of-range"
            ),
        )
    try:
        key = "page_size"
        page_size(settings.page_size)
        key = "margins"
        paper = paper_for(settings)
    except Mistake as mistake:
        yield key, mistake
        return
    narrowest, most = NARROWEST_COLUMN * paper.em, max(paper.columns, paper.prose_columns)
    if min(paper.text_width, paper.text_height) < narrowest:
        room = f"{max(paper.text_width, 0):.0f} by {max(paper.text_height, 0):.0f} mm"
        hint = f"make them smaller; the text needs {narrowest:.0f} mm each way"
        yield (
            "margins",
            Mistake(f"the margins leave only {room} for the text", hint, code="text-too-narrow"),
        )
    elif (width := paper.width_of_one(most)) < narrowest:
        message = f"{most} columns would each be only {width:.0f} mm wide"
        hint = f"use fewer, or a wider page; a column needs {narrowest:.0f} mm"
        yield "columns", Mistake(message, hint, code="text-too-narrow")


def _book_page(settings: Settings) -> Paper:
    width, height = page_size(settings.page_size)
    short, long = sorted((width, height))
    if settings.orientation:
        width, height = (long, short) if settings.orientation == "landscape" else (short, long)
    design = design_of(settings)
    for name, page in design.pages.items():
        if SIZES[name] == (short, long):
            return Paper(width, height, **asdict(page))
    # Type grows by a point for every 50 mm, as it does from A5 to A4.
    points = round(4 * design.type_scale * (8.25 + (sqrt(width * height) - 176) / 50)) / 4
    points = min(max(points, SMALLEST_TYPE), LARGEST_TYPE)
    inner, outer, top, bottom = (round(share * short, 1) for share in astuple(design.margins))
    head = round(4 + HEAD_HEIGHT * points * MM_PER_POINT, 1)
    return Paper(width, height, inner, outer, max(top, head), max(bottom, head), points)


def _panel(settings: Settings) -> Paper:
    """A home printer cannot reach the last 5 mm of the sheet."""
    short, long = SIZES[booklet_paper(settings)]
    across, down = FOLDINGS[settings.format].across, FOLDINGS[settings.format].down
    if settings.format == "one-page":
        size = (long, short) if settings.orientation == "landscape" else (short, long)
        return Paper(*size, 11, 11, 11, 11, type_size=8.25, format=settings.format)
    side, points = (7, 7.5) if settings.format == "trifold" else (5, SMALLEST_TYPE)
    size = round(long / across, 3), round(short / down, 3)
    return Paper(*size, side, side, side, side + 3, points, gutter=3, format=settings.format)


def _with_margins(paper: Paper, margins: Margins | str) -> Paper:
    if isinstance(margins, str):
        margins = Margins(margins, margins, margins, margins)
    given = {side: length(each, "margins") for side, each in asdict(margins).items() if each}
    return replace(paper, **given)  # type: ignore[arg-type]


def _safe_for_the_shop(paper: Paper, settings: Settings) -> Paper:
    """The running head and the page number stand in the margins, and must be safe too."""
    rules = shop_rules(settings)
    ends = rules.safe + HEAD_HEIGHT * paper.em if rules.safe else 0
    return replace(
        paper,
        inner=max(paper.inner, rules.safe, rules.gutter),
        outer=max(paper.outer, rules.safe),
        top=max(paper.top, ends),
        bottom=max(paper.bottom, ends),
    )


def _usual_columns(paper: Paper) -> Columns:
    """An upright book has one. Elsewhere a line across the page would be too long to read."""
    if paper.format == "book" and paper.width <= paper.height:
        return Columns()
    fitting = [n for n in (2, 3) if paper.width_of_one(n) >= EASY_COLUMN * paper.em]
    return Columns(*[max(fitting, default=1)] * 2)  # type: ignore[arg-type]
