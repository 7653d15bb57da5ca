"""What the preflight found, as warnings against the files that caused it."""

from collections.abc import Iterator, Sequence

from rollpress.model.outcome import ACCESSIBLE
from rollpress.model.problem import Problem
from rollpress.pdf.jobs import Proof
from rollpress.pdf.lacking import lacking_letters
from rollpress.pdf.pagination import Page, first_pages

STYLE_FILE = "templates/print/print.css"
# The coarsest picture, in pixels per inch, that passes at home and at a print shop.
COARSEST, COARSEST_FOR_SHOP = 150, 300


def faults_in(proofs: Sequence[tuple[str, Proof]], for_shop: bool) -> Iterator[Problem]:
    coarsest = COARSEST_FOR_SHOP if for_shop else COARSEST
    said = set()
    for file, proof in proofs:
        for message, hint in proof.style_faults:
            hint = hint or "look in your templates/custom.css, or other styles that this includes"
            yield Problem(STYLE_FILE, None, "warning", message, hint, code="layout-fault")
        faults = list(proof.faults)
        for name, fineness in proof.pictures.items():
            if fineness < coarsest:
                message = f"`{name}` prints at {fineness} pixels per inch, and will look coarse"
                faults.append((message, f"use a larger picture, to give {coarsest} or more"))
        for message, hint in faults:
            # The accessible edition meets every fault again, without knowing its source.
            if file != ACCESSIBLE or message not in said:
                yield Problem(file, None, "warning", message, hint, code="coarse-picture")
            said.add(message)
    yield from lacking_letters(proofs)


def broken_links(pages: Sequence[Page]) -> Iterator[Problem]:
    anchors = first_pages(pages, 1)
    for placed in (placed for page in pages for placed in page.strips):
        for kind, target, *_ in placed.strip.links:
            if kind == "internal" and target not in anchors:
                message = f"the link to `#{target}` leads nowhere in the PDF"
                yield Problem(
                    placed.part.file,
                    None,
                    "warning",
                    message,
                    "check your templates",
                    code="broken-link",
                )
