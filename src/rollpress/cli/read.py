"""`rollpress read`: what a table file was understood as."""

from dataclasses import asdict
from pathlib import Path

import click

from rollpress.cli.options import PATH, json_option
from rollpress.cli.terminal import print_json, report
from rollpress.model.problem import has_errors
from rollpress.model.table import Entry, Table
from rollpress.publish.loading.project import tables_in
from rollpress.tables.inference.spans import spell


@click.command()
@click.argument("file", type=PATH)
@json_option
def read(file: Path, as_json: bool) -> None:
    """Show what a table file was understood as, and its faults."""
    found, problems = tables_in(file)
    if as_json:
        tables = [_as_data(table) for table in found]
        print_json({"tables": tables, "problems": [asdict(problem) for problem in problems]})
    elif found:
        click.echo("\n\n".join(map(_as_text, found)))
    report(problems)
    if has_errors(problems):
        raise SystemExit(1)


def _rolls(entry: Entry) -> str:
    return ", ".join(map(spell, entry.spans))


def _as_data(table: Table) -> dict[str, object]:
    return {
        "id": table.id,
        "title": table.title,
        "line": table.line,
        "random": table.random,
        "roll": table.roll,
        "modified": table.modified,
        "dice": table.dice,
        "columns": table.columns,
        "entries": [
            {
                "cells": entry.cells,
                "chance": None if entry.chance is None else str(entry.chance),
                **({"rolls": _rolls(entry)} if entry.spans else {}),
                **({"tags": entry.tags} if entry.tags else {}),
            }
            for entry in table.entries
        ],
    }


def _as_text(table: Table) -> str:
    if not table.random:
        how = "not rolled"
    elif table.roll:
        how = f"rolled on {table.roll}" + (" plus a modifier" if table.modified else "")
    else:
        how = f"pinned to {table.dice}" if table.dice else "dice to be picked"
    count = f"{len(table.entries)} {'entry' if len(table.entries) == 1 else 'entries'}"
    rows = [
        (_rolls(entry), "" if entry.chance is None else str(entry.chance), " | ".join(entry.cells))
        for entry in table.entries
    ]
    widths = [max(len(row[column]) for row in rows) for column in (0, 1)]
    if table.columns:
        rows.insert(0, ("", "", click.style(" | ".join(table.columns), underline=True)))
    lines = [f"{click.style(table.title, bold=True)} ({table.id}): {count}, {how}"]
    for *figures, text in rows:
        padded = [cell.rjust(width) for cell, width in zip(figures, widths, strict=True) if width]
        lines.append("  ".join(["", *padded, text.replace("\n", " ")]))
    return "\n".join(lines)
