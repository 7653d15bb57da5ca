"""Results go to stdout; progress and problems go to stderr."""

import codecs
import io
import json
import os
import sys
import time
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import NoReturn

import click

from rollpress.model.problem import Problem

COLOURS = {"error": "red", "warning": "yellow", "note": None}
# Seconds between reports of progress, on a terminal and in a log.
OFTEN, SELDOM = 0.2, 10
PLAINER = str.maketrans("×–—−“”‘’·", "x---\"\"''-") | str.maketrans(
    {"±": "+-", "…": "...", "≈": "~"}
)


def suit_the_console() -> None:
    """Where its encoding lacks a sign, print a plainer one: d6xd6 can still be read, and typed."""

    def plainer(error: UnicodeError) -> tuple[bytes, int]:
        assert isinstance(error, UnicodeEncodeError)
        text = error.object[error.start : error.end].translate(PLAINER)
        return text.encode("ascii", "replace"), error.end

    codecs.register_error("plainer", plainer)
    # A program that is started with no console, as from the Start menu, has no streams.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, nowhere := Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
            os.set_inheritable(nowhere.fileno(), True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainer")


def print_json(value: object) -> None:
    # ASCII, so that it survives a console of any encoding.
    click.echo(json.dumps(value))


def problems_as_json(problems: Iterable[Problem]) -> list[dict[str, object]]:
    """A problem with a whole file or line is placed at its start."""
    return [
        asdict(problem) | {"line": problem.line or 1, "column": problem.column or 1}
        for problem in problems
    ]


def report(problems: Iterable[Problem]) -> None:
    for problem in problems:
        click.secho(str(problem), fg=COLOURS[problem.severity], err=True)


def fail(problems: Iterable[Problem]) -> NoReturn:
    report(problems)
    raise SystemExit(1)


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """One line that is rewritten on a terminal; in a log, a new line now and then."""
    live, last, shown = sys.stderr.isatty(), time.monotonic(), ""

    def show(done: int, total: int) -> None:
        nonlocal last, shown
        if time.monotonic() - last >= (OFTEN if live else SELDOM):
            last, shown = time.monotonic(), f"{doing}: {done} of {total}"
            click.echo(f"\r{shown}" if live else shown, err=True, nl=not live)

    try:
        yield show
    finally:
        if live and shown:
            click.echo("\r" + " " * len(shown) + "\r", err=True, nl=False)


def columns(rows: Sequence[Sequence[str]], left: Container[int]) -> Iterator[str]:
    """Cells are set to the right, but for those in the columns `left`."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = [str.ljust if place in left else str.rjust for place in range(len(widths))]
    for row in rows:
        cells = zip(sides, row, widths, strict=True)
        yield "  ".join(side(cell, width) for side, cell, width in cells).rstrip()
