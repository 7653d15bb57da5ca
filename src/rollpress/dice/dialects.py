"""The formulas of Foundry and Roll20, which give some of our letters other meanings."""

import re
from collections.abc import Callable

from rollpress.dice.notation import find_dice
from rollpress.dice.parser import parse
from rollpress.model.problem import Mistake
from rollpress.regex import regex

_POOL = regex(r"(?<![a-z@.])(\d*d(\d+|%|f))((?:[a-z!]+|[<>]?=?\d+)*)")
_MODIFIER = regex(r"(rr|ro|r|xo|x|[kd][hl]|k|d|c[sf]|![!p]?|[a-z]+|)([<>]?=?)(\d*)")


def from_foundry(formula: str) -> str:
    """`r` rerolls once, and `x` explodes. What we cannot roll is left in a form that is refused."""

    def modifier(word: str, sign: str, number: str, sides: str) -> str:
        if word in ("r", "rr"):
            return ("ro" if word == "r" else word) + sign + (number or "1")
        if word in ("x", "xo"):
            plain = word == "x" and sign in ("", "=")
            if plain and number and sides.isdigit() and int(number) > int(sides):
                return ""
            return "!" if plain and number in ("", sides) else f"!{word[1:]}on{sign}{number}"
        return _keeping(word, number) or word + sign + number

    return _translated(formula, modifier)


def from_roll20(formula: str) -> str:
    """`<` and `>` include the number itself, and on their own they count successes."""

    def modifier(word: str, sign: str, number: str, _: str) -> str:
        sign += "=" if sign in ("<", ">") else ""
        if word in ("r", "ro"):
            return ("rr" if word == "r" else word) + sign + (number or "1")
        if word.startswith("!"):
            return f"!on{sign}{number}" if number else word.replace("!!", "!")
        # These only sort the dice, or colour them.
        if word in ("cs", "cf", "s", "sa", "sd"):
            return ""
        return _keeping(word, number) or (word or ("cs" if sign else "")) + sign + number

    return _translated(formula, modifier)


def _keeping(word: str, number: str) -> str:
    word = {"k": "kh", "d": "dl"}.get(word, word)
    return word + (number or "1") if word in ("kh", "kl", "dh", "dl") else ""


def _translated(formula: str, modifier: Callable[[str, str, str, str], str]) -> str:
    def pool(found: re.Match[str]) -> str:
        dice, sides, rest = found.groups()
        modifiers = (modifier(word, sign, n, sides) for word, sign, n in _MODIFIER.findall(rest))
        return dice.replace("f", "F") + "".join(modifiers)

    return _POOL.sub(pool, formula.lower())


def is_rollable(formula: str) -> bool:
    try:
        parse(formula)
    except Mistake:
        return False
    return True


def is_found_whole(formula: str) -> bool:
    """Whether it would be taken for one roll in running text."""
    return [dice.typed for dice in find_dice(formula)] == [formula]
