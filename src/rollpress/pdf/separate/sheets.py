"""Each sheet as a fillable PDF of its own, and another of its pregens."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from rollpress.book.book import Book
from rollpress.kinds.sheet.section import SheetSection
from rollpress.model.problem import Mistake, Stopped, quoted
from rollpress.model.section import Section
from rollpress.pdf.jobs import Fault, Job, Proof, Submit
from rollpress.theme.links import Links


def _forms(section: Section) -> Iterator[tuple[str, dict[str, object]]]:
    """The path of each, and what its template is given."""
    if section.pdf_path:
        yield section.pdf_path, {}
    if isinstance(section, SheetSection) and section.pregens_path:
        yield section.pregens_path, {"pregens": section.pregens}


def sheet_names(book: Book) -> list[str]:
    return [path for section in book.sections for path, _ in _forms(section)]


def sheet_pdfs(
    book: Book, links: Links, render: Callable[..., str], css: str, submit: Submit
) -> dict[str, tuple[str, Callable[[], Proof]]]:
    """Each PDF's source, and a call that waits for it, by its path. `render` fills a template."""
    sheets: dict[str, tuple[str, Callable[[], Proof]]] = {}
    # There are no other pages here to refer to.
    links.alone = True
    for chapter in book.chapters:
        for section in chapter.sections:
            for path, values in _forms(section):
                values |= {"chapter": chapter, "section": section, "fillable": True}
                job = submit(Job("form", render("print/separate/alone.html", **values), css))
                if path in sheets:
                    mistake = Mistake(
                        f"{sheets[path][0]} also makes {path}",
                        "rename one of them",
                        code="file-name-clash",
                    )
                    raise Stopped(mistake.at(section.file))
                sheets[path] = section.file, partial(_finished, job, section.file, book)
    links.alone = False
    return sheets


def _finished(job: Future[Proof], file: str, book: Book) -> Proof:
    from rollpress.pdf.separate.forms import finish_form  # pikepdf loads while the pages are set.

    proof = job.result()
    try:
        pdf, undrawn = finish_form(proof.pdf, book.paper.right_to_left)
    except Mistake as mistake:
        raise Stopped(mistake.at(file)) from None
    faults = [
        Fault(
            "undrawn-field",
            f"{quoted(text)} in a pregen is left for the PDF viewer to draw, and some cannot",
            "look at it in your viewer, or print the characters from the site",
        )
        for text in undrawn[:1]
    ]
    return replace(proof, pdf=pdf, faults=[*proof.faults, *faults])
