"""The rolls in an index cell, however they are spelled: `01–05`, `1, 3`, `10+`, `97-00`."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from html import unescape
from math import inf

from rollpress.model.table import RollRange
from rollpress.regex import regex

MAX_INDEX_LENGTH = 200
MAX_RUNS_NAMED = 12

DASHES = "-‐‑‒–—―−－"
_TO_HYPHEN = str.maketrans(dict.fromkeys(DASHES, "-") | dict.fromkeys("\u200b\ufeff\u2060\\"))
# Left in, the mark of `1¹` would make it 11.
_FOOTNOTE = regex(r"<sup>[^<>]*</sup>|\[\^\w+\]|[†‡⁰¹²³⁴-⁹]")
_NUMBER = r"([-+]?\d{1,9})(?:\.0+)?%?"
_RANGE = regex(rf"{_NUMBER}(?: ?(?:-{{1,3}}?|to|through|thru|bis|à|a|\.{{2,3}}|[~〜]) ?{_NUMBER})?")
_MORE = r"(?:or|and|&) (?:more|higher|above|over|up|greater|better)"
_LESS = r"(?:or|and|&) (?:less|lower|below|under|fewer|worse)"
# Each with the step from the number written to the first roll meant.
_OPEN_ABOVE = (
    (regex(rf"{_NUMBER} ?(?:\+|{_MORE})"), 0),
    (regex(rf"(?:≥|>=|at least) ?{_NUMBER}"), 0),
    (regex(rf"(?:>|over|above|more than) ?{_NUMBER}"), 1),
)
_OPEN_BELOW = (
    (regex(rf"{_NUMBER} ?(?:-|{_LESS})"), 0),
    (regex(rf"(?:≤|<=|up to|at most) ?{_NUMBER}"), 0),
    (regex(rf"(?:<|under|below|less than) ?{_NUMBER}"), -1),
)


def bare(cell: str) -> str:
    """A cell without emphasis or code marks around the whole of it."""
    text = cell.strip()
    if text[:1] not in ("*", "_", "`", "<"):
        return text
    marked = re.fullmatch(r"(\*{1,3}|_{1,3}|`)([^*`]+?)\1|<(b|strong|s)>([^<]*)</\3>", text)
    return (marked[2] or marked[4]).strip() if marked else text


@lru_cache(maxsize=32768)
def is_unrollable(cell: str) -> bool:
    """Whether an index cell holds the dash that marks a row which no roll gives."""
    return unescape(bare(cell)).translate(_TO_HYPHEN).lower() in ("-", "--", "---", "n/a")


@lru_cache(maxsize=32768)
def parse_spans(cell: str) -> tuple[RollRange, ...] | None:
    """Returns None if the cell does not hold rolls.

    A range written backwards is returned as it is.
    """
    if len(cell) > MAX_INDEX_LENGTH or not re.search(r"\d", cell):
        return None
    text = unescape(bare(_FOOTNOTE.sub("", cell))).replace("*", "")
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_TO_HYPHEN).lower().split())
    # No list of rolls has 000 or 050 after a plain number: that comma marks thousands.
    text = re.sub(r"\b([1-9]\d{0,2}),(?=0\d\d\b)", r"\1", text)
    text = re.sub(r" \((?=(?:or|and) )", " ", text).lstrip("'([#").rstrip(".):]")
    spans: list[RollRange] = []
    for part in re.split(r" ?(?:[,;/]|(?:,? or|,? and|&| o| ou| oder)(?= ?[-+]?\d)) ?", text):
        found = _parse_part(part)
        if found is None:
            return None
        spans += found
    return tuple(spans)


def _parse_part(part: str) -> list[RollRange] | None:
    if match := _RANGE.fullmatch(part):
        first, last = match[1], match[2] or match[1]
        low, high = int(first), int(last)
        # On percentile dice all zeros is the top roll, at either end of a range.
        if low == 0 and len(first) > 1 and first.isdigit():
            top = 10 ** len(first)
            return [RollRange(1, high), RollRange(top, top)] if high else [RollRange(top, top)]
        return [RollRange(low, 10 ** len(last) if high == 0 and low > 0 else high)]
    for pattern, step in _OPEN_ABOVE:
        if match := pattern.fullmatch(part):
            return [RollRange(int(match[1]) + step, None)]
    for pattern, step in _OPEN_BELOW:
        if match := pattern.fullmatch(part):
            return [RollRange(None, int(match[1]) + step)]
    return None


def ends(spans: Iterable[RollRange]) -> list[int]:
    """Every number that is written in the spans."""
    return [end for span in spans for end in (span.low, span.high) if end is not None]


def follows(earlier: int, later: int) -> bool:
    """Whether `later` is the next roll, counting 16, 21 as on a d66 and 9, 0 as on a d10."""
    if later == earlier + 1 or (earlier, later) in ((9, 0), (100, 1)):
        return True
    digits = str(earlier)
    if earlier < 11 or digits[-1] not in "468":
        return False
    kept = digits.rstrip(digits[-1])
    return bool(kept) and str(later) == f"{int(kept) + 1}".ljust(len(digits), "1")


def spell(span: RollRange) -> str:
    if span.low is None:
        return f"{span.high} or less"
    if span.high is None:
        return f"{span.low}+"
    if span.low == span.high:
        return str(span.low)
    return f"{span.low} to {span.high}" if span.low < 0 else f"{span.low}-{span.high}"


def name_rolls(spans: list[RollRange]) -> str:
    """ "roll 7", or "rolls 6-10 and 16-20"."""
    words = [spell(span) for span in spans[:MAX_RUNS_NAMED]]
    if len(spans) > MAX_RUNS_NAMED:
        words.append("others")
    listed = " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
    return (
        f"roll {listed}" if len(spans) == 1 and spans[0].low == spans[0].high else f"rolls {listed}"
    )


def overlap(*spans: RollRange) -> bool:
    """Whether some number is in them all. None is in a span that runs backwards."""
    low = max(-inf if span.low is None else span.low for span in spans)
    return low <= min(inf if span.high is None else span.high for span in spans)
