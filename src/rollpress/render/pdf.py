"""The zine as a PDF."""

from dataclasses import dataclass
from pathlib import Path

from rollpress.compose.book import Book
from rollpress.model.problem import Problem
from rollpress.render.fonts import faces
from rollpress.render.links import Links, pdf_address
from rollpress.render.markup import Typesetter
from rollpress.render.theme import Theme

ZINE = "zine.pdf"


@dataclass(frozen=True)
class Pdf:
    data: bytes
    pages: int


def render_pdfs(book: Book, root: Path) -> tuple[dict[str, Pdf], list[Problem]]:
    """The PDFs by their paths. Needs Pango."""
    from rollpress.render.weasy import complaints, write_pdf

    links = Links(book, pdf_address)
    theme = Theme(root, Typesetter(links))
    html = theme.render("print/zine.html", {"book": book, "fillable": False})
    css = theme.render("print/print.css", {"book": book, "faces": faces()})
    with complaints() as heard:
        pdf = Pdf(*write_pdf(html, css, root, [face.path for face in faces()]))
        pdfs = {ZINE: pdf}
        for chapter in book.chapters:
            for section in chapter.sections:
                if section.pdf_path:
                    values = {"book": book, "chapter": chapter, "section": section}
                    html = theme.render("print/alone.html", {**values, "fillable": True})
                    files = [face.path for face in faces()]
                    pdfs[section.pdf_path] = Pdf(*write_pdf(html, css, root, files, forms=True))
    problems = [Problem(ZINE, None, "warning", message) for message in dict.fromkeys(heard)]
    return pdfs, links.problems() + problems
