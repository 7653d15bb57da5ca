"""The pass that curls quotation marks and apostrophes, and in prose makes dashes and ellipses."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rollpress.model.catalogue import Marks
from rollpress.model.inlines import Break, Container, Inline, Note, Text, Words, inlines_in
from rollpress.regex import regex

WEB_ADDRESS = r"https?://[^\s<>()\[\]\"\0]*[\w/]"
APOSTROPHE = "’"

_SIGNS = regex(rf"""(?P<address>{WEB_ADDRESS})|["']|(?<![-<])---?(?![->])|\.\.\.""")
_DASHES = {"--": "–", "---": "—", "...": "…"}
# After an apostrophe that stands for dropped letters or digits.
_CLIPPED = regex(
    r"(?i)(?:t(?:is|was|were|will|would|ain)(?:n?'t)?|tween|twixt|till?|em|n|bout|gainst|neath"
    r"|cept|cos|cuz|scuse|nuff|[ae]llo|ware|ere|im|\d\ds)\b"
)
# These are words or numbers too, so they open a quotation if one is closed further on.
_MAY_BE_CLIPPED = regex(r"[a-z]|\d\d\b|(?:Cause|Round|Course|Ave|Ow|Alf|Appen|E)\b")
_CLOSER = regex(r"(?<![\s\d])(?<!in)'(?!\w)|(?<=\d)'(?=[.,;:!?)]|\Z)")
_NEXT_QUOTATION = regex(r"\s'\w")


def curled(words: Words, marks: Marks, dashes: bool = True) -> Words:
    """Returns the words with typographic marks. Code, escapes, feet and inches stay as typed."""
    text = "".join(_letters(words))
    has_signs = any(sign in text for sign in ('"', "'", *_DASHES))
    changes = dict(_changes(text, marks, dashes)) if has_signs else {}
    has_notes, at = any(isinstance(each, Note) for each in inlines_in(words)), 0

    def changed(inlines: Words) -> Iterator[Inline]:
        nonlocal at
        for inline in inlines:
            if isinstance(inline, Note):
                inline = replace(inline, words=curled(inline.words, marks, dashes))
            elif isinstance(inline, Container):
                inline = inline.holding(tuple(changed(inline.words)))
            else:
                start, at = at, at + len(_stand_in(inline))
                if isinstance(inline, Text) and not changes.keys().isdisjoint(range(start, at)):
                    letters = (changes.get(n, c) for n, c in enumerate(inline.text, start))
                    inline = replace(inline, text="".join(letters), typed=None)
            yield inline

    return tuple(changed(words)) if changes or has_notes else words


def curled_text(text: str, marks: Marks) -> str:
    """Returns plain text with its quotation marks and apostrophes curled."""
    changes = dict(_changes(text, marks, dashes=False))
    return "".join(changes.get(place, letter) for place, letter in enumerate(text))


def _letters(words: Words) -> Iterator[str]:
    for inline in words:
        if not isinstance(inline, Container):
            yield _stand_in(inline)
        elif not isinstance(inline, Note):
            yield from _letters(inline.words)


def _stand_in(inline: Inline) -> str:
    """Returns its text; or for what must not change, as many characters of no meaning."""
    if isinstance(inline, Text):
        is_escaped = inline.text in "\"'-." and inline.typed not in (None, inline.text)
        return "\0" * len(inline.text) if is_escaped else inline.text
    return " " if isinstance(inline, Break) else "\0"


def _changes(text: str, marks: Marks, dashes: bool) -> Iterator[tuple[int, str]]:
    """Yields the place of each character that changes, and what it becomes."""
    is_open = {'"': False, "'": False}
    opened_at = -2
    for found in _SIGNS.finditer(text):
        sign, at = found[0], found.start()
        if sign in _DASHES and dashes:
            yield from ((at + n, "" if n else _DASHES[sign]) for n in range(len(sign)))
        if sign not in is_open:
            continue
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        opening, closing = marks[:2] if sign == '"' else marks[2:]
        starts = before.isspace() or before in "([{“‘„«" or opened_at == at - 1
        starts |= before in "-–—/:=" and not is_open[sign] and after not in ".,;:!?)"
        if starts and after.isspace():
            if not is_open[sign]:
                continue
        elif starts and sign == "'" and _is_clipped(text, at + 1):
            yield at, APOSTROPHE
            continue
        elif starts:
            is_open[sign], opened_at = True, at
            yield at, opening
            continue
        if (before.isdigit() or before in "½¼¾") and not (sign == "'" and after == "s"):
            in_height = re.search(r"\d' ?[\d½¼¾.]+\Z", text[max(at - 8, 0) : at])
            # The second measure of 10'x10'.
            is_second = re.search(rf"\d{sign} ?[-–x×] ?[\d½¼¾.]+\Z", text[max(at - 12, 0) : at])
            is_size = re.match(r"[-–x×]\d", text[at + 1 : at + 3])
            if (
                not is_open[sign]
                or after.isdigit()
                or is_size
                or is_second
                or (in_height and '"' in text[at + 1 :])
            ):
                continue
        if sign == "'" and (not is_open[sign] or (before.isalnum() and after.isalnum())):
            yield at, APOSTROPHE
        elif sign == '"' and not is_open[sign] and after.isalnum():  # Writing with no spaces.
            is_open[sign] = True
            yield at, opening
        else:
            is_open[sign] = False
            yield at, closing


def _is_clipped(text: str, at: int) -> bool:
    if _CLIPPED.match(text, at):
        return True
    if not _MAY_BE_CLIPPED.match(text, at):
        return False
    closer, another = (
        _CLOSER.search(text, at, at + 2000),
        _NEXT_QUOTATION.search(text, at, at + 2000),
    )
    return not closer or bool(
        another and another.start() < closer.start() and not text[at].islower()
    )
