"""Each printing's errata as a PDF of its own."""

from collections.abc import Callable

from rollpress.book.book import Book
from rollpress.book.errata import Errata
from rollpress.pdf.jobs import Job, Proof, Submit
from rollpress.theme.links import Links


def errata_names(book: Book) -> list[str]:
    return [section.pdf_path for section in book.sections if isinstance(section, Errata)]


def errata_pdfs(
    book: Book, links: Links, render: Callable[..., str], css: str, submit: Submit
) -> dict[str, tuple[str, Callable[[], Proof]]]:
    """Returns each PDF's source, and a call that waits for it, by its path."""
    links.alone = True
    pdfs = {}
    for errata in (section for section in book.sections if isinstance(section, Errata)):
        job = submit(Job("form", render("print/separate/errata.html", section=errata), css))
        pdfs[errata.pdf_path] = errata.file, job.result
    links.alone = False
    return dict(pdfs)
