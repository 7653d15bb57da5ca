"""A one-page game, a trifold or a pocketmod has just so much room."""

from collections.abc import Sequence
from math import ceil

from rollpress.model.folding import FOLDINGS, filled_up, is_folded
from rollpress.model.paper import Paper
from rollpress.model.problem import Mistake, Stopped
from rollpress.model.project import SETTINGS_FILE
from rollpress.pdf.jobs import PIXELS_PER_MM
from rollpress.pdf.pagination import Page


def in_panels(pages: Sequence[Page], blank: Page, paper: Paper, file: str) -> list[Page]:
    """With blanks for the panels that are left over. Stops if there are too few."""
    if paper.format not in FOLDINGS:
        return list(pages)
    panels = FOLDINGS[paper.format].panels
    if len(pages) > panels:
        last = pages[-1 - paper.has_covers].strips[-1].strip
        share = min(last.used / (paper.text_height * PIXELS_PER_MM), 1)
        needed = ceil(10 * (len(pages) - 1 + share)) / 10
        unit = "panels" if is_folded(paper.format) else "sides"
        excess = ceil(100 * (needed - panels) / (needed - 2 * paper.has_covers))
        message = f"this needs {needed:g} {unit}, and `format: {paper.format}` has {panels}"
        hint = f"cut about {excess}% of it, make the `margins` smaller, or use `format: book`"
        raise Stopped(Mistake(message, hint, code="too-many-pages").at(file or SETTINGS_FILE))
    total = panels if is_folded(paper.format) else len(pages)
    return [
        blank if n is None else pages[n] for n in filled_up(len(pages), total, paper.has_covers)
    ]
