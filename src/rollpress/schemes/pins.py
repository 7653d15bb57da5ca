"""Schemes that an author has named, such as `d10×d3×d12r`."""

import re
from fractions import Fraction
from typing import get_args

from rollpress.model.problem import Mistake
from rollpress.model.scheme import COIN, DECK, Preference, Scheme, SchemeDie
from rollpress.regex import regex
from rollpress.schemes.bags import BAGS, dice_of_bag, digit_dice
from rollpress.schemes.choice import choose_dice
from rollpress.schemes.grids import MOST_CELLS, Handful, laid_out, notation_of, size
from rollpress.schemes.readings import DRAWS, FLIP, USUAL_DIVISIONS, divided, rerolled, whole

# Just above the worst that two standard dice must put up with: 241 entries on d20×d20.
MOST_SPARE = Fraction(2, 5)

_NAMED = {die.notation: die for die in (FLIP, *DRAWS)}
_DIE = regex(r"d(?P<sides>[0-9]{1,9})(?:(?P<reroll>r)|/(?P<run>[0-9]{1,9}))?")


def pinned(notation: str, count: int, prefer: str = "default", bag: str = "standard") -> Scheme:
    chosen = choose_dice(count, prefer, bag)
    try:
        dice = _parse(notation, dice_of_bag(bag))
        if dice != chosen:
            _check_fit(notation.strip(), size(dice), count)
    except Mistake as mistake:
        hint = "; ".join(filter(None, (mistake.hint, _fitting(count, bag))))
        raise Mistake(mistake.message, hint, code=mistake.code) from None
    return laid_out(count, dice)


def _check_fit(notation: str, cells: int, count: int) -> None:
    if cells < count:
        room = f"{cells:,}"
        raise Mistake(
            f"`{notation}` has room for {room}, but the table needs {count:,} slots",
            code="pin-too-small",
        )
    if Fraction(cells % count, cells) > MOST_SPARE:
        raise Mistake(
            f"with {count:,} slots, {cells % count:,} of the {cells:,} cells of `{notation}` "
            "would say “roll again”",
            code="pin-wasteful",
        )


def _fitting(count: int, bag: str) -> str:
    if count == 1:
        return "remove the pin: a single entry needs no roll"
    ways = [choose_dice(count, prefer, bag) for prefer in get_args(Preference)]
    ways += [choose_dice(count, "default", other) for other in ("standard", "d6")]
    fits = (dice for dice in ways if Fraction(size(dice) % count, size(dice)) <= MOST_SPARE)
    names = dict.fromkeys(map(notation_of, fits))
    return f"pins that fit: {', '.join(names)}; or remove the pin to have the dice chosen"


def _parse(notation: str, owned: tuple[int, ...]) -> Handful:
    text = notation.strip().lower()
    if text == "no roll":
        return ()
    dice: Handful = ()
    for word in re.split(r"[×x*]", text):
        for die in _dice(word.strip(), owned):
            dice += (die,)
            if size(dice) > MOST_CELLS:
                raise Mistake(
                    f"the pin has more than the limit of {MOST_CELLS:,} cells", code="over-limit"
                )
    if len({die.sides if die.sides in (COIN, DECK) else None for die in dice}) > 1:
        raise Mistake("a pin cannot mix dice, coins and cards", code="bad-pin")
    return dice


def _dice(word: str, owned: tuple[int, ...]) -> Handful:
    name = word[1:] if word.startswith("1d") else word
    if name in _NAMED:
        return (_NAMED[name],)
    if digits := digit_dice(name):
        return tuple(whole(sides) for sides in digits)
    if die := _DIE.fullmatch(name):
        return (_die(die, owned),)
    if re.match(r"[0-9]+d[0-9]|d[0-9]+ *[+-]", name):
        raise Mistake(
            f"`{word}` is a sum, and a pin names separate dice",
            "to keep a sum and its ranges, write it as `roll:`",
            code="bad-pin",
        )
    raise Mistake(
        f"`{word}` is not a die" if word else "a die is missing from the pin",
        "write dice such as d20, d3, d8r or d66, with × or x between them",
        code="bad-pin",
    )


def _die(die: re.Match[str], owned: tuple[int, ...]) -> SchemeDie:
    sides, plain = int(die["sides"]), not (die["reroll"] or die["run"])
    if plain and sides in USUAL_DIVISIONS and sides not in owned:
        return divided(USUAL_DIVISIONS[sides], sides, owned)
    if plain and sides in (COIN, DECK):
        return FLIP if sides == COIN else _NAMED["card"]
    real = {*BAGS["dcc"], *owned} - {COIN, DECK}
    if sides not in real:
        hint = f"write d{sides + 1}r for a d{sides + 1} with its top face rerolled"
        raise Mistake(
            f"`{die[0]}` is not a die that people own",
            hint if sides + 1 in real and plain else "if your readers have one, list it in `bag`",
            code="bad-pin",
        )
    if plain:
        return whole(sides)
    if die["reroll"]:
        return rerolled(sides)
    run = int(die["run"])
    if not 1 < run < sides or sides % run:
        raise Mistake(
            f"`{die[0]}` does not divide a d{sides} into two or more equal runs of faces",
            code="bad-pin",
        )
    return divided(sides, sides // run, owned)
