"""What a link names: a page, a table or a heading of the book."""

import posixpath
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Literal

from rollpress.book.book import Book, PageSection
from rollpress.book.record_boxes import RecordBox, RecordLine
from rollpress.immutable import immutable
from rollpress.manuscripts.anchors import github_anchor
from rollpress.model.document import Heading, walk
from rollpress.model.section import Section
from rollpress.text.names import slug

# A link with one of these endings is to a page; with any other, it is to a file.
PAGE_ENDINGS = ("", ".md", ".markdown", ".docx", ".html", ".htm")


@immutable
class LinkTarget:
    section: Section
    # "" is its top.
    anchor: str = ""
    # `missing`: the page has no such heading. `twice`: several of one level have that name.
    doubt: Literal["", "missing", "twice"] = ""
    level: int = 0


class Targets:
    def __init__(self, book: Book) -> None:
        own = [s for s in book.sections if isinstance(s, PageSection) or not s.in_prose]
        self.files = {_bare(section.file): section for section in reversed(own)}
        self.pages = {s.file: s for s in own if isinstance(s, PageSection)}
        self.names: dict[str, Section] = {slug(s.title): s for s in reversed(self.pages.values())}
        self.names |= {slug(PurePosixPath(s.file).stem): s for s in reversed(own)}
        self.names |= {section.id: section for section in book.sections}
        # The main place of each record, by its anchor.
        self.records = {
            each.anchor: LinkTarget(page, each.anchor)
            for page in (book.sections if book.records else ())
            if isinstance(page, PageSection)
            for each in walk(page.flow)
            if isinstance(each, RecordBox | RecordLine) and each.anchor == each.record.anchor
        }
        self.anchors = {s.anchor: _anchors(s) for s in self.pages.values()}

    def find(self, path: str, fragment: str, file: str) -> LinkTarget | None:
        """Returns what a link in this file names. A lost heading still leads to its page."""
        here = self.pages.get(file)
        if not path and fragment in self.records:
            return self.records[fragment]
        if not path:
            if found := here and self._within(here, fragment):
                return found
            if section := self.names.get(slug(fragment)):
                return LinkTarget(section)
            others = [t for page in self.pages.values() if (t := self._within(page, fragment))]
            return _highest(others) if others and here else None
        section = self._section(path, file)
        if section is None:  # Obsidian's `[[Scars]]`, where that is a heading of this page.
            return self._within(here, path) if here and not fragment and "/" not in path else None
        if not isinstance(section, PageSection):
            id = f"{slug(PurePosixPath(path).stem)}-{slug(fragment)}"
            return LinkTarget(self.names.get(id, section))
        return self._within(section, fragment) or LinkTarget(section, doubt="missing")

    def _section(self, path: str, source: str) -> Section | None:
        name = PurePosixPath(path)
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(source), path))
        for file in (beside, f"pages/{path.strip('/')}", path.strip("/")):
            for each in (file, f"{file}/index.md"):
                section = self.files.get(_bare(each))
                if section and _ending(each) in (*PAGE_ENDINGS, _ending(section.file)):
                    return section
        if _ending(path) not in PAGE_ENDINGS:
            named = self.names.get(slug(name.stem))
            return named if named and _ending(named.file) == _ending(path) else None
        return self.names.get(slug(name.stem if _ending(path) else name.name))

    def _within(self, page: PageSection, fragment: str) -> LinkTarget | None:
        anchors = self.anchors[page.anchor]
        # Obsidian may name the headings above it too: `Rules#Combat#Scars`.
        *above, last = map(slug, fragment.split("#"))
        names = (fragment, fragment.lower(), "#".join([*above[-1:], last]), last)
        return next((anchors[name] for name in names if name in anchors), None)


def _anchors(page: PageSection) -> dict[str, LinkTarget]:
    """Returns its places by each name they answer to: the author's, GitHub's, and their words."""
    alike: dict[str, dict[str, LinkTarget]] = {}
    above: list[Heading] = []
    for each in page.headings:
        above = [outer for outer in above if outer.level < each.level]
        names = [slug(each.text), github_anchor(each.text), each.anchor, slug(each.anchor)]
        for name in (*names, *(f"{slug(outer.text)}#{names[0]}" for outer in above)):
            # A heading in a box stands below any in the outline.
            level = each.level if each.depth else each.level + 6
            alike.setdefault(name, {})[each.anchor] = LinkTarget(page, each.anchor, level=level)
        above.append(each)
    tops = dict.fromkeys(("", "top", slug(page.title)), LinkTarget(page))
    headings = {name: _highest(list(found.values())) for name, found in alike.items() if name}
    return tops | headings | {name: LinkTarget(page, to) for name, to in page.names.items()}


def _highest(targets: list[LinkTarget]) -> LinkTarget:
    first, *others = sorted(targets, key=lambda target: target.level)
    return replace(first, doubt="twice") if others and others[0].level == first.level else first


def _ending(path: str) -> str:
    """The 2 of "Chapter 1.2" is no ending."""
    ending = PurePosixPath(path).suffix.lower()
    return ending if ending[1:2].isalpha() and ending[1:].isalnum() else ""


def _bare(path: str) -> str:
    return path.lower().removesuffix(_ending(path))
