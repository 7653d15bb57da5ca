"""`rollpress odds`: the exact odds of a dice expression."""

import sys
from collections.abc import Iterator
from fractions import Fraction

import click

from rollpress.cli.options import json_option
from rollpress.cli.terminal import columns, fail, print_json, report
from rollpress.dice import exact
from rollpress.dice.other_readings import other_readings
from rollpress.dice.parser import parse
from rollpress.model.problem import Mistake, Problem
from rollpress.text.numbers import number

BAR_WIDTH = 36
LONGEST_FRACTION = 21  # characters; a longer one tells a reader nothing, and is left to --json


# An expression may begin with a minus sign.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("expression")
@json_option
def odds(expression: str, as_json: bool) -> None:
    """Show the exact odds of a dice expression.

    Put it in quotes: "2d6 + 1 >= 7".
    """
    try:
        found = exact.odds(parse(expression))
    except Mistake as mistake:
        fail([mistake.at("")])
    notes = list(filter(None, [found.note, *other_readings(expression)]))
    if as_json:
        outcomes = {str(outcome): str(chance) for outcome, chance in found.chances.items()}
        note = {"note": " ".join(notes)} if notes else {}
        print_json({"mean": str(found.mean), "outcomes": outcomes} | note)
    else:
        click.echo(f"{expression.strip()}\nmean {_mean(found.mean, is_exact=not found.note)}\n")
        click.echo("\n".join(_histogram(found.chances)))
    if notes:
        report([Problem("", None, "note", each, code="other-reading") for each in notes])


def _mean(mean: Fraction, is_exact: bool) -> str:
    if mean.denominator == 1:
        return str(mean)
    return f"{float(mean):.4f}" + (
        f" ({mean})" if is_exact and len(str(mean)) <= LONGEST_FRACTION else ""
    )


def _histogram(chances: dict[int, Fraction]) -> Iterator[str]:
    figures = [["result", *map(str, chances)], ["chance", *map(_percent, chances.values())]]
    exactly = ["exactly", *map(str, chances.values())]
    if max(map(len, exactly)) <= LONGEST_FRACTION:
        figures.append(exactly)
    at_least, at_most, below = ["at least"], ["at most"], Fraction(0)
    for chance in chances.values():
        at_least.append(_percent(1 - below))
        below += chance
        at_most.append(_percent(below))
    figures += [at_least, at_most]
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    scale = BAR_WIDTH / float(max(chances.values()))
    bars = ["", *(block * round(scale * chance) for chance in chances.values())]
    return columns(list(zip(*figures, bars, strict=True)), left={len(figures)})


def _percent(chance: Fraction) -> str:
    """Never rounded to impossible or to certain."""
    text = number(chance * 100, 2) + "%"
    if chance == 1:
        return "100%"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)
