"""Records in the book: what `![[name]]` prints, and the main place that each link leads to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import PurePosixPath

from rollpress.book.book import Chapter, PageSection
from rollpress.book.contents import into_chapters
from rollpress.book.names import Resolver
from rollpress.book.quoting.sandbox import Named
from rollpress.book.record_boxes import RecordBox, RecordLine, RecordSetter, field_key, no_field
from rollpress.immutable import immutable
from rollpress.model.document import Element, Flow, Transclusion, inlines_of_flow, rebuilt, walk
from rollpress.model.inlines import Link, ListLink, Text, WikiLink, Words
from rollpress.model.problem import Mistake, Report, Span, Stopped, quoted
from rollpress.model.project import Manuscript, Project
from rollpress.model.records import AS_LINE, Record, lists_called
from rollpress.model.section import Section
from rollpress.tables.references.scripts import Directory
from rollpress.text.names import slug

# Marks the boxes of a whole list.
LISTED = "listed"


@immutable
class ListPage(PageSection):
    """The page of a list of records that no page of the author's prints whole."""

    # zine.yaml gives it a place among the chapters.
    is_placed: bool = False

    @property
    def in_pdf(self) -> bool:
        return any(isinstance(each, RecordBox) and each.on_paper for each in self.parts)


class RecordNames(Resolver):
    """Records and their lists. A link to a record is made by the Directory, as an entry's is."""

    def __init__(self, project: Project, directory: Directory, report: Report) -> None:
        self.project, self.directory, self.report = project, directory, report
        self._setters = {each.id: RecordSetter(each, report) for each in project.records}
        self._setter_of = {r.id: self._setters[e.id] for e in project.records for r in e.records}
        self._other_names = {*_page_names(project.pages), *(each.id for each in project.rules)}

    def embed(self, node: Transclusion) -> Flow | None:
        name = PurePosixPath(node.target).name.removesuffix(".md")
        record = self.directory.record(node.target) or self.directory.record(name)
        lists = lists_called(self.project.records, slug(name.removesuffix(".csv")))
        if lists and (not record or node.target == lists[0].id):
            records = [record for each in lists for record in each.records]
        elif not (records := [record] if record else []):
            return () if self._is_unknown(node.target, node.span, cutoff=0) else None
        if node.label.strip().lower() in AS_LINE:
            return tuple(RecordLine(self._setter_of[r.id].line(r), record=r) for r in records)
        try:
            boxes = [self._setter_of[each.id].box(each) for each in records]
        except Stopped as stop:
            if stop.problem not in self.report.problems:
                self.report.problems.append(stop.problem)
            return ()
        return tuple(
            replace(box, classes=(*box.classes, LISTED)) if lists else box for box in boxes
        )

    def link(self, node: WikiLink) -> Words | None:
        record = self.directory.record(node.target)
        if record and node.label.strip().lower() in AS_LINE:
            return self._setter_of[record.id].line(record)
        if slug(node.target) in self._other_names or self.directory.knows(node.target):
            return None
        # Obsidian may write a note's folder, its ending or one of its headings.
        name = PurePosixPath(node.target.partition("#")[0]).name.removesuffix(".md")
        if slug(name) not in self._other_names and (record := self.directory.record(name)):
            return (Link(record.address, (Text(node.label or record.name),)),)
        if lists := [e for e in lists_called(self.project.records, slug(node.target)) if e.records]:
            return (ListLink(lists[0].records[0].address, (Text(node.label or lists[0].title),)),)
        return (Text(node.shown),) if self._is_unknown(node.target, node.span, 0.7) else None

    def record(self, name: str) -> Named:
        """For `{{ record("Bell Eel").HP }}`. Raises Mistake."""
        if not (record := self.directory.record(name)):
            raise self._no_record(name)
        setter = self._setter_of[record.id]
        return _Fields(record, setter)

    def _is_unknown(self, target: str, span: Span, cutoff: float) -> bool:
        """Reports a name that is nothing's, if some record's is at least this like it."""
        key = slug(PurePosixPath(target).name.removesuffix(".md"))
        is_other = "#" in target or "^" in target or key in self._other_names
        if is_other or self.directory.knows(target) or self.directory.knows(key):
            return False
        if not get_close_matches(key, [*self._setter_of, *self._setters], 1, cutoff):
            return False
        self.report.problems.append(self._no_record(target).at(span.file, span))
        return True

    def _no_record(self, name: str) -> Mistake:
        names = {id: id for id in self._setters} | self.directory.record_names
        near = get_close_matches(slug(name), names, 1, cutoff=0)
        hint = f"did you mean `{names[near[0]]}`?" if near else "put its file in records/"
        return Mistake(f"there is no record called {quoted(name)}", hint, code="unknown-record")


class _Fields(Named):
    """A record's fields by any spelling of their labels. By itself it prints as its single line."""

    def __init__(self, record: Record, setter: RecordSetter) -> None:
        super().__init__(quoted(record.name), setter.values(record))
        self.words = setter.line(record)
        self.labels = {field_key(label): label for label in ("name", *setter.list.labels)}

    def get(self, name: object) -> object:
        if field_key(str(name)) not in self.values:
            raise no_field(self.what, str(name), self.labels)
        return self.values[field_key(str(name))]


def _page_names(pages: Iterable[Manuscript]) -> Iterator[str]:
    for page in pages:
        yield from (page.id, slug(page.title), slug(PurePosixPath(page.file).stem))
        for element in walk(page.flow):
            yield from map(slug, filter(None, (element.anchor, *element.names)))
            yield from [slug(element.heading.text)] if element.heading else []


def list_pages(project: Project) -> Iterator[tuple[Manuscript, ListPage]]:
    """Yields a page for each list that zine.yaml places, or that no page embeds."""
    placed = {name for chapter in project.settings.chapters for name in chapter.contents}
    embedded = {
        slug(PurePosixPath(each.target).name)
        for page in project.pages
        for each in walk(page.flow)
        if isinstance(each, Transclusion) and each.label.strip().lower() not in AS_LINE
    }
    taken = {page.id for page in project.pages} | {table.id for table in project.tables}
    for each in project.records:
        names = set(each.ids)
        is_placed = bool(names - taken & placed)
        if is_placed or not names & embedded:
            id = f"{each.id}-records" if each.id in taken else each.id
            call = Transclusion(each.id, id=f"records-{each.id}", span=Span(each.file))
            page = ListPage(id, each.title, each.file, (), in_prose=True, is_placed=is_placed)
            yield Manuscript(id, each.title, each.file, (call,)), page


def with_main_places(chapters: Sequence[Chapter], linked: set[str]) -> tuple[Chapter, ...]:
    """Gives each record's anchor to its place in its list, or else to its first printing.

    A list's own page is left with the records that have no other place, and prints only those that
    are needed: `linked` has the ids of the records that tables and rules name.
    """
    pages = [s for chapter in chapters for s in chapter.sections if isinstance(s, PageSection)]
    spare = {p.anchor for p in pages if isinstance(p, ListPage) and not p.is_placed}
    printings = [
        (page, each)
        for page in pages
        for each in walk(page.flow)
        if isinstance(each, RecordBox | RecordLine)
    ]

    def rank(printing: tuple[PageSection, RecordBox | RecordLine]) -> int:
        page, each = printing
        if page.anchor in spare:
            return 3
        return 2 if isinstance(each, RecordLine) else LISTED not in each.classes

    homes: dict[str, RecordBox | RecordLine] = {}
    for _, each in sorted(printings, key=rank):
        homes.setdefault(each.record.address, each)
    has_own_pages = len(spare) < len(pages)
    own = tuple(part for page in pages if page.anchor not in spare for part in page.flow)
    needed = [*(f"#record-{id}" for id in linked), *_addresses(own)]
    wanted = set(needed)
    for address in needed:  # A record that is printed for a link's sake may link to others.
        fresh = set(_addresses((homes[address],)) if address in homes else ()) - wanted
        needed += fresh
        wanted |= fresh

    def placed(page: PageSection) -> PageSection:
        def change(each: Element) -> Iterable[Element]:
            if not isinstance(each, RecordBox | RecordLine):
                return [each]
            record = each.record
            if homes[record.address].id != each.id:
                return [] if page.anchor in spare else [each]
            if isinstance(each, RecordLine):
                name, *others = each.words
                each = replace(each, words=(*getattr(name, "words", ()), *others))
            elif page.anchor in spare and has_own_pages:
                each = replace(each, on_paper=record.address in wanted)
            return [replace(each, anchor=record.anchor)]

        return replace(page, parts=rebuilt(page.flow, change))

    hosts = {page.anchor: page for page, _ in printings}
    done: dict[str, Section] = {anchor: placed(page) for anchor, page in hosts.items()}
    gone = {a for a in spare if not getattr(done.get(a), "parts", ())}
    return into_chapters(
        (chapter.title, [done.get(s.anchor, s) for s in chapter.sections if s.anchor not in gone])
        for chapter in chapters
    )


def _addresses(flow: Flow) -> Iterator[str]:
    return (each.address for each in inlines_of_flow(flow) if isinstance(each, Link))
