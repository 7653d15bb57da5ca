"""zine.lock: the record of the last build, and how a new build differs from it."""

from dataclasses import replace
from pathlib import Path

from rollpress.book.book import Book
from rollpress.immutable import immutable
from rollpress.model.problem import Problem, Stopped
from rollpress.printings.changes import changes_between
from rollpress.printings.first_format import FirstFormatLock
from rollpress.printings.history import rolls_of
from rollpress.printings.record import BookRecord, PrintedTable
from rollpress.printings.storage import LOCK_FILE, as_json
from rollpress.publish.writing.output import replace_file, unwritable
from rollpress.tables.layout.composing import compose_table
from rollpress.tables.layout.rare_dice import substitute_dice
from rollpress.tables.layout.section import TableSection


@immutable
class Comparison:
    changes: tuple[str, ...]
    problems: tuple[Problem, ...]
    # The new lock, or None if the one on disk is to stay.
    data: bytes | None = None


def record_of(book: Book) -> BookRecord:
    """Returns the record of a book, which is in English whatever its language."""
    english, history = book.in_english, book.history
    tables = {each.id: _printed(each) for each in english.tables if each.table.random}
    tracks = {section.id: section.sizes for section in english.sections if section.sizes}
    return BookRecord(
        book.identity,
        tables,
        history.lookups,
        history.rolled,
        history.numbers,
        tracks,
        history.figures,
    )


def _printed(section: TableSection) -> PrintedTable:
    rows = [entry.cells for entry in section.table.entries]
    return PrintedTable(section.notation, rolls_of(section.blocks, rows))


def _on_real_dice(book: Book) -> dict[str, PrintedTable]:
    """Returns the tables on such as a d3 as format 1 recorded them: by the dice that are thrown."""
    found = {}
    for section in book.in_english.tables:
        if not section.scheme and substitute_dice(section.table, book.settings):
            unnumbered = replace(section.table, roll=None)
            found[section.id] = _printed(compose_table(unnumbered, book.settings))
    return found


def compare_lock(book: Book, locked: bool) -> Comparison:
    """With `locked`, any difference is an error."""
    now, stored = record_of(book), book.history.lock
    before = stored
    if isinstance(before, FirstFormatLock):
        in_pages = {table.id for table in book.tables if table.in_prose}
        before = before.migrated(now, in_pages, _on_real_dice(book))
    changes = changes_between(before, now) if before and not before.is_blank else []
    if not locked:
        return Comparison(tuple(changes), (), None if stored == now else as_json(now))
    if before and not changes_between(before, now):
        return Comparison((), ())
    message = "the lock is out of date" if changes else "no build has written the lock yet"
    remedy = "build without --locked to write it"
    if before and any(now.tracks.get(id, old) != old for id, old in before.tracks.items()):
        remedy += "; or, to keep a track's size, give it that many `boxes`"
    hint = "\n  ".join([*changes, remedy])
    problem = Problem(LOCK_FILE, None, "error", message, hint, code="lock-differs")
    return Comparison(tuple(changes), (problem,))


def write_lock(root: Path, comparison: Comparison) -> None:
    if comparison.data is not None:
        try:
            replace_file(root / LOCK_FILE, comparison.data)
        except OSError as error:
            raise Stopped(unwritable(error, root)) from error
