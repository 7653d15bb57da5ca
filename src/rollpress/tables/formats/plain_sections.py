"""A text file as one table, or as several that stand one under another."""

import re
from itertools import pairwise

from rollpress.model.problem import Report
from rollpress.sources.limits import check_tables
from rollpress.tables.draft import Draft
from rollpress.tables.formats.plain import MAX_PREAMBLE, read_lines
from rollpress.tables.formats.plain_prose import leave_out
from rollpress.tables.inference.numbered import is_header, starting_rolls
from rollpress.tables.inference.rolls import dice_in

MAX_TITLE_WORDS = 8

# By their numbers in the file; empty ones are left out.
Lines = dict[int, str]


def read_plain(text: str, report: Report) -> list[Draft]:
    lines = {n: line.strip() for n, line in enumerate(text.split("\n"), 1) if line.strip()}
    sections = _sections(lines, report)
    if len(sections) > 1:
        check_tables(len(sections), None)
        message = f"this file is read as {len(sections)} tables; the second starts here"
        report.note(min(sections[1][0]), message, code="several-tables")
    drafts = [read_lines(section, report, titled) for section, titled in sections]
    return [draft for draft in drafts if draft.rows] if drafts[1:] else drafts


def _sections(lines: Lines, report: Report) -> list[tuple[Lines, bool]]:
    """The lines of each table, and whether its first is known to be its title."""
    blocks = _blocks(lines)
    if starts := _headed(lines, blocks):
        return [(section, False) for section in _cut(lines, starts)]
    starts = _renumbered(lines, blocks)
    lists = (not starts and _titled(lines, blocks)) or _counted(lines)
    if not lists:
        return [(section, False) for section in _cut(lines, starts)]
    sections = []
    titles = {numbers[0] for numbers in lists}
    edges = sorted(titles | {numbers[-1] + 1 for numbers in lists})
    for section in _cut(lines, edges):
        if min(section) in titles:
            sections.append((section, True))
        elif _is_prose(section):
            leave_out(min(section), section[min(section)], report)
        else:
            parts = _cut(section, _renumbered(section, _blocks(section)))
            sections += [(part, False) for part in parts]
    return sections


def _blocks(lines: Lines) -> list[list[int]]:
    blocks: list[list[int]] = []
    for number in lines:
        if number - 1 not in lines:
            blocks.append([])
        blocks[-1].append(number)
    return blocks


def _cut(lines: Lines, starts: list[int]) -> list[Lines]:
    if not starts:
        return [lines]
    edges = pairwise([min(lines), *starts, max(lines) + 1])
    sections = ({n: lines[n] for n in range(start, stop) if n in lines} for start, stop in edges)
    return list(filter(None, sections))


def _is_prose(lines: Lines) -> bool:
    """Of lines between titled lists: a title or two, or sentences."""
    if sum(bool(starting_rolls(line)) for line in lines.values()) > 1:
        return False
    words = sum(len(line.split()) for line in lines.values())
    return all(len(block) < 3 for block in _blocks(lines)) or words > MAX_TITLE_WORDS * len(lines)


def _headed(lines: Lines, blocks: list[list[int]]) -> list[int]:
    """Where each later table starts, in a file that opens with a `# Title` and has more."""
    starts = [block[0] for block in blocks if re.match(r"#+ ", lines[block[0]])]
    return starts[1:] if starts and starts[0] == min(lines) else []


def _renumbered(lines: Lines, blocks: list[list[int]]) -> list[int]:
    """Where the numbers begin again below a title, which follows an empty line or has a die."""
    firsts = {block[0] for block in blocks}
    starts, since, reached, rows = [], [], 0, 0
    for number, line in lines.items():
        found = starting_rolls(line)
        if found is None:
            since.append(number)
            continue
        if found.low < reached and found.low in (0, 1, 2, 3, 11, 111):
            opening = [n for n in since[-MAX_PREAMBLE:] if n in firsts or is_header(lines[n])]
            titles = [n for n in opening if len(lines[n].split()) <= MAX_TITLE_WORDS]
            near = [n for n in titles if n in since[-3:]] or titles[-1:]
            sure = found.marked or any(is_header(lines[n]) for n in near)
            # With no title, only an empty line above a fresh 1 parts two tables.
            if not near and found.low == 1 and rows > 2:
                near = opening[-1:] or ([number] if number in firsts else [])
            if near and rows > (1 if sure else 3):
                starts.append(near[0])
                rows = 0
        since, rows, reached = [], rows + 1 if found.low >= reached or not rows else 1, found.high
    return starts


def _titled(lines: Lines, blocks: list[list[int]]) -> list[list[int]]:
    """Lists set apart by empty lines, each under a title. Only a preamble may stand above them."""
    lists: list[list[int]] = []
    for above, block in pairwise([[], *blocks]):
        if _opens_list(lines, block):
            lists.append(block)
        elif len(block) > 2 and len(above) == 1 and _may_be_title(lines[above[0]]):
            lists.append(above + block)
    listed = {number for numbers in lists for number in numbers}
    rest = {n: line for n, line in lines.items() if n not in listed}
    # An entry that stands alone among others is no prose.
    entries = (
        any(n > min(listed) and _may_be_title(lines[n]) for n, *_ in _blocks(rest))
        if listed
        else True
    )
    return lists if len(lists) > 1 and not entries and _is_prose(rest) else []


def _may_be_title(line: str) -> bool:
    return len(line.split()) <= MAX_TITLE_WORDS and line[-1] not in ".!"


def _opens_list(lines: Lines, block: list[int]) -> bool:
    """Whether its first line ends in a colon, names a die, is underlined or is in capitals."""
    if len(block) < 3:
        return False
    first, second, last = lines[block[0]], lines[block[1]], lines[block[-1]]
    shouts = first.isupper() and len(first) > 3 and not second.isupper() and not last.isupper()
    return (
        first.endswith(":") or is_header(first) or shouts or bool(re.fullmatch("[-=]{3,}", second))
    )


def _counted(lines: Lines) -> list[list[int]]:
    """Lists with no numbers, each under a die that has just as many faces as it has lines."""
    lists: list[list[int]] = []
    numbers, place = list(lines), 0
    while place < len(numbers):
        if not is_header(header := lines[numbers[place]]):
            place += 1
            continue
        die = re.fullmatch(r"d(\d+)", dice_in(header)[0].expression)
        stop = place + 1 + int(die[1] if die else 0)
        own = numbers[place:stop] if die and place + 2 < stop <= len(numbers) else []
        opens = own and (own[0] - 1 not in lines or (lists and lists[-1][-1] == own[0] - 1))
        whole = opens and own[-1] - own[1] == len(own) - 2
        closes = whole and (own[-1] + 1 not in lines or is_header(lines[own[-1] + 1]))
        if (
            closes
            and not all(starting_rolls(lines[n]) for n in own[1:3])
            and not _starts_at_one(lines[own[1]])
        ):
            lists.append(own)
            place = stop
        else:
            place += 1
    if len(lists) != 1:
        return lists
    # One such list among other lines may be an entry, "1d4 Wolves", unless those are prose.
    listed = {number for own in lists for number in own}
    rest = {n: line for n, line in lines.items() if n not in listed}
    numbered = sum(bool(starting_rolls(line)) for line in rest.values()) > 1
    return lists if rest and (numbered or _is_prose(rest)) else []


def _starts_at_one(line: str) -> bool:
    start = starting_rolls(line)
    return start is not None and start.low <= 1 and (start.marked or not start.text[:1].islower())
