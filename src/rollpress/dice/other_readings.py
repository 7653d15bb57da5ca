"""Notation that means one thing here and another in the dice rollers that authors also use."""

import re

from rollpress.dice.parser import TYPOGRAPHY
from rollpress.regex import regex

_TOTAL_OR_COUNT = regex(
    r"(count\(\s*)?\b([2-9]|[1-9]\d{1,3})([dw])(\d{1,5})\s*([<>]=?)\s*(\d{1,5})\b", re.I
)
_BARE_REROLL = regex(r"\b(\d*d(\d+))r\b(?:([<>]=?\d+))?", re.I)


def other_readings(text: str) -> list[str]:
    """A note for each, which says how to write the other meaning."""
    text = text.translate(TYPOGRAPHY)
    notes = []
    for found in _TOTAL_OR_COUNT.finditer(text):
        counted, number, letter, sides, sign, target = found.groups()
        # One die could not reach a higher target, so then the total is plainly meant.
        if not counted and int(target) <= int(sides):
            notes.append(
                f"`{found[0]}` compares the total of the dice. To count the dice that succeed, "
                f"write `{number}{letter}{sides}cs{sign}{target}`."
            )
    for found in _BARE_REROLL.finditer(text):
        dice, sides, test = found.groups()
        notes.append(
            f"`{dice}r` rerolls the top face, {sides}. To reroll "
            + (f"faces {test}, write `{dice}rr{test}`" if test else f"a 1, write `{dice}r1`")
            + f", or `{dice}ro{test or 1}` to do so only once."
        )
    return notes
