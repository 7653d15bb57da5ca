"""`rollpress studio`."""

import contextlib
import sys
import time
from pathlib import Path

import click

from rollpress.cli.options import PATH
from rollpress.cli.terminal import fail
from rollpress.model.problem import Problem, Stopped
from rollpress.publish.preview.server import favour_requests
from rollpress.publish.studio.app import Studio
from rollpress.publish.studio.routes import serving_studio
from rollpress.publish.studio.start import is_project


@click.command()
@click.argument("folder", metavar="[DIR]", type=PATH, required=False)
@click.option("--port", type=click.IntRange(0, 65535), help="0 picks any free port.")
@click.option("--no-open", is_flag=True, help="Print the address, and open no browser.")
def studio(folder: Path | None, port: int | None, no_open: bool) -> None:
    """Make and publish a book in your browser."""
    if folder and folder.is_file():
        hint = "name a project's folder; or run `rollpress studio`, and drop the file on its page"
        fail([Problem(str(folder), None, "error", "this is not a folder", hint, code="no-project")])
    favour_requests()
    documents = Path.home() / "Documents"
    home = (documents if documents.is_dir() else Path.home()) / "rollpress books"
    recent = Path(click.get_app_dir("rollpress")) / "recent.json"
    app = Studio(home, recent, lambda path: click.launch(str(path)), folder and folder.resolve())
    # With no terminal to stop it from, it must not outlive its pages for long.
    ends_alone = not no_open and not (sys.stdin and sys.stdin.isatty())
    try:
        with contextlib.suppress(KeyboardInterrupt), serving_studio(app, port) as address:
            if is_project(root := folder or Path()):
                app.open(root)
            click.echo(f"The studio is at {address} (Ctrl+C stops)")
            if not no_open:
                click.launch(address)
            while not app.quitting.wait(1) and not (ends_alone and app.is_deserted):
                pass
            time.sleep(0.2)  # For the answer to Quit.
    except Stopped as stop:
        fail([stop.problem])
