"""`rollpress serve`."""

import contextlib
import gc
import time
from pathlib import Path

import click

from rollpress.cli.options import project_argument
from rollpress.cli.terminal import fail, report
from rollpress.model.problem import Stopped, has_errors
from rollpress.publish.preview.server import favour_requests, serving
from rollpress.publish.preview.showing import Preview
from rollpress.site.preview import SPREADS


@click.command()
@project_argument
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 picks any free port.")
@click.option("--open", "browser", is_flag=True, help="Open the page in a browser.")
def serve(project: Path, port: int, browser: bool) -> None:
    """Preview the site and the printed pages, and show each change as it is saved."""
    favour_requests()
    preview = Preview(project)
    try:
        with contextlib.suppress(KeyboardInterrupt), serving(preview.answer, port) as address:
            for number, problems in enumerate(preview.follow()):
                report(problems)
                if number:
                    done = "Not rebuilt" if has_errors(problems) else "Rebuilt"
                    click.echo(f"{time.strftime('%H:%M:%S')} {done}")
                else:
                    click.echo(f"Serving on {address} (Ctrl+C stops)")
                    click.echo(f"The printed pages are at {address}{SPREADS}")
                    if browser:
                        click.launch(address)
                gc.collect()
    except Stopped as stop:
        fail([stop.problem])
