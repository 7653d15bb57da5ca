"""A set of cards for a shop: inked, labelled and checked as the book's cover is."""

import io
from dataclasses import replace

import pikepdf
from pikepdf import Dictionary

from rollpress.model.printing import EIGHTH_INCH, shop_rules
from rollpress.model.problem import Problem
from rollpress.pdf.binding import PageArt
from rollpress.pdf.pictures import FOR_SHOP, fill
from rollpress.pdf.shops.checks import Order, preflight
from rollpress.pdf.shops.inks import PressInks
from rollpress.pdf.shops.pdf_x import finished
from rollpress.pdf.shops.plates import Plates
from rollpress.pdf.shops.profiles import press_for
from rollpress.pdf.workshop import Pdf, Workshop


def inked_cards(name: str, cards: Pdf, workshop: Workshop) -> tuple[Pdf, list[Problem]]:
    """`cards` has one face on each page. Returns it in the press's inks, and what fails a check."""
    settings = workshop.book.settings
    # A card has no room for the margins of a book's page.
    rules = replace(shop_rules(settings), safe=EIGHTH_INCH)
    press = press_for(settings, workshop.files)
    inks = PressInks(press, rules.most_ink, grey=False, black_text=rules.pdf_x)
    with pikepdf.open(io.BytesIO(bytes(cards.data))) as pdf:
        pages = [page.obj for page in pdf.pages]
        fill(pdf, pages, workshop.files, FOR_SHOP)
        plates = Plates(pdf, bleed=0, paper=(1, 1, 1))
        made: dict[str, PageArt] = {}  # The copies of a card, and most backs, draw the same.
        for page in pages:
            if (drawing := page.Contents.read_bytes().decode()) not in made:
                *_, width, height = map(float, page.MediaBox)
                face = PageArt(drawing, dict(page.Resources.XObject.items()), width, height)
                made[drawing] = plates.plate(face, inks)
            page.Contents = pdf.make_stream(made[drawing].drawing.encode())
            page.Resources = Dictionary(XObject=Dictionary(made[drawing].forms))
        data = finished(pdf, press, rules.pdf_x)
    passed, failed = preflight(name, data, Order(rules, grey=False)) if rules.name else ((), [])
    return Pdf(data, cards.pages, passed), failed
