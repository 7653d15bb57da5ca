"""Plain text: one entry a line, or numbered entries as they are pasted from a PDF or a web page."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from rollpress.readers.columns import runs_on
from rollpress.readers.draft import Context, Draft, Row
from rollpress.readers.rolls import dice_in, is_die, without_die
from rollpress.readers.source import Report, quoted
from rollpress.readers.spans import bare, ends, follows, parse_spans

# A title, a sentence or two, and a header may stand above the first number.
MAX_PREAMBLE = 6
MAX_INDEX_WORDS = 12
MAX_HEADER_WORDS = 6

_BULLET = re.compile(r"(?:[-*+•·–]\s+|•)")
_PERCENTAGE = re.compile(r"(\d[\d.,]* ?%)[\s:–—-]+(\S.*)")
_OTHER_WORD = re.compile(
    r"(?<!or )(?<!and )(?<!& )\b(?!(?:to|through|thru|bis|à|or|and)\b)[^\W\d]", re.IGNORECASE
)
_MARKED = re.compile(r"(.{1,30}?[\d+*](?:\.(?!\d)|\)|:(?!\d)))(\S.*)")


@dataclass(frozen=True)
class Numbered:
    """A line that starts with what could be its rolls."""

    index: str
    text: str
    low: int
    high: int
    # Set apart by punctuation, a range or a line of its own, as "3 goblins" is not.
    marked: bool


def read_lines(lines: dict[int, str], report: Report) -> Draft:
    """One table, from its lines by their numbers."""
    context = Context(min(lines, default=1))
    for number, line in list(lines.items()):
        if re.match(r"#+ ", line):
            del lines[number]
            if number == context.line:
                context = replace(context, heading=line.lstrip("# "))
            else:
                report.note(number, "a line that starts with `# ` is a comment, and is left out")
        elif re.fullmatch(r"[-=_*]{3,}", line):
            del lines[number]
    if 2 * sum(bool(_BULLET.match(line)) for line in lines.values()) > len(lines):
        lines = {
            n: line[m.end() :] if (m := _BULLET.match(line)) else line for n, line in lines.items()
        }
    shares = [_PERCENTAGE.fullmatch(line) for line in lines.values()]
    if len(shares) > 1 and all(shares):
        report.note(
            context.line, "the percentages that start these lines are read as their chances"
        )
        rows = (Row((m[2],), n, weight=m[1]) for n, m in zip(lines, shares, strict=True) if m)
        return Draft(tuple(rows), context)
    if len(lines) > 1 and all(line.startswith("1. ") for line in lines.values()):
        # Markdown's way to have a list numbered for you.
        return _list({n: line[3:].strip() for n, line in lines.items()}, context, report)
    for number, line in lines.items():
        if re.match(r"1[.)] .+? 2[.)] .+? 3[.)] ", line[:500]):
            report.warning(number, "several entries seem to share this line", "give each its own")
    found = {n: start for n, line in lines.items() if (start := starting_rolls(line))}
    first = min(found, default=0)
    above = [line for n, line in lines.items() if n < first]
    die_named = any(map(is_header, above)) or bool(dice_in(context.heading))
    if len(above) <= MAX_PREAMBLE or die_named:
        starts = _entry_starts(found)
        if (die_named or len(above) <= len(starts)) and _is_numbered(starts, lines, die_named):
            return _numbered_table(lines, starts, found, context, die_named, report)
    if len(found) > 1 and 2 * len(found) > len(lines) and any(s.text for s in found.values()):
        report.note(
            min(found),
            "the numbers that start these lines are read as part of the text, not as rolls",
            "if they are rolls, put their die, such as `d6`, on a line above them",
        )
    return _list(lines, context, report)


def numbered_rows(items: dict[int, str]) -> tuple[Row, ...]:
    """The rows of a list whose every item starts with its rolls; none if that is not so."""
    if len(items) > 1 and all(item.startswith(("1. ", "1) ")) for item in items.values()):
        # Markdown's way to have a list numbered for you.
        items = {n: f"{count}{item[1:]}" for count, (n, item) in enumerate(items.items(), 1)}
    found = {n: start for n, item in items.items() if (start := starting_rolls(item))}
    if len(found) < max(len(items), 2) or not _is_numbered(found, items, False):
        return ()
    return tuple(Row((start.text,), n, index=start.index) for n, start in found.items())


def starting_rolls(line: str) -> Numbered | None:
    if not re.match(r"[-+−–<>≤≥(\[#*]{0,3}\s?\d", line):
        return None
    # The longest run of words that reads as rolls: "1 - 3 Rats", "6 or less Rout".
    breaks = [space.start() for space in re.finditer(r"\s+|$", line[:80])][:MAX_INDEX_WORDS]
    # Rolls hold few words, so there is no use in looking past the first other one.
    limit = word.start() if (word := _OTHER_WORD.search(line)) else len(line)
    splits = [(line[:at], line[at:]) for at in reversed(breaks) if at <= limit]
    if tight := _MARKED.match(line):
        splits.append((tight[1], tight[2]))
    for index, text in splits:
        # In "1 - Rats" the dash is no open end, and in "1. 2 rats" the full stop ends the index.
        if index.endswith(("-", "–", "—")) or re.search(r"[.:)]\s|\d,\d{3}\b|%|\d/\d", index):
            continue
        spans = parse_spans(index)
        numbers = ends(spans or ())
        # "4 - 2 rats" is roll 4.
        if not spans or (" " in index and numbers != sorted(numbers)):
            continue
        words = re.sub(r"^\s*[-–—:|=]\s+", "", text)
        marked = not index.isdigit() or words != text or not text or text.startswith(("\t", "  "))
        return Numbered(bare(index), words.strip(), numbers[0], numbers[-1], marked)
    return None


def is_header(line: str) -> bool:
    """ "d8 Mishap" or "Mishaps (1d8)", but not "1d8 wolves"."""
    if is_die(line):
        return True
    title = without_die(line)
    named = bool(dice_in(line)) and title != line.rstrip(":")
    return named and len(line.split()) <= MAX_HEADER_WORDS and not title[:1].islower()


def _entry_starts(found: dict[int, Numbered]) -> dict[int, Numbered]:
    """The numbered lines, less wrapped ones that happen to start with a number."""
    numbers = list(found)
    # Where "1." is the style, a number without the full stop has to be the very next roll.
    styled = 3 * sum(start.index[-1] in ".):" for start in found.values()) >= 2 * len(found)
    starts: dict[int, Numbered] = {}
    last = None
    for place, number in enumerate(numbers):
        start = found[number]
        ahead = [found[later] for later in numbers[place + 1 : place + 3]]
        if last and not (start.index[-1] in ".):" and start.text):
            is_next = follows(last.high, start.low)
            overtaken = any(follows(last.high, later.low) for later in ahead)
            # A repeat of the last roll is an overlap for the audit, unless it reads on: "2 days".
            reads_on = start.text[:1].islower() and not last.text[:1].islower()
            if is_next:
                wrapped = overtaken and (styled or reads_on)
            else:
                wrapped = reads_on or (styled and not start.marked)
            if wrapped:
                continue
        starts[number] = last = start
    return starts


def _is_numbered(starts: dict[int, Numbered], lines: dict[int, str], die_named: bool) -> bool:
    found = list(starts.values())
    first = min(starts, default=0)
    below = [line for n, line in lines.items() if n > first and n not in starts]
    if not found or not (below or any(start.text for start in found)):
        return False
    if die_named:
        return len(found) > 1 or not below or found[0].marked
    if len(found) < 2:
        return False
    if 3 * sum(start.index[-1] in ".):" for start in found) >= 2 * len(found):
        return True
    if not runs_on([start.index for start in found]):
        rising = all(one.high < other.low for one, other in pairwise(found))
        return rising and found[0].low == 1 and all(start.text[:1].isupper() for start in found)
    if any(start.marked for start in found):
        return found[0].low <= 3 or len(found) > len(below)
    # Only bare numbers, as in "1 ogre", "2 wolves": they are rolls if they count up from the start.
    reach = (found[0].low, found[-1].high)
    from_start = reach[0] in (0, 1, 11, 111) or reach in ((2, 12), (3, 18))
    return from_start and (not below or all(not start.text[:1].islower() for start in found))


def _numbered_table(
    lines: dict[int, str],
    starts: dict[int, Numbered],
    found: dict[int, Numbered],
    context: Context,
    die_named: bool,
    report: Report,
) -> Draft:
    above: list[str] = []
    parts: list[list[str]] = []
    for number, line in lines.items():
        if number in starts:
            parts.append([starts[number].text])
        elif not parts:
            above.append(line)
        else:
            apart = number - 1 not in lines and any(parts[-1])
            if number in found or apart:
                report.note(
                    number,
                    f"{quoted(line)} is read as more of the entry above it",
                    "if it is an entry, start it with its roll and a full stop",
                )
            parts[-1].append(line)
    if not die_named and all(not s.marked and s.text[:1].islower() for s in starts.values()):
        report.note(
            min(starts),
            "the numbers that start these lines are read as rolls, not as part of the text",
            "if they are counts, put the roll in front as well: `1. 1 ogre`",
        )
    if len(above) > 1 + die_named:
        report.note(context.line, "the lines above the first number are read as title and intro")
    header = above.pop() if above and is_header(above[-1]) else ""
    if above and not context.heading and above[0][-1] != ".":
        context = replace(context, heading=above.pop(0).rstrip(":"))
    column = without_die(header)
    settings = replace(context.settings, intro=" ".join(above))
    context = replace(
        context, heading=context.heading or column, prose=(" ".join(above),), settings=settings
    )
    rows = tuple(
        Row((" ".join(filter(None, words)),), number, index=start.index)
        for (number, start), words in zip(starts.items(), parts, strict=True)
    )
    if unfolded := _unfolded(rows):
        report.note(min(starts), "these lines are read as columns of entries, side by side")
    return Draft(unfolded or rows, context, (column,), index_heading=header)


def _unfolded(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """The rows of "1 Ash 4 Fen", "2 Bog 5 Gull", "3 Eel 6 Hull"; none if the text is not so."""
    columns = [rows]
    while len(rows) > 1:
        first = len(rows) * len(columns) + 1
        cuts = [
            re.fullmatch(rf"(.+?)\s({number})[.):]?\s+(.+)", row.cells[0])
            if str(number) in row.cells[0]
            else None
            for number, row in enumerate(columns[-1], first)
        ]
        # The last column may be a row short.
        if not all(cuts[:-1]) or sum(map(bool, cuts)) < 2:
            break
        pairs = list(zip(columns.pop(), cuts, strict=True))
        columns.append(tuple(replace(row, cells=(c[1].strip(),)) if c else row for row, c in pairs))
        columns.append(tuple(Row((c[3],), row.line, index=c[2]) for row, c in pairs if c))
    return tuple(row for column in columns for row in column) if len(columns) > 1 else ()


def _list(lines: dict[int, str], context: Context, report: Report) -> Draft:
    numbers = list(lines)
    if len(numbers) > 2 and not context.heading:
        first = lines[numbers[0]]
        breaks = [later > earlier + 1 for earlier, later in pairwise(numbers)]
        set_apart = breaks[0] and not any(breaks[1:]) and len(numbers) > 3 and first[-1] != "."
        counted = is_header(first) and dice_in(first)[0].expression == f"d{len(numbers) - 1}"
        if set_apart or counted or first.endswith(":"):
            context = replace(context, heading=lines[numbers.pop(0)].rstrip(":"))
            report.note(
                context.line,
                f"the first line, {quoted(first)}, is read as the title",
                "if it is an entry, put a line such as `# Title` above it",
            )
    return Draft(tuple(Row((lines[number],), number) for number in numbers), context)
