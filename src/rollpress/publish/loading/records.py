"""A project's records/ folder."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from rollpress.model.document import Flow
from rollpress.model.problem import Mistake, Report, did_you_mean, quoted
from rollpress.model.records import Record, RecordList
from rollpress.publish.loading.folders import PAPERS, walk
from rollpress.readers.choice import MARKDOWN_SUFFIXES, read_document
from rollpress.records.drafts import ListDraft, RecordDraft, as_list
from rollpress.records.files import read_lists
from rollpress.records.notes import read_note
from rollpress.sources.limits import check_rows
from rollpress.tables.strays import NoTable, Stray, Unreadable, check_name
from rollpress.text.names import file_id, file_title, slug

LAYOUT = ".layout.md"


def read_records(root: Path, owners: dict[str, str], report: Report) -> tuple[RecordList, ...]:
    """`owners` has the file of each table and page, by its id."""
    lists: list[RecordList] = []
    notes: dict[PurePosixPath, list[RecordDraft]] = {}
    layouts: dict[str, tuple[Flow, Report]] = {}
    for path, own in walk(root / "records", root, report):
        try:
            if path.name.lower().endswith(LAYOUT):
                layouts[slug(path.name[: -len(LAYOUT)])] = read_document(path, own).flow, own
            elif not PAPERS.fullmatch(path.name):
                found = _read(path, own)
                if isinstance(found, RecordDraft):
                    # Notes in deeper folders belong to the list of the folder under records/.
                    folder = PurePosixPath(*PurePosixPath(own.file).parent.parts[:2])
                    notes.setdefault(folder, []).append(found)
                    check_rows(len(notes[folder]), None)
                else:
                    lists += _named(found, own)
        except Stray:
            continue  # Pictures, as a rule.
        except (NoTable, Unreadable) as fault:
            own.warning(None, f"left out: {fault.message}", fault.hint, code=fault.code)
        except Mistake as mistake:
            own.add(mistake)
    for folder, drafts in notes.items():
        id, draft = slug(folder.name), ListDraft(file_title(f"{folder.name}.md"), "", drafts)
        lists.append(as_list(draft, id, id, str(folder), report))
    _check_ids(lists, owners, report)
    _check_names((record for each in lists for record in each.records), report)
    taken = {*owners, *(id for each in lists for id in (each.id, each.group))}
    lists = [replace(each, tab="") if each.tab in taken else each for each in lists]
    known = {id for each in lists for id in each.ids}
    for id, (_, own) in layouts.items():
        if id not in known:
            message = f"there are no records called `{id}` for this layout"
            own.error(None, message, did_you_mean(id, known), code="unknown-id")
    flows = {id: flow for id, (flow, _) in layouts.items()}
    return tuple(
        replace(each, layout=next((flows[id] for id in each.ids if id in flows), None))
        for each in lists
    )


def _read(path: Path, report: Report) -> list[ListDraft] | RecordDraft:
    """Markdown is a note if it has fields in a subfolder, or no table. Raises Mistake."""
    if path.suffix.lower() not in MARKDOWN_SUFFIXES:
        check_name(f"records{path.suffix}")
        return read_lists(path, report)
    as_note, as_lists = Report(report.file), Report(report.file)
    note = read_note(path, as_note)
    is_filed = report.file.count("/") > 1
    if not (is_filed and note.fields):
        has_table = any(each.part == "cells" for each in note.text)
        if (has_table or not (is_filed or note.fields)) and (lists := read_lists(path, as_lists)):
            report.problems += as_lists.problems
            return lists
    report.problems += as_note.problems
    return note


def _named(drafts: list[ListDraft], report: Report) -> Iterator[RecordList]:
    group, title = file_id(report.file), file_title(report.file)
    if not drafts:
        hint = "give it a row of headings, and then a row for each thing"
        report.warning(None, "left out: there are no records here", hint, code="empty-file")
    taken: set[str] = set()
    for number, draft in enumerate(drafts, 1):
        numbered = f"{title} {number}" if len(drafts) > 1 else title
        draft = replace(draft, title=draft.title or numbered)
        id = slug(draft.title) if len(drafts) > 1 else group
        id = f"{id}-{number}" if id in taken else id
        taken.add(id)
        yield replace(as_list(draft, id, group, report.file, report), tab=slug(draft.tab))


def _check_ids(lists: list[RecordList], owners: dict[str, str], report: Report) -> None:
    """A page may share its id with the list that it introduces, but a table may not."""
    files = {id: file for id, file in owners.items() if file.startswith("tables/")}
    for each in lists:
        for id in dict.fromkeys((each.id, each.group)):
            if files.setdefault(id, each.file) != each.file:
                message = f"{files[id]} and {each.file} both have the id `{id}`"
                report.about(each.file).error(None, message, "rename one of them", code="id-clash")


def _check_names(records: Iterable[Record], report: Report) -> None:
    seen: dict[str, Record] = {}
    for record in records:
        if (first := seen.setdefault(record.id, record)) is not record:
            places = " and ".join(f"{each.file}:{each.line or 1}" for each in (first, record))
            message = f"two records are called {quoted(record.name)}: {places}"
            report.about(record.file).error(
                record.line, message, "rename one of them", code="name-clash"
            )
