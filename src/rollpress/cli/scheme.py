"""`rollpress scheme`: which dice index a table of a given size."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

import click

from rollpress.cli.options import json_option
from rollpress.cli.terminal import columns, print_json
from rollpress.model.problem import Mistake
from rollpress.model.scheme import Scheme
from rollpress.schemes.advice import alternatives, clean_neighbours
from rollpress.schemes.choice import MOST_ENTRIES, check_count, choose, choose_dice
from rollpress.schemes.grids import Handful, notation_of, reroll_chance, size
from rollpress.tables.layout.instructions import instruction
from rollpress.text.numbers import counted

MOST_EXPLAINED = 3
# JSON lists every cell. This is about 50 MB of it.
MOST_JSON_CELLS = 10_000_000


@click.command()
@click.argument("counts", metavar="COUNT...", nargs=-1, required=True)
@click.option("--prefer", default="default", help="default, fewest-rerolls or fewest-dice.")
@click.option(
    "--bag", default="standard", help="standard, d6, dcc, coins, cards, or a list such as d6,d20."
)
@json_option
def scheme(counts: tuple[str, ...], prefer: str, bag: str, as_json: bool) -> None:
    """Show which dice roll fairly on a table of COUNT entries.

    COUNT may be a range, such as 1-400.
    """
    try:
        wanted = _counts(counts)
        chosen = [(count, choose_dice(count, prefer, bag)) for count in wanted]
        if as_json and sum(size(dice) for _, dice in chosen) > MOST_JSON_CELLS:
            raise Mistake(
                f"the JSON would list more than the limit of {MOST_JSON_CELLS:,} cells",
                "ask for fewer counts at a time",
                code="over-limit",
            )
    except Mistake as mistake:
        raise click.BadParameter(f"{mistake.message}; {mistake.hint}") from None
    if as_json:
        print_json([_as_json(choose(count, prefer, bag)) for count in wanted])
    elif len(wanted) > MOST_EXPLAINED:
        click.echo("\n".join(_summary(chosen)))
    else:
        click.echo("\n\n".join("\n".join(_explained(count, prefer, bag)) for count in wanted))


def _counts(words: Iterable[str]) -> list[int]:
    counts: list[int] = []
    for word in words:
        if not (span := re.fullmatch(r"([0-9]{1,18})(?:[-–]([0-9]{1,18}))?", word)):
            raise Mistake(
                f"`{word}` is not a count", "give a number such as 330, or 1-400", code="bad-count"
            )
        low, high = int(span[1]), int(span[2] or span[1])
        if high < low:
            raise Mistake(
                f"the range {word} runs backwards", f"write {high}-{low}", code="bad-range"
            )
        check_count(high)
        counts += range(low, high + 1)
        if len(counts) > MOST_ENTRIES:
            raise Mistake(
                f"that is more than {MOST_ENTRIES:,} counts",
                "ask for fewer at a time",
                code="over-limit",
            )
    return counts


def _as_json(scheme: Scheme) -> dict[str, object]:
    return {
        "entries": scheme.entries,
        "notation": scheme.notation,
        "reroll_chance": str(scheme.reroll_chance),
        "dice": [{"sides": die.sides, "faces": die.faces} for die in scheme.dice],
        "cells": scheme.cells,
    }


def _summary(chosen: Iterable[tuple[int, Handful]]) -> Iterator[str]:
    rows = [("Entries", "Dice", "Cells each", "Spare", "Rerolls")]
    for count, dice in chosen:
        each, spare = divmod(size(dice), count)
        rerolls = _chance(reroll_chance(count, dice))
        rows.append((str(count), notation_of(dice), str(each), str(spare), rerolls))
    return columns(rows, left=range(5))


def _explained(count: int, prefer: str, bag: str) -> Iterator[str]:
    chosen = choose(count, prefer, bag)
    yield f"{counted(count, 'entry', 'entries')}: {chosen.notation}"
    yield f"  {instruction(chosen)}"
    if not chosen.dice:
        return
    yield f"  {_shape(chosen)}"
    yield f"  Chance of a reroll: {_chance(chosen.reroll_chance)}."
    if others := alternatives(chosen, bag):
        yield "  Alternatives:"
        rows = [
            (
                f"--prefer {name}",
                other.notation,
                f"rerolls: {_chance(other.reroll_chance)}",
                f"{counted(other.cells_each, 'cell', 'cells')} to an entry",
            )
            for name, other in others.items()
        ]
        yield from (f"    {line}" for line in columns(rows, left=range(5)))
    if chosen.reroll_chance and (near := clean_neighbours(count, prefer, bag)):
        yield f"  {_advice(count, near)}"


def _shape(scheme: Scheme) -> str:
    ranges = [die.positions for die in scheme.dice]
    if len(ranges) == 1 or scheme.percentile or scheme.digits or scheme.coins or scheme.cards:
        shape = f"One list of {len(scheme.cells):,} cells"
    else:
        *_, across, rows = ranges
        blocks = counted(len(scheme.cells) // (across * rows), "block", "blocks")
        shape = f"{blocks} of {across} columns and {rows} rows"
    if scheme.cells_each > 1:
        shape += f", {scheme.cells_each:,} cells to an entry"
    if scheme.spare:
        shape += f", with {counted(scheme.spare, 'cell', 'cells')} marked “roll again”"
    return shape + "."


def _advice(count: int, near: Sequence[Scheme]) -> str:
    steps: list[str] = []
    for other in near:
        change = abs(other.entries - count)
        amount = f"{change:,}" if steps else counted(change, "entry", "entries")
        steps.append(f"{'add' if other.entries > count else 'cut'} {amount}")
    change_either = f"{steps[0]}, or {steps[1]}," if len(steps) > 1 else steps[0]
    results = "; ".join(f"{other.entries:,} is {other.notation}" for other in near)
    return f"Tip: {change_either} to roll with no rerolls ({results})."


def _chance(chance: Fraction) -> str:
    if not chance:
        return "none"
    percent = float(100 * chance)
    return f"{chance} ({percent:.3g}%)" if percent >= 0.01 else f"{chance} (under 0.01%)"
