"""Which entry each throw gives, arranged in the order in which a reader looks it up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product

from rollpress.immutable import immutable
from rollpress.model.scheme import Scheme
from rollpress.tables.layout.labels import Axis, axes
from rollpress.tables.layout.naming import coin_sides
from rollpress.tables.layout.shapes import Block, Result, Row, Step
from rollpress.text.words import die_name, say


@immutable
class Lookup:
    """`results` has one item for each combination of positions, the first axis varying slowest."""

    axes: tuple[Axis, ...]
    results: tuple[Result, ...]
    # A list reads best when it is cut at multiples of this: the tens of a d100.
    stride: int = 1


def look_up(scheme: Scheme, slots: Sequence[Result]) -> Lookup:
    """Familiar forms (d66, d100, a run of coin flips) become one axis; others keep one a die."""
    results = tuple(Result(None) if cell is None else slots[cell - 1] for cell in scheme.cells)
    count = len(scheme.dice)
    if not count:
        return Lookup((Axis("", (("",),)),), results)
    if scheme.percentile:
        numbers = [f"{number:0{count}}"[-count:] for number in range(1, 10**count + 1)]
        # A d10 shows the digit of its face, and face 10 is the 0: digit d is position d - 1.
        places = [int("".join(str((int(d) - 1) % 10) for d in number)) for number in numbers]
        return _one_axis(
            die_name(10**count), numbers, [results[place] for place in places], stride=10
        )
    if scheme.digits:
        numbers = ["".join(faces) for faces in product("123456", repeat=count)]
        return _one_axis(die_name("6" * count), numbers, results, stride=6)
    if scheme.coins:
        return _runs_of_flips(results)
    return Lookup(axes(scheme), results)


def _one_axis(name: str, labels: Sequence[str], results: Sequence[Result], stride: int) -> Lookup:
    return Lookup((Axis(name, tuple((label,) for label in labels)),), tuple(results), stride)


def _runs_of_flips(results: Sequence[Result]) -> Lookup:
    """Each result's runs stand together, the shortest and so the likeliest first."""
    runs: list[tuple[str, Result]] = []
    for _, alike in groupby(_flips("", results), key=lambda run: run[1]):
        runs += sorted(alike, key=lambda run: len(run[0]))
    axis = Axis(say("flips"), tuple((run or say("any"),) for run, _ in runs), ordered=False)
    return Lookup((axis,), tuple(result for _, result in runs), stride=8)


def _flips(so_far: str, results: Sequence[Result]) -> Iterator[tuple[str, Result]]:
    """A run ends as soon as its result is settled, so none is the start of another."""
    if len(set(results)) == 1:
        yield so_far, results[0]
    else:
        half, (heads, tails) = len(results) // 2, coin_sides()
        yield from _flips(so_far + heads, results[:half])
        yield from _flips(so_far + tails, results[half:])


def _runs(axis: Axis, results: tuple[Result, ...]) -> Iterator[tuple[str, tuple[Result, ...]]]:
    """What each position of the axis leads to; neighbours that lead to the same share a label."""
    size = len(results) // len(axis.faces)
    parts = [results[start : start + size] for start in range(0, len(results), size)]
    first = 0
    for part, run in groupby(parts):
        length = len(list(run))
        yield axis.label(first, first + length - 1), part
        first += length


def branches(
    lookup: Lookup, depth: int, steps: tuple[Step, ...] = ()
) -> Iterator[tuple[tuple[Step, ...], Lookup]]:
    """Follow the leading axes until `depth` are left."""
    if len(lookup.axes) <= depth:
        yield steps, lookup
        return
    axis = lookup.axes[0]
    for label, part in _runs(axis, lookup.results):
        rest = Lookup(lookup.axes[1:], part)
        yield from branches(rest, depth, (*steps, Step(axis.name, label)))


def blocks(lookup: Lookup, steps: tuple[Step, ...] = ()) -> list[Block]:
    """The lookup as lists under block headings."""
    seen: set[int | None] = set()

    def row(label: str, result: Result) -> Row:
        if result.number in seen:
            return Row(label, replace(result, first=False))
        seen.add(result.number)
        return Row(label, result)

    found = []
    for path, rest in branches(lookup, 1, steps):
        (axis,) = rest.axes
        rows = [row(label, part[0]) for label, part in _runs(axis, rest.results)]
        found.append(Block(path, axis.name, tuple(rows)))
    return found


def settles_early(scheme: Scheme, listed: Sequence[Block]) -> bool:
    """Whether it is on coins, and some result needs fewer flips than the scheme has."""
    runs = sum(row.label.count(",") + 1 for block in listed for row in block.rows)
    return bool(scheme.coins) and runs < len(scheme.cells) * len(listed)
