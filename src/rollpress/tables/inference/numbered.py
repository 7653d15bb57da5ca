"""Lines that start with their rolls, told from those that only start with a number."""

import re
from bisect import bisect_left
from dataclasses import replace
from itertools import pairwise

from rollpress.immutable import immutable
from rollpress.regex import regex
from rollpress.tables.draft import DraftRow
from rollpress.tables.inference.columns import runs_on
from rollpress.tables.inference.evidence import has_ranges
from rollpress.tables.inference.rolls import COMMON_SIDES, dice_in, is_die, without_die
from rollpress.tables.inference.spans import bare, ends, follows, parse_spans

MAX_INDEX_WORDS = 12
MAX_HEADER_WORDS = 6
# Counts do not happen to run 1, 2, 3 any further than this.
MOST_COUNTS = 6

_OTHER_WORD = regex(
    r"(?<!or )(?<!and )(?<!& )\b(?!(?:to|through|thru|bis|à|or|and)\b)[^\W\d]", re.IGNORECASE
)
_OPENS_WITH_NUMBER = regex(r"[-+−–<>≤≥(\[#*]{0,3}\s?\d")
_MARKED = regex(r"(.{1,30}?[\d+*](?:\.(?!\d)|\)|:(?!\d)))(\S.*)")
# "5–6—Elk", but not "10-foot pole".
_DASHED = regex(r"(\d+(?:[-–]\d+)?)(?:—|[-–](?=[A-Z][a-z]))(\D.*)")
# What follows an amount: "1 gp", "2 AM", "3 x rope", "1-4 days", "1 in 6", the rest of "1 000".
_MEASURE = regex(
    r"(?:(?i:[cseghpx]p|hd|[ap]\.?m|ft|lbs?|kg|km)|x|in \d+|0\d\d"
    r"|(?:round|turn|minute|hour|day|week|month|year|mile)s?|feet)\b(?![-'’])"
)
# What a number could count: a name, up to a word such as "with". "A troll" is counted already.
_COUNTED = regex(
    r"(?!(?:an?|the|some|no|you|your|it|two|three)\b)((?:[^\W\d][\w'’-]* ?){1,3}?)"
    r"(?:$|[,(]|(?<= )(?:of|with|on|in|at|from|and|de|du|con|com|mit)\b)",
    re.IGNORECASE,
)
_PLURAL = regex(
    r"(?i)(?:[^\Wsui]s|(?<!\bo)men|\b(?:children|mice|lice|geese|oxen|teeth|people|dice))\b"
)


@immutable
class Numbered:
    """A line that starts with what could be its rolls."""

    index: str
    text: str
    low: int
    high: int
    # Set apart by punctuation, a range or a line of its own, as "3 goblins" is not.
    marked: bool


def numbered_rows(items: dict[int, str], die_named: bool = False) -> tuple[DraftRow, ...]:
    """The rows of a list whose every item starts with its rolls; none if that is not so."""
    if len(items) > 1 and all(item.startswith(("1. ", "1) ")) for item in items.values()):
        # Markdown's way to have a list numbered for you.
        items = {n: f"{count}{item[1:]}" for count, (n, item) in enumerate(items.items(), 1)}
    found = numbered_lines(items)
    # Under a die, "1-3 hours, 4-6 days" are its rolls, but "1 gp, 2 sp" may be its entries.
    rolls = [start.index for start in found.values()]
    is_for_die = die_named and has_ranges(rolls) and runs_on(rolls)
    if len(found) < max(len(items), 2) or not is_numbered(found, items, is_for_die):
        return ()
    if not die_named and are_counts(found):
        return ()
    return tuple(DraftRow((start.text,), n, index=start.index) for n, start in found.items())


def are_counts(starts: dict[int, Numbered]) -> bool:
    """Whether each bare number agrees with the name after it, as in "1 Goblin", "2 Orcs"."""
    return 1 < len(starts) <= MOST_COUNTS and all(
        not start.marked
        and (name := _COUNTED.match(start.text))
        and bool(_PLURAL.search(name[1])) == (start.low != 1)
        for start in starts.values()
    )


def numbered_lines(lines: dict[int, str]) -> dict[int, Numbered]:
    """Returns those that start with rolls. "+1 sword" and "-1 STR" do so on a scale with a 0."""
    found = {n: start for n, line in lines.items() if (start := starting_rolls(line))}
    if any(start.low <= 0 <= start.high for start in found.values()):
        return found
    signed = {n for n, start in found.items() if re.fullmatch(r"[-+−–]\d+", start.index)}
    # One alone, above others, is the lowest roll of a die with a modifier.
    if signed == {min(found, default=0)}:
        signed.clear()
    return {n: start for n, start in found.items() if n not in signed and start.index[0] != "+"}


def starting_rolls(line: str) -> Numbered | None:
    if line.startswith("<s>") and line[3:4].isdecimal():  # It is struck out, but keeps its rolls.
        found = starting_rolls(line[3:])
        return found and replace(found, text=f"<s>{found.text}".replace("<s></s>", ""))
    if not _OPENS_WITH_NUMBER.match(line):
        return None
    # The longest run of words that reads as rolls: "1 - 3 Rats", "6 or less Rout".
    breaks = [space.start() for space in re.finditer(r"\s+|$", line[:80])][:MAX_INDEX_WORDS]
    # Rolls hold few words, so there is no use in looking past the first other one.
    limit = word.start() if (word := _OTHER_WORD.search(line)) else len(line)
    splits = [(line[:at], line[at:]) for at in reversed(breaks) if at <= limit]
    if tight := _MARKED.match(line):
        splits.append((tight[1], tight[2]))
    if dashed := _DASHED.match(line):
        splits.append((dashed[1], f"- {dashed[2]}"))
    for index, text in splits:
        # In "1 - Rats" the dash is no open end, and in "1. 2 rats" the full stop ends the index.
        if index.endswith(("-", "–", "—")) or re.search(r"[.:)]\s|\d[.,]\d{3}\b|%|\d/\d", index):
            continue
        spans = parse_spans(index)
        numbers = ends(spans or ())
        # "4 - 2 rats" is roll 4, and "1 -1 STR" is roll 1.
        is_signed = re.fullmatch(r"(\d+)\s+[-−–]\1", index)
        if not spans or is_signed or (" " in index and numbers != sorted(numbers)):
            continue
        words = re.sub(r"^\s*(?:[-–—:|=•·»→]|[-=]>)\s+|^ [-–—](?=[A-Z])", "", text)
        marked = not index.isdigit() or words != text or not text or text.startswith(("\t", "  "))
        # In "**1. Rats** and more" the emphasis opens before the rolls and closes after them.
        if (stars := re.match(r"\*+", index)) and "*" not in index.lstrip("*"):
            index, words = index.lstrip("*"), stars[0] + words.strip()
        return Numbered(bare(index), words.strip(), numbers[0], numbers[-1], marked)
    return None


def is_header(line: str) -> bool:
    """ "d8 Mishap" or "Mishaps (1d8)", but not "1d8 wolves"."""
    if not dice_in(line):
        return False
    if is_die(line):
        return True
    title = without_die(line)
    named = title != line.rstrip(":")
    return named and len(line.split()) <= MAX_HEADER_WORDS and not title[:1].islower()


def entry_starts(found: dict[int, Numbered]) -> dict[int, Numbered]:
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
    return dict(sorted((starts | _out_of_order(found, starts, styled)).items()))


def _out_of_order(
    found: dict[int, Numbered], starts: dict[int, Numbered], styled: bool
) -> dict[int, Numbered]:
    """Returns the lines that looked wrapped, but have rolls that the entries lack."""
    if not starts:
        return {}
    taken = sorted((start.low, start.high) for start in starts.values())
    others = [n for n in found if n not in starts and (found[n].marked or not styled)]
    missing: dict[int, Numbered] = {}
    for number in sorted(others, key=lambda n: found[n].low):
        start = found[number]
        place = bisect_left(taken, (start.low, start.high))
        below, above = taken[place - 1][1] if place else 0, taken[place : place + 1]
        # Past the last roll of a die, a number is more likely to be "7 days".
        is_past = below in COMMON_SIDES[2:] and not missing
        if (start.high < above[0][0] if above else not is_past) and follows(below, start.low):
            missing[number] = start
            taken.insert(place, (start.low, start.high))
    return missing


def is_numbered(starts: dict[int, Numbered], lines: dict[int, str], die_named: bool) -> bool:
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
    if 2 * sum(bool(_MEASURE.match(start.text)) for start in found) > len(found):
        return False
    if not runs_on([start.index for start in found]):
        rising = all(one.high < other.low for one, other in pairwise(found))
        return rising and found[0].low == 1 and all(start.text[:1].isupper() for start in found)
    if any(start.marked for start in found):
        return found[0].low <= 3 or len(found) > len(below)
    # Only bare numbers, as in "1 ogre", "2 wolves": they are rolls if they count up from the start.
    reach = (found[0].low, found[-1].high)
    from_start = reach[0] in (0, 1, 11, 111) or reach in ((2, 12), (3, 18))
    return from_start and (not below or all(not start.text[:1].islower() for start in found))


def unfolded(rows: tuple[DraftRow, ...]) -> tuple[DraftRow, ...]:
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
        # "A room with 5 doors" reads on.
        cuts = [c if c and (c[1][0].islower() or not c[3][0].islower()) else None for c in cuts]
        # The last column may be a row short.
        if not all(cuts[:-1]) or sum(map(bool, cuts)) < 2:
            break
        pairs = list(zip(columns.pop(), cuts, strict=True))
        columns.append(tuple(replace(row, cells=(c[1].strip(),)) if c else row for row, c in pairs))
        columns.append(tuple(DraftRow((c[3],), row.line, index=c[2]) for row, c in pairs if c))
    return tuple(row for column in columns for row in column) if len(columns) > 1 else ()
