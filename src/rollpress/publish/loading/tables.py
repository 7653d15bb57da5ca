"""A project's tables/ folder."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from rollpress.model.problem import Problem, Report
from rollpress.model.project import TableFile
from rollpress.model.settings import Settings
from rollpress.publish.loading.folders import claim, walk
from rollpress.publish.loading.unpublished import UNPUBLISHED
from rollpress.sources.records import KeyPath
from rollpress.tables.audit.lengths import check_lengths
from rollpress.tables.overrides import unmatched
from rollpress.tables.reading import read_tables_of, without_tables
from rollpress.tables.strays import NoTable, Stray, Unreadable
from rollpress.tables.summing_up import listed, summed_up
from rollpress.text.names import file_id, slug


def read_tables(
    root: Path,
    settings: Settings,
    lines: Mapping[KeyPath, int],
    owners: dict[str, str],
    report: Report,
) -> list[TableFile]:
    """`lines` are those of zine.yaml. Each id is entered in `owners`, with its file."""
    found = Report(report.file)
    read: dict[Path, tuple[TableFile, list[Problem]]] = {}
    left_out: list[TableFile] = []
    strays: list[str] = []
    for path, own in walk(root / "tables", root, found):
        try:
            read[path] = read_tables_of(path, own.file, settings, file_id(own.file))
            continue
        except Stray:
            strays.append(own.file)
        except NoTable as fault:
            own.note(None, f"left out: {fault.message}", fault.hint, code=fault.code)
        except Unreadable as fault:
            own.warning(None, f"left out: {fault.message}", fault.hint, code=fault.code)
        left_out.append(without_tables(own.file))
    # These are summed up with the project's others, and zine.yaml may go on naming them.
    report.problems += (drafts := [each for each in found.problems if each.code == UNPUBLISHED])
    found.problems[:] = [each for each in found.problems if each.code != UNPUBLISHED]
    left_out += [without_tables(each.file) for each in drafts]
    for path, id in _ids_by_folder({path: file for path, (file, _) in read.items()}).items():
        name = read[path][0].file
        read[path] = read_tables_of(path, name, settings, id)
        found.about(name).note(
            None, f"another folder has a file of this name, so its id is `{id}`", code="id-changed"
        )
    files = []
    for file, problems in read.values():
        found.problems += problems
        ids = [file.id, *(table.id for table in file.tables)]
        if (file.unread or claim(ids, owners, found.about(file.file))) and file.tables:
            files.append(file)
    _note_strays(strays, found)
    check_lengths([table for file in files for table in file.tables], found)
    # A picture that is called after a table does not make the table's name ambiguous.
    seen = [file for file, _ in read.values()]
    taken = {name for file in seen for name in file.names}
    for file in left_out:
        is_draft = any(each.file == file.file for each in drafts)
        seen.append(replace(file, names=file.names - taken, unread=is_draft))
        taken |= file.names
    report.problems += summed_up(found.problems) + unmatched(settings, lines, seen)
    return files


def _ids_by_folder(files: Mapping[Path, TableFile]) -> dict[Path, str]:
    """For the files of subfolders that share their name with a file in another folder."""
    usable = {path: file for path, file in files.items() if not file.unread}
    places = Counter(id for id, _ in {(file.id, path.parent) for path, file in usable.items()})
    ids = {}
    for path, file in usable.items():
        folder = PurePosixPath(file.file).parent.relative_to("tables")
        if places[file.id] > 1 and folder.name:
            ids[path] = "-".join((slug(str(folder)) or "folder", file.id))
    return ids


def _note_strays(names: list[str], report: Report) -> None:
    hint = "if one is a table, give it `random: true` under `tables:` in zine.yaml"
    if len(names) == 1:
        report.about(names[0]).note(
            None, "left out: by its name or kind, not a table", hint, code="file-left-out"
        )
    elif names:
        shown = listed([name.removeprefix("tables/") for name in names])
        message = f"left out {len(names):,} files that are not tables: {shown}"
        report.about("tables").note(None, message, hint, code="file-left-out")
