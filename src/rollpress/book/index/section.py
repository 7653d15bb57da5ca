"""The index as it prints: its entries under letters, with pages on paper and links on the site."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import field, replace
from itertools import groupby
from typing import ClassVar

from rollpress.book.index.terms import TermFinder
from rollpress.immutable import immutable
from rollpress.model.section import Section

# From a name in the page map to its pages.
PagesOf = Callable[[str], Iterable[int]]


@immutable
class PageRun:
    """Pages that follow one another. Either end may be a main place."""

    first: int
    last: int
    first_is_main: bool
    last_is_main: bool


@immutable
class SitePlace:
    section: Section
    anchor: str
    # The nearest heading above it that says where it is.
    title: str
    is_main: bool


@immutable
class CrossReference:
    title: str
    # Of the entry that it leads to.
    anchor: str


@immutable
class IndexLine:
    title: str
    anchor: str
    # Names in the page map: of all its places, and of the main ones.
    places: tuple[str, ...]
    main_places: tuple[str, ...]
    links: tuple[SitePlace, ...]
    see: tuple[CrossReference, ...]
    under: tuple["IndexLine", ...]
    # Other entries lead to it.
    is_target: bool
    # Once it is on paper.
    runs: tuple[PageRun, ...] = ()

    def on_paper(self, pages_of: PagesOf) -> Iterator["IndexLine"]:
        """Yields it with its pages, unless all its places are on the site alone."""
        pages, main = (
            {page for name in names for page in pages_of(name)}
            for names in (self.places, self.main_places)
        )
        under = tuple(line for each in self.under for line in each.on_paper(pages_of))
        if pages or under or self.see or self.is_target:
            yield replace(self, under=under, runs=tuple(runs_of(pages, main)))


def runs_of(pages: set[int], main: set[int]) -> Iterator[PageRun]:
    """Joins pages that follow one another, but never so as to hide a main place."""
    for _, counted in groupby(enumerate(sorted(pages)), lambda pair: pair[1] - pair[0]):
        run = [page for _, page in counted]
        hides = main.intersection(run[1:-1]) and not main.issuperset(run)
        pieces = [list(each) for _, each in groupby(run, main.__contains__)] if hides else [run]
        for piece in pieces:
            yield PageRun(piece[0], piece[-1], piece[0] in main, piece[-1] in main)


@immutable
class IndexLetter:
    letter: str
    lines: tuple[IndexLine, ...]


@immutable
class IndexSection(Section):
    searched = ()
    kind: ClassVar[str] = "book-index"
    template: ClassVar[str] = "computed/book-index"
    folder: ClassVar[str] = "index"
    letters: tuple[IndexLetter, ...] = field(compare=False)
    terms: TermFinder = field(compare=False)

    @property
    def anchor(self) -> str:
        return self.kind

    def on_paper(self, pages_of: PagesOf) -> list[IndexLetter]:
        letters = (
            replace(each, lines=tuple(n for line in each.lines for n in line.on_paper(pages_of)))
            for each in self.letters
        )
        return [each for each in letters if each.lines]
