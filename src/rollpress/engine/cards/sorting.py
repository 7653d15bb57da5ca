"""A deck's cards are counted, and sorted into piles."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rollpress.dice.exact import odds
from rollpress.dice.phrases import Left
from rollpress.dice.syntax import Expression, has_dice, names_used
from rollpress.dice.writing import written
from rollpress.engine import limits
from rollpress.engine.cards.aspects import Numbering, value_of
from rollpress.engine.cards.deck import DeckCard
from rollpress.engine.cards.piles import Piles
from rollpress.engine.compiler import Compiler
from rollpress.model.problem import Mistake


def copies_in(name: str, compiler: Compiler) -> list[tuple[DeckCard, int]]:
    """Returns [] if the deck is at fault, which is reported."""
    deck = compiler.game.decks[name]
    numbers: dict[str, int] = {}
    try:
        for text in dict.fromkeys(text for _, text in deck.cards):
            count = compiler.read(text, deck.line)
            count = compiler.write_out(count, deck.line, frozenset(compiler.known), "")
            if has_dice(count) or names_used(count) or odds(count).mean < 0:
                hint = "write a number from 0 up, or a param that is one"
                raise Mistake(f"`{text}` cannot be a number of cards", hint, code="bad-deck")
            numbers[text] = int(odds(count).mean)
        total = sum(numbers[text] for _, text in deck.cards)
        if not deck.table and not 1 <= total <= limits.MAX_CARDS:
            raise Mistake(
                f"`{name}` has {total:,} cards",
                f"have 1 to {limits.MAX_CARDS:,}",
                code="over-limit",
            )
    except Mistake as mistake:
        compiler.report.add(mistake, deck.line)
        return []
    return [(card, numbers[text]) for card, text in deck.cards if numbers[text]]


def into_piles(
    deck: str,
    cards: list[tuple[DeckCard, int]],
    aspects: Sequence[Expression],
    lefts: Iterable[Left],
    words: Numbering,
) -> tuple[Piles, list[DeckCard]]:
    """Returns the piles, and one card of each. `lefts` has each use of `left`, of any deck."""
    sorts = {written(left): left.tag for left in lefts if left.deck == deck}
    sizes: Counter[object] = Counter()
    examples: dict[object, DeckCard] = {}
    for card, copies in cards:
        look = [value_of(aspect, card, words) for aspect in aspects]
        key = (*look, *(sort in card.tags for sort in sorts.values()))
        sizes[key] += copies
        examples.setdefault(key, card)
    counts = {
        name: tuple(int(not sort or sort in card.tags) for card in examples.values())
        for name, sort in sorts.items()
    }
    return Piles(deck, tuple(sizes.values()), counts), list(examples.values())
