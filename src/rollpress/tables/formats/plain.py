"""Plain text: one entry a line, or numbered entries as they are pasted from a PDF or a web page."""

import re
from dataclasses import replace
from itertools import pairwise

from rollpress.model.problem import Report, quoted
from rollpress.regex import regex
from rollpress.sources.limits import check_rows
from rollpress.tables.draft import Context, Draft, DraftRow
from rollpress.tables.formats.lead_ins import in_english
from rollpress.tables.formats.plain_prose import FOOTNOTE, leave_out, prose_after, with_credit
from rollpress.tables.inference.numbered import (
    MOST_COUNTS,
    Numbered,
    are_counts,
    entry_starts,
    is_header,
    is_numbered,
    numbered_lines,
    starting_rolls,
    unfolded,
)
from rollpress.tables.inference.odd_rows import say_footnote
from rollpress.tables.inference.rolls import dice_in, without_die
from rollpress.tables.outgrown import is_printed_title

# A title, a sentence or two, and a header may stand above the first number.
MAX_PREAMBLE = 6

_BULLET = regex(r"(?:[-*+•·–]\s+|•)")
_SPACED_SIGN = regex(r"[-+–] \d")
_SHARE_FIRST = regex(r"(?P<share>\d[\d.,]{0,9} ?%)[\s:–—-]+(?P<text>\S.*)")
_SHARE_LAST = regex(r"(?P<text>.*[^\s:,–—-])[ :,–—-]{1,3}\(?(?P<share>\d[\d.,]{0,9} ?%)\)?")
# In "10% off" the percentage is a part of the entry.
_OF_A_SHARE = regex(r"(?:of|off|chance|more|less|extra|discount|bonus)\b")
_COMMENT = regex(r"#+ ")
_STAMP = regex(r"#+ (?:export|generat|creat|updat|download)ed(?::| (?:on|by|at|from) )", re.I)
_RULE = regex(r"[-=_*]{3,}")
_RUN_ON = regex(r"1[.)] .+? 2[.)] .+? 3[.)] ")
_COUNT_LAST = regex(r"(?:[:,;=] ?|[ (][x×^])\d{1,6}\)?$")


def read_lines(lines: dict[int, str], report: Report, titled: bool = False) -> Draft:
    """One table, from its lines by their numbers. `titled` says that the first is its title."""
    context = Context(min(lines, default=1))
    check_rows(sum(line[0].isdigit() for line in lines.values()), context.line)
    for number, line in list(lines.items()):
        if _COMMENT.match(line):
            del lines[number]
            if number == context.line and not _STAMP.match(line):
                context = replace(context, heading=line.lstrip("# "))
            else:
                report.note(
                    number,
                    "a line that starts with `# ` is a comment, and is left out",
                    code="comment-assumed",
                )
        elif _RULE.fullmatch(line):
            del lines[number]
    context = with_credit(lines, context)
    bulleted = [number for number, line in lines.items() if _BULLET.match(line)]
    signs = {line[0] for line in lines.values() if _SPACED_SIGN.match(line)}
    # In "+ 1 STR" over "- 1 DEX", the marks are signs.
    if 2 * len(bulleted) > len(lines) and not signs > {"+"}:
        titled = titled or list(lines).index(bulleted[0]) == 1
        lines = _without_bullets(lines)
    if rows := _with_shares(lines):
        report.note(
            context.line,
            "the percentages in these lines are read as their chances",
            code="weights-assumed",
        )
        return Draft(rows, context)
    if len(lines) > 1 and all(line.startswith("1. ") for line in lines.values()):
        # Markdown's way to have a list numbered for you.
        return _list({n: line[3:].strip() for n, line in lines.items()}, context, report)
    for number, line in lines.items():
        if _RUN_ON.match(line[:500]):
            report.warning(
                number,
                "several entries seem to share this line",
                "give each its own",
                code="entries-share-line",
            )
    found = numbered_lines(lines)
    first = min(found, default=0)
    above = [line for n, line in lines.items() if n < first]
    die_named = any(map(is_header, above)) or bool(dice_in(context.heading))
    if len(above) <= MAX_PREAMBLE or die_named:
        starts = entry_starts(found)
        counts = are_counts(found) and not any(dice_in(in_english(line)) for line in above)
        may_be_rolls = die_named or (len(above) <= len(starts) and not counts)
        if may_be_rolls and is_numbered(starts, lines, die_named):
            return _numbered_table(lines, starts, found, context, die_named, report)
    if len(found) > 1 and 2 * len(found) > len(lines) and any(s.text for s in found.values()):
        report.note(
            min(found),
            "the numbers that start these lines are read as part of the text, not as rolls",
            "if they are rolls, put their die, such as `d6`, on a line above them",
            code="text-assumed",
        )
    return _list(lines, context, report, titled)


def _without_bullets(lines: dict[int, str]) -> dict[int, str]:
    """A line with no bullet that reads on is the rest of the entry above it."""
    entries: dict[int, str] = {}
    for number, line in lines.items():
        if bullet := _BULLET.match(line):
            entries[number] = line[bullet.end() :]
        elif number - 1 in lines and line[0].islower():
            last = next(reversed(entries))
            entries[last] += line if re.search(r"\w-$", entries[last]) else f" {line}"
        else:
            entries[number] = line
    return entries


def _with_shares(lines: dict[int, str]) -> tuple[DraftRow, ...]:
    """The rows of "75% Rain" or "Rain (75%)", if every line is so."""
    for pattern in (_SHARE_FIRST, _SHARE_LAST) if all("%" in x for x in lines.values()) else ():
        found = {n: match for n, line in lines.items() if (match := pattern.fullmatch(line))}
        if len(found) < max(len(lines), 2):
            continue
        # "Prices rise 10%" is no chance, so those at the end have to make up a whole.
        total = sum(int(re.split(r"\D", m["share"])[0]) for m in found.values())
        whole = 100 - len(found) <= total <= 101 and not all(map(starting_rolls, lines.values()))
        reads_on = any(_OF_A_SHARE.match(m["text"]) for m in found.values())
        if whole or (pattern is _SHARE_FIRST and not reads_on):
            return tuple(DraftRow((m["text"],), n, weight=m["share"]) for n, m in found.items())
    return ()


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
    after = prose_after(lines, list(starts), bool(starts[max(starts)].text))
    notes = [lines[number] for number in after if FOOTNOTE.match(lines[after[0]])]
    if notes:
        say_footnote(after[0], notes[0], report)
    elif after:
        leave_out(after[0], lines[after[0]], report)
    for number, line in lines.items():
        if after and number >= after[0]:
            break
        if number in starts:
            parts.append([starts[number].text])
        elif not parts:
            above.append(line)
        else:
            apart = number - 1 not in lines and any(parts[-1])
            if line[0].isdigit() or number in found or apart:
                report.note(
                    number,
                    f"{quoted(line)} is read as more of the entry above it",
                    "if it is an entry, start it with its roll and a full stop",
                    code="continuation-assumed",
                )
            if re.fullmatch(r"[^\W\d]-", parts[-1][-1][-2:]) and line[0].islower():
                # Only a dictionary could tell "crys-tal" from "half-elf".
                hint = "if it is one word, join the two lines"
                report.note(
                    number - 1, "the hyphen that ends this line is kept", hint, code="hyphen-kept"
                )
                parts[-1][-1] += line
            else:
                parts[-1].append(line)
    is_short = len(starts) <= 2 * MOST_COUNTS
    if not die_named and all(
        not s.marked and (is_short or s.text[:1].islower()) for s in starts.values()
    ):
        report.note(
            min(starts),
            "the numbers that start these lines are read as rolls, not as part of the text",
            "if they are counts, put the roll in front as well: `1. 1 ogre`",
            code="rolls-assumed",
        )
    if len(above) > 1 + die_named:
        report.note(
            context.line,
            "the lines above the first number are read as title and intro",
            code="title-assumed",
        )
    header = above.pop() if above and is_header(above[-1]) else ""
    column = without_die(header)
    if context.settings.credit and context.heading and above and column:
        # Over a byline and prose stands the title of the whole file.
        context = replace(context, heading=column)
    if above and not context.heading and above[0][-1] != ".":
        context = replace(context, heading=above.pop(0).rstrip(":"))
    settings = replace(context.settings, intro=re.sub(r"^\* ", r"\\* ", " ".join(above)))
    context = replace(context, footnotes=(" ".join(notes),) if notes else ())
    lead = in_english(" ".join(above))
    context = replace(context, heading=context.heading or column, prose=(lead,), settings=settings)
    rows = tuple(
        DraftRow((" ".join(filter(None, words)),), number, index=start.index)
        for (number, start), words in zip(starts.items(), parts, strict=True)
    )
    if columns := unfolded(rows):
        report.note(
            min(starts),
            "these lines are read as columns of entries, side by side",
            code="columns-assumed",
        )
    return Draft(columns or rows, context, (column,), index_heading=header, guessed=not die_named)


def _list(lines: dict[int, str], context: Context, report: Report, titled: bool = False) -> Draft:
    numbers = list(lines)
    if len(numbers) > 2 and not context.heading:
        first = lines[numbers[0]]
        breaks = [later > earlier + 1 for earlier, later in pairwise(numbers)]
        set_apart = breaks[0] and not any(breaks[1:]) and len(numbers) > 3 and first[-1] != "."
        counted = is_header(first) and dice_in(first)[0].expression == f"d{len(numbers) - 1}"
        counted = counted or is_printed_title(first, [lines[n] for n in numbers[1:]])
        if titled or set_apart or counted or first.endswith(":"):
            context = replace(context, heading=lines[numbers.pop(0)].rstrip(":"))
        if context.heading and not counted:
            report.note(
                context.line,
                f"the first line, {quoted(first)}, is read as the title",
                "if it is an entry, put a line such as `# Title` above it",
                code="title-assumed",
            )
    if len(numbers) == 1 and len(re.findall("[,;]", lines[numbers[0]])) > 2:
        hint = "if it is a list, give each entry a line of its own"
        report.warning(
            numbers[0], "this line is read as the table's only entry", hint, code="entry-assumed"
        )
    elif 1 < len(numbers) <= 2 * sum(bool(_COUNT_LAST.search(lines[n])) for n in numbers):
        hint = "if they are weights, save the table as CSV with a column headed `Weight`"
        report.note(
            numbers[0],
            "the numbers that end these lines are read as text",
            hint,
            code="text-assumed",
        )
    return Draft(tuple(DraftRow((lines[number],), number) for number in numbers), context)
