"""`rollpress build` and `rollpress check`."""

import atexit
import gc
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rollpress.cli.terminal import fail, progress, report
from rollpress.model.outcome import BOOKLET, DUPLEX

Folder = Annotated[
    Path,
    typer.Argument(metavar="[DIR]", help="The project's folder.", exists=True, file_okay=False),
]
Strict = Annotated[bool, typer.Option("--strict", help="Treat warnings as errors.")]


class Only(StrEnum):
    html = "html"
    pdf = "pdf"


class Edition(StrEnum):
    print = "print"
    accessible = "accessible"


def build(
    project: Folder = Path(),
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write.", show_default="DIR/site")
    ] = None,
    only: Annotated[Only | None, typer.Option(help="Build just the site or just the PDFs.")] = None,
    edition: Annotated[
        list[Edition] | None, typer.Option(help="Also make this edition; may be repeated.")
    ] = None,
    locked: Annotated[
        bool, typer.Option("--locked", help="Fail if anything differs from zine.lock.")
    ] = False,
    strict: Strict = False,
) -> None:
    """Build the site and the zine."""
    # Nearly all that a build makes lasts until its end, so frequent collection finds nothing.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from rollpress.compose.wording import counted
    from rollpress.publish import pipeline

    folder = out or project / "site"
    with progress("Laying out parts") as show:
        outcome = pipeline.build(
            project,
            folder,
            only=only.value if only else None,
            strict=strict,
            locked=locked,
            editions=[each.value for each in edition or ()],
            progress=show,
        )
    if not outcome.ok:
        fail(outcome.problems)
    report(outcome.problems)
    for change in outcome.report:
        typer.echo(change)
    typer.echo(f"Built {outcome.size or 'the zine'}")
    if "index.html" in outcome.files:
        typer.echo(f"  {folder / 'index.html'}")
    for name, pages in outcome.pages.items():
        size = counted(pages // 2, "sheet", "sheets") if name == BOOKLET else None
        typer.echo(f"  {folder / name}  ({size or counted(pages, 'page', 'pages')})")
        if name == BOOKLET:
            typer.echo(f"    {DUPLEX}")
    files = counted(len(outcome.files), "file", "files")
    typer.echo(f"{files}: {len(outcome.changed)} changed, {len(outcome.removed)} removed")


def check(project: Folder = Path(), strict: Strict = False) -> None:
    """Report every problem in the project, without building."""
    from rollpress.publish import pipeline

    outcome = pipeline.check(project, strict=strict)
    if not outcome.ok:
        fail(outcome.problems)
    report(outcome.problems)
    typer.echo(f"No errors in {outcome.size or 'the project'}")
