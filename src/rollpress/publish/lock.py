"""zine.lock: the dice, rolls, track sizes and headline figures that the last build printed."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rollpress.book.book import Book
from rollpress.model.problem import Problem, Stopped
from rollpress.publish.changes import Printed, PrintedTable, differences, printed
from rollpress.publish.output import replace_file, unwritable
from rollpress.publish.unchanged import LOCK_FILE

VERSION = 1


@dataclass(frozen=True)
class Comparison:
    changes: tuple[str, ...]
    problems: tuple[Problem, ...]
    # The new lock, or None if the one on disk is up to date.
    data: bytes | None = None


def compare_lock(root: Path, book: Book, locked: bool) -> Comparison:
    """With `locked`, any difference is an error."""
    now = printed(book)
    try:
        before, knows_pages = _read(root / LOCK_FILE)
    except Stopped as stop:
        return Comparison((), (stop.problem,))
    # A lock that was written before pages' tables were rolled is not wrong for lacking them.
    excused = {table.id for table in book.tables if table.in_prose and locked and not knows_pages}
    expected = replace(now, tables={k: v for k, v in now.tables.items() if k not in excused})
    # Nor is one that was written before it held figures.
    if before and before.figures is None and (locked or not now.figures):
        expected = replace(expected, figures=None)
    if before == expected:
        return Comparison((), ())
    changes, warnings = differences(before, now, book) if before else ([], [])
    if locked:
        message = "is out of date" if before else "does not exist yet"
        hint = "\n  ".join([*changes, "build without --locked to write it"])
        problem = Problem(
            LOCK_FILE, None, "error", f"the lock {message}", hint, code="lock-differs"
        )
        return Comparison(tuple(changes), (problem,))
    record = {
        "version": VERSION,
        "pages": True,
        "tables": {id: vars(table) for id, table in sorted(now.tables.items())},
        "tracks": dict(sorted(now.tracks.items())),
        "figures": dict(sorted((now.figures or {}).items())),
    }
    text = json.dumps(record, indent=2, ensure_ascii=False) + "\n"
    return Comparison(tuple(changes), tuple(warnings), text.encode())


def locked_tracks(root: Path) -> dict[str, dict[str, int]]:
    """Nothing if the lock is damaged, which comparing it reports."""
    with suppress(Stopped):
        if before := _read(root / LOCK_FILE)[0]:
            return before.tracks
    return {}


def write_lock(root: Path, comparison: Comparison) -> None:
    if comparison.data is not None:
        try:
            replace_file(root / LOCK_FILE, comparison.data)
        except OSError as error:
            raise Stopped(unwritable(error, root)) from error


def _read(path: Path) -> tuple[Printed | None, bool]:
    """Also whether it holds the tables that stand in pages."""
    if not path.exists():
        return None, False
    try:
        record = json.loads(path.read_bytes())
        if record["version"] > VERSION:
            message = f"a newer rollpress wrote this lock, in format {record['version']}"
            hint = f"upgrade rollpress; this one reads formats up to {VERSION}"
            raise Stopped(Problem(LOCK_FILE, None, "error", message, hint, code="newer-format"))
        return Printed(
            {
                id: PrintedTable(table["dice"], _all_of(str, table["rolls"]))
                for id, table in record["tables"].items()
            },
            {id: _all_of(int, tracks) for id, tracks in record["tracks"].items()},
            {id: _all_of(str, each) for id, each in record["figures"].items()}
            if "figures" in record
            else None,
        ), "pages" in record
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        line = error.lineno if isinstance(error, json.JSONDecodeError) else None
        hint = "restore it from version control, or delete it to start a new one"
        raise Stopped(
            Problem(LOCK_FILE, line, "error", "the lock is damaged", hint, code="damaged-lock")
        ) from error


def _all_of(kind: type, mapping: dict[str, Any]) -> dict[str, Any]:
    if not all(isinstance(value, kind) for value in mapping.values()):
        raise TypeError(kind)
    return mapping
