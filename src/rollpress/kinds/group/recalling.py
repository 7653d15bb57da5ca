"""A group keeps the rows that the lock has for it."""

import re
from collections.abc import Callable
from dataclasses import replace

from rollpress.kinds.group.composing import row_text
from rollpress.kinds.group.model import Group, GroupFigures, GroupRows, Member, Members
from rollpress.printings.first_format import FirstFormatLock
from rollpress.printings.history import History

# Rows from a lock of format 1 have no record of their source. They are taken to be from this one
# if their largest gap from its odds is within so much of that of fresh rows.
TOLERATED_GAP = 0.1


def with_recorded_rows(
    group: Group, figures: GroupFigures, history: History, solve: Callable[[Group], GroupFigures]
) -> GroupFigures:
    """Returns the figures of the rows to print, which are measured afresh."""
    rows = figures.rows
    if isinstance(history.lock, FirstFormatLock):
        found = _read_rows(group, history.lock.rows_of_group(group.id))
        if found and _gap(solve(replace(group, recorded=found))) <= _gap(figures) + TOLERATED_GAP:
            rows = found
    plain = [[[(each.word, each.stats) for each in sort] for sort in row] for row in rows]
    Plain = list[list[list[tuple[str, tuple[int, ...]]]]]
    kept = history.kept(
        f"{group.id}: rows", group.source, Plain, plain, fits=lambda r: _fits(group, _members(r))
    )
    rows = _members(kept)
    return figures if rows == figures.rows else solve(replace(group, recorded=rows))


def _members(rows: list[list[list[tuple[str, tuple[int, ...]]]]]) -> GroupRows:
    return tuple(tuple(tuple(Member(*each) for each in sort) for sort in row) for row in rows)


def _gap(figures: GroupFigures) -> float:
    return max(distance.gap for distance in figures.distances)


def _fits(group: Group, rows: GroupRows) -> bool:
    return len(rows) == group.rows and all(
        len(row) == len(group.members)
        and all(
            member.word in (sort.one_of or [""]) and len(member.stats) == len(sort.each)
            for sort, members in zip(group.members, row, strict=True)
            for member in members
        )
        for row in rows
    )


def _read_rows(group: Group, texts: list[str]) -> GroupRows:
    """Returns the rows that print as these texts, or none if this group could not print them."""
    spaced = [text.replace("\xa0", " ") for text in texts]
    rows = tuple(tuple(_read_sort(sort, text) for sort in group.members) for text in spaced)
    printed = (row_text(group, row).replace("\xa0", " ") for row in rows)
    return rows if _fits(group, rows) and list(printed) == spaced else ()


def _read_sort(sort: Members, text: str) -> tuple[Member, ...]:
    """Returns its members in a row such as "**3 hands** pike 4, 2; axe 5."."""
    names = "|".join(map(re.escape, filter(None, [sort.plural, sort.name])))
    found = re.search(rf"\*\*(\d+) (?:× )?(?:{names})\*\* ?([^*]*)\.", text)
    found = found or re.search(rf"(?:^|, )(\d+) (?:× )?(?:{names})()(?:,|$)", text)
    if not found:
        return ()
    members = []
    for lot in found[2].replace("−", "-").split("; "):
        word = max((each for each in sort.one_of if lot.startswith(each)), key=len, default="")
        numbers = re.findall(r"-?\d+(?:/-?\d+)*", lot.removeprefix(word))
        if sort.each:
            members += [Member(word, tuple(map(int, each.split("/")))) for each in numbers]
        else:
            count = numbers[0].partition("/")[0] if numbers else 1 if word else found[1]
            members += [Member(word, ())] * int(count)
    return tuple(members)
