"""Which dice a reader is taken to own."""

import re

from rollpress.model.problem import Mistake, did_you_mean
from rollpress.model.scheme import COIN, DECK

STANDARD = (4, 6, 8, 10, 12, 20)
BAGS = {
    "standard": STANDARD,
    "d6": (6,),
    "dcc": tuple(sorted((*STANDARD, 3, 5, 7, 14, 16, 24, 30))),
    "coins": (COIN,),
    "cards": (DECK,),
}
MOST_SIDES = 60

_EXAMPLE = f"a bag is {', '.join(BAGS)}, or a list of dice such as `d6,d20`"


def digit_dice(name: str) -> tuple[int, ...]:
    """The sides of the dice behind d66, d666, d%, d100, d1000 and so on; none for other names."""
    if re.fullmatch(r"d6{2,}", name):
        return (6,) * (len(name) - 1)
    if re.fullmatch(r"d10{2,}", name):
        return (10,) * (len(name) - 2)
    return (10, 10) if name == "d%" else ()


def dice_of_bag(bag: str) -> tuple[int, ...]:
    """The sides of each kind of die in a bag, smallest first."""
    name = bag.strip().lower()
    if name in BAGS:
        return BAGS[name]
    owned = {_sides(word.strip()) for word in name.split(",") if word.strip()}
    if not owned:
        raise Mistake("the bag holds no dice", _EXAMPLE, code="bad-bag")
    if COIN in owned and len(owned) > 1:
        # Any even die serves as a d2, and keeps coins out of a handful of dice.
        owned.remove(COIN)
        if all(sides % 2 for sides in owned):
            raise Mistake(
                "a d2 cannot share a bag with odd dice alone",
                "list a d6 in its place",
                code="bad-bag",
            )
    return tuple(sorted(owned))


def _sides(word: str) -> int:
    if digits := digit_dice(word):
        return digits[0]
    if word in BAGS and word != "d6":
        raise Mistake(
            f"`{word}` is a whole bag, and cannot be part of a list", _EXAMPLE, code="bad-bag"
        )
    if not (die := re.fullmatch(r"d([0-9]{1,9})", word)):
        near = did_you_mean(word, BAGS)
        hint = near if near.endswith("?") else _EXAMPLE
        raise Mistake(f"`{word}` is neither a bag nor a die", hint, code="bad-bag")
    sides = int(die[1])
    if sides == DECK:
        raise Mistake(
            "a bag cannot hold a d52",
            "for a deck of playing cards, use the bag `cards`",
            code="bad-bag",
        )
    if not COIN <= sides <= MOST_SIDES:
        raise Mistake(
            f"a bag cannot hold a {word}",
            f"list dice of 2 to {MOST_SIDES} sides, or d100",
            code="bad-bag",
        )
    return sides


def check_bag(bag: str) -> None:
    dice_of_bag(bag)


def can_throw(sides: int, bag: str) -> bool:
    """Whether someone with the standard dice and this bag has a die of so many sides."""
    return sides != DECK and sides in (*STANDARD, *dice_of_bag(bag), 100, 1000)
