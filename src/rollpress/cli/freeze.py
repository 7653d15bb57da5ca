"""`rollpress freeze`."""

from pathlib import Path

import click

from rollpress.cli.options import project_argument
from rollpress.cli.terminal import fail, progress, report
from rollpress.publish import pipeline


@click.command()
@click.argument("name")
@project_argument
def freeze(name: str, project: Path) -> None:
    """Record a printing, so that later builds keep its rolls and write its errata.

    NAME is what you call the printing, such as first.
    """
    with progress("Laying out parts") as show:
        outcome = pipeline.freeze(project, name, progress=show)
    if not outcome.ok:
        fail(outcome.problems)
    report(outcome.problems)
    if outcome.report:
        click.echo("The book has changed since its last build, and is frozen as it is now:")
    for change in outcome.report:
        click.echo(f"  {change}")
    click.echo(f"Froze {outcome.size or 'the zine'}")
    click.echo(f"  {project / outcome.files[0]}")
    click.echo("Keep that file with your project: later builds hold to its rolls.")
