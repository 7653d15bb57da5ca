"""The site of a book that is only checked or previewed."""

from rollpress.book.book import Book
from rollpress.book.errata import with_errata
from rollpress.model.problem import Problem, Stopped
from rollpress.pdf.design import design_problems
from rollpress.site.pages import render_site
from rollpress.sources.folder import ProjectFiles
from rollpress.sources.spool import Content
from rollpress.text.words import speaking


def site_of(book: Book, files: ProjectFiles) -> tuple[dict[str, Content], list[Problem]]:
    if (
        book.single and not book.sections
    ):  # Its one file could not be read, and that has been reported.
        return {}, []
    try:
        with speaking(book.catalogue):
            made, found = render_site(with_errata(book), files, ())
        return made, found + design_problems(book, files)
    except Stopped as stop:
        return {}, [stop.problem]
