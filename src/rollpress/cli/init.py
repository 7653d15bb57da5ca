"""`rollpress init`."""

from pathlib import Path

import click

from rollpress.cli.options import PATH
from rollpress.cli.terminal import fail
from rollpress.model.problem import Stopped
from rollpress.publish.init import STARTERS, installed_from, start_project


@click.command()
@click.argument("folder", metavar="DIR", type=PATH, default=".")
@click.option(
    "--starter",
    type=click.Choice(sorted(path.name for path in STARTERS.iterdir())),
    default="tables",
    show_default=True,
    help="Which book to begin from.",
)
def init(folder: Path, starter: str) -> None:
    """Make a small starter project in DIR."""
    try:
        names = start_project(folder, starter)
    except Stopped as stop:
        fail([stop.problem])
    for name in names:
        click.echo(f"  {folder / name}")
    if not installed_from():
        click.echo(
            "To publish on GitHub Pages, first fill in ROLLPRESS in .github/workflows/pages.yml:"
            " git+ and then the https address that you got rollpress from."
        )
    click.echo(f'Next: rollpress build "{folder}"')
