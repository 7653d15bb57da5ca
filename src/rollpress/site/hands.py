"""Rolls as lookup tables and trees, for a page that knows nothing of schemes or notation.

scripts/rolling/dice.js evaluates them. A *hand* is the physical dice that give one value:
each face picks a position, the positions pick a cell, and the cell holds the value.
"""

from collections.abc import Sequence
from itertools import groupby

from rollpress.dice import syntax
from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.dice.pools import COIN as COIN_POOL
from rollpress.dice.pools import FUDGE
from rollpress.model.numbering import TablePart
from rollpress.model.scheme import COIN, DECK, RANKS, SUITS, Scheme
from rollpress.model.table import Table
from rollpress.tables.layout.naming import card_word, coin_sides, die_names
from rollpress.tables.layout.parts import throw_scheme
from rollpress.tables.layout.section import TableSection
from rollpress.text.plain import capital
from rollpress.text.words import die_name, say

Data = dict[str, object]
PIPS = dict(zip(SUITS, "♠♣♥♦", strict=True))


def table_roll(section: TableSection) -> Data:
    """A scheme's `roll` gives an entry; an author's gives a total to look up in `ranges`.

    `modified` is whether players add something, or else what the author calls it.
    """
    if section.numbering and section.numbering.parts:
        return {"roll": ["pool", 1, _parts_hand(section.numbering.parts)]}
    if section.scheme:
        return scheme_roll(section.scheme, section.slots)
    assert section.table.roll
    roll = parse(section.table.roll)
    lookup = {"ranges": _ranges(section.table), "totals": _totals(roll)}
    summed = _summed(roll, section.notation.removesuffix("+"))
    modified = capital(section.table.modifier_name) or section.table.modified
    return {"roll": tree(roll), "modified": modified, **lookup, **summed}


def scheme_roll(scheme: Scheme, slots: Sequence[int] | None = None) -> Data:
    """Gives the entry in the slot that comes up, or without `slots` that slot's number."""
    return {"roll": ["pool", 1, _scheme_hand(scheme, slots or range(1, len(scheme.cells) + 1))]}


def _summed(roll: syntax.Expression, name: str) -> Data:
    """Where a player may give the total of their dice. One that explodes is `alone`."""
    if isinstance(roll, syntax.Pool) and roll.size == syntax.ONE:
        return {"summed": {"name": name, "alone": True}} if roll.die.explodes else {}
    pools = [part for part in syntax.walk(roll) if isinstance(part, syntax.Pool)]
    several = len(pools) > 1 or any(pool.size != syntax.ONE for pool in pools)
    return {"summed": {"name": name}} if several else {}


def tree(expression: syntax.Expression) -> object:
    """A number, or a list of an operation and its operands."""
    match expression:
        case syntax.Number(value):
            return value
        case syntax.Pool():
            return ["pool", *_pool(expression)]
        case syntax.Extreme(pool, highest):
            return ["highest" if highest else "lowest", *_pool(pool)]
        case syntax.Count(pool, comparison, target):
            return ["count", *_pool(pool), comparison, tree(target)]
        case syntax.Absolute(operand):
            return ["abs", tree(operand)]
        case syntax.Binary(operator, left, right):
            return [operator, tree(left), tree(right)]
        case syntax.Choice(condition, then, otherwise):
            return ["if", tree(condition), tree(then), tree(otherwise)]
        case syntax.Name(name):
            return ["name", name]
        case syntax.Phrase():
            raise expression.refusal()


def _pool(pool: syntax.Pool) -> list[object]:
    """Its size, its hand, and how many are kept: the lowest if that is negative."""
    keep = pool.keep and (-pool.keep if pool.keep_lowest else pool.keep)
    return [tree(pool.size), _written_hand(pool.die), keep]


def _scheme_hand(scheme: Scheme, slots: Sequence[int]) -> Data:
    digits = scheme.percentile or scheme.digits
    dice = []
    for die, name in zip(scheme.dice, die_names(scheme), strict=True):
        piece = _card(name) if scheme.cards else _coin(name) if scheme.coins else None
        piece = piece or _die(name, die.sides, digits)
        dice.append(piece if die.whole else {**piece, "picks": die.faces})
    cells = [slot and slots[slot - 1] for slot in scheme.cells]
    flips = {"flips": True} if scheme.coins else {}
    return {"dice": _as_digits(dice) if digits else dice, "cells": cells, **flips}


def _parts_hand(parts: Sequence[TablePart]) -> Data:
    """Returns the last part's hand, under a first throw that picks it or the earlier `parts`."""
    *earlier, last = parts
    hand = _scheme_hand(last.scheme, range(1, last.scheme.entries + 1))
    if last.throw is None:
        return hand
    return _scheme_hand(throw_scheme(last.throw), (1, 2)) | {"parts": [_parts_hand(earlier), hand]}


def _as_digits(dice: Sequence[Data]) -> list[Data]:
    """The first has the `whole` roll's name and its `digits`. A tens d10 may be marked 00 to 90."""
    marked = []
    for place, die in enumerate(dice):
        zeros = "0" * (len(dice) - 1 - place)
        faces = {f"{face % 10}{zeros}": face for face in range(1, 11)}
        marked.append(die | {"typed": faces} if zeros and die["sides"] == 10 else die)
    is_decimal = all(die["sides"] == 10 for die in dice)
    sides = 10 ** len(dice) if is_decimal else int("".join(str(die["sides"]) for die in dice))
    return [marked[0] | {"digits": len(dice), "whole": die_name(sides)}, *marked[1:]]


def _digit_names(sides: int, count: int) -> list[str]:
    die = die_name(sides)
    names = [say("thousands {die}", die=die), say("hundreds {die}", die=die)]
    return [*names, say("tens {die}", die=die), say("units {die}", die=die)][-count:]


def _written_hand(die: syntax.Die) -> Data:
    """Without `cells`, the cells count up from 1."""
    hand: Data = {} if die.faces == range(1, len(die.faces) + 1) else {"cells": list(die.faces)}
    if die.explodes:
        hand |= {"explodes": die.faces[-1], "most": die.most_throws}
        hand |= {"compounds": True} if die.compounds else {}
    sides, count = die.thrown[0], len(die.faces)
    if die.name:
        shows = [", ".join(_symbols(face)) or "–" for face in die.symbols]
        shows = [str(n) if n or not shows else shows[place] for place, n in enumerate(die.faces)]
        return {**hand, "dice": [{"name": die.name, "sides": sides, "shows": shows}]}
    if die.once:
        # The faces allow for the reroll, which the page makes itself.
        return {"dice": [_die(die_name(sides), sides) | {"once": die.rerolled}]}
    if die == FUDGE:
        faces = {"shows": ["−", "0", "+"], "typed": {"-": 1}}
        return {**hand, "dice": [{"name": say("Fate die"), "sides": 3, "shape": 6, **faces}]}
    if die == COIN_POOL.die:
        return {"cells": [1, 0], "dice": [_coin(say("coin"))]}
    if len(die.thrown) > 1:
        names = _digit_names(sides, len(die.thrown))
        return {**hand, "dice": _as_digits([_die(name, sides) for name in names])}
    if sides in (100, 1000) and count == sides:
        # Each d10 picks its digit, so the cell's place is the number rolled, and 00 is the top.
        picks = {"picks": [*range(1, 10), 0]}
        names = _digit_names(10, len(str(sides)) - 1)
        dice = _as_digits([_die(name, 10, digit=True) | picks for name in names])
        return {**hand, "cells": [die.faces[-1], *die.faces[:-1]], "dice": dice}
    places = iter(range(count))
    standing = [None if face in die.rerolled else next(places) for face in range(1, sides + 1)]
    rerolled = {"picks": standing} if die.rerolled else {}
    return {**hand, "dice": [_die(die_name(sides), sides) | rerolled]}


def _symbols(face: syntax.Symbols) -> list[str]:
    return [name if count == 1 else f"{name} ×{count}" for name, count in face]


def _die(name: str, sides: int, digit: bool = False) -> Data:
    """`shows` is what each face reads as, `keys` labels its button, `typed` gives other names."""
    die: Data = {"name": name, "sides": sides}
    if sides == 10:
        lower = list("123456789")
        # As a digit, "10" is never a 0: on a die of tens it is the 1.
        die |= {"shows": [*lower, "0"]} if digit else {"keys": [*lower, "0/10"], "typed": {"0": 10}}
    return die


def _coin(name: str) -> Data:
    faces: Data = {"shows": list(coin_sides()), "keys": [say("Heads"), say("Tails")]}
    faces |= {"typed": {"head": 1, "heads": 1, "tail": 2, "tails": 2}}
    return {"name": name, "sides": COIN, **faces}


def _card(name: str) -> Data:
    cards = [(rank, suit) for suit in SUITS for rank in RANKS]
    return {
        "name": name,
        "sides": DECK,
        "shows": [card_word(rank) + PIPS[suit] for rank, suit in cards],
        "typed": {
            (written(rank) + spelling).lower(): face
            # The book's letter for a rank wins over the English one.
            for written in (str, card_word)
            for face, (rank, suit) in enumerate(cards, 1)
            for spelling in _suit_spellings(suit)
        },
    }


def _suit_spellings(suit: str) -> list[str]:
    """Its first letter or two, or its English one, where no other suit's name begins so."""
    own = card_word(suit).lower()
    others = [card_word(other).lower() for other in SUITS if other != suit]
    starts = dict.fromkeys([own[:1], own[:2], suit[0]])
    return [start for start in starts if not any(other.startswith(start) for other in others)]


def _ranges(table: Table) -> list[tuple[int | None, int | None, int]]:
    """(low, high, entry). The first that holds a total counts; the last catch those past an end."""
    ranges = [(s.low, s.high, n) for n, entry in enumerate(table.entries, 1) for s in entry.spans]
    lows = [(low, number) for low, _, number in ranges if low is not None]
    highs = [(high, number) for _, high, number in ranges if high is not None]
    beyond: list[tuple[int | None, int | None, int]] = []
    if len(lows) == len(ranges):
        beyond.append((None, *min(lows)))
    if len(highs) == len(ranges):
        beyond.append((max(highs)[0], None, max(highs)[1]))
    return ranges + beyond


def _totals(roll: syntax.Expression) -> list[tuple[int, int, float]]:
    """(low, high, the chance of each) for every run of equally likely totals."""
    chances = enumerate(sorted(odds(roll).chances.items()))
    runs = []
    for (_, chance), run in groupby(chances, lambda each: (each[1][0] - each[0], each[1][1])):
        totals = [total for _, (total, _) in run]
        runs.append((totals[0], totals[-1], float(chance)))
    return runs
