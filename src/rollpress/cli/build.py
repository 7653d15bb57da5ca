"""`rollpress build` and `rollpress check`."""

import atexit
import gc
from pathlib import Path
from typing import Literal, get_args

import click

from rollpress.cli.options import PATH, json_option, project_argument
from rollpress.cli.terminal import fail, print_json, problems_as_json, progress, report
from rollpress.model.outcome import BOOKLET, DUPLEX, FOLDED, HOW_TO_FOLD, is_for_shop
from rollpress.model.settings import Edition
from rollpress.publish import pipeline
from rollpress.publish.writing.output import path_of
from rollpress.text.numbers import counted

MOST_STAPLED = 20  # sheets
TOO_THICK = "This is too thick to fold and staple: print zine.pdf, or make files for a print shop."

strict_option = click.option("--strict", is_flag=True, help="Treat warnings as errors.")


@click.command()
@project_argument
@click.option("--out", type=PATH, metavar="DIR", help="Where to write.  [default: DIR/site]")
@click.option("--only", type=click.Choice(["html", "pdf"]), help="Build just the site or PDFs.")
@click.option(
    "--edition",
    "editions",
    type=click.Choice(get_args(Edition)),
    multiple=True,
    help="Also make this edition; may be repeated.",
)
@click.option(
    "--zip",
    "archive",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.zip",
    help="Also pack the site into this file, for itch.io.",
)
@click.option("--locked", is_flag=True, help="Fail if anything differs from zine.lock.")
@strict_option
def build(
    project: Path,
    out: Path | None,
    only: Literal["html", "pdf"] | None,
    editions: tuple[Edition, ...],
    archive: Path | None,
    locked: bool,
    strict: bool,
) -> None:
    """Build the site and the zine."""
    if archive and archive.suffix.lower() != ".zip":
        raise click.BadParameter(
            "give a name that ends in .zip, such as web.zip", param_hint="--zip"
        )
    if archive and only == "pdf":
        raise click.UsageError("--zip packs the site, which `--only pdf` does not build")
    # Nearly all that a build makes lasts until its end, so frequent collection finds nothing.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    folder = out or project / "site"
    with progress("Laying out parts") as show:
        outcome = pipeline.build(
            project,
            out,
            only=only,
            strict=strict,
            locked=locked,
            editions=editions,
            archive=archive,
            progress=show,
        )
    if not outcome.ok:
        fail(outcome.problems)
    report(outcome.problems)
    for change in outcome.report:
        click.echo(change)
    click.echo(f"Built {outcome.size or 'the zine'}")
    if "index.html" in outcome.files:
        click.echo(f"  {folder / 'index.html'}")
    for name, pages in outcome.pages.items():
        size = counted(pages // 2, "sheet", "sheets") if name == BOOKLET else None
        click.echo(f"  {path_of(folder, name)}  ({size or counted(pages, 'page', 'pages')})")
        if name == BOOKLET:
            click.echo(f"    {DUPLEX if pages // 2 <= MOST_STAPLED else TOO_THICK}")
        elif name == FOLDED:
            click.echo(f"    {HOW_TO_FOLD[outcome.format]}")
        for claim in outcome.checked.get(name, ()):
            click.echo(f"    checked: {claim}")
    if any(map(is_for_shop, outcome.pages)) and project.is_dir():
        click.echo(f'When this goes to print, keep its rolls: rollpress freeze NAME "{project}"')
    files = counted(len(outcome.files), "file", "files")
    click.echo(f"{files}: {len(outcome.changed)} changed, {len(outcome.removed)} removed")
    if archive:
        click.echo(f"Packed the site into {archive}")


@click.command()
@project_argument
@strict_option
@json_option
def check(project: Path, strict: bool, as_json: bool) -> None:
    """Report every problem in the project, without building."""
    outcome = pipeline.check(project, strict=strict)
    if as_json:
        print_json({"problems": problems_as_json(outcome.problems)})
        raise SystemExit(0 if outcome.ok else 1)
    if not outcome.ok:
        fail(outcome.problems)
    report(outcome.problems)
    click.echo(f"No errors in {outcome.size or 'the project'}")
