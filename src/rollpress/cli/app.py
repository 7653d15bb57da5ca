"""The `rollpress` command."""

import io
import sys

import typer

from rollpress.cli import build, export, init, odds, read, roll, scheme, serve, simulate

app = typer.Typer(
    help="Turn a folder of RPG tables into a printable zine and a static site.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(init.init)
app.command()(build.build)
app.command()(serve.serve)
app.command()(build.check)
app.command()(scheme.scheme)
app.command()(read.read)
# An expression may begin with a minus sign.
app.command(context_settings={"ignore_unknown_options": True})(odds.odds)
app.command()(simulate.simulate)
app.command()(roll.roll)
app.command()(export.export)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(prog_name="rollpress")
