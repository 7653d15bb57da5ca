"""How one record differs from another, in lines for the terminal."""

from collections.abc import Iterator, Mapping

from rollpress.printings.record import BookRecord, PrintedTable
from rollpress.text.gist import gist, reads_alike
from rollpress.text.numbers import counted


def changes_between(before: BookRecord, now: BookRecord) -> list[str]:
    return [
        *_tables(before, now),
        *_rolled(before, now),
        *_tracks(before, now),
        *_figures(before, now),
    ]


def _tables(before: BookRecord, now: BookRecord) -> Iterator[str]:
    for id, table in now.tables.items():
        if id not in before.tables:
            yield f"{id}: new table, {table.dice}"
        elif change := _table_change(before.tables[id], table):
            yield f"{id}: {change}"
    yield from (f"{id}: table removed" for id in before.tables if id not in now.tables)
    for id in now.lookups | before.lookups:
        if id not in now.lookups or id not in before.lookups:
            yield f"{id}: new rolls" if id in now.lookups else f"{id}: rolls removed"
        elif change := _rolls_change(before.lookups[id], now.lookups[id]):
            yield f"{id}: {change}"


def _table_change(old: PrintedTable, new: PrintedTable) -> str:
    if old.dice != new.dice:
        return f"{old.dice} -> {new.dice}"
    return _rolls_change(old.rolls, new.rolls)


def _rolls_change(old: Mapping[str, str], new: Mapping[str, str]) -> str:
    if old.keys() != new.keys():
        return "the ranges have changed"
    edited = [roll for roll, text in new.items() if not reads_alike(old[roll], text)]
    if not edited:
        return ""
    if moved := [roll for roll in edited if gist(old[roll]) != gist(new[roll])]:
        return f"{counted(len(moved), 'roll gives', 'rolls give')} another entry"
    return f"{counted(len({new[roll] for roll in edited}), 'entry', 'entries')} reworded"


def _rolled(before: BookRecord, now: BookRecord) -> Iterator[str]:
    for name in now.rolled | before.rolled:
        if name not in now.rolled:
            yield f"{name} removed"
        elif name not in before.rolled or before.rolled[name].results != now.rolled[name].results:
            yield f"{name} rolled afresh"
    for id in now.numbers | before.numbers:
        if before.numbers.get(id) != now.numbers.get(id):
            yield f"{id}: the passages' numbers have changed"


def _tracks(before: BookRecord, now: BookRecord) -> Iterator[str]:
    for game in now.tracks | before.tracks:
        was, becomes = before.tracks.get(game, {}), now.tracks.get(game, {})
        for label in becomes | was:
            if label not in was:
                yield f"{label}: new, {becomes[label]} boxes ({game})"
            elif label not in becomes:
                yield f"{label}: removed ({game})"
            elif was[label] != becomes[label]:
                yield f"{label}: {was[label]} -> {becomes[label]} boxes ({game})"


def _figures(before: BookRecord, now: BookRecord) -> Iterator[str]:
    for game in now.figures | before.figures:
        if game not in before.figures or game not in now.figures:
            yield f"{game}: new game" if game in now.figures else f"{game}: game removed"
            continue
        old, new = before.figures[game], now.figures[game]
        for name in new | old:
            if (was := old.get(name, "none")) != (becomes := new.get(name, "none")):
                yield f"{name}: {was} -> {becomes} ({game})"
