"""The book as the studio shows it: its order, its tables, and where each part was written."""

from collections import defaultdict
from dataclasses import asdict
from functools import cached_property
from typing import Any

from rollpress.book.book import ArticleSection, Book, Chapter, PageSection
from rollpress.book.record_boxes import RecordBox
from rollpress.book.records import ListPage
from rollpress.immutable import immutable
from rollpress.model.document import walk
from rollpress.model.problem import Problem
from rollpress.model.project import UnrolledTable
from rollpress.model.section import Section
from rollpress.pdf.page_map import PageMap, PageRect
from rollpress.tables.layout.section import TableSection
from rollpress.text.names import file_id, file_title
from rollpress.text.numbers import percent
from rollpress.text.plain import literal, plain

MOST_ENTRIES, MOST_HEADINGS = 1000, 40


@immutable
class Printed:
    """A part of a page, and where it was written."""

    file: str
    line: int
    # The id of the table that it is, if it is one.
    table: str
    rect: PageRect


class BookView:
    def __init__(self, book: Book, page_map: PageMap) -> None:
        self.book, self.page_map = book, page_map

    def on_page(self, page: int) -> list[dict[str, object]]:
        """Returns its parts in reading order."""
        own = [each for each in self._printed if each.rect.page == page]
        files = list(dict.fromkeys(each.file for each in sorted(own, key=lambda e: e.rect.top)))
        return [asdict(each) for each in sorted(own, key=lambda e: (files.index(e.file), e.line))]

    def problem(self, problem: Problem) -> dict[str, object]:
        return asdict(problem) | {"page": self.page_of(problem.file, problem.line)}

    def page_of(self, file: str, line: int | None) -> int | None:
        """Returns the page of the last thing that begins at or before that line."""
        own = self._by_file.get(file, [])
        before = [each for each in own if each.line <= (line or 1)]
        found = max(before, key=lambda each: (each.line, -each.rect.page), default=None)
        return found.rect.page if found else min((each.rect.page for each in own), default=None)

    def chapters(self) -> list[dict[str, Any]]:
        """The chapters of zine.yaml, and then those that the build made of the rest."""
        listed = self.book.settings.chapters
        found = [(each.title, list(each.contents)) for each in listed]
        for chapter in self.book.chapters[sum(bool(each.contents) for each in listed) :]:
            if ids := _ids_in(chapter):
                found.append((chapter.title, ids))
        return [{"title": title, "contents": list(map(self._item, ids))} for title, ids in found]

    def is_left_out(self, file: str) -> bool:
        """Whether none of a file's records is printed."""
        pages = (each for each in self.book.sections if isinstance(each, PageSection))
        records = (e for page in pages for e in walk(page.flow) if isinstance(e, RecordBox))
        return not any(each.on_paper and each.record.file == file for each in records)

    def tables(self) -> list[dict[str, Any]]:
        """In the order of the book, with the grids of its pages that are not rolled."""
        found = [
            (s.id, plain(s.title), s.file, _line_of(s), s.notation if s.table.random else "")
            for s in self.book.tables
            if not s.copy
        ]
        found += [(each.id, each.title, file, each.line, "") for file, each in self._unrolled]
        keys = "id", "title", "file", "line", "dice", "page"
        rows = [dict(zip(keys, (*row, self.page_of(*row[2:4])), strict=True)) for row in found]
        return sorted(rows, key=lambda row: (row["page"] or 0, row["file"], row["line"]))

    def table(self, id: str) -> dict[str, object] | None:
        """How it was understood."""
        section = next((each for each in self.book.tables if each.id == id), None)
        if section is None:
            titles = [each.title for _, each in self._unrolled if each.id == id]
            return {"title": titles[0]} if titles else None
        table, rolls = section.table, defaultdict(list)
        for block in section.blocks:
            for row in block.rows:
                faces = [*(step.faces for step in block.steps), row.label]
                rolls[row.result.number].append(" · ".join(faces))
        entries = [
            {
                "rolls": ", ".join(rolls[number][:3]) + (", …" if rolls[number][3:] else ""),
                "text": " · ".join(filter(None, map(plain, entry.cells))),
                "chance": "" if entry.chance is None else percent(entry.chance),
                "line": entry.line,
            }
            for number, entry in enumerate(table.entries[:MOST_ENTRIES], 1)
        ]
        return {
            "id": id,
            "title": plain(section.title),
            "rolled": table.random,
            "isWritten": not section.file.startswith("rules/"),
            "how": _how(section),
            "instruction": plain(section.instruction) if table.random else "",
            "entries": entries,
        }

    def _item(self, id: str) -> dict[str, object]:
        own = [each for each in self.book.sections if each.id == id]
        of_file = [each for each in self.book.sections if file_id(each.file) == id]
        if not (section := next(iter(own or of_file), None)):
            return {"id": id, "title": id, "file": "", "page": None}
        title = section.title if own or len(of_file) == 1 else section.file.rpartition("/")[2]
        page = self.page_map.page_of(section.anchor) or self.page_of(section.file, None)
        table = section.id if own and isinstance(section, TableSection) else ""
        place = {"file": section.file, "line": _line_of(section), "page": page, "table": table}
        headings = self._headings(section)
        if isinstance(section, PageSection) and any(each.level == 1 for each in section.headings):
            # Its title is only that of the first of its chapters.
            headings.insert(0, {"title": plain(title), **place})
            title = literal(file_title(section.file))
        return {"id": id, "title": plain(title), "headings": headings, **place}

    def _headings(self, section: Section) -> list[dict[str, object]]:
        """A page's highest ones, which cannot be moved from here."""
        headings = section.headings if isinstance(section, PageSection) else ()
        top = min((each.level for each in headings), default=0)
        places = [(each.text, each.span) for each in headings if each.level == top]
        return [
            {"title": text, "file": s.file, "line": s.line, "page": self.page_of(s.file, s.line)}
            for text, s in places[:MOST_HEADINGS]
        ]

    @cached_property
    def _unrolled(self) -> list[tuple[str, UnrolledTable]]:
        """Each with its file."""
        pages = (each for each in self.book.sections if isinstance(each, PageSection))
        return [(page.file, each) for page in pages for each in page.unrolled]

    @cached_property
    def _printed(self) -> list[Printed]:
        book, rects = self.book, self.page_map.rects
        tables = {(each.file, each.table.line): each.id for each in book.tables}
        tables |= {(file, each.line): each.id for file, each in self._unrolled}
        places = {
            name: (span.file, span.line or 1, tables.get((span.file, span.line), ""))
            for name, span in book.spans.items()
        }
        for section in (each for each in book.sections if each.file):
            is_table, is_page = isinstance(section, TableSection), isinstance(section, PageSection)
            whole = f"all:{section.anchor}"
            name = whole if whole in rects and not is_page else section.anchor
            places[name] = section.file, _line_of(section), section.id if is_table else ""
            for box in walk(section.flow) if isinstance(section, PageSection) else ():
                if isinstance(box, RecordBox):
                    for inner in walk(box.flow):
                        places.pop(inner.id, None)
                    places[box.id] = box.record.file, box.record.line or 1, ""
        # What one line prints on one page, such as a box and its paragraph, is one place.
        found: dict[tuple[str, int, str, int], list[PageRect]] = defaultdict(list)
        for name, place in places.items():
            for rect in rects.get(name, ()):
                found[*place, rect.page].append(rect)
        return [
            Printed(file, line, table, rect)
            for (file, line, table, _), own in found.items()
            for rect in dict.fromkeys(own)
            if not any(other != rect and _holds(other, rect) for other in own)
        ]

    @cached_property
    def _by_file(self) -> dict[str, list[Printed]]:
        found = defaultdict(list)
        for each in self._printed:
            found[each.file].append(each)
        return found


def _holds(outer: PageRect, inner: PageRect) -> bool:
    across = outer.left <= inner.left and inner.right <= outer.right
    return across and outer.top <= inner.top and inner.bottom <= outer.bottom


def _line_of(section: Section) -> int:
    return (section.table.line or 1) if isinstance(section, TableSection) else 1


def _ids_in(chapter: Chapter) -> list[str]:
    """As zine.yaml would list them. A rules file is one, however many sections it makes."""
    ids = [
        file_id(each.file) if each.file.startswith("rules/") else each.id
        for each in chapter.printed
        if "/" in each.file and (not isinstance(each, ListPage) or each.is_placed)
        if not (isinstance(each, ArticleSection) and each.home == "appendix")
    ]
    return list(dict.fromkeys(ids))


def _how(section: TableSection) -> str:
    table, count = section.table, len(section.table.entries)
    if not table.random:
        return "Not rolled: it prints as it stands."
    if table.roll:
        modifier = ", plus a modifier" if table.modified else ""
        own = f"{count} entries, on the file's own roll of {table.roll}{modifier}"
        return f"{own}, printed for {section.notation}." if section.scheme else f"{own}."
    return f"{count} entries, on {section.notation}: dice that give each its exact chance."
