"""A reference's options, and the author's words around it: "Roll twice on the [[gems]] table."."""

import re
from dataclasses import replace

from rollpress.dice.exact import odds
from rollpress.dice.notation import as_expression
from rollpress.dice.parser import parse
from rollpress.dice.syntax import Binary, Number, Pool
from rollpress.dice.writing import written
from rollpress.model.problem import Mistake
from rollpress.model.script import Reference, Script
from rollpress.model.table import Table
from rollpress.regex import regex
from rollpress.text.numbers import spelled
from rollpress.text.words import say, with_die_names

MOST_TIMES = 100
NEARBY = 80  # characters on each side that are looked at
TIMES = {"once": "1", "twice": "2", "two times": "2", "thrice": "3", "three times": "3"}
TIMES |= {"four times": "4", "zweimal": "2", "dreimal": "3"}

_ADDED = r"(?:[+−-] ?(?:\d{0,2}[dw])?\d{1,6} ??){1,4}"
_HOW_OFTEN = rf"{'|'.join(TIMES)}|\d*d?\d+(?:[+-]\d+)? times"
# The hobby's usual words for a table that rolls on itself, where they begin the entry.
_AGAIN = regex(
    rf"(?:re-?roll|roll|würfle)(?>(?: (?:again|(?P<times>{'|'.join(TIMES)})|more"
    r"|on this table|erneut|noch ?(?:ein)?mal))*)(?<!^roll)(?<!^würfle)"
    r"(?:[.!,;:]|$| (?:and|ignoring|\())",
    re.IGNORECASE,
)
_LEAD_IN = regex(
    rf"\b(?:re-?)?roll(?: again)?(?: (?P<times>{_HOW_OFTEN})| (?:an? )?\d*d\d+)?(?: more)?"
    r"(?: (?:on|from))?(?: the)?(?: table)?:? $",
    re.IGNORECASE,
)
_OPTION = rf"{_HOW_OFTEN}|no repeats|{_ADDED} to the roll|rolled with [^(),]+"
_TAIL = regex(
    rf"(?: \((?P<options>(?:{_OPTION})(?:, (?:{_OPTION}))*)\))?"
    rf"(?P<words>(?: table\b)?(?: (?P<times>{_HOW_OFTEN})\b)?)",
    re.IGNORECASE,
)
_SENTENCE_BEFORE = regex(r"(?:^|[.!?…][\"”’)]?|<br>)[\s*_]*$")
_CLAUSE_BEFORE = regex(r"(?:[,;:(—–-]|\b(?:and|then|or|plus))[\s*_]*$")
_CLAUSE_AFTER = regex(r"[*_]*(?:\s*$|[.!;)]|<br>|,? (?:and|then|or) roll\b)")


def with_option(reference: Reference, option: str) -> Reference:
    """Raises Mistake."""
    if option == "no repeats":
        return replace(reference, no_repeats=True)
    if added := re.fullmatch(rf"({_ADDED})(?: to the roll)?", option):
        modifier = as_expression(added[1])
        amounts = odds(parse(f"0{modifier}")).chances
        if len(amounts) == 1:
            modifier = f"{min(amounts):+}" if min(amounts) else ""
        return replace(reference, modifier=modifier)
    times = TIMES.get(option) or (option.removesuffix(" times") * option.endswith(" times"))
    if not times:
        hint = "a reference takes: twice, 3 times, d4 times, no repeats, +2, +d4"
        raise Mistake(f"`{option}` means nothing in a reference", hint, code="bad-reference")
    times = as_expression(times)
    counts = odds(parse(times)).chances
    if min(counts) < 0 or max(counts) > MOST_TIMES:
        raise Mistake(
            f"`{option}` is out of range",
            f"a reference rolls 0 to {MOST_TIMES} times",
            code="bad-reference",
        )
    return replace(reference, times=times)


def as_printed(option: str) -> str:
    """An option that `with_option` takes, in the book's words."""
    said = " ".join(option.lower().split())
    words = {"no repeats": say("no repeats"), "once": say("once"), "twice": say("twice")}
    if said in words:
        return words[said]
    if said == "thrice" or said.endswith(" times"):
        times = spelled(int(TIMES[said])) if said in TIMES else option.rsplit(maxsplit=1)[0]
        return say("{number} times", number=with_die_names(times))
    added = with_die_names(said.removesuffix(" to the roll"))
    return say("{modifier} to the roll", modifier=added) if "roll" in said else added


def in_its_sentence(reference: Reference, table: Table, before: str, after: str) -> Reference | str:
    """It takes over the ends of `before` and `after`. A mere link, if they ask the impossible."""
    lead, tail = _LEAD_IN.search(before), _TAIL.match(after)
    assert tail, "every part of it is optional"
    options = tail["options"].split(", ") if tail["options"] else []
    if lead and reference.times == "1":
        options.extend(filter(None, [lead["times"] or tail["times"]]))
    try:
        for option in map(str.lower, options):
            dice = option.removeprefix("rolled with ")
            reference = with_option(reference, option if dice == option else _added(dice, table))
    except Mistake:
        return reference.printed
    taken = tail.end() if lead else tail.start("words")
    reference, rest = replace(reference, after=after[:taken]), after[taken:]
    if lead:
        start = before[: lead.start()]
        begins = _SENTENCE_BEFORE.search(start) or _CLAUSE_BEFORE.search(start)
        if not (begins and _CLAUSE_AFTER.match(rest)):
            # The sentence needs its words: "You must roll on Scars to go on."
            return replace(reference, before=lead[0], beside=" ({})", opens=False, closes=False)
        reference, before = replace(reference, before=lead[0]), start
    stop = "." if re.match(r"\.(?![.\w])", rest) else ""
    closes = bool(stop or re.match(r"[\s*_]*(?:$|<br>)", rest))
    if _SENTENCE_BEFORE.search(before) or before.endswith("]] "):
        is_next = re.match(r"\s+[*_\"“]*(?:\[\[|(\w))", rest)
        closes |= bool(is_next and (is_next[1] or "A").isupper() and _has_sentences(table))
    return replace(reference, stop=stop, opens=bool(_SENTENCE_BEFORE.search(before)), closes=closes)


def _has_sentences(table: Table) -> bool:
    """Whether its entries are sentences, whose full stops must stay if another one follows."""
    rows = [entry.cells for entry in table.entries[:20]]
    whole = [row for row in rows if not row[1:] and row[0].count(" ") > 1 and row[0].endswith(".")]
    return 2 * len(whole) >= len(rows)


def _added(dice: str, table: Table) -> str:
    """Other dice for a table can be followed only if they are its own, and a modifier."""
    own = parse(table.roll or "0")
    match parse(as_expression(dice)):
        case Binary("+" | "-" as sign, roll, Number(amount)) if roll == own:
            return f"{sign}{amount}"
        case Binary("+" | "-" as sign, roll, Pool() as more) if roll == own:
            return sign + written(more)
        case roll if roll == own:
            return "+0"
    raise Mistake(f"`{table.id}` is not rolled with `{dice}`", code="bad-reference")


def rolling_again(table: Table, number: int) -> Script | None:
    """The first cell of an entry such as "Roll twice", which rolls on its own table."""
    text, *others = table.entries[number - 1].cells
    again = _AGAIN.match(" ".join(text.lstrip("*_").split()))
    if not again or any(others) or not table.random or len(table.entries) < 2:
        return None
    times = TIMES.get((again["times"] or "").lower(), "1")
    others_to_roll = sum(entry.chance != 0 for entry in table.entries) - 1
    differ = "no repeats" in text and others_to_roll >= int(times)
    reference = Reference(table.id, text, times, no_repeats=differ, without=number)
    first, stop, rest = text.partition(". ")
    # What follows may say what the results do: "If they are the same, make it worse."
    if rest and not re.search(r"(?i)ignor|roll|[*_]", rest):
        return replace(reference, printed=first, stop="."), stop[1:] + rest
    return (reference,)
