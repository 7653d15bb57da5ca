"""What stays together in a printed line."""

from rollpress.model.inlines import Container, Inline, Link, Text, Words
from rollpress.regex import regex

_ROLL = r"\d*[dDW]\d+"
_UNIT = "[cesg]p|hp|ft|lbs?|kg|k?m|uses?|slots?|Armou?r"
_TOGETHER = regex(
    # A sum of dice, and a number with the short name of a score or a unit.
    rf"\b(?:{_ROLL}|\d+)(?: [-+−–×x*] (?:{_ROLL}|\d+)\b){{1,3}}(?: [A-Z]{{2,4}}\b)?"
    rf"|\b(?:{_ROLL}|\d+) (?:[A-Z]{{2,4}}|{_UNIT})\b(?! \d+\b(?! [A-Z]))"
    r"|\b(?:[A-Z]{2,4}|Armou?r) [-+−]?\d+\b(?! [A-Z]{2,4}\b(?! \d))"
    # The end of a table's title.
    rf"|\bRoll {_ROLL}:?$"
)
_DIGIT = regex(r"\d")
# Chinese and Japanese have no spaces, so there the next word would be taken for an ending.
_END = regex(r"['’]?[a-zß-öø-ÿа-яё]+")


def kept_together(text: str) -> str:
    """The text with no-break spaces in "12 WIL", "HP 4" and "2d6 + 1"."""
    if not _DIGIT.search(text):
        return text
    return _TOGETHER.sub(lambda found: found[0].replace(" ", "\xa0"), text)


def with_whole_links(words: Words) -> Words:
    """Returns them with the "s" of `[[eel]]s` in its link, so that the page follows the word."""
    found: list[Inline] = []
    for inline in words:
        last = found[-1] if found else None
        if isinstance(inline, Container):
            inner = with_whole_links(inline.words)
            inline = inline if inner == inline.words else inline.holding(inner)
        elif type(last) is Link and isinstance(inline, Text) and (end := _END.match(inline.text)):
            found[-1] = last.holding((*last.words, Text(end[0])))
            inline = Text(inline.text[end.end() :])
        found.append(inline)
    return tuple(found)
