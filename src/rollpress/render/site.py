"""The static site: relative links only, so that it works from a folder or under any path."""

from collections.abc import Collection
from pathlib import Path

from rollpress.compose.book import Book
from rollpress.model.problem import Problem
from rollpress.render.fonts import faces
from rollpress.render.links import Links, site_address
from rollpress.render.markup import Typesetter
from rollpress.render.theme import Theme


def render_site(
    book: Book, root: Path, downloads: Collection[str]
) -> tuple[dict[str, bytes], list[Problem]]:
    """The site's files by their paths. `downloads` names the PDFs that will stand beside them."""
    links = Links(book, site_address)
    theme = Theme(root, Typesetter(links))
    common = {"book": book, "downloads": downloads}
    pages = {
        "index.html": theme.render("site/index.html", {**common, "root": ""}),
        "assets/site.css": theme.render("site/site.css", {**common, "faces": faces()}),
    }
    placed = [(chapter, section) for chapter in book.chapters for section in chapter.sections]
    order = [None, *book.sections, None]
    for (chapter, section), before, after in zip(placed, order, order[2:], strict=False):
        values = {"chapter": chapter, "section": section, "before": before, "after": after}
        pages[section.path] = theme.render(
            f"site/{section.kind}.html", {**common, **values, "root": "../"}
        )
    files = {path: text.encode() for path, text in pages.items()}
    files |= {f"assets/fonts/{face.path.name}": face.path.read_bytes() for face in faces()}
    return files, links.problems()
