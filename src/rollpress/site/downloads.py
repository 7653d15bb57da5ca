"""The PDFs that the site offers."""

from collections.abc import Collection

from rollpress.book.book import Book
from rollpress.book.errata import Errata
from rollpress.immutable import immutable
from rollpress.kinds.sheet.section import SheetSection
from rollpress.model.outcome import ACCESSIBLE, BOOKLET, FOLDED, ZINE
from rollpress.text.words import say, say_count


@immutable
class Offer:
    path: str
    title: str
    note: str


def offers(book: Book, built: Collection[str]) -> list[Offer]:
    duplex = say(
        "Print on both sides at actual size, flipping on the short edge; then fold and staple."
    )
    known = {
        ZINE: (say("The zine"), say("To read on a screen, or print page by page.")),
        BOOKLET: (say("Booklet"), duplex),
        ACCESSIBLE: (say("Accessible edition"), say("Tagged for screen readers.")),
    }
    if book.paper.format == "trifold":
        how = say("Print on both sides at actual size, flipping on the short edge; fold in three.")
    else:
        how = say("Print on one side at actual size; fold at the dashes, and cut the solid line.")
    known[FOLDED] = say("The sheet to fold"), how
    for section in book.sections:
        if isinstance(section, Errata):
            known[section.pdf_path] = section.title, say("To print and keep with your copy.")
        elif section.pdf_path:
            known[section.pdf_path] = section.title, say("A sheet to print or fill in.")
        if isinstance(section, SheetSection) and section.pregens_path:
            title = say("{sheet}: ready to play", sheet=section.title)
            count = len(section.pregens)
            note = say_count("{count} filled sheet.", "{count} filled sheets.", count)
            known[section.pregens_path] = title, note
    for cards in book.cards:
        note = say_count("{count} card to cut out.", "{count} cards to cut out.", cards.count)
        known[cards.sheets_path] = cards.title, note
    return [Offer(path, *words) for path, words in known.items() if path in built]
