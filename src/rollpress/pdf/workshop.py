"""What an edition is given to make its files with, and what it gives back."""

from collections.abc import Callable
from functools import cached_property

from rollpress.book.book import Book
from rollpress.immutable import immutable
from rollpress.pdf.jobs import Submit
from rollpress.pdf.page_map import PageMap
from rollpress.sources.folder import ProjectFiles
from rollpress.sources.spool import Content


@immutable
class Pdf:
    data: Content
    pages: int
    # What the preflight found to be right.
    checked: tuple[str, ...] = ()
    # Of the zine's own pages; empty for anything else.
    map_pages: Callable[[], PageMap] = PageMap

    @cached_property
    def page_map(self) -> PageMap:
        return self.map_pages()


@immutable
class Workshop:
    book: Book
    files: ProjectFiles
    # Fills a print template, given its name and any values of its own.
    render: Callable[..., str]
    css: str
    submit: Submit
