"""`rollpress freeze`: the record of a book that has gone to print."""

import re
from collections.abc import Callable
from pathlib import Path

from rollpress.book.book import Book
from rollpress.book.errata import frozen_records, records_of, sheet_digest, tables_of
from rollpress.model.outcome import ZINE, Outcome, judged
from rollpress.model.problem import Mistake, Problem, Stopped, has_errors, quoted
from rollpress.model.section import file_name
from rollpress.pdf.design import design_problems
from rollpress.pdf.zine import render_pdfs
from rollpress.printings.freezing import frozen_table
from rollpress.printings.record import FrozenTable, Printing
from rollpress.printings.storage import PRINTINGS, as_json, printing_file
from rollpress.publish.cache import Cache
from rollpress.publish.lock import compare_lock, record_of, write_lock
from rollpress.publish.prepare import prepare, widened
from rollpress.publish.press import Press
from rollpress.publish.writing.output import replace_file, unwritable
from rollpress.sources.folder import ProjectFiles
from rollpress.text.words import speaking

LONGEST_NAME = 60


def freeze_book(root: Path, name: str, cache: Cache, files: ProjectFiles, press: Press) -> Outcome:
    """Lays the book out for its page numbers, and writes the printing if all went well."""
    problems: list[Problem] = []
    try:
        _check_name(root, name)
        book, problems = prepare(root, cache)
        problems += design_problems(book, files)
        if not press.machine.engine:
            raise Stopped(press.no_pango("not frozen", "error"))
        if has_errors(problems):
            return Outcome(judged(problems, strict=False))
        wider: Book | None = book
        while wider:
            with speaking(book.catalogue):
                pdfs, found = render_pdfs(wider, files, (), press.submit, for_home=False)
            wider = widened(wider, pdfs[ZINE].pages, root, cache)
        if has_errors(problems := problems + found):
            return Outcome(judged(problems, strict=False))
        lock = compare_lock(book, locked=False)
        write_lock(root, lock)
        file = write_printing(root, name, book, pdfs[ZINE].page_map.page_of)
    except Stopped as stop:
        return Outcome(judged([*problems, stop.problem], strict=False))
    cache.save()
    return Outcome(judged(problems, strict=False), book.size, (file,), report=lock.changes)


def _check_name(root: Path, name: str) -> None:
    """Raises Stopped unless a new printing can have this name, on any computer."""
    is_plain = re.fullmatch(r"[^\W_]([\w .-]*\w)?", name) and len(name) <= LONGEST_NAME
    stem = name.lower().partition(".")[0]
    if not is_plain or file_name(stem) != stem:
        hint = "use letters, digits, spaces and dashes, as in `first` or `2026-spring`"
        message = f"{quoted(name)} cannot name a printing, since it becomes a file's name"
        raise Stopped(Mistake(message, hint, code="bad-printing-name").at(""))
    for path in (root / PRINTINGS).glob("*.json"):
        if path.stem.casefold() == name.casefold():
            message = f"the printing `{path.stem}` is frozen already"
            hint = "give this one another name; or, if that one was never printed, delete its file"
            mistake = Mistake(message, hint, code="printing-exists")
            raise Stopped(mistake.at(printing_file(path.stem)))


def write_printing(root: Path, name: str, book: Book, page_of: Callable[[str], int | None]) -> str:
    """Returns the name of the file. `page_of` gives the page of an anchor. Raises Stopped."""
    history, english = book.history, book.in_english
    taken = {each.key for known in history.printings.values() for each in known.frozen.values()}
    frozen: dict[str, FrozenTable] = {}
    pages = {section.anchor: page_of(section.anchor) for section in book.sections}
    for table, printed, home in tables_of(book):
        earlier = [each for _, each in history.printed(table.id)]
        key = (
            earlier[0].key if earlier else f"{table.id} ({name})" if table.id in taken else table.id
        )
        frozen[table.id] = frozen_table(table, printed, earlier, key, book.settings)
        pages[table.anchor] = pages[home.anchor]
    records = frozen_records(book)
    pages |= {place.anchor: page_of(place.id) for _, place in records_of(book)}
    printing = Printing(
        **vars(record_of(book)),
        order=1 + max((each.order for each in history.printings.values()), default=0),
        frozen=frozen,
        pages={anchor: page for anchor, page in pages.items() if page},
        sheets={s.id: sheet_digest(s) for s in english.sections if s.pdf_path and s.in_pdf},
        records=records,
    )
    try:
        (root / PRINTINGS).mkdir(exist_ok=True)
        replace_file(root / printing_file(name), as_json(printing))
    except OSError as error:
        raise Stopped(unwritable(error, root)) from error
    return printing_file(name)
