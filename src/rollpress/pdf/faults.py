"""What the preflight found, as warnings against the places in the source that caused it."""

from collections.abc import Iterator, Sequence
from functools import cache

from rollpress.book.book import Book
from rollpress.model.problem import Mistake, Problem, Span
from rollpress.model.project import SETTINGS_FILE
from rollpress.pdf.composer.placing import Page, first_pages
from rollpress.pdf.composer.reports import span_of
from rollpress.pdf.jobs import Fault, Proof
from rollpress.pdf.lacking import lacking_letters
from rollpress.pdf.workshop import Workshop

STYLE_FILE = "templates/print/print.css"
# The coarsest picture, in pixels per inch, that passes at home and at a print shop.
COARSEST, COARSEST_FOR_SHOP = 150, 300
# Of the words at fault, this many letters are looked for in the source.
SOUGHT = 24


def faults_in(
    proofs: Sequence[tuple[str, Proof]], for_shop: bool, workshop: Workshop
) -> Iterator[Problem]:
    """Each proof comes with the file that it was made from."""
    coarsest = COARSEST_FOR_SHOP if for_shop else COARSEST

    @cache
    def lines_of(file: str) -> list[str]:
        try:
            return workshop.files.read(file).decode("utf-8-sig", errors="replace").split("\n")
        except Mistake:
            return []

    def place(file: str, node: str, words: str) -> Span:
        """Returns where the words are, at or below the node; or else where the node is."""
        span = workshop.book.spans.get(node, Span(file))
        first = span.line or 1
        for sought in filter(None, (words[:SOUGHT], words.partition(" ")[0])):
            for number, line in enumerate(lines_of(span.file)[first - 1 :], first):
                if sought in line:
                    return Span(span.file, number, line.index(sought) + 1)
                if span.line and number > first and not line.strip():
                    break
        return span

    lacking: dict[str, tuple[str, Span]] = {}
    # The contents and the running heads repeat the words of other files, so they are read last.
    for file, proof in sorted(proofs, key=lambda each: each[0] == SETTINGS_FILE):
        for fault in proof.style_faults:
            hint = "look in your templates/custom.css, or other styles that this includes"
            yield Span(STYLE_FILE).problem("warning", fault.message, hint, code=fault.code)
        faults = list(proof.faults)
        for name, fineness in proof.pictures.items():
            if fineness < coarsest:
                message = f"`{name}` prints at {fineness} pixels per inch, and will look coarse"
                hint = f"use a larger picture, to give {coarsest} or more"
                node, words = proof.found_in.get(name, ""), name.rpartition("/")[2]
                faults.append(Fault("coarse-picture", message, hint, node, words))
        for fault in faults:
            span = place(file, fault.node, fault.words)
            yield span.problem("warning", fault.message, fault.hint, code=fault.code)
        for letter in sorted(proof.lacking.keys() - lacking.keys()):
            span = place(file, proof.found_in.get(letter, ""), letter)
            lacking[letter] = proof.lacking[letter], span
    yield from lacking_letters(lacking)


def broken_links(pages: Sequence[Page], book: Book) -> Iterator[Problem]:
    anchors = first_pages(pages)
    for placed in (placed for page in pages for placed in page.strips):
        for kind, target, *_ in placed.strip.links:
            if kind == "internal" and target not in anchors:
                message = f"the link to `#{target}` leads nowhere in the PDF"
                span = span_of(placed, book)
                yield span.problem("warning", message, "check your templates", code="broken-link")
