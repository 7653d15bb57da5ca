"""What an edition is given to make its files with, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rollpress.book.book import Book
from rollpress.pdf.jobs import Submit
from rollpress.pdf.page_map import PageMap
from rollpress.sources.folder import ProjectFiles
from rollpress.sources.spool import Content


@dataclass(frozen=True)
class Pdf:
    data: Content
    pages: int
    # What the preflight found to be right.
    checked: tuple[str, ...] = ()
    page_map: PageMap = field(default_factory=PageMap)


@dataclass(frozen=True)
class Workshop:
    book: Book
    files: ProjectFiles
    # Fills a print template, given its name and any values of its own.
    render: Callable[..., str]
    css: str
    submit: Submit
