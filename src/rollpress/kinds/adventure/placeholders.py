"""`{name}`, `{their} {weapon}` and `{they} {is|are}`: the hero's words in a text."""

from collections.abc import Callable
from dataclasses import replace

from rollpress.kinds.adventure.model import Hero
from rollpress.regex import regex
from rollpress.text.words import say

PRONOUNS: dict[str, tuple[str, ...]] = {
    "they": ("they", "them", "their", "theirs", "themself"),
    "she": ("she", "her", "her", "hers", "herself"),
    "he": ("he", "him", "his", "his", "himself"),
    "it": ("it", "it", "its", "its", "itself"),
}
VERBS = ("verbs", "verb")
WORDS = ("name", *PRONOUNS["they"], "weapon", *VERBS)
# What a hero has where the file does not say.
ANYONE = Hero("the hero", PRONOUNS["they"], "weapon", ("strikes", "strike"), {})

# Code and escapes are passed over, so that authors can print a brace.
PIECE = regex(r"`[^`]*`|\\.|\{(?P<inside>[^{}]*)\}|(?P<stray>[{}])")
# `"Stop!" she cries` goes on with the same sentence, so only a full stop counts inside quotes.
_SENTENCE_START = regex(
    r"""(?:\A\s*|\n\s*\n\s*|(?:(?<!\.)\.["'”’)*_]*|[!?][*_]*)\s+)(?:[>#-]+ )?["'“‘(*_\[]*\Z"""
)
_LOOK_BACK = 40


def anyone() -> Hero:
    """Whoever plays the adventure as it is printed for the table."""
    # In many languages, "the hero" takes other pronouns than a person who goes by they.
    name, _, forms = say("the hero: they/them/their/theirs/themself").partition(":")
    return replace(as_printed(ANYONE), name=name.strip(), pronouns=_five(forms, ANYONE.pronouns))


def as_printed(hero: Hero) -> Hero:
    """Returns the hero with the book's words for those that the author did not spell out."""
    forms = {
        PRONOUNS["they"]: say("they/them/their/theirs/themself"),
        PRONOUNS["she"]: say("she/her/her/hers/herself"),
        PRONOUNS["he"]: say("he/him/his/his/himself"),
        PRONOUNS["it"]: say("it/it/its/its/itself"),
    }
    return replace(
        hero,
        pronouns=_five(forms.get(hero.pronouns, ""), hero.pronouns),
        weapon=say("weapon") if hero.weapon == ANYONE.weapon else hero.weapon,
        verb=(say("strikes"), say("strike")) if hero.verb == ANYONE.verb else hero.verb,
    )


def _five(said: str, otherwise: tuple[str, ...]) -> tuple[str, ...]:
    forms = tuple(form.strip() for form in said.split("/"))
    return forms if len(forms) == len(otherwise) else otherwise


def fill(text: str, hero: Hero, escape: Callable[[str], str]) -> str:
    """The text as it reads for the hero. `escape` makes the hero's own words safe in it."""
    words = dict(zip(WORDS, (hero.name, *hero.pronouns, hero.weapon, *hero.verb), strict=True))
    plural = hero.pronouns[0].lower() == "they"
    filled, done = "", 0
    for found in PIECE.finditer(text):
        if found["inside"] is None:
            continue
        filled, done = filled + text[done : found.start()], found.end()
        forms = found["inside"].split("|")
        typed = forms[-1 if plural else 0].strip()
        heros = len(forms) == 1 or typed.lower() in VERBS
        word = words[typed.lower()] if heros else typed
        if typed[:1].isupper() or _SENTENCE_START.search(filled, max(len(filled) - _LOOK_BACK, 0)):
            word = word[:1].upper() + word[1:]
        filled += escape(word) if heros else word
    return filled + text[done:]
