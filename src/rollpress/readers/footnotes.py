"""The pass that numbers footnotes, in the order in which they are first called."""

from collections.abc import Iterator
from dataclasses import replace

from rollpress.model.document import Element, Flow, Paragraph, inlines_of_flow, rebuilt, reworded
from rollpress.model.inlines import Inline, Note, Styled, Text, Words, rewritten


def with_notes_numbered(flow: Flow) -> Flow:
    """Returns the flow with a number for each note.

    A paragraph's notes stay in it, for the foot of the page. Those of a table or a title become
    paragraphs below it. A second call of a note is only its number.
    """
    numbers: dict[str | int, int] = {}

    def numbered(element: Element) -> Iterator[Element]:
        below: list[Element] = []

        def call(note: Inline) -> Iterator[Inline]:
            if not isinstance(note, Note):
                yield note
                return
            is_first = (key := note.label or len(numbers)) not in numbers
            number = numbers.setdefault(key, len(numbers) + 1)
            mark = Styled("sup", (Text(str(number)),), span=note.span)
            words = rewritten(note.words, in_brackets)
            if is_first and isinstance(element, Paragraph):
                yield replace(note, words=words, number=number)
                return
            yield mark
            if is_first:
                below.append(Paragraph((mark, Text(" "), *words), "note", span=note.span))

        yield reworded(element, lambda words: rewritten(words, call))
        yield from below

    has_notes = any(isinstance(each, Note) for each in inlines_of_flow(flow))
    return rebuilt(flow, numbered) if has_notes else flow


def in_brackets(inline: Inline) -> Words:
    """Returns a note as words in brackets, for where no footnote can be; any other as it is."""
    if not isinstance(inline, Note):
        return (inline,)
    inside = rewritten(inline.words, in_brackets)
    return Text(" (", span=inline.span), *inside, Text(")", span=inline.span)
