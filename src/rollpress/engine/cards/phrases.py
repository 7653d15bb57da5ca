"""What expressions say of cards: `draw(cards)`, `card is king`, `card.rank` and `left(cards)`.

Each phrase becomes one Name, spelt in that way. So the language gains no reserved word, and a file
with no decks is read as if there were no such phrases.
"""

import re
from collections.abc import Callable

from rollpress.dice.syntax import ZERO, Binary, Expression, Name, names_used, substitute
from rollpress.engine.cards.deck import VALUE, Card, tag
from rollpress.engine.steps import Assign, WrittenRules, every_step
from rollpress.model.problem import Mistake, did_you_mean

# The words for an empty hand: `held = none`, `held is none`.
NONE = "none"
NO_CARD = (NONE, "nothing", "0")
# Until decks become columns, `shuffle cards` and a lone `draw(cards)` are assignments to these.
SHUFFLED, DISCARD = "shuffle ", "the discard"
WORD = r"""(?:"[^"]+"|'[^']+'|[-+−]?\w+(?:-[^\W\d]\w*)*)"""
DRAW = re.compile(r"draw\(\s*(\w+)\s*\)")
PHRASE = re.compile(
    rf"""\bleft\(\s*(?P<counted>\w+)\s*(?:(?:,|\sis\s)\s*(?P<sort>{WORD})\s*)?\)
    |\b(?:draw\(\s*(?P<deck>\w+)\s*\)|(?P<name>[^\W\d]\w*))
    (?:\.(?P<value>[^\W\d]\w*)
    |\s+is\s+(?P<denied>not\s+)?(?:an?\s+(?!(?:and|or|if|else)\b))?(?P<tag>{WORD}))?""",
    re.VERBOSE,
)


def split(name: str) -> tuple[str, str]:
    """The subject of a phrase, and what is asked of it: ` is king`, `.rank` or nothing."""
    subject = re.split(r" is |\.", name, maxsplit=1)[0] if not name.startswith("left(") else name
    return subject, name[len(subject) :]


def deck_drawn(name: str) -> str | None:
    found = DRAW.match(name)
    return found[1] if found else None


def subjects(expression: Expression) -> frozenset[str]:
    """The variables and params that it reads, the cards among them."""
    found = (split(name)[0] for name in names_used(expression))
    return frozenset(name for name in found if "(" not in name)


class Phrases:
    def __init__(self, game: WrittenRules) -> None:
        self.decks = game.decks
        steps = [s for s in every_step(game.turn) if isinstance(s, Assign) and not s.operator]
        sets = [*game.state.items(), *((step.name, step.expression) for step in steps)]
        # The variables that hold cards, each with the decks that its cards can come from.
        self.holders: dict[str, set[str]] = {}
        while self.decks:
            before = sum(map(len, self.holders.values()))
            for name, text in sets:
                if decks := self._decks_of(game.params.get(text.strip(), text).strip()):
                    self.holders.setdefault(name, set()).update(decks)
            if sum(map(len, self.holders.values())) == before:
                break

    def _decks_of(self, subject: str) -> set[str]:
        if (drawn := DRAW.fullmatch(subject)) and drawn[1] in self.decks:
            return set() if self.decks[drawn[1]].is_numbers else {drawn[1]}
        return self.holders.get(subject, set())

    def hint_for(self, unknown: str) -> str:
        if unknown in self.decks:
            return f"write `draw({unknown})` for a card, or `left({unknown})` for their number"
        if any(unknown in card.tags for card in self.cards_in(set(self.decks))):
            return f"each tag needs a test of its own, as in `card is {unknown}`"
        return ""

    def cards_in(self, decks: set[str]) -> list[Card]:
        return [card for deck in sorted(decks) for card, _ in self.decks[deck].cards]

    def check_deck(self, name: str) -> None:
        if name not in self.decks:
            hint = "a game names its decks in `decks`, as in `decks: {cards: standard}`"
            raise Mistake(
                f"unknown deck `{name}`",
                did_you_mean(name, self.decks) or hint,
                code="unknown-deck",
            )

    def read(self, text: str, parse: Callable[[str], Expression]) -> Expression:
        """Raises Mistake."""
        meanings: dict[str, Expression] = {}
        written: dict[str, str] = {}

        def stand_in(found: re.Match[str]) -> str:
            if found["name"] and not (self.decks and (found["value"] or found["tag"])):
                return found[0]
            name = f"_card{len(meanings)}_"
            meanings[name], written[name] = self._meaning(found), found[0]
            return name

        plain = PHRASE.sub(stand_in, text)
        if not meanings:
            return parse(text)
        try:
            return substitute(parse(plain), meanings)
        except Mistake as mistake:
            message = re.sub(
                r"_card\d+_", lambda name: written.get(name[0], name[0]), mistake.message
            )
            raise Mistake(message, mistake.hint, code=mistake.code) from None

    def _meaning(self, found: re.Match[str]) -> Expression:
        if deck := found["counted"]:
            self.check_deck(deck)
            sort = found["sort"] and f", {self._tag(found['sort'], {deck})}"
            return Name(f"left({deck}{sort or ''})")
        if deck := found["deck"]:
            self.check_deck(deck)
            subject, decks = f"draw({deck})", {deck}
        elif not (decks := self.holders.get(subject := found["name"], set())):
            hint = did_you_mean(subject, self.holders) or f"draw one: `{subject} = draw(DECK)`"
            if any(deck.is_numbers for deck in self.decks.values()):
                hint += f"; a bag of numbers gives a plain number, as in `{subject} == 3`"
            raise Mistake(f"`{subject}` does not hold a card", hint, code="not-a-card")
        if found["tag"]:
            test = Name(f"{subject} is {self._tag(found['tag'], decks)}")
            return Binary("==", test, ZERO) if found["denied"] else test
        if found["value"]:
            known = {name for card in self.cards_in(decks) for name, _ in card.values}
            return Name(f"{subject}.{self._known(tag(found['value']), known, decks, 'a value')}")
        return Name(f"{subject}.{VALUE}" if self.decks[deck].is_numbers else subject)

    def _tag(self, word: str, decks: set[str]) -> str:
        cards, word = self.cards_in(decks), tag(word.strip("\"'"))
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
