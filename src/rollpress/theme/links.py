"""Where the links and pictures that authors write lead, on the site and in the PDF."""

import posixpath
import re
from collections.abc import Callable, Collection
from functools import cached_property
from math import inf
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from rollpress.book.book import Book
from rollpress.manuscripts.anchors import CONTENTS
from rollpress.model.outcome import ACCESSIBLE, BOOKLET, FOLDED, FOR_PRINT, ZINE
from rollpress.model.problem import Mistake, Problem, Report, did_you_mean
from rollpress.model.section import Section
from rollpress.sources.folder import ProjectFiles, digest, project_url
from rollpress.theme.sealing import sealed
from rollpress.theme.targets import Targets

OUTSIDE = ("http://", "https://", "mailto:")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
PICTURE_FOLDERS = ("attachments", "Attachments", "assets", "images", "img", "pictures", "art")


def site_address(section: Section) -> str:
    return quote(section.path)


def pdf_address(section: Section) -> str:
    return "#" + quote(section.anchor)


def pdf_anchor(section: Section, anchor: str) -> str:
    """No id has two hyphens together, so this is no section's."""
    return f"{section.anchor}--{anchor}" if anchor else section.anchor


class Links:
    """A link names a page, a table, a heading, a picture or a PDF. Any other prints as plain text.

    Without `files`, a picture prints as its description.
    """

    def __init__(
        self,
        book: Book,
        address: Callable[[Section], str],
        files: ProjectFiles | None = None,
        downloads: Collection[str] = (),
    ) -> None:
        self.book, self.address, self.files, self.downloads = book, address, files, downloads
        self.on_paper = address is pdf_address
        # The way up to the top of the site. Every section is one folder deep.
        self.root = "" if self.on_paper else "../"
        # Set while a section is printed on its own, with no others to lead to.
        self.alone = False
        self.targets = Targets(book)
        # The line of each link, by its file and what it names.
        self.broken: dict[str, dict[str, int | None]] = {}
        # The pictures that were used, by their paths in the site.
        self.assets: dict[str, bytes] = {}
        self._found = Report("")

    def resolve(self, target: str, source: Section, line: int | None = None) -> str | None:
        if target.lower().startswith(OUTSIDE):
            return target
        path, _, fragment = unquote(target).partition("#")
        if path.lower().endswith(PICTURES):
            address = self.picture(target, source, line)
            return None if self.on_paper else address
        if (download := re.sub(r"\A(\.{0,2}/)+", "", path)) in self._pdfs:
            return None if self.on_paper else self.root + quote(download)
        found, exact = self.targets.find(path, fragment, source)
        if not found:
            self.broken.setdefault(source.file, {}).setdefault(target, line)
            return None
        section, anchor = found
        if not exact:
            message = f"{section.file} has no heading `{fragment}`, so this link leads to its top"
            known = [heading.anchor for heading in getattr(section, "headings", ())]
            self._found.about(source.file).warning(
                line, message, did_you_mean(fragment, known), code="unknown-heading"
            )
        if self.alone or (self.on_paper and (not self.book.prints(section) or anchor == CONTENTS)):
            return None
        if self.on_paper:
            return "#" + quote(pdf_anchor(section, anchor))
        return self.root + self.address(section) + f"#{quote(anchor)}" * bool(anchor)

    @cached_property
    def _pdfs(self) -> set[str]:
        sheets = (section.pdf_path or "" for section in self.book.sections)
        return {ZINE, BOOKLET, FOLDED, FOR_PRINT, ACCESSIBLE, *self.downloads, *sheets} - {""}

    def picture(self, target: str, source: Section, line: int | None = None) -> str | None:
        """The address of a picture, looked for beside its source and then in the project."""
        if not target or not self.files:
            return None
        try:
            name, data = _find(self.files, unquote(target), source.file)
        except Mistake as mistake:
            message = f"a picture is left out: {mistake.message}"
            self._found.about(source.file).warning(line, message, mistake.hint, code=mistake.code)
            return None
        if self.on_paper:
            return project_url(name)
        path = f"assets/pictures/{digest(data)[:16]}{PurePosixPath(name).suffix.lower()}"
        if path not in self.assets:
            self.assets[path] = sealed(data) if path.endswith(".svg") else data
        return self.root + path

    def problems(self) -> list[Problem]:
        report = Report("", list(self._found.problems))
        for file, links in self.broken.items():
            (first, line), *others = sorted(links.items(), key=lambda link: link[1] or inf)
            message = f"the link to `{first}` leads nowhere in this zine, and prints as plain text"
            if others:
                message += f" (so do {len(others)} more)"
            hint = "link to a page, a table or a #heading, or to a whole https:// address"
            report.about(file).warning(line, message, hint, code="broken-link")
        return report.problems


def _find(files: ProjectFiles, target: str, source: str) -> tuple[str, bytes]:
    if re.match(r"[A-Za-z][\w+.-]*:|//", target):
        raise Mistake(
            f"`{target[:80]}` is outside the project",
            "put a copy in its folder",
            code="outside-project",
        )
    if not target.lower().endswith(PICTURES):
        raise Mistake(
            f"`{target}` is not a picture",
            f"use one of {', '.join(PICTURES)}",
            code="not-a-picture",
        )
    folder = posixpath.dirname(source)
    places = [posixpath.normpath(posixpath.join(folder, target))]
    places.append(posixpath.normpath(target.lstrip("/")))
    if "/" not in target:  # Obsidian gives only the name, wherever its attachments are kept.
        homes = (posixpath.join(above, home) for above in (folder, "") for home in PICTURE_FOLDERS)
        places += [posixpath.join(home, target) for home in homes]
    refusals = []
    for name in places:
        try:
            return name, files.read(name)
        except Mistake as mistake:
            refusals.append(mistake)
    raise refusals[1]
