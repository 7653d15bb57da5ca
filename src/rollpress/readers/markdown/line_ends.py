"""Which ends of lines in a paragraph were meant, and which only wrap a long line."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rollpress.model.document import Element, Flow, Paragraph, rebuilt, walk
from rollpress.model.inlines import Break, Inline, Styled, Words, lines_in, stripped, text_of
from rollpress.regex import regex

# In letters. Where a program or an author has wrapped lines, each is about this long.
_WRAPPED, _SHORTEST_WRAPPED = range(55, 125), 35
_PLAIN_LABEL = regex(r"(?:[^\W\d_][\w'’/-]* ?){1,3}: \S")
_LETTERED = regex(r"\(?(?:[a-zA-Z]|[ivx]{2,4}|\d{1,3}[a-zA-Z])[.)] \S")


def with_line_breaks(flow: Flow, as_typed: bool) -> Flow:
    """Returns the flow with labelled, lettered and numbered lines kept apart.

    With `as_typed`, so is every line; or in a file whose lines are wrapped, every short one.
    """
    keeps_all = as_typed and not any(map(_is_wrapped, walk(flow)))

    def broken(element: Element) -> Iterator[Element]:
        if isinstance(element, Paragraph) and (lines := lines_in(element.words))[1:]:
            words: list[Inline] = [*lines[0]]
            own = [stripped(line) for line in lines]
            meant = [True] * len(own[1:]) if keeps_all else _meant(own, as_typed)
            for (end, *line), is_meant in zip(lines[1:], meant, strict=True):
                assert isinstance(end, Break)
                words += (replace(end, hard=True) if is_meant else end, *line)
            element = replace(element, words=tuple(words))
        yield element

    return rebuilt(flow, broken)


def _is_wrapped(element: Element) -> bool:
    """Whether it is a paragraph with a long line that ends in the middle of a sentence."""
    lines = lines_in(element.words) if isinstance(element, Paragraph) else []
    return any(
        _SHORTEST_WRAPPED <= len(above) < _WRAPPED.stop and below[:1].islower()
        for above, below in pairwise(map(text_of, lines if lines[1:] else ()))
    )


def _meant(lines: list[Words], as_typed: bool) -> list[bool]:
    """Returns, for each line but the first, whether it was meant to begin a line."""
    texts = [text_of(line) for line in lines]
    labelled = list(map(_is_labelled, lines))
    lettered = [bool(_LETTERED.match(text)) for text in texts]
    plain = all(_PLAIN_LABEL.match(text) and not text[0].islower() for text in texts)
    bold = all(line and getattr(line[0], "tag", "") == "strong" for line in lines)
    if plain or bold or all(text[:1].isdigit() for text in texts):
        return [True] * len(lines[1:])
    return [
        (labelled[n] and (as_typed or sum(labelled) > 1))
        or (lettered[n] and (sum(lettered) > 1 or texts[n][0].isdigit()))
        or (as_typed and len(texts[n - 1]) not in _WRAPPED and not texts[n][:1].islower())
        for n in range(1, len(lines))
    ]


def _is_labelled(line: Words) -> bool:
    if not line or not isinstance(line[0], Styled):
        return False
    label = text_of(line[:1])
    return len(label) < 40 and ":" in text_of(line[:2])[len(label) - 1 : len(label) + 1]
