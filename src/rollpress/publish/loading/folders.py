"""The files under a project's folders, in reading order, and the ids that they claim."""

# Path's own tests raise where a folder above is closed; those of os.path answer no.
# ruff: noqa: PTH110, PTH112, PTH114

import os
import re
from collections.abc import Iterator
from pathlib import Path

from rollpress.model.problem import Report
from rollpress.publish.loading.unpublished import note_unpublished, why_unpublished
from rollpress.readers.choice import MARKDOWN_SUFFIXES
from rollpress.readers.word.files import SAVE_AS_DOCX, WORD_SUFFIXES
from rollpress.regex import regex
from rollpress.text.names import file_id

# Hidden files, editors' locks and backups, and what systems and package tools leave in folders.
_IGNORED = regex(
    r"\..*|~\$.*|#.*#|.*(~|\.swp|\.bak|\.tmp)|thumbs\.db|desktop\.ini|__MACOSX|Icon\r"
    "|node_modules|__pycache__",
    re.IGNORECASE,
)
# Papers that come with a downloaded folder of tables.
PAPERS = regex(r"(licen[cs]e|copying|readme)(\.md|\.txt)?", re.IGNORECASE)
_COPIES = (*MARKDOWN_SUFFIXES, ".txt", ".csv", ".tsv", ".yaml", ".yml", ".xlsx", ".ods", ".html")


def walk(
    folder: Path, root: Path, report: Report, seen: set[Path] | None = None
) -> Iterator[tuple[Path, Report]]:
    """Each file to be published under a folder, with a report under its name in the project."""
    seen = set() if seen is None else seen
    if not is_inside(folder, root, report) or not os.path.isdir(folder) or folder.resolve() in seen:
        return
    seen.add(folder.resolve())
    try:
        paths = sorted(folder.iterdir(), key=_reading_order)
        # A folder may let its names be listed, and yet not be entered.
        for path in paths[:1]:
            path.lstat()
    except OSError as error:
        message = f"cannot read the folder: {error.strerror}"
        _about(folder, root, report).error(
            None, message, "check its permissions", code="unreadable-file"
        )
        return
    for path in (path for path in paths if not _IGNORED.fullmatch(path.name)):
        if os.path.isdir(path):
            yield from walk(path, root, report, seen)
        elif is_inside(path, root, report):
            if why := why_unpublished(path, root):
                note_unpublished(path, why, _about(path, root, report))
            elif unread := _unread_word(path, paths, root):
                _about(path, root, report).warning(None, *unread, code="file-left-out")
            else:
                yield path, _about(path, root, report)


def _unread_word(path: Path, beside: list[Path], root: Path) -> tuple[str, str] | None:
    """Returns why a Word file is left out, and the remedy. It gives way to a copy made from it."""
    if path.suffix.lower() not in WORD_SUFFIXES:
        return None
    is_page = path.is_relative_to(root / "pages")
    for other in beside:
        is_read = other.suffix.lower() in (MARKDOWN_SUFFIXES if is_page else _COPIES)
        if is_read and file_id(other.name) == file_id(path.name):
            hint = "rename or remove one of them"
            return f"left out: `{other.name}` has the same name, and is read in its place", hint
    if is_page and path.suffix.lower() == ".doc":
        return "left out: this file is in the old format of Word (.doc)", SAVE_AS_DOCX
    return None


def _about(path: Path, root: Path, report: Report) -> Report:
    return report.about(path.relative_to(root).as_posix().encode(errors="replace").decode())


def _reading_order(path: Path) -> tuple[str, str]:
    """The same on every system, with 2 before 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), path.name.casefold()), path.name


def is_inside(path: Path, root: Path, report: Report) -> bool:
    exists = os.path.exists(path)
    if not os.path.islink(path) or (exists and path.resolve().is_relative_to(root.resolve())):
        return True
    where = "outside the project" if exists else "nowhere"
    _about(path, root, report).error(
        None, f"this link leads {where}", "put a copy here instead", code="linked-outside"
    )
    return False


def claim(ids: list[str], owners: dict[str, str], report: Report) -> bool:
    for id in ids:
        if owners.setdefault(id, report.file) != report.file:
            message = f"{owners[id]} and {report.file} both have the id `{id}`"
            report.error(None, message, "rename one of the files", code="id-clash")
            return False
    return True
