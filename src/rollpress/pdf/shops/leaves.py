"""The two pieces that only a bound book has: its title page and its spine."""

import pikepdf

from rollpress.immutable import immutable
from rollpress.model.lengths import MM_PER_POINT
from rollpress.model.printing import BookBlock, shop_rules
from rollpress.pdf.binding import Binding, PageArt
from rollpress.pdf.jobs import Job, Proof
from rollpress.pdf.workshop import Workshop

# In millimetres: the narrowest spine that has a colour of its own.
NARROWEST_PANEL = 6
SMALLEST_TYPE, LARGEST_TYPE = 6, 16
# In ems: the height that letters need, since they do not stand in the very middle of their line.
LETTERS = 1.25


@immutable
class Spine:
    """Lengths in millimetres."""

    width: float
    # The room for its lettering, and the most that the type may be, in points; 0 for none.
    length: float
    type_size: float


def leaves(binding: Binding, workshop: Workshop, block: BookBlock) -> tuple[list[PageArt], Proof]:
    """The title page, and then the spine unless the book is stapled."""
    book, width = workshop.book, block.spine
    rules = shop_rules(book.settings)
    length = book.paper.height - 2 * max(rules.safe, book.paper.side)
    # No typeface is taken to be narrower than two thirds of an em to the letter.
    along = 1.5 * length / (len(book.title) + len(book.author) + 4) / MM_PER_POINT
    across = (width - 2 * rules.fold_margin) / LETTERS / MM_PER_POINT
    size = min(across, max(along, SMALLEST_TYPE), LARGEST_TYPE)
    is_lettered = width >= NARROWEST_PANEL and block.pages >= rules.fewest_lettered
    spine = Spine(width, length, round(size, 2) if is_lettered and size >= SMALLEST_TYPE else 0)
    html = workshop.render("print/bound.html", spine=spine if width else None)
    proof = workshop.submit(Job("form", html, workshop.css)).result()
    source = binding.opened(proof.pdf)
    pages = [source.pages[0], *([source.pages[-1]] if width else [])]
    return [_art(binding, page) for page in pages], proof


def _art(binding: Binding, page: pikepdf.Page) -> PageArt:
    form = binding.pdf.copy_foreign(page.as_form_xobject(handle_transformations=False))
    form.BBox = [*map(float, page.MediaBox)]
    left, bottom, right, top = map(float, page.TrimBox)
    drawing = f"q 1 0 0 1 {-left:.3f} {-bottom:.3f} cm /Leaf Do Q"
    return PageArt(drawing, {"/Leaf": form}, right - left, top - bottom)
