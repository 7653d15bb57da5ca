"""A list's items as their author meant them."""

import re
from dataclasses import replace

from rollpress.model.document import Flow, Items, Paragraph
from rollpress.model.inlines import Text, Words, lines_in, stripped
from rollpress.model.problem import Span
from rollpress.readers.markdown.nesting import own_numbers
from rollpress.regex import regex

_TASK = regex(r"\[([ xX])\] +")
# What CommonMark takes for more of the item above: "3.Skater", "3-4. Rats".
_NEXT_ITEM = regex(r"(?P<number>(?P<low>\d{1,9})(?:[-–]\d{1,9})?)[.)](?!\d)\s*")


def list_of(items: list[Flow], numbers: list[str], tight: bool, span: Span) -> Items:
    """`numbers` are those typed before the items, and none for bullets."""
    if numbers:
        pairs = [pair for each in zip(numbers, items, strict=True) for pair in _parted(*each)]
        numbers, items = [number for number, _ in pairs], [item for _, item in pairs]
    tasks = [_opening(item, _TASK) for item in items]
    return Items(
        tuple(task[1] if task else item for task, item in zip(tasks, items, strict=True)),
        int(numbers[0]) if numbers else None,
        tight,
        own_numbers(numbers),
        tuple(task and task[0][1] != " " for task in tasks),
        span=span,
    )


def _parted(number: str, item: Flow) -> list[tuple[str, Flow]]:
    """Returns an item, and those that its last paragraph runs on into."""
    if not item or not isinstance(last := item[-1], Paragraph):
        return [(number, item)]
    first, *lines = lines_in(last.words)
    parts: list[tuple[str, Words]] = [(number, first)]
    for line in lines:
        found = _opening((Paragraph(stripped(line)),), _NEXT_ITEM)
        if found and int(found[0]["low"]) == int(re.split("[-–]", parts[-1][0])[-1]) + 1:
            parts.append((found[0]["number"], found[1][0].phrases()[0]))
        else:
            parts[-1] = (parts[-1][0], parts[-1][1] + line)
    later = [(n, (Paragraph(words, span=(words or (last,))[0].span),)) for n, words in parts[1:]]
    return [(number, (*item[:-1], replace(last, words=parts[0][1])) if later else item), *later]


def _opening(item: Flow, mark: re.Pattern[str]) -> tuple[re.Match[str], Flow] | None:
    """Returns the mark that an item opens with, and the item without it; or None."""
    first = item[0] if item else None
    if not isinstance(first, Paragraph) or not first.words:
        return None
    text = first.words[0]
    if not isinstance(text, Text) or not (found := mark.match(text.text)):
        return None
    span = replace(text.span, column=text.span.column and text.span.column + found.end())
    rest = Text(text.text[found.end() :], typed=text.text[found.end() :], span=span)
    return found, (replace(first, words=stripped((rest, *first.words[1:]))), *item[1:])
