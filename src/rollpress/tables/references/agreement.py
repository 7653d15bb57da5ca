"""Capitals, "a" and "an" around what was rolled. The site's resolving.js does the same."""

import re
from itertools import pairwise

from rollpress.model.script import Pick, Script
from rollpress.regex import regex
from rollpress.text.words import spoken_now

# These noncharacters stand before and after each result, until the whole cell has been rolled.
START, END = "\ufdd3", "\ufdd4"
_BETWEEN = rf"[{START}{END}*_\"“‘(]"
_SENTENCE_ENDED = regex(
    r"(?:(?<!\.)(?<!\b[a-zA-Z])(?<!\b(?:[DM]r|Ms|St|vs|cf|ca))\.|[!?])[\"”’)]?\s+$"
)
_VOWEL_SOUND = regex(
    r"(?i:(?!e[uw]|on(?:c?e)\b|u(?:ni(?![mnd])|nani|[bkrstv][aeiou]))[aeiouàâäéèêîïôöæ]"
    r"|h(?:our|eir|ono|onest)|8|1[18](?:,\d{3})*(?!\d))"
)
_SPELLED_OUT = regex(r"[A-Z]{1,3}\b")
_ARTICLE = regex(rf"(?<![\w'’-])([aA]n?)(?=((?:{_BETWEEN}|\s)+)(?=(\w[\w,]*)))")
_FIRST_LETTER = regex(rf"{START}((?:{_BETWEEN}|<\w+>|\[)*)([^\W\d_])")


def as_result(text: str) -> str:
    return f"{START}{text}{END}"


def in_agreement(cell: str) -> str:
    """The cell without its marks, and with the words beside each result made to agree with it."""
    if START not in cell:
        return cell
    if spoken_now().locale is None:
        cell = _ARTICLE.sub(_article, cell)
    is_sentence = bool(re.search(r"[.!?](?!\w)", cell))

    def capital(found: re.Match[str]) -> str:
        before = _words(found.string[: found.start()])
        begins = _SENTENCE_ENDED.search(before[-12:]) if before.strip() else is_sentence
        return found[1] + found[2].title() if begins else found[0]

    return re.sub(f"[{START}{END}]", "", _FIRST_LETTER.sub(capital, cell))


def agreeing_in_print(script: Script) -> Script:
    """Returns it with an "a" or "an" before a pick made to suit the option that prints first."""
    pieces = list(script)
    for place, (text, pick) in enumerate(pairwise(script)):
        if isinstance(text, str) and isinstance(pick, Pick) and spoken_now().locale is None:
            pieces[place] = _ARTICLE.sub(_article, text + START + pick.printed).partition(START)[0]
    return tuple(pieces)


def _words(markdown: str) -> str:
    return re.sub(rf"[{START}{END}*_]|[\"“‘(]+(?=[{START}*_]*$)", "", markdown).replace("<br>", " ")


def _article(found: re.Match[str]) -> str:
    article, between, word = found.groups()
    before = _words(found.string[: found.start()])
    # The A of "Plan A" is no article.
    is_label = article == "A" and before.strip() and not _SENTENCE_ENDED.search(before[-12:])
    if is_label or not re.search(f"[{START}{END}]", between) or not re.search(r"\s", between):
        return article
    spelled = _SPELLED_OUT.match(word)
    return article[0] + (
        "n" if (word[0] in "AEFHILMNORSX" if spelled else _VOWEL_SOUND.match(word)) else ""
    )
