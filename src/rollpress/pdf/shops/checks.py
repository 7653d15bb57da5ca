"""The preflight: a finished file, read back and held against the shop's rules."""

import io
from collections.abc import Callable, Iterator
from math import ceil

import pikepdf

from rollpress.immutable import immutable
from rollpress.model.printing import BARCODE, EIGHTH_INCH, ShopRules
from rollpress.model.problem import Problem
from rollpress.pdf.shops.pdf_x import STANDARD, fonts_of
from rollpress.pdf.shops.survey import Measured, survey

# In millimetres, for the left, bottom, right and top: how far a letter may lean out of its line.
# An italic f reaches a quarter of an em to the side.
LEANS = 1.2, 0.5, 1.2, 0.5
SAME_SIZE, ROUNDING = 0.5, 0.01
MOST_LISTED = 8
OWN_STYLES = "look in your templates/custom.css, or other styles of your own"


@immutable
class Order:
    """What the file should be. An interior has a `multiple`, and a cover a `spine`."""

    rules: ShopRules
    grey: bool
    multiple: int | None = None
    spine: float | None = None
    # The back cover is on the right.
    backwards: bool = False


@immutable
class Check:
    # What is so if it passes, and what is wrong if it does not.
    claim: str
    fault: str
    hint: str = OWN_STYLES


def preflight(name: str, data: bytes, order: Order) -> tuple[tuple[str, ...], list[Problem]]:
    """What was found to be right, and a warning for all else."""
    with pikepdf.open(io.BytesIO(data)) as pdf:
        pages = survey(pdf, data)
        checks = [*_shape(pages, order), *_cover(pages[0], order)]
        checks += [*_colour(pages, order), *_file(pdf, order)]
    failed = [
        Problem(name, None, "warning", c.fault, c.hint, code="shop-rule") for c in checks if c.fault
    ]
    return tuple(check.claim for check in checks if not check.fault), failed


def _on(pages: list[Measured], fault: str, fails: Callable[[int, Measured], object]) -> str:
    """The fault with its pages, or nothing if no page has it."""
    found = [str(number) for number, page in enumerate(pages, 1) if fails(number, page)]
    if not found or len(pages) == 1:
        return fault if found else ""
    more = f" and {len(found) - MOST_LISTED} more" if len(found) > MOST_LISTED else ""
    return f"{fault}, on page{'s' if len(found) > 1 else ''} {', '.join(found[:MOST_LISTED])}{more}"


def _shape(pages: list[Measured], order: Order) -> Iterator[Check]:
    rules, is_bound, (width, height) = order.rules, bool(order.multiple), pages[0].size
    claim = f"{round(width, 1):g} × {round(height, 1):g} mm"
    if order.spine is not None:
        claim += f" with a spine of {order.spine:g} mm" if order.spine else " with no spine"

    def differs(_: int, page: Measured) -> bool:
        return abs(page.size[0] - width) + abs(page.size[1] - height) > SAME_SIZE

    yield Check(claim, _on(pages, "the size is not that of the first page", differs))
    bare, (least, most) = is_bound and not rules.bleeds_at_spine, rules.bleeds

    def misses_bleed(number: int, page: Measured) -> bool:
        wanted = [(0, 0) if bare and n == _spine_side(number) else (least, most) for n in range(4)]
        sides = zip(page.bleed, wanted, strict=True)
        return any(not low - ROUNDING <= side <= high + ROUNDING for side, (low, high) in sides)

    yield Check(
        f"{round(pages[0].bleed[1], 3):g} mm of bleed{' but none at the spine' if bare else ''}",
        f"{rules.name} asks for {EIGHTH_INCH} mm of bleed" if _on(pages, "!", misses_bleed) else "",
        "remove `bleed` from zine.yaml",
    )
    if order.multiple:
        fault = f"the pages are not a multiple of {order.multiple}"
        yield Check(
            f"a multiple of {order.multiple} pages", fault if len(pages) % order.multiple else ""
        )
        if rules.last_page_blank:
            yield Check(
                "last page blank", "" if pages[-1].is_blank else "the last page is not blank"
            )

    def strays(number: int, page: Measured) -> bool:
        least = [rules.gutter if is_bound and n == _spine_side(number) else 0 for n in range(4)]
        sides = zip(page.margins, least, LEANS, strict=False)
        return any(margin + lean < max(rules.safe, gutter) for margin, gutter, lean in sides)

    room = f"{rules.safe:g} mm from the trim"
    gutter = f"{round(rules.gutter, 1):g} mm from the binding"
    yield Check(
        f"text {room}" + (f" and {gutter}" if is_bound else ""),
        _on(pages, f"text is less than {room}" + (f" or {gutter}" if is_bound else ""), strays),
        "it may be cut off: move it inwards, if it is in a picture or placed by your own styles",
    )


def _cover(cover: Measured, order: Order) -> Iterator[Check]:
    if order.spine is None:
        return
    panel, far_side = (cover.size[0] - order.spine) / 2, 0 if order.backwards else 2
    back = (line for line in cover.lines if line[far_side] >= panel + order.spine)
    yield Check(
        f"the lowest {BARCODE} mm of the back are free for a barcode",
        f"text on the back is within {BARCODE} mm of the foot, where the barcode goes"
        if any(line[1] + LEANS[1] < BARCODE for line in back)
        else "",
        "shorten `back_text`, or move it up in your own styles",
    )
    insets = [min(line[0], line[2]) - panel for line in cover.lines]
    if on_spine := [inset for inset in insets if inset >= 0]:
        room = f"{order.rules.fold_margin:g} mm from each fold"
        is_near = min(on_spine) + ROUNDING < order.rules.fold_margin
        yield Check(
            f"the spine's text {room}", f"the spine's text is less than {room}" if is_near else ""
        )


def _spine_side(number: int) -> int:
    """The first page is a right-hand one, and so is bound on its left."""
    return 0 if number % 2 else 2


def _colour(pages: list[Measured], order: Order) -> Iterator[Check]:
    rules = order.rules
    yield Check("no transparency", _on(pages, "there is transparency", lambda _, p: p.translucent))
    if order.grey:
        yield Check("black ink only", _on(pages, "there is colour", lambda _, p: p.modes - {"L"}))
    elif rules.pdf_x:
        yield Check("CMYK only", _on(pages, "there is RGB colour", lambda _, p: "RGB" in p.modes))
        fault = _on(pages, "small text is in coloured ink", lambda _, p: p.has_coloured_text)
        yield Check("small text in black alone", fault, "give it a plain colour, not a gradient")
        most = ceil(round(max(page.ink for page in pages), 1))
        fault = f"there is more than {rules.most_ink}% ink"
        fault = _on(pages, fault, lambda _, page: page.ink > rules.most_ink)
        yield Check(f"at most {most}% ink (the limit is {rules.most_ink}%)", fault)


def _file(pdf: pikepdf.Pdf, order: Order) -> Iterator[Check]:
    fonts = [font for font in fonts_of(pdf) if "/CharProcs" not in font]
    facts = [font.DescendantFonts[0].FontDescriptor for font in fonts]
    is_embedded = all("/FontFile2" in each or "/FontFile3" in each for each in facts)
    yield Check("fonts embedded", "" if is_embedded else "a font is not embedded")
    if order.rules.pdf_x:
        intent = pdf.Root.OutputIntents[0]
        is_new = intent.DestOutputProfile.read_bytes()[8] > 2  # The profile's major version.
        yield Check(
            f"output intent `{intent.Info}`",
            f"{STANDARD} takes only a profile of ICC version 2" if is_new else "",
            "ask the shop for one, or remove `profile`",
        )
        yield Check(f"labelled {pdf.docinfo.GTS_PDFXConformance} (not validated)", "")
