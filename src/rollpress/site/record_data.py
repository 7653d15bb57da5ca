"""The stat blocks that the tray shows under a result which names them."""

from dataclasses import replace

from rollpress.book.book import Book, PageSection
from rollpress.book.record_boxes import RecordBox, RecordLine
from rollpress.model.document import walk
from rollpress.model.records import RECORD_LINK
from rollpress.model.script import Pick, Script, in_print
from rollpress.site.roll_data import as_file
from rollpress.text.direction import with_marks
from rollpress.theme.templates import Theme


def record_files(book: Book, theme: Theme) -> dict[str, str]:
    """Returns a file for each record that a table links to, by its path in the site."""
    if not book.records:
        return {}
    cells = (cell for table in book.tables for entry in table.scripts for cell in entry)
    named = {to[1:] for cell in cells for _, to in RECORD_LINK.findall(_words(cell))}
    files = {}
    for page in (each for each in book.sections if named and isinstance(each, PageSection)):
        for each in walk(page.flow):
            if isinstance(each, RecordBox | RecordLine) and each.anchor in named:
                values = {"part": replace(each, anchor=""), "section": page}
                html = theme.render("site/pieces/record.html", values)
                html = with_marks(html, book.paper.right_to_left)
                files[f"assets/records/{each.anchor}.js"] = as_file(html)
    return files


def _words(script: Script) -> str:
    """Returns all that it can print, whichever of its options are picked."""
    picks = (option for piece in script if isinstance(piece, Pick) for option in piece.options)
    return " ".join([in_print(script), *map(_words, picks)])
