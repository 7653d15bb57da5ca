"""The lines of a text file that are not entries: bylines, footnotes and prose."""

import re
from dataclasses import replace
from itertools import pairwise

from rollpress.model.problem import Report, quoted
from rollpress.model.table import TableSettings
from rollpress.regex import regex
from rollpress.tables.draft import Context
from rollpress.tables.inference.numbered import is_header, starting_rolls
from rollpress.text.names import is_byline

FOOTNOTE = regex(r"[*†‡]|notes?:", re.IGNORECASE)
# A title, a subtitle and a byline.
MAX_TITLE_LINES = 3


def leave_out(number: int, line: str, report: Report) -> None:
    report.note(
        number,
        f"the lines from {quoted(line)} are read as prose, so are not printed",
        "if they belong to the entry above, join them to its line; prose goes in pages/",
        code="prose-left-out",
    )


def with_credit(lines: dict[int, str], context: Context) -> Context:
    """Takes out of `lines` any byline that stands above the table, which becomes its credit."""
    numbers = list(lines)
    # The table begins after the first empty line, or at its die or its first roll.
    start = next(
        (
            place
            for place, (above, number) in enumerate(pairwise(numbers[: MAX_TITLE_LINES + 1]), 1)
            if number > above + 1 or is_header(lines[number]) or starting_rolls(lines[number])
        ),
        0,
    )
    bylines = [number for number in numbers[:start] if is_byline(lines[number])]
    # In a list with an empty line after each entry, "By Royal Decree" is one of them.
    below = numbers[start:]
    spaced = all(n + 1 not in lines and not starting_rolls(lines[n]) for n in below)
    if not bylines or spaced:
        return context
    if bylines[0] != numbers[0] and not context.heading and not starting_rolls(lines[numbers[0]]):
        context = replace(context, heading=lines.pop(numbers[0]).rstrip(":"))
    return context.under(TableSettings(credit=", ".join(lines.pop(number) for number in bylines)))


def prose_after(lines: dict[int, str], starts: list[int], has_text: bool) -> list[int]:
    """The lines below the last entry that are not more of it, going by how the others are set."""
    first, last = starts[0], starts[-1]
    numbered = set(starts)
    more = [number for number in lines if first < number < last and number not in numbered]
    tail = [number for number in lines if number > last]
    if not tail or len(starts) < 2:
        return []

    def paragraphs(start: int, stop: int) -> list[int]:
        return [n for n in range(start + 1, stop) if n in lines and n - 1 not in lines]

    usual = max(len(paragraphs(start, stop)) for start, stop in pairwise(starts))
    apart = paragraphs(last, tail[-1] + 1)[max(usual, not has_text and tail[0] > last + 1) :]
    cut = next((n for n in apart if not lines[n][0].islower()), None)
    if not more and has_text and tail[0] == last + 1 and not lines[tail[0]][0].islower():
        # A line that had room for the next word was not wrapped.
        longest = max(len(line) for number, line in lines.items() if number >= first)
        unfinished = re.search(r"(?:[,;:-]|\b(?:of|the|an?|and|or|to|in|by|with))$", lines[last])
        if (
            not unfinished
            and len(lines[last]) + len(lines[tail[0]].split()[0]) + 1 < longest * 3 // 4
        ):
            cut = tail[0]
    return [number for number in tail if cut and number >= cut]
