"""Where the links that authors write lead, on the site and in the PDF."""

from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from rollpress.compose.book import Book, Section
from rollpress.model.problem import Problem

OUTSIDE = ("http://", "https://", "mailto:")


def site_address(section: Section) -> str:
    """Every section is one folder deep, so the address is the same from any other."""
    return "../" + quote(section.path)


def pdf_address(section: Section) -> str:
    return "#" + quote(section.anchor)


class Links:
    """A link names a page or table by its file or its id. Any other prints as plain text."""

    def __init__(self, book: Book, address: Callable[[Section], str]) -> None:
        self.address = address
        self.sections = {PurePosixPath(s.file).stem.lower(): s for s in reversed(book.sections)}
        self.sections |= {section.id: section for section in book.sections}
        self.broken: dict[str, dict[str, None]] = {}

    def resolve(self, target: str, source: Section) -> str | None:
        if target.lower().startswith(OUTSIDE):
            return target
        path, _, fragment = unquote(target).partition("#")
        if section := self.sections.get((PurePosixPath(path).stem or fragment).lower()):
            return self.address(section)
        self.broken.setdefault(source.file, {})[target] = None
        return None

    def problems(self) -> list[Problem]:
        found = []
        for file, (first, *others) in self.broken.items():
            message = f"the link to `{first}` leads nowhere in this zine, and prints as plain text"
            if others:
                message += f" (so do {len(others)} more)"
            hint = "link to a page or table by its id, or to a whole https:// address"
            found.append(Problem(file, None, "warning", message, hint))
        return found
