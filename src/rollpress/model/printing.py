"""What the home printer and the print shops ask for."""

from dataclasses import replace
from typing import Literal

from rollpress.immutable import immutable
from rollpress.model.problem import Problem
from rollpress.model.project import SETTINGS_FILE
from rollpress.model.settings import Settings

EIGHTH_INCH = 3.175
WIDEST_BLEED = 25
WIDEST_SPINE = 100
# Lulu's formula for a paperback's spine: 444 pages to the inch, and 0.06 inch more.
PAGE_THICKNESS, GLUE = 25.4 / 444, 1.524
# Pages up to 6.14 by 9.21 inches are printed six to a sheet, where a shop does that.
SIX_TO_A_SHEET = 156, 234
# The foot of the back cover is left to the shop's barcode: 1.3 inches, half an inch from the trim.
BARCODE = 46


@immutable
class ShopRules:
    """Lengths in millimetres."""

    name: str = ""
    bleed: float = EIGHTH_INCH
    # The least and the most that the shop takes.
    bleeds: tuple[float, float] = (EIGHTH_INCH, EIGHTH_INCH)
    bleeds_at_spine: bool = True
    takes_crop_marks: bool = True
    crop_marks: bool = False
    # The number of pages is a multiple of this.
    multiple: int = 4
    prints_in_sixes: bool = False
    # The printer puts its own barcode on the last page.
    last_page_blank: bool = False
    # A book of fewer pages is stapled, and has no spine; or else it cannot be bound.
    fewest_glued: int = 32
    staples: bool = True
    # A book of fewer pages has no text on its spine.
    fewest_lettered: int = 0
    # A fold may miss its place by this much, so the spine's text keeps that far from each.
    fold_margin: float = 1.6
    # No text comes nearer to the trim than this.
    safe: float = 0
    # Nor nearer to the binding than this.
    gutter: float = 0
    # A thick book does not open flat: the gutter for more than so many pages.
    thick_gutters: tuple[tuple[int, float], ...] = ()
    # PDF/X-1a, in CMYK, with small text in black alone.
    pdf_x: bool = False
    # The four inks together, in per cent.
    most_ink: int = 400


SHOPS = {
    None: ShopRules(),
    "mixam": ShopRules("Mixam", bleeds=(3, WIDEST_BLEED), safe=6.35, gutter=12.7),
    "lulu": ShopRules(
        "Lulu",
        takes_crop_marks=False,
        multiple=2,
        fewest_lettered=81,
        fold_margin=EIGHTH_INCH,
        safe=12.7,
        gutter=17.78,
        thick_gutters=((150, 25.4), (400, 28.575), (600, 31.75)),
    ),
    "drivethru": ShopRules(
        "DriveThruRPG",
        bleeds_at_spine=False,
        takes_crop_marks=False,
        prints_in_sixes=True,
        last_page_blank=True,
        fewest_glued=18,
        staples=False,
        safe=12.7,
        gutter=15.875,
        pdf_x=True,
        most_ink=240,
    ),
}


@immutable
class BookBlock:
    """The interior as the shop binds it."""

    pages: int
    multiple: int
    # In millimetres; nought if it is stapled.
    spine: float


def book_block(settings: Settings, filled: int, size: tuple[float, float]) -> BookBlock:
    """`filled` pages of this size, with the blanks that the shop needs after them."""
    rules, spine = shop_rules(settings), settings.print.spine
    needed = filled + rules.last_page_blank
    small = all(side <= most for side, most in zip(sorted(size), SIX_TO_A_SHEET, strict=True))
    multiple = 6 if rules.prints_in_sixes and small else rules.multiple
    pages = needed + -needed % multiple
    if rules.staples and (spine == 0 or (spine is None and pages < rules.fewest_glued)):
        pages = needed + -needed % 4  # A folded sheet has four pages.
        return BookBlock(pages, 4, 0)
    return BookBlock(pages, multiple, spine or round(pages * PAGE_THICKNESS + GLUE, 2))


def shop_rules(settings: Settings, pages: int = 0) -> ShopRules:
    """The gutter is that for an interior of so many `pages`."""
    asked = settings.print
    rules = SHOPS[asked.shop]
    bleed = rules.bleed if asked.bleed is None else asked.bleed
    gutter = max([rules.gutter, *(width for over, width in rules.thick_gutters if pages > over)])
    return replace(rules, bleed=bleed, gutter=gutter, crop_marks=asked.crop_marks)


def too_thin(rules: ShopRules, block: BookBlock, filled: int) -> Problem | None:
    """The error for a book that the shop cannot bind. `filled` is as for `book_block`."""
    if rules.staples or block.pages >= rules.fewest_glued:
        return None
    most_refused = (rules.fewest_glued - 1) // block.multiple * block.multiple
    lacking = most_refused + 1 - filled - rules.last_page_blank
    message = (
        f"{rules.name} does not staple, and glues no book of under {rules.fewest_glued} pages; "
        f"this one has {block.pages}, with its blank ones"
    )
    hint = f"fill {lacking} more, or choose a shop that staples: `mixam` or `lulu`"
    return Problem(SETTINGS_FILE, None, "error", message, hint, code="too-thin")


def booklet_paper(settings: Settings) -> Literal["a4", "letter"]:
    """Those who measure their pages in inches have Letter in the printer."""
    in_inches = settings.page_size.strip().lower().endswith(("letter", "in", '"'))
    return settings.booklet_paper or ("letter" if in_inches else "a4")


def printing_problems(settings: Settings) -> list[Problem]:
    faults = []
    if not 0 <= (settings.print.bleed or 0) <= WIDEST_BLEED:
        hint = f"it is in millimetres; most shops ask for {EIGHTH_INCH}"
        faults.append((f"`bleed` must be from 0 to {WIDEST_BLEED}", hint))
    if not 0 <= (settings.print.spine or 0) <= WIDEST_SPINE:
        hint = "it is in millimetres, from the shop's cover template; 0 is a stapled book"
        faults.append((f"`spine` must be from 0 to {WIDEST_SPINE}", hint))
    rules = shop_rules(settings)
    if rules.crop_marks and not rules.takes_crop_marks:
        faults.append((f"{rules.name} takes no crop marks", "remove `crop_marks`, or `shop`"))
    if settings.print.spine == 0 and not rules.staples:
        hint = "remove `spine`, or choose `mixam` or `lulu` for a stapled book"
        faults.append((f"{rules.name} does not staple, so `spine` cannot be 0", hint))
    return [
        Problem(SETTINGS_FILE, None, "error", *fault, code="bad-print-setting") for fault in faults
    ]
