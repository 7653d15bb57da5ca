"""The book as plain data. A section's `kind` names the templates that print it."""

from collections.abc import Iterable
from dataclasses import field, replace
from functools import cached_property
from itertools import dropwhile, takewhile
from typing import ClassVar

from rollpress.book.abreast import sections_abreast
from rollpress.book.cards import CardSet
from rollpress.book.parts import Embed, KindPart, OnSite, Part
from rollpress.immutable import immutable
from rollpress.model.catalogue import ENGLISH, Catalogue
from rollpress.model.document import Element, Flow, Heading, inlines_of_flow, walk
from rollpress.model.inlines import Link, Note, WikiLink
from rollpress.model.paper import Paper
from rollpress.model.problem import Span
from rollpress.model.project import SETTINGS_FILE, UnrolledTable
from rollpress.model.records import RecordList
from rollpress.model.section import Section, file_name
from rollpress.model.settings import Settings, Way
from rollpress.printings.history import History
from rollpress.tables.layout.section import TableSection
from rollpress.text.words import say_count


@immutable
class PageSection(Section):
    searched = ("parts",)
    kind: ClassVar[str] = "page"
    folder: ClassVar[str] = "pages"
    parts: tuple[Part, ...]
    # The anchor for each further name that the author gave. "" is the top of the page.
    names: dict[str, str] = field(default_factory=dict)
    # The book's pages are long enough to be chapters, and their titles look the part.
    opens: bool = False
    # How its sections begin, by level of heading. 0 is its own title.
    ways: dict[int, Way] = field(default_factory=dict)
    # A later piece of a page, which has no title.
    continued: bool = False
    unrolled: tuple[UnrolledTable, ...] = ()

    @property
    def notes(self) -> list[Note]:
        """Its footnotes, but for those that print under a table."""
        return [each for each in inlines_of_flow(self.flow) if isinstance(each, Note)]

    @property
    def flow(self) -> Flow:
        return tuple(part for part in self.parts if isinstance(part, Element))

    @property
    def begins_with_chapter(self) -> bool:
        """Whether a level-one heading comes first, so that its own title has nothing under it."""
        first = self.parts[0].heading if self.parts and isinstance(self.parts[0], Element) else None
        return bool(first and first.level == 1)

    @cached_property
    def headings(self) -> tuple[Heading, ...]:
        """Those that stand for a table's title included."""
        return tuple(e.heading for e in walk(self.flow) if e.heading and e.heading.anchor)

    @property
    def guide(self) -> list[tuple[int, str, str]]:
        """The depth, anchor and text of its two highest levels of heading.

        Where its title is only the first of several chapters, that is listed too, with no anchor.
        """
        listed = [each for each in self.headings if each.depth and not each.is_passage]
        first = next((place for place, each in enumerate(listed) if each.level == 1), 0)
        lines = [(h.depth + (place < first), h.anchor, h.text) for place, h in enumerate(listed)]
        return [
            line for line in ([(1, "", self.title), *lines] if first else lines) if line[0] <= 2
        ]


@immutable
class ArticleSection(Section):
    """Computed text, figures and charts."""

    searched = ("parts",)
    kind: ClassVar[str] = "article"
    parts: tuple[Part, ...]
    # Its folder in the site.
    home: str

    @property
    def path(self) -> str:
        return f"{self.home}/{file_name(self.id)}.html"

    @property
    def in_pdf(self) -> bool:
        return not all(isinstance(part, OnSite) for part in self.parts)

    @property
    def has_keyed_map(self) -> bool:
        return any(isinstance(part, KindPart) and part.shape == "key" for part in self.parts)


@immutable(kw_only=True)
class GameSection(Section):
    """Its reminder is Markdown, which may quote the figures of the game that has its id."""

    reminder: str
    reminder_line: int | None


@immutable
class Chapter:
    # Numbered from 1 among the chapters that have a title; 0 for one that has none.
    number: int
    title: str
    sections: tuple[Section, ...]
    # On paper, its printed sections, each alone or beside the next.
    rows: tuple[tuple[Section, ...], ...] = ()

    @property
    def printed(self) -> tuple[Section, ...]:
        return tuple(section for section in self.sections if not section.embedded)


@immutable
class ContentsLine:
    """A section, or one of its headings. `depth` counts from 0 within its chapter."""

    section: Section
    heading: Heading | None
    depth: int
    # The dice of the table that it names.
    hand: str = ""
    # Lines below it stand deeper.
    leads: bool = False

    @property
    def title(self) -> str:
        return self.heading.text if self.heading else self.section.title


@immutable
class Book:
    title: str
    subtitle: str
    author: str
    language: str
    paper: Paper
    chapters: tuple[Chapter, ...]
    settings: Settings
    contents: tuple[ContentsLine, ...] = ()
    # Made of one Markdown file, so with no templates of its own.
    single: bool = False
    prints_appendix: bool = True
    # The line of each key of the settings.
    settings_lines: dict[str, int] = field(default_factory=dict, compare=False)
    # What browsers know the zine by. Once it is in the lock, it never changes.
    identity: str = ""
    records: tuple[RecordList, ...] = ()
    cards: tuple[CardSet, ...] = ()
    history: History = field(default_factory=History, compare=False, repr=False)
    # What it was composed in, and is to be rendered in.
    catalogue: Catalogue = ENGLISH
    # The same book in plain English, where this one is not.
    untranslated: "Book | None" = None

    @property
    def in_english(self) -> "Book":
        """For the lock and the terminal, which do not change with the book's words."""
        return self.untranslated or self

    @property
    def sections(self) -> tuple[Section, ...]:
        return tuple(section for chapter in self.chapters for section in chapter.sections)

    @property
    def tables(self) -> tuple[TableSection, ...]:
        return tuple(section for section in self.sections if isinstance(section, TableSection))

    @property
    def has_rules(self) -> bool:
        """Whether anything in it comes from the folder rules/."""
        return any(section.file.startswith("rules/") for section in self.sections)

    def with_rows(self) -> "Book":
        """Returns it with each chapter's printed sections in rows, and short tables in pairs."""
        chapters = []
        for chapter in self.chapters:
            inner = [s for s in chapter.printed if self.prints(s) and s not in self.inside_covers]
            rows: Iterable[tuple[Section, ...]] = zip(inner)
            if self.paper.columns == 1 and self.settings.sections.get(1) != "page":
                rows = sections_abreast(inner, self.settings, self.paper.space)
            chapters.append(replace(chapter, rows=tuple(rows)))
        return replace(self, chapters=tuple(chapters))

    def prints(self, section: Section) -> bool:
        in_appendix = isinstance(section, ArticleSection) and section.home == "appendix"
        return section.in_pdf and (self.prints_appendix or not in_appendix)

    @property
    def needs_title(self) -> bool:
        """It has a title of the author's, and neither a cover nor a first page to show it."""
        shown = self.paper.has_covers or any(s.title == self.title for s in self.sections[:1])
        return bool(self.settings.title) and not shown

    @property
    def is_numbered(self) -> bool:
        """A lone chapter needs no number, nor do a few among pages that look like chapters."""
        untitled = (s for chapter in self.chapters if not chapter.title for s in chapter.sections)
        pages = sum(isinstance(each, PageSection) and each.opens for each in untitled)
        return max((chapter.number for chapter in self.chapters), default=0) > max(pages, 1)

    def chapter_of(self, section: Section) -> Chapter:
        return self._homes[section.anchor]

    @cached_property
    def inside_covers(self) -> tuple[Section, ...]:
        ids = {self.settings.inside_front, self.settings.inside_back}
        found = {s.id: s for s in self.sections[::-1] if s.id in ids and not s.embedded}
        return tuple(found.values())

    @property
    def back_pages(self) -> int:
        """How many pages stay at the back, after any that are added to fill up the sheets."""
        return self.paper.has_covers + bool(self.settings.inside_back)

    def settings_span(self, key: str) -> Span:
        file = self.sections[0].file if self.single else SETTINGS_FILE
        return Span(file, self.settings_lines.get(key))

    @cached_property
    def _homes(self) -> dict[str, Chapter]:
        return {s.anchor: chapter for chapter in self.chapters for s in chapter.sections}

    @cached_property
    def spans(self) -> dict[str, Span]:
        """The place in its source of each node of the pages, and of each table, by its id."""
        flows = [each.flow for each in self.sections if isinstance(each, PageSection)]
        nodes = [node for flow in flows for e in walk(flow) for node in (e, e.heading) if node]
        inlines = (inline for flow in flows for inline in inlines_of_flow(flow))
        tables = {f"all:{each.anchor}": Span(each.file) for each in self.tables if each.file}
        return tables | {node.id: node.span for node in (*nodes, *inlines) if node.id}

    @cached_property
    def hosts(self) -> dict[str, PageSection]:
        """The page that prints each embedded section, by that section's anchor."""
        pages = (each for each in self.sections if isinstance(each, PageSection))
        embeds = ((e, page) for page in pages for e in walk(page.flow) if isinstance(e, Embed))
        return {embed.section.anchor: page for embed, page in embeds if not embed.section.copy}

    def pages_under(self, page: PageSection) -> list[ContentsLine]:
        """Returns the pages of the part that this page opens, unless it has links of its own."""
        titles = (line for line in self.contents if not line.heading)
        later = dropwhile(lambda line: line.section.anchor != page.anchor, titles)
        own = next(later, None)
        under = takewhile(lambda line: line.depth, later) if own and not own.depth else ()
        lines = [x for x in under if x.depth == 1 and isinstance(x.section, PageSection)]
        words = inlines_of_flow(page.flow) if lines else ()
        return [] if any(isinstance(each, Link | WikiLink) for each in words) else lines

    def lines_of(self, chapter: Chapter) -> list[ContentsLine]:
        own = {section.anchor for section in chapter.sections}
        return [line for line in self.contents if line.section.anchor in own]

    @property
    def size(self) -> str:
        entries = sum(len(section.table.entries) for section in self.tables)
        tables = say_count("{count} table", "{count} tables", len(self.tables))
        in_all = say_count("{count} entry", "{count} entries", entries)
        return " · ".join(filter(None, [tables, in_all])) if entries else ""
