"""What writers do by hand in place of Word's own headings, lists, rules and tables."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice

from rollpress.model.document import Divider, Turn
from rollpress.readers.tabs import columns_by_tabs
from rollpress.readers.word.lines import (
    GridCell,
    Line,
    Part,
    Run,
    WordGrid,
    WordGridRow,
    after,
    is_all,
    lines_of,
    parted,
    text_in,
)
from rollpress.readers.word.numbering import AGAINST, BULLET, FOR, ListMark
from rollpress.regex import regex
from rollpress.sources.limits import MAX_COLUMNS

MOST_HEADING_WORDS = 14
# How many times the size of the text a heading is, if it is bold and if it is not.
LARGE_IF_BOLD, LARGE = 1.08, 1.3
_TYPED_MARK = regex(r"(\s*)(?:[-*•●▪◦·–]|(\d{1,3}(?: ?[-–] ?\d{1,3})?[.)]))[ \t\xa0]+(?=\S)")
# A row that begins with its rolls or its die. Some line up their columns with spaces.
_ROLLED_ROW = regex(r"\s*(?:\d+(?: ?[-–] ?\d+|\+)?|\d?[dD](?:\d+|%))(?:\t| {2})")
# What is printed for an underlined tab; and in letters, what fits in a narrow column.
_BLANK, LONGEST_BLANK = "_" * 6, 24
_RULE = regex(r"\s*(?:[-_*=—~][ \t]*){3,}")


def draw_blanks(line: Line) -> None:
    """Puts underscores for a blank to fill in: underlined spaces, or a tab that draws a line."""
    runs: list[Run] = []
    for is_underlined, group in groupby(line.runs, lambda run: "u" in run.marks):
        alike = list(group)
        length = len(text_in(alike).replace("\t", _BLANK))
        is_blank = is_underlined and length > 2 and Line(line.span, alike).is_empty
        is_blank = is_blank and "\n" not in text_in(alike)
        runs += [Run("_" * min(length, LONGEST_BLANK))] if is_blank else alike
    leaders = iter(line.leaders)
    line.runs = [
        Run(f" {_BLANK * 2} ") if run.content == "\t" and next(leaders, False) else run
        for run in runs
    ]


def find_headings(parts: list[Part]) -> None:
    """Makes a heading of each short line in large type. Its size gives its level."""
    sizes = Counter[int]()
    for line in lines_of(parts):
        sizes[line.size] += 0 if line.role == "heading" else len(line.text)
    lines = [part for part in parts if isinstance(part, Line) and part.text.strip()]
    # In a short file the headings may have more letters than the text, but not many times more.
    usual = min(
        (size for size, n in sizes.items() if size and 2 * n >= max(sizes.values())), default=0
    )
    large = [line for line in lines if _looks_like_heading(line, usual)]
    levels = {line.size: line.level for line in lines if line.role == "heading"}
    own = Counter(line.size for line in large)
    if large and large[0] is lines[0] and len(own) + len(levels) > 1:
        first = large[0]
        if own[first.size] == 1 and all(
            first.size > size for size in {*own, *levels} - {first.size}
        ):
            first.role, large = ("title", large[1:]) if first.size not in levels else ("", large)
    for size in sorted({line.size for line in large} - levels.keys(), reverse=True):
        above = [level for other, level in levels.items() if other > size]
        levels[size] = min(max(above, default=0) + 1, 6)
    for line in large:
        line.role, line.level = "heading", levels[line.size]


def find_title_page(parts: list[Part]) -> None:
    """Takes the lines under the title, up to a page break, for a subtitle and an author."""
    shown = (part for part in parts if not isinstance(part, Line) or not part.is_empty)
    front = list(islice(shown, 4))
    end = next((at for at, part in enumerate(front) if isinstance(part, Turn)), 0)
    lines = [part for part in front[:end] if isinstance(part, Line) and not part.mark]
    if not lines or len(lines) < end or lines[0].role != "title":
        return
    for line in lines[1:]:
        is_text = all(isinstance(run.content, str) for run in line.runs)
        if (
            is_text
            and line.role in ("", "heading")
            and len(line.text.split()) <= MOST_HEADING_WORDS
        ):
            byline = re.match(r"(?i)\s*by +", line.text)
            line.role, line.level = "author" if byline else "subtitle", 0
            line.runs = after(byline.end() if byline else 0, line.runs)


def _looks_like_heading(line: Line, usual: int) -> bool:
    text = line.text.strip()
    if line.role or (line.mark and line.mark.label == BULLET) or not re.search(r"\w", text):
        return False
    is_bold = is_all("strong", line.runs)
    is_short = len(text.split()) <= MOST_HEADING_WORDS and text.count("\t") < 2
    is_sentence = text[-1] in ".,;" and (not is_bold or len(text.split()) > 5)
    is_large = line.size >= usual * (LARGE_IF_BOLD if is_bold else LARGE) > 0
    return is_large and is_short and not is_sentence


def tidied(parts: list[Part]) -> list[Part]:
    """Returns the parts with typed rules, lists and tables as real ones."""
    lines = _closed_up([_with_tabs(each) for part in parts for each in _in_rows(part)])
    done: list[Part] = []
    for has_tabs, group in groupby(lines, lambda part: len(_columns(part)) > 1):
        alike = list(group)
        done += _tables(alike) if has_tabs else alike
    for is_item, group in groupby(done, lambda part: bool(_typed_mark(part) or _sign(part))):
        items = [part for part in group if is_item and isinstance(part, Line)]
        signs = set(map(_sign, items))
        # Beside a plus, a dash is a minus.
        for line in items if signs & FOR and signs & AGAINST else ():
            if line.mark:
                line.runs = [Run(f"{line.mark.sign} "), *line.runs]
                line.mark = replace(line.mark, sign="")
        _mark_items([x for x in items if _typed_mark(x) and not ("+" in signs and _sign(x))])
    return done


def _sign(part: Part) -> str:
    """Returns the sign, such as a plus, that a line has for a bullet or begins with."""
    if not isinstance(part, Line) or not _is_plain(part):
        return ""
    typed = re.match(r"[-+–−](?=\s)", part.text)
    return part.mark.sign if part.mark else typed[0] if typed else ""


def _is_plain(part: Part) -> bool:
    return isinstance(part, Line) and part.role in ("", "more", "box")


def _in_rows(part: Part) -> Iterator[Part]:
    """Yields a paragraph's lines by themselves, if they are the items of a list or are rows."""
    if not isinstance(part, Line) or not _is_plain(part) or part.mark:
        yield part
    elif _RULE.fullmatch(part.text):
        yield Divider(span=part.span)
    elif "\n" not in part.text:
        yield part
    else:
        lines = [replace(part, runs=runs, names=()) for runs in parted(part.runs, "\n")]
        lines[0].names = part.names
        rows = [line for line in lines[1:] if not line.is_empty]
        are_rows = len(rows) > 1 and all(_typed_mark(r) or len(_columns(r)) > 1 for r in rows)
        yield from lines if are_rows else [part]


def _is_rolled_row(part: Part) -> bool:
    return isinstance(part, Line) and _is_plain(part) and bool(_ROLLED_ROW.match(part.text))


def _with_tabs(part: Part) -> Part:
    """Returns a row with tabs for its gaps of spaces. Two spaces may only end a sentence."""
    if not isinstance(part, Line) or not _is_rolled_row(part) or "\t" in part.text:
        return part
    gap = re.compile(r" {3,}|(?<![.?!]) {2}")
    runs = [Run(gap.sub("\t", c) if isinstance(c, str) else c, marks) for c, marks in part.runs]
    return replace(part, runs=runs)


def _closed_up(parts: list[Part]) -> list[Part]:
    """Returns the parts less the empty paragraphs that space out the rows of one table."""
    kept: list[Part] = []
    for part in parts:
        goes_on = (
            isinstance(part, Line) and _is_rolled_row(part) and "d" not in part.text[:2].lower()
        )
        if goes_on and len(kept) > 1 and isinstance(gap := kept[-1], Line) and gap.is_empty:
            del kept[len(kept) - _is_rolled_row(kept[-2]) :]
        kept.append(part)
    return kept


def _typed_mark(part: Part) -> re.Match[str] | None:
    is_free = isinstance(part, Line) and _is_plain(part) and not part.mark
    return _TYPED_MARK.match(part.text) if is_free and isinstance(part, Line) else None


def _mark_items(lines: list[Line]) -> None:
    """One line that begins with a dash or a number is no list, nor are lines of speech."""
    if len(lines) < 2 or all(
        line.text.startswith("–") and line.text[-1] in ".?!" for line in lines
    ):
        return
    for line in lines:
        found = _TYPED_MARK.match(line.text)
        assert found
        indent = line.indent + 720 * (found[1].count("\t") + found[1].count("  "))
        line.mark = ListMark(found[2] or BULLET, f"typed {indent}", 0, indent)
        line.runs = after(found.end(), line.runs)


def _columns(part: Part) -> list[list[Run]]:
    """Returns a line's cells. Several tabs in a row are one gap, and the first ones an indent."""
    if not isinstance(part, Line) or not _is_plain(part) or "\t" not in part.text:
        return []
    cells = [runs for runs in parted(part.runs, "\t") if not Line(part.span, runs).is_empty]
    if len(cells) > MAX_COLUMNS or (part.mark and (len(cells) < 2 or part.mark.label == BULLET)):
        return []
    if len(cells) == 2 and text_in(cells[0]).strip() in "-*•●▪◦·–":
        return []
    return [[Run(part.mark.label)], *cells] if part.mark else cells


def _tables(parts: list[Part]) -> list[Part]:
    """Returns lines that have tabs in them as a table, if they are more than a numbered list."""
    lines = [part for part in parts if isinstance(part, Line)]
    rows = [_columns(line) for line in lines]
    is_list = all(len(row) == 2 for row in rows) and all(map(_typed_mark, lines))
    if len(lines) < 2 or is_list or any(line.box == "statblock" for line in lines):
        return parts
    cut = [
        ([[Run(line.mark.label)]] if line.mark else []) + parted(line.runs, "\t") for line in lines
    ]
    # A picture or a link has no text, but fills its cell.
    texts = [["".join(c if isinstance(c, str) else "x" for c, _ in p) for p in row] for row in cut]
    made = []
    for line, row, places in zip(lines, cut, columns_by_tabs(texts), strict=True):
        cells = (Line(line.span, [] if n is None else row[n], box=line.box) for n in places)
        made.append(WordGridRow(line.span, [GridCell([cell]) for cell in cells]))
    next(lines_of(made[0].cells[0].parts)).names = tuple(n for line in lines for n in line.names)
    return [WordGrid(lines[0].span, made)]
