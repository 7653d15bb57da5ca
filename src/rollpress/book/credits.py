"""What the credits page says."""

from rollpress.book.book import Book, PageSection
from rollpress.immutable import immutable
from rollpress.model.project import SETTINGS_FILE
from rollpress.model.section import Section
from rollpress.tables.layout.section import TableSection

# The source of the Markdown in zine.yaml, for its links and pictures.
SETTINGS: Section = PageSection("", "", SETTINGS_FILE, ())


@immutable
class Credits:
    # The tables that share each credit.
    tables: dict[str, list[TableSection]]


def credits(book: Book) -> Credits | None:
    """Returns None if there is too little for a page: the back cover then names the fonts."""
    tables: dict[str, list[TableSection]] = {}
    for section in book.tables:
        if section.table.credit:
            tables.setdefault(section.table.credit, []).append(section)
    return Credits(tables) if tables or book.settings.credits or book.settings.licence else None
