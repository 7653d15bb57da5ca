"""What an expression says of cards, checked against the decks."""

from collections.abc import Mapping
from dataclasses import replace

from rollpress.dice.phrases import Drawn, Field, HasTag, Left
from rollpress.dice.syntax import Expression, Name, rewritten
from rollpress.engine.cards.deck import VALUE, Deck, DeckCard, tag
from rollpress.model.problem import Mistake, did_you_mean

# The words for an empty hand: `held = none`, `held is none`.
NONE = "none"
NO_CARD = (NONE, "nothing", "0")
# Until decks become columns, `shuffle cards` and a lone `draw(cards)` are assignments to these.
SHUFFLED, DISCARD = "shuffle ", "the discard"


class CardChecks:
    def __init__(self, decks: Mapping[str, Deck], holders: Mapping[str, set[str]]) -> None:
        self.decks, self.holders = decks, holders

    def hint_for(self, unknown: str) -> str:
        if unknown in self.decks:
            return f"write `draw({unknown})` for a card, or `left({unknown})` for their number"
        if any(unknown in card.tags for card in self.cards_in(set(self.decks))):
            return f"each tag needs a test of its own, as in `card is {unknown}`"
        return ""

    def cards_in(self, decks: set[str]) -> list[DeckCard]:
        return [card for deck in sorted(decks) for card, _ in self.decks[deck].cards]

    def check_deck(self, name: str) -> None:
        if name not in self.decks:
            hint = "a game names its decks in `decks`, as in `decks: {cards: standard}`"
            hint = did_you_mean(name, self.decks) or hint
            raise Mistake(f"unknown deck `{name}`", hint, code="unknown-deck")

    def checked(self, expression: Expression) -> Expression:
        """Returns it with its tags spelt as the cards have them. Raises Mistake."""
        return rewritten(expression, self._checked)

    def _checked(self, part: Expression) -> Expression | None:
        match part:
            case Left(deck, word):
                self.check_deck(deck)
                return Left(deck, word and self._tag(word, {deck}))
            case Drawn(deck):
                self.check_deck(deck)
                return Field(part, VALUE) if self.decks[deck].is_numbers else part
            case HasTag(subject, word) if decks := self._decks_of(subject):
                return replace(part, tag=self._tag(word, decks))
            case Field(subject, word) if decks := self._decks_of(subject):
                known = {name for card in self.cards_in(decks) for name, _ in card.values}
                return replace(part, field=self._known(tag(word), known, decks, "a value"))
        return None

    def _decks_of(self, subject: Expression) -> set[str]:
        if isinstance(subject, Drawn):
            self.check_deck(subject.deck)
            return {subject.deck}
        return self.holders.get(subject.name, set()) if isinstance(subject, Name) else set()

    def not_a_card(self, name: str) -> Mistake:
        hint = did_you_mean(name, self.holders) or f"draw one: `{name} = draw(DECK)`"
        if any(deck.is_numbers for deck in self.decks.values()):
            hint += f"; a bag of numbers gives a plain number, as in `{name} == 3`"
        return Mistake(f"`{name}` does not hold a card", hint, code="not-a-card")

    def _tag(self, word: str, decks: set[str]) -> str:
        cards, word = self.cards_in(decks), tag(word)
        known = {each for card in cards for each in card.tags}
        if word in (NONE, "nothing") and word not in known:
            return NONE
        if word not in known and word.removesuffix("s") in known:
            return word.removesuffix("s")
        # A tag that is written `false` on every entry is still no slip.
        known |= {name for card in cards for name, value in card.values if not value}
        return self._known(word, known, decks, "the tag")

    def _known(self, word: str, known: set[str], decks: set[str], what: str) -> str:
        if word in known or any(self.decks[deck].table for deck in decks):
            return word
        hint = "give the table's entries `tags`, or test a token's name with `is`"
        hint = did_you_mean(word, known) or hint
        if word == "joker":
            hint = "for a deck with jokers, write `standard with jokers`"
        names = " or ".join(f"`{deck}`" for deck in sorted(decks))
        raise Mistake(f"no card in {names} has {what} `{word}`", hint, code="unknown-card")
