"""A table that is in print gets a numbering in which every printed roll keeps its entry."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import zip_longest

from rollpress.model.numbering import Numbering
from rollpress.model.problem import Mistake, Report, did_you_mean, quoted
from rollpress.model.project import SETTINGS_FILE
from rollpress.model.settings import Settings
from rollpress.model.table import Table
from rollpress.printings.following import Followed, follow
from rollpress.printings.freezing import on_own_die
from rollpress.printings.record import FrozenTable
from rollpress.schemes.growth import grown, grown_deck, on_dice
from rollpress.schemes.weights import room_of
from rollpress.tables.layout.numbering import fresh_numbering, is_ours, shares_of
from rollpress.text.gist import gist, keys_of, written
from rollpress.text.numbers import counted, percent
from rollpress.text.plain import plain

# What `was` says of an entry that is none of the printed ones.
NEW = "new"
# Fresh dice are much simpler if they are at most half as many, or save so many rerolls.
MUCH_FEWER_REROLLS = Fraction(1, 5)


def in_print(
    table: Table, printed: Sequence[tuple[str, FrozenTable]], settings: Settings, report: Report
) -> Table:
    """Returns the table with its entries' keys and, unless it is numbered afresh, its numbering.

    `printed` has the table in each printing, by the printing's name, the latest first.
    Raises Mistake.
    """
    name, last = printed[0]
    texts, shares = [written(entry.cells) for entry in table.entries], shares_of(table)
    as_printed = [(entry.text, entry.share) for entry in last.entries]
    weights = [entry.share for entry in last.entries], shares
    followed = follow([e.text for e in last.entries], texts, weights, _said(table, last, texts))
    keys = {number: last.entries[was - 1].key for was, number in followed.same.items()}
    others = [number for number in range(1, len(texts) + 1) if number not in keys]
    fresh_keys = keys_of((texts[n - 1] for n in others), (entry.key for entry in last.entries))
    keys |= dict(zip(others, fresh_keys, strict=True))
    table = replace(table, keys=tuple(key for _, key in sorted(keys.items())))

    is_moved = _would_move(table, last, followed, settings)
    is_followed = (is_moved or is_ours(table, settings)) and last.rolled and not table.rolled_ahead
    if not is_followed or _renumbers(table, name, last, report):
        return table
    if is_moved and not table.counted_off:
        message = f"your new numbers would move rolls of `{name}`, so the table keeps those"
        hint = "to print your numbers, set `renumber: true` for it"
        report.warning(table.line, message, hint, code="numbers-not-used")
    table = table.without_roll() if is_moved else table
    if followed.doubts:
        _ask(table, name, last, followed, report)
        return table
    numbering, numbers = _with_earlier_entries([each for _, each in printed])
    same = {numbers[key]: n for n, key in keys.items() if key in numbers and shares[n - 1]}
    if not same:
        return table
    same |= {numbers[key]: n for key, n in _merged(last, followed, shares) if key in numbers}
    if numbering is None or bool(numbering.parts) == (table.dealt_with is not None):
        raise _must_renumber(table, name, "was printed with another kind of roll")
    if not numbering.parts:
        return replace(table, numbering=grown_deck(numbering, same, shares, followed.successors))
    if not numbering.most_dice:
        return table
    bag = table.bag or settings.bag
    asks_anew = (table.dice and table.dice != last.pin) or bag != last.bag
    if asks_anew and fresh_numbering(table, settings).parts[0].dice != numbering.parts[0].dice:
        raise _must_renumber(table, name, "is in print on other dice than its settings ask for")
    if as_printed == list(zip(texts, shares, strict=True)):
        return replace(table, numbering=last.numbering)
    numbering = grown(numbering, same, shares, bag, followed.successors, room_of(table, shares))
    _advise(table, numbering, fresh_numbering(replace(table, dice=None), settings), report)
    return replace(table, numbering=numbering)


def _merged(
    last: FrozenTable, followed: Followed, shares: Sequence[int]
) -> Iterator[tuple[str, int]]:
    """Yields the key of each printed repeat that has become weight, with that entry's number."""
    kept = {last.entries[was - 1].text: (was, number) for was, number in followed.same.items()}
    gained = {n: shares[n - 1] - last.entries[was - 1].share for was, n in kept.values()}
    for was, entry in enumerate(last.entries, 1):
        if was not in followed.same and entry.text in kept:
            number = kept[entry.text][1]
            if gained[number] >= entry.share:
                gained[number] -= entry.share
                yield entry.key, number


def _would_move(table: Table, last: FrozenTable, followed: Followed, settings: Settings) -> bool:
    """Whether the author's die would give printed entries other rolls than they had.

    Numbers that were retyped on the same die are the author's own correction, and stand.
    """
    if is_ours(table, settings) and not table.counted_off:
        return False
    if not (last.numbering and last.numbering.parts and (own := on_own_die(table))):
        return False
    if table.counted_off:
        is_in_order = all(was == number for was, number in followed.same.items())
        return not (is_in_order and own == last.numbering)
    if [part.dice for part in last.numbering.parts] == [own.parts[0].dice]:
        return False
    pairs = zip_longest(last.numbering.faces, own.faces)
    return any(was in followed.same and followed.same[was] != now for was, now in pairs)


def _must_renumber(table: Table, name: str, why: str) -> Mistake:
    hint = f"put that back, or set `renumber: true` and owners of `{name}` get the table as errata"
    return Mistake(f"`{table.id}` {why}, so its rolls would move", hint, code="rolls-would-move")


def _renumbers(table: Table, name: str, last: FrozenTable, report: Report) -> bool:
    """A `renumber` that is left in must not move the rolls of the printing that it led to."""
    if table.renumber and table.renumber == last.renumber:
        message = f"`{table.id}` was numbered afresh for `{name}`, and keeps those rolls"
        hint = f"remove `renumber`; or, to number it afresh once more, write `renumber: {name}`"
        report.note(table.line, message, hint, code="renumber-done")
    return bool(table.renumber) and table.renumber != last.renumber


def _said(table: Table, last: FrozenTable, texts: Sequence[str]) -> dict[int, int | None]:
    """Returns what `was` says, less what the last printing took into account. Raises Mistake."""
    said: dict[int, int | None] = {}
    for now, before in table.was.items():
        if last.was.get(now) != before:
            is_new = before.strip().lower() == NEW
            was = None if is_new else _named(before, [e.text for e in last.entries], "printed")
            if was and was in said.values():
                message = f"`was` gives {quoted(before)} to two entries"
                raise Mistake(message, f"say `{NEW}` of one of them", code="bad-was")
            said[_named(now, texts, "present")] = was
    return said


def _named(words: str, texts: Sequence[str], which: str) -> int:
    """Returns the number of the entry that has these words, or that alone holds them."""
    wanted, gists = gist(words), list(map(gist, texts))
    if wanted in gists:
        return gists.index(wanted) + 1
    holding = [number for number, each in enumerate(gists, 1) if wanted in each]
    if len(holding) == 1:
        return holding[0]
    message = (
        f"in `was`, {quoted(words)} is {'several' if holding else 'none'} of the {which} entries"
    )
    hint = "give more of its words" if holding else did_you_mean(words, map(plain, texts))
    raise Mistake(message, hint, code="bad-was")


def _ask(table: Table, name: str, last: FrozenTable, followed: Followed, report: Report) -> None:
    def as_yaml(text: str) -> str:
        return "'" + " ".join(plain(text).replace("'", "''").split()) + "'"

    left = list(followed.doubts)
    while left:
        was, number = left[0]
        related = [pair for pair in left if pair[0] == was or pair[1] == number]
        left = [pair for pair in left if pair not in related]
        olds = [last.entries[n - 1].text for n in dict.fromkeys(old for old, _ in related)]
        news = [written(table.entries[n - 1].cells) for n in dict.fromkeys(n for _, n in related)]
        message = (
            f"is {' or '.join(map(quoted, news))} the entry that `{name}` printed as "
            f"{' or '.join(map(quoted, olds))}?"
        )
        hint = (
            f"say which in {SETTINGS_FILE}, with `{NEW}` for an entry that was not printed:\n"
            f"  tables:\n    {table.id}:\n      was: {{{as_yaml(news[0])}: {as_yaml(olds[0])}}}"
        )
        report.error(table.entries[number - 1].line, message, hint, code="entry-in-doubt")


def _with_earlier_entries(
    printed: Sequence[FrozenTable],
) -> tuple[Numbering | None, dict[str, int]]:
    """Returns the last numbering, and the number that each entry has in it, by its key.

    An entry that was dropped between printings is put back on its rolls if they are still free,
    so that it has them again if it returns.
    """
    last = printed[0]
    numbers = {entry.key: number for number, entry in enumerate(last.entries, 1) if entry.share}
    if (numbering := last.numbering) is None:
        return None, numbers
    rows = [*(list(part.cells) for part in numbering.parts), list(numbering.faces)]
    count = len(last.entries)
    for earlier in printed[1:]:
        if earlier.series != last.series or earlier.numbering is None:
            break
        dropped = {n: e.key for n, e in enumerate(earlier.entries, 1) if e.key not in numbers}
        places: dict[int, list[tuple[int, int]]] = {}
        pairs = zip(earlier.numbering.parts, numbering.parts, strict=False) if dropped else ()
        olds = {n: on_dice(old, now.dice).cells for n, (old, now) in enumerate(pairs)}
        rows[-1] += [None] * (len(earlier.numbering.faces) - len(rows[-1]))
        for row, cells in (olds | {-1: earlier.numbering.faces}).items():
            for place, number in enumerate(cells):
                if number in dropped:
                    places.setdefault(number, []).append((row, place))
        for number, held in places.items():
            if not any(rows[row][place] for row, place in held):
                numbers[dropped[number]] = count = count + 1
                for row, place in held:
                    rows[row][place] = count
    parts = (replace(p, cells=tuple(row)) for p, row in zip(numbering.parts, rows, strict=False))
    return Numbering(tuple(parts), tuple(rows[-1])), numbers


def _advise(table: Table, kept: Numbering, fresh: Numbering, report: Report) -> None:
    fewer_dice = 2 * fresh.most_dice <= kept.most_dice and len(kept.parts) > 1
    if fewer_dice or kept.reroll_chance - fresh.reroll_chance >= MUCH_FEWER_REROLLS:
        message = f"to keep its printed rolls, `{table.id}` takes {_effort(kept)}"
        hint = (
            f"`renumber: true` would put it on {fresh.parts[0].scheme.notation}, which is "
            f"{_effort(fresh)}; but printed copies would then disagree"
        )
        report.note(table.line, message, hint, code="renumber-is-simpler")


def _effort(numbering: Numbering) -> str:
    again = numbering.reroll_chance
    rerolls = f", with a reroll {percent(again)} of the time" if again else ""
    return counted(numbering.most_dice, "die", "dice") + rerolls
