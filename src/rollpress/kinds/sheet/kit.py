"""The dice and decks that the site lays beside a game's sheet."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.dice.syntax import Count, Expression, Extreme, Name, Number, Pool, parts, substitute
from rollpress.engine.actions import Change, every_action
from rollpress.engine.cards.deck import JOKER, Deck, DeckCard
from rollpress.engine.rules import prepare
from rollpress.engine.steps import WrittenRules
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake
from rollpress.text.plain import capital, spoken
from rollpress.text.words import die_name, say

SIGNS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥"}


@immutable
class KitThrow:
    name: str
    roll: Expression
    # Where the player says how many dice, the number to begin with. `roll` calls it `count`.
    count: int = 0


@immutable
class KitDeck:
    name: str
    # With its copies. A playing card is its rank and suit, and any other is its name.
    cards: tuple[tuple[tuple[int, str] | str, int], ...]
    # The table whose entries are cards too.
    table: str | None


@immutable
class Kit:
    dice: tuple[KitThrow, ...]
    decks: tuple[KitDeck, ...]


def kit_of(game: WrittenRules) -> Kit | None:
    """Returns None for a game with no dice and no decks."""
    throws: dict[str, KitThrow] = {}
    for variant in (None, *game.variants):
        rules, _ = prepare(game, variant)
        start = {each.name: each.expression for each in rules.start if isinstance(each, Change)}
        for action in every_action(rules.start + rules.turn):
            for throw in _throws(action.expression, start):
                throws.setdefault(f"{throw.name} {bool(throw.count)}", throw)
    decks = tuple(_deck(name, deck, game) for name, deck in game.decks.items())
    return Kit(tuple(throws.values()), decks) if throws or decks else None


def _throws(expression: Expression, start: dict[str, Expression]) -> Iterator[KitThrow]:
    pool = expression.pool if isinstance(expression, Count | Extreme) else expression
    if not isinstance(pool, Pool):
        for part in parts(expression).values():
            yield from _throws(part, start)
        return
    yield from _throws(pool.size, start)
    name, count = _die_name(pool), 0
    if not isinstance(pool.size, Number):
        count = min(max(_certain(pool.size, start) or 1, 1), 999)
        pool = replace(pool, size=Name("count"))
    elif pool.size.value > 1:
        name = f"{pool.size.value}{name}" if name != say("coin") else f"{pool.size.value} × {name}"
    if pool.keep is not None:
        values = {"dice": name, "count": pool.keep}
        name = say("{dice}, best {count}", **values)
        name = say("{dice}, worst {count}", **values) if pool.keep_lowest else name
    if isinstance(expression, Count):
        yield from _throws(expression.target, start)
        if isinstance(expression.target, Number):
            test = SIGNS.get(expression.comparison, expression.comparison)
            name = say("{dice}, count {test}", dice=name, test=f"{test} {expression.target.value}")
            yield KitThrow(name, replace(expression, pool=pool), count)
            return
    if isinstance(expression, Extreme):
        best, worst = say("{dice}, highest", dice=name), say("{dice}, lowest", dice=name)
        yield KitThrow(best if expression.highest else worst, replace(expression, pool=pool), count)
    else:
        yield KitThrow(name, pool, count)


def _die_name(pool: Pool) -> str:
    die = pool.die
    if tuple(die.faces) == (0, 1):
        return say("coin")
    if tuple(die.faces) == (-1, 0, 1):
        return say("d{sides}", sides="F")
    name = die_name(int("".join(map(str, die.thrown))))
    again = "".join(f"{'ro' if die.once else 'r'}{face}" for face in die.rerolled)
    return name + again + ("!" if die.explodes else "")


def _certain(expression: Expression, definitions: dict[str, Expression]) -> int | None:
    """Its value, or None if it depends on dice or on a name that is not defined."""
    with suppress(Mistake, KeyError):
        first, *others = odds(substitute(expression, definitions)).chances
        return None if others else first
    return None


def _deck(name: str, deck: Deck, game: WrittenRules) -> KitDeck:
    params = {param: parse(text) for param, text in game.params.items()}
    cards = tuple(
        (_card(card), _certain(parse(copies), params) or 0)
        for card, copies in deck.cards[deck.entry_cards :]
    )
    return KitDeck(capital(spoken(name)), cards, deck.dealt_from)


def _card(card: DeckCard) -> tuple[int, str] | str:
    values = dict(card.values)
    if "suit" in values:
        return int(values["rank"]), str(values["suit"])
    return say("Joker") if card.tags[0] == JOKER else capital(spoken(card.tags[0]))
