"""`{bold|meek}`: where an entry picks among options, and how that reads in print."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rollpress.model.script import Joint, Pick, Reference, Repeat, Rolled, Script, in_print
from rollpress.regex import regex
from rollpress.text.words import say

MOST_NESTING = 20
_SIGNS = regex(r"\{\{|[{|}]")
# Braces after one of these are another program's, as in Roll20's `@{hero|hp}`.
_COMMANDS = tuple("@%?$&")

Range = tuple[int, int]


def find_picks(prose: str) -> Iterator[list[Range]]:
    """The start and end of each option, for each pick that is not inside another.

    `prose` has its code and references blanked out. Braces with no bar, and `{{`, are text.
    """
    # For each open brace, where it stands and where its bars do.
    opened: list[list[int]] = []
    closed: list[list[int]] = []
    for sign in _SIGNS.finditer(prose):
        if sign[0] == "{{":
            is_figure = prose[sign.end() : sign.end() + 1].isspace()
            opened += [[-1], [-1]] if is_figure else [[sign.start()], [sign.start() + 1]]
        elif sign[0] == "{":
            opened.append([-1 if prose.endswith(_COMMANDS, 0, sign.start()) else sign.start()])
        elif opened and sign[0] == "|":
            opened[-1].append(sign.start())
        elif opened and len(edges := opened.pop()) > 1 and edges[0] >= 0:
            while closed and closed[-1][0] > edges[0]:
                closed.pop()
            closed.append([*edges, sign.start()])
    for edges in closed:
        yield [(start + 1, end) for start, end in pairwise(edges)]


def trimmed(option: str, before: str, after: str) -> str:
    """The option without the spaces of `{a | b}`. In `{very |}tall` the space is needed."""
    option = option if before[-1:].isalnum() else option.lstrip()
    return option if after[:1].isalnum() else option.rstrip()


def pick_of(options: Sequence[Script], is_part: bool) -> Pick:
    """`is_part` says that it is part of a word or of another pick, and so needs brackets."""
    typed = list(filter(str.strip, map(in_print, options)))
    *rest, last = [text.strip() for text in typed] or [""]
    between = "; " if any("," in text for text in typed) else ", "
    printed = say("{one} or {other}", one=between.join(rest), other=last) if rest else last
    if last and (is_part or len(typed) < len(options)):
        printed = f"&#40;{printed})"  # After a link, a bare bracket would be read as an address.
    lead = " " if any(text.startswith(" ") for text in typed) else ""
    return Pick(
        tuple(options), lead + printed + (" " if any(text.endswith(" ") for text in typed) else "")
    )


def continues_word(letter: str) -> bool:
    """Whether a result would run into it. Chinese and Japanese have no spaces to go by."""
    return letter.isalpha() and unicodedata.east_asian_width(letter) not in "WF"


def with_joints(script: Script) -> Script:
    """Returns it with a plus sign, for print, wherever a result is only part of a word."""

    def joins(piece: str | Rolled, end: int) -> bool:
        if isinstance(piece, str):
            return continues_word(piece[end])
        if isinstance(piece, Pick):
            return all(piece.options) and piece.printed[end] != " "
        return isinstance(piece, Repeat) or (isinstance(piece, Reference) and not piece.stop)

    pieces = list(script[:1])
    for left, right in pairwise(script):
        starts = isinstance(right, Reference) or joins(right, 0)
        pieces += [Joint(), right] if joins(left, -1) and starts else [right]
    return tuple(pieces)
