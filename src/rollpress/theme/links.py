"""Where the links and pictures that authors write lead, on the site and in the PDF."""

import re
from collections.abc import Callable, Collection
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from rollpress.book.book import Book
from rollpress.manuscripts.anchors import CONTENTS
from rollpress.model.outcome import ACCESSIBLE, BOOKLET, FOLDED, ZINE
from rollpress.model.problem import Mistake, Problem, Report, Span, Where, did_you_mean, span_in
from rollpress.model.project import SETTINGS_FILE
from rollpress.model.section import Section
from rollpress.pictures.finding import ENDINGS, find_picture
from rollpress.sources.folder import ProjectFiles
from rollpress.sources.spool import Content
from rollpress.theme.palette import Palette, on_paper
from rollpress.theme.renderer import OUTSIDE
from rollpress.theme.targets import Targets

if TYPE_CHECKING:
    from rollpress.pictures.publishing import SitePicture
    from rollpress.theme.lettering import Lettering


# Of the links in one file that lead nowhere.
MOST_NAMED = 5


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
        # The first place of each link that leads nowhere, by its file and what it names.
        self.broken: dict[str, dict[str, Span]] = {}
        # On paper: each anchor whose page a link has printed, until the list is cleared.
        self.numbered: list[str] = []
        self._pictures: dict[str, SitePicture] = {}
        self._found = Report("")

    def resolve(self, target: str, source: Section, where: Where = None) -> str | None:
        if target.lower().startswith(OUTSIDE):
            return target
        path, _, fragment = unquote(target).partition("#")
        if path.lower().endswith(ENDINGS):
            address = self.picture(target, source, where, "window")
            return None if self.on_paper else address
        if (download := re.sub(r"\A(\.{0,2}/)+", "", path)) in self._pdfs:
            return None if self.on_paper else self.root + quote(download)
        span = span_in(source.file, where)
        if not (found := self.targets.find(path, fragment, span.file)):
            self.broken.setdefault(span.file, {}).setdefault(target, span)
            return None
        section, anchor = found.section, found.anchor
        if found.doubt == "missing":
            message = f"{section.file} has no heading `{fragment}`, so this link leads to its top"
            known = [heading.anchor for heading in getattr(section, "headings", ())]
            self._found.warning(
                span, message, did_you_mean(fragment, known), code="unknown-heading"
            )
        elif found.doubt:
            message = (
                f"several headings are called `{fragment or path}`; this link leads to the first"
            )
            hint = "end the one that you mean with `{#a-name}`, and link to `#a-name`"
            self._found.warning(span, message, hint, code="ambiguous-heading")
        if self.alone or (self.on_paper and (not self.book.prints(section) or anchor == CONTENTS)):
            return None
        if self.on_paper:
            return "#" + quote(pdf_anchor(section, anchor))
        return self.root + self.address(section) + (f"#{quote(anchor)}" if anchor else "")

    @cached_property
    def _pdfs(self) -> set[str]:
        sheets = (section.pdf_path or "" for section in self.book.sections)
        return {ZINE, BOOKLET, FOLDED, ACCESSIBLE, *self.downloads, *sheets} - {""}

    def picture(
        self,
        target: str,
        source: Section,
        where: Where = None,
        width: str = "",
        on_page: bool = False,
    ) -> str | None:
        """The address of a picture. `width` is how wide it is shown, as `site_picture` takes it.

        `on_page` says that only the page or a box lies beneath it. On tinted paper, the address
        of such a drawing, or of a bitmap with a white ground, asks for the two to be blended.
        """
        if not target or not self.files:
            return None
        from rollpress.pictures.publishing import is_on_white, site_picture
        from rollpress.pictures.stand_ins import BLENDED, paper_address

        name = target if target.startswith("data:") else unquote(target)
        try:
            found = find_picture(self.files, name, span_in(source.file, where).file)
            blended = on_page and self._tint and (not found.size or is_on_white(self.files, found))
            if self.on_paper:
                return paper_address(self.files, found, self._tint if blended else "")
        except Mistake as mistake:
            message = f"a picture is left out: {mistake.message}"
            self._found.about(source.file).warning(where, message, mistake.hint, code=mistake.code)
            return None
        picture = site_picture(found, width)
        self._pictures[picture.path] = picture
        return self.root + picture.path + (f"#{BLENDED}" if blended else "")

    def cover_lettering(self, colours: Palette) -> "tuple[Lettering, Lettering]":
        """For a book whose `cover_image` has been found. Raises Stopped."""
        from rollpress.pictures.publishing import cover_dots
        from rollpress.theme.lettering import lettering

        assert self.files
        paper, name = self.book.paper, unquote(self.book.settings.cover_image)
        found = find_picture(self.files, name, SETTINGS_FILE)
        dots = cover_dots(self.files, found, paper.height / paper.width, colours.paper)
        return lettering(dots, colours)

    @cached_property
    def _tint(self) -> str:
        """The colour of the paper, if it is tinted."""
        colours = on_paper(self.book.settings)
        return colours.paper if colours.is_tinted else ""

    @property
    def assets(self) -> dict[str, Content]:
        """The pictures that were used, by their paths in the site. Raises Stopped."""
        if not self._pictures or not self.files:
            return {}
        from rollpress.pictures.publishing import site_files

        return site_files(self.files, self._pictures.values())

    def problems(self) -> list[Problem]:
        report = Report("", list(dict.fromkeys(self._found.problems)))
        for links in self.broken.values():
            places = sorted(
                links.items(), key=lambda link: (link[1].line or 0, link[1].column or 0)
            )
            for number, (target, span) in enumerate(places[:MOST_NAMED], 1):
                message = f"the link to `{unquote(target)}` leads nowhere in this zine"
                message += ", and prints as plain text"
                if number == MOST_NAMED < len(places):
                    message += f" (so do {len(places) - number} more)"
                hint = "link to a page, a table or a #heading, or to a whole https:// address"
                if unquote(target).startswith("#bookmark="):
                    hint = "Google Docs' Markdown loses bookmarks: download it as .docx instead"
                report.warning(span, message, hint, code="broken-link")
        return report.problems
