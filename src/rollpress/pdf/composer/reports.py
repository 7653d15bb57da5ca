"""What could not be composed well, and what to cut from a book that is too long."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil

from rollpress.book.book import Book
from rollpress.model.folding import is_folded
from rollpress.model.problem import Problem, Span, quoted
from rollpress.model.section import Section
from rollpress.pdf.composer.fitting import Fit
from rollpress.pdf.composer.items import BAD, PageItem
from rollpress.pdf.composer.placing import Page, Placed
from rollpress.pdf.jobs import BreakKind
from rollpress.tables.layout.section import TableSection

MOST_NAMED = 3
# Headings and the ends of paragraphs stay, so the words must be cut by more than the length is.
MORE_THAN_LENGTH = 1.15


def poor_breaks(pages: Sequence[Page], book: Book) -> Iterator[Problem]:
    """Yields a note for each page that ends badly."""
    filled = [(number, page) for number, page in enumerate(pages, 1) if page.items]
    for (number, page), (_, following) in pairwise(filled):
        first, last = following.items[0], page.items[-1]
        penalty = first.penalty.turn if number % 2 else first.penalty.spread
        if first.forced < BreakKind.PAGE and first.parts and penalty >= BAD:
            message = f"the end of page {number} splits {first.parts}"
            hint = "shorten it, or what stands before it; or begin a page above it with `\\page`"
            yield span_of(first, book).problem("note", message, hint, code="poor-break")
        elif page.fill < 1 / 3 and (first.forced < BreakKind.PAGE or first.ending == "chapter"):
            message = f"page {number} is only {page.fill:.0%} full"
            if first.forced < BreakKind.PAGE:
                message += ", because what follows is too large to share it"
                span, hint = span_of(first, book), "shorten or move that, or add text before it"
            else:
                span = span_of(last, book)
                hint = "add to it, or let chapters run on with `sections: {1: flow}` in zine.yaml"
            yield span.problem("note", message, hint, code="short-page")


def too_long(fit: Fit, room: int, book: Book, where: Span, sections: Sequence[Section]) -> Problem:
    """Returns the error for sections that take more than `room` pages, at their smallest."""
    last = fit.chapters[-1].pages[-1][1]
    needed = fit.length - 1 + (last.fill if last else 1)
    words = {section.anchor: _words_in(section) for section in sections}
    of_text = max(needed - _without_words(fit), 1)
    share = min(MORE_THAN_LENGTH * (needed - room + 0.1) / of_text, 0.95)
    cut = _rounded_up(share * sum(words.values()))
    written = filter(lambda section: words[section.anchor], sections)
    longest = sorted(written, key=lambda section: -words[section.anchor])[:MOST_NAMED]
    named = ", ".join(f"{quoted(s.title)} in {s.file} ({words[s.anchor]:,})" for s in longest)
    hint = f"cut about {cut:,} words, or {ceil(100 * share)}% of it; the most are in {named}"
    paper = book.paper
    if len(sections) == 1 and sections[0] in book.inside_covers:
        message = f"{quoted(sections[0].title)} is too long for the inside of a cover"
    elif paper.format == "book":
        asked = book.settings.pages or 0
        message = f"the book needs {asked + fit.length - room} pages, and `pages` is {asked}"
        message += f", even with the type {1 - fit.scale:.0%} smaller" if fit.scale < 1 else ""
    else:
        unit, covers = "panels" if is_folded(paper.format) else "sides", 2 * paper.has_covers
        message = f"this needs {ceil(10 * (needed + covers)) / 10:g} {unit}, "
        message += f"and `format: {paper.format}` has {room + covers}"
        hint += ". Or make the `margins` smaller, or use `format: book`"
    return where.problem("error", message, hint, code="too-many-pages")


def span_of(item: PageItem | Placed, book: Book) -> Span:
    """Returns the place of the last node that begins at or above the item."""
    strips = item.part.proof.strips
    place = next((n for n, strip in enumerate(strips) if strip.drawing == item.strip.drawing), 0)
    nodes = (name for strip in strips[place::-1] for name, *_ in strip.nodes)
    return next((book.spans[n] for n in nodes if n in book.spans), Span(item.part.galley.file))


def _without_words(fit: Fit) -> float:
    """Returns how many of its pages go to pictures, sheets and the contents, or are blank."""
    pages = 0.0
    for chapter in fit.chapters:
        for start, plan in chapter.pages:
            first = chapter.items[start]
            if not plan or plan.picture or first.strip.width or first.part.galley.is_fixed:
                pages += 1
                continue
            held = chapter.items[start : plan.sets[-1].columns[-1].end]
            kept = (each for each in held if each.strip.is_picture or each.part.galley.is_contents)
            pages += sum(each.height for each in kept) / sum(each.height for each in held)
    return pages


def _words_in(section: Section) -> int:
    texts = [*section.texts()]
    if isinstance(section, TableSection):
        texts += [cell for entry in section.table.entries for cell in entry.cells]
    return sum(len(text.split()) for text in texts)


def _rounded_up(count: float) -> int:
    step = 10 if count < 200 else 50 if count < 2_000 else 100
    return max(ceil(count / step), 1) * step
