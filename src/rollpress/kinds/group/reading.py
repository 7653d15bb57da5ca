"""A file of the kind `group`, with everything that is wrong with it."""

import re
from dataclasses import field
from math import prod

from rollpress.immutable import immutable
from rollpress.kinds.derived.model import Formula
from rollpress.kinds.derived.reading import DerivedReader, WrittenDerived
from rollpress.kinds.group import limits
from rollpress.kinds.group.model import Group, Members
from rollpress.model.problem import quoted


@immutable
class WrittenMembers:
    name: str
    plural: str = ""
    number: str = "1"
    each: dict[str, str] = field(default_factory=dict)
    one_of: tuple[str, ...] | dict[str, int] = ()


@immutable(kw_only=True)
class GroupFile(WrittenDerived):
    members: tuple[WrittenMembers, ...]
    rows: str = "20"


def read_group(written: GroupFile, reading: DerivedReader) -> Group:
    reading.within(("members",), "the sorts of member", len(written.members), 1, limits.MAX_SORTS)
    members = tuple(_members(sort, place, reading) for place, sort in enumerate(written.members))
    text = written.rows.lower().replace(" ", "")
    rows, dice = 0, None
    if re.fullmatch(r"[0-9]{1,9}", text):
        rows = int(text)
    elif re.fullmatch(r"d[0-9]{1,4}(?:[x×*]d[0-9]{1,4}){0,3}", text):
        sides = re.findall(r"[0-9]+", text)
        rows = prod(6 ** len(die) if re.fullmatch("66+", die) else int(die) for die in sides)
        dice = text
    else:
        hint = "write a number, or dice such as `d20×d20`"
        reading.error(
            ("rows",), f"`rows` cannot be {quoted(written.rows)}", hint, code="out-of-range"
        )
        rows = 2
    reading.within(("rows",), "`rows`", rows, 2, limits.MAX_ROWS)
    shared = reading.shared({}, [sort.number for sort in members], [sort.each for sort in members])
    return Group(**shared, rows=rows, dice=dice, members=members)


def _members(written: WrittenMembers, place: int, reading: DerivedReader) -> Members:
    path, lines = ("members", place), reading.lines
    taken = {*reading.written.params, *(step.name for step in reading.assigned)}
    for name in written.each:
        reading.new_name((*path, "each", name), name, taken)
    reading.within((*path, "each"), "the rolls in `each`", len(written.each), 0, limits.MAX_STATS)
    words, at = written.one_of, (*path, "one_of")
    reading.within(at, "the words in `one_of`", len(words), 0, limits.MAX_WORDS)
    if not isinstance(words, dict):
        words = {word: words.count(word) for word in words[: limits.MAX_WORDS]}
    for word, weight in words.items():
        reading.within(at, f"the weight of {quoted(word)}", weight, 1, 10**6)
        if not word.strip():
            reading.error(
                at, "a word in `one_of` is empty", "write one, such as `unarmed`", code="empty-text"
            )
    return Members(
        written.name,
        written.plural,
        Formula(written.number, lines.get((*path, "number"), lines[path])),
        {name: Formula(text, lines[*path, "each", name]) for name, text in written.each.items()},
        words,
    )
