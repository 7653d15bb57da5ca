"""Spaces at which a printed line must not break."""

import re

_ROLL = r"\d*[dDW]\d+"
_TOGETHER = re.compile(
    # A sum of dice, and a number with the short name of a score or a unit.
    rf"\b(?:{_ROLL}|\d+)(?: [-+−–×x*] (?:{_ROLL}|\d+)\b){{1,3}}(?: [A-Z]{{2,4}}\b)?"
    rf"|\b(?:{_ROLL}|\d+) (?:[A-Z]{{2,4}}|[cesg]p|hp|ft|lbs?|kg|k?m|Armou?r)\b(?! \d+\b(?! [A-Z]))"
    r"|\b(?:[A-Z]{2,4}|Armou?r) [-+−]?\d+\b(?! [A-Z]{2,4}\b(?! \d))"
    # The end of a table's title.
    rf"|\bRoll {_ROLL}:?$"
)


def kept_together(text: str) -> str:
    """The text with no-break spaces in "12 WIL", "HP 4" and "2d6 + 1"."""
    return _TOGETHER.sub(lambda found: found[0].replace(" ", "\xa0"), text)
