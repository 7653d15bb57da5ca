"""The pass that numbers footnotes, in the order in which they are first called."""

from collections.abc import Iterator
from dataclasses import replace

from rollpress.model.document import (
    Element,
    Flow,
    Paragraph,
    all_reworded,
    inlines_of_flow,
    rebuilt,
    reworded,
)
from rollpress.model.inlines import Inline, Note, Styled, Text, Words, rewritten, text_of

# The attribute of words that give way to the number of a note. Its value is the note's label.
NUMBER_OF = "number-of"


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

    def mention(inline: Inline) -> Words:
        if not isinstance(inline, Styled) or not (label := _mentioned(inline)):
            return (inline,)
        return (Text(str(numbers[label]), span=inline.span),) if label in numbers else inline.words

    if not any(isinstance(each, Note) or _mentioned(each) for each in inlines_of_flow(flow)):
        return flow
    return all_reworded(rebuilt(flow, numbered), lambda words: rewritten(words, mention))


def _mentioned(inline: Inline) -> str:
    return dict(inline.attributes).get(NUMBER_OF, "") if isinstance(inline, Styled) else ""


def renumbered(flow: Flow) -> Flow:
    """Returns a flow whose blocks have moved, with its notes' numbers in their new order.

    It is left as it is if a number also stands as a plain mark, which would then be wrong.
    """
    inlines = list(inlines_of_flow(flow))
    numbers = [each.number for each in inlines if isinstance(each, Note)]
    marks = {
        text_of(each.words) for each in inlines if isinstance(each, Styled) and each.tag == "sup"
    }
    if not numbers or marks.intersection(map(str, numbers)):
        return flow
    new = dict(zip(numbers, sorted(numbers), strict=True))

    def call(note: Inline) -> Words:
        return (replace(note, number=new[note.number]) if isinstance(note, Note) else note,)

    return all_reworded(flow, lambda words: rewritten(words, call))


def in_brackets(inline: Inline) -> Words:
    """Returns a note as words in brackets, for where no footnote can be; any other as it is."""
    if not isinstance(inline, Note):
        return (inline,)
    inside = rewritten(inline.words, in_brackets)
    return Text(" (", span=inline.span), *inside, Text(")", span=inline.span)
