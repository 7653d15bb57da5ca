"""Each set of cards as sheets for a home printer, and as one card a page for a shop."""

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from rollpress.book.book import Book
from rollpress.book.cards import Card, CardSet
from rollpress.book.record_boxes import FieldLine
from rollpress.model.inlines import text_of
from rollpress.model.lengths import SIZES
from rollpress.model.printing import EIGHTH_INCH, booklet_paper
from rollpress.model.problem import Problem, Stopped, quoted
from rollpress.model.settings import Edition
from rollpress.pdf.jobs import Job, Proof
from rollpress.pdf.workshop import Pdf, Workshop
from rollpress.theme.links import Links

if TYPE_CHECKING:
    from rollpress.pdf.separate.card_sheets import CardPages

# The sizes of type that are tried, in points, down to the smallest print.
TYPE_SIZES = (13, 11, 9.5, 8.5, 7.75, 7, 6.5, 6)
# The largest for a card of several lines, by whether it is as wide as a poker card.
USUAL, WIDE = (8.5, 11), 60
# A card that has only so many letters and lines is set large.
FEW_LETTERS, FEW_LINES = 140, 3
# A set is still set large and centred if each letter of a card has this many square millimetres.
ROOM_FOR_LETTER = 24


def card_paths(book: Book, editions: Collection[Edition]) -> list[str]:
    for_shop = [each.shop_path for each in book.cards] if "print" in editions else []
    return [*(each.sheets_path for each in book.cards), *for_shop]


def card_pdfs(
    workshop: Workshop, links: Links, for_home: bool, for_shop: bool
) -> Iterator[tuple[str, Pdf, tuple[str, Proof]]]:
    """Returns the path and the PDF of each set, and its source with its proof. Raises Stopped."""
    for cards in workshop.book.cards:
        links.alone = True
        proof, pages = _fitted(cards, workshop)
        links.alone = False
        backs = {text: pages.of(f"back-{place}") for place, text in enumerate(_backs(cards))}
        pairs = [
            (pages.of(f"card-{place}"), backs.get(card.back))
            for place, card in enumerate(cards.cards)
            for _ in range(card.copies)
        ]
        if for_shop:
            yield cards.shop_path, pages.one_a_page(pairs), (cards.file, proof)
        if for_home:
            paper = SIZES[booklet_paper(workshop.book.settings)]
            sheets = pages.on_sheets(pairs, paper, cards.settings.marks == "lines")
            yield cards.sheets_path, sheets, (cards.file, proof)


def _backs(cards: CardSet) -> list[str]:
    """The texts of the different backs. An empty one is the set's usual back."""
    has_backs = cards.settings.back.lower() not in ("none", "false", "no")
    return list(dict.fromkeys(card.back for card in cards.cards)) if has_backs else []


def _fitted(cards: CardSet, workshop: Workshop) -> tuple[Proof, "CardPages"]:
    """Lays the cards out, and again in smaller type where a face ran on to a second page."""
    from rollpress.pdf.separate.card_sheets import CardPages  # It loads pikepdf.

    faces = {f"card-{place}": card for place, card in enumerate(cards.cards)}
    for place, text in enumerate(_backs(cards)):
        owner = next(card for card in cards.cards if card.back == text)
        faces[f"back-{place}"] = Card(
            owner.span, lines=(("", text),) if text else (), name=owner.name
        )
    letters = max(FEW_LETTERS, cards.size[0] * cards.size[1] / ROOM_FOR_LETTER)
    is_roomy = all(_is_brief(card, letters) for card in cards.cards)
    sizes = {id: list(_sizes_for(card, cards.size[0], is_roomy)) for id, card in faces.items()}

    def laid_out(ids: Sequence[str], is_trial: bool) -> tuple[Proof, CardPages]:
        chosen = [(id, faces[id], sizes[id][0]) for id in ids]
        values = {"section": cards, "cards": chosen, "edge": EIGHTH_INCH, "is_trial": is_trial}
        html = workshop.render("print/separate/cards.html", is_roomy=is_roomy, **values)
        proof = workshop.submit(Job("form", html, workshop.css)).result()
        return proof, CardPages(proof.pdf, ids, cards.title, EIGHTH_INCH)

    too_long = list(faces)
    while too_long := laid_out(too_long, True)[1].too_long:
        for id in too_long:
            if not sizes[id][1:]:
                raise Stopped(_does_not_fit(faces[id], cards))
            sizes[id].pop(0)
    alike = [id for id, card in faces.items() if is_roomy and card.title]
    sizes |= dict.fromkeys(alike, min((sizes[id] for id in alike), default=[]))
    return laid_out(list(faces), False)


def _is_brief(card: Card, letters: float = FEW_LETTERS) -> bool:
    """Whether it has only a few short lines: no picture, list or strip of figures."""
    fields = [each for each in card.flow if isinstance(each, FieldLine)]
    texts = [*(text for _, text in card.lines), *(text_of(each.words) for each in fields)]
    is_short = len(texts) <= FEW_LINES and sum(map(len, texts)) < letters
    return is_short and len(fields) == len(card.flow)


def _sizes_for(card: Card, width: float, is_roomy: bool) -> Iterator[float]:
    """`is_roomy` says that every card of its set is brief."""
    is_plain = not card.flow and len(card.lines) < 2
    largest = USUAL[width >= WIDE] * (1.4 if is_roomy or (is_plain and _is_brief(card)) else 1)
    return (size for size in TYPE_SIZES if size <= largest)


def _does_not_fit(card: Card, cards: CardSet) -> Problem:
    size = f"{cards.size[0]:g} by {cards.size[1]:g} mm"
    message = (
        f"{quoted(card.name)} does not fit on a card of {size}, even at {TYPE_SIZES[-1]} point"
    )
    hint = f"shorten it, or give `{cards.id}` a larger size under `cards` in zine.yaml"
    return card.span.problem("error", message, hint, code="card-overflow")
