"""Whether dice in an entry are an amount to roll, or a stat or an instruction to leave alone."""

import re

from rollpress.dice.notation import TypedDice
from rollpress.model.script import InlineDice
from rollpress.regex import regex

NEARBY = 60  # characters on each side that are looked at


def _pattern(text: str) -> re.Pattern[str]:
    return regex(text, re.IGNORECASE)


_HARM = r"damage|dmg|dam|\w*schaden|dégâts|daño|loss"
_STAT = rf"{_HARM}|die|dice|würfel|hd|attacks?|atk|att|weapon|usage|supply|initiative|save"
_TOLD_TO_ROLL = _pattern(
    r"\b(?:(?:re-?)?roll(?:s|ed|ing)?|throw|würfle|würfelt?|wirf)\b:?"
    r"(?: (?:a|an|the|your|another|one|with|on|of|again|extra|additional|einen?|mit))* ?$"
)
_AFTER_A_STAT = _pattern(rf"\b(?:{_STAT}|deals?|dealing|inflicts?)(?: (?:is|of|to|becomes))?:? ?$")
_A_KIND_OF_DIE = _pattern(r"\s*(?:hit )?(?:die|dice|würfel|table|rolls?|checks?|tests?|system)\b")
_DOES_HARM = _pattern(
    rf"\s*(?:(?:[\w+]+ )?(?:{_HARM})|blast|piercing|slashing|bludgeoning|to hit|attack)\b"
)
_HAPPENS_NOW = _pattern(r"\b(?:tak(?:es?|ing)|suffers?|loses?|erleidet?|erleidest) (?:\w+ )?$")
_EACH_TIME = _pattern(r"\s*(?:\w+ ){0,2}(?:per|each|every|pro) (?:round|turn|hit|day|hour|runde)\b")
_UNIT = _pattern(
    r"[\s-]*(?:[cesgp]?p|gold|silver|copper|f(?:ee|oo)?t|k?m|kg|lb|yard|mile|inch|met(?:re|er)"
    r"|minute|hour|day|week|month|year|round|turn|men|people|children|left|of|%)s?(?!\w)"
)
_PLURAL = r"[^\W\d]{2,}[^\W\dsu]s\b"
_ARTICLE = _pattern(r"\b(?:an?|the|your|its|their|one|another|einen?|einem) $")
_NO_NOUN = _pattern(r"\s*(?:to|and|or|on|for|if|when|against|vs|instead|twice|is|as|at)\b")


def in_its_place(dice: TypedDice, text: str, heading: str = "") -> InlineDice:
    """`heading` names the entry's column."""
    before = re.sub(r"[*_~]", "", text[max(dice.start - NEARBY, 0) : dice.start])
    after = re.sub(r"[*_~]", "", text[dice.end : dice.end + NEARBY])
    before, after = (re.sub(r"\s", " ", words) for words in (before, after))
    bracketed = before.rfind("(") > before.rfind(")")
    is_amount = _is_amount(dice.typed, before, after, bracketed, heading)
    if is_amount is None:
        return InlineDice(dice.typed, dice.expression, beside=" = {}" if bracketed else " ({})")
    return InlineDice(dice.typed, dice.expression, rolled=is_amount)


def _is_amount(typed: str, before: str, after: str, bracketed: bool, heading: str) -> bool | None:
    """Returns None where the words around the dice leave it in doubt."""
    counted = not typed[0].isalpha()
    if _TOLD_TO_ROLL.search(before) or _A_KIND_OF_DIE.match(after) or _EACH_TIME.match(after):
        return False
    if _DOES_HARM.match(after):
        return None if _HAPPENS_NOW.search(before) else False
    # "d6/d8" is a choice of dice, and "d4-d6" a range of them.
    if re.match(r"[/–-]\d*[dw]\d", after, re.I) or re.search(r"[dw]\d+[/–-]$", before, re.I):
        return False
    if _UNIT.match(after):
        return True
    if _AFTER_A_STAT.search(before):
        return False
    if _ARTICLE.search(before):
        return None if counted else False
    if re.match(rf"\s+(?:\w+ )?{_PLURAL}", after) and not _NO_NOUN.match(after):
        return True
    if re.fullmatch(rf"(?:\w+ )?(?:{_STAT})", heading.strip("*_ ."), re.IGNORECASE):
        return False
    if bracketed:
        # "Bandits (2d6)" may well be their number; "Greatsword (2d6)" is not.
        return None if counted and re.search(rf"{_PLURAL} ?\($", before) else False
    if not before.strip() and not after.strip(" ."):
        return True
    names_a_thing = re.match(r"\s*(?:[^\W\d]|[\[\"“„'‘«])", after) and not _NO_NOUN.match(after)
    return True if names_a_thing else None
