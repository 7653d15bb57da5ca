"""`rollpress serve`."""

import contextlib
import time
from pathlib import Path
from typing import Annotated

import typer

from rollpress.cli.build import Folder
from rollpress.cli.terminal import fail, report
from rollpress.model.problem import Stopped, has_errors


def serve(
    project: Folder = Path(),
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks any free port.")] = 8000,
    browser: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
) -> None:
    """Preview the site, and show each change as it is saved."""
    from rollpress.publish.preview import Preview
    from rollpress.publish.server import serving

    preview = Preview(project)
    try:
        with contextlib.suppress(KeyboardInterrupt), serving(preview, port) as address:
            for number, problems in enumerate(preview.follow()):
                report(problems)
                if number:
                    done = "Not rebuilt" if has_errors(problems) else "Rebuilt"
                    typer.echo(f"{time.strftime('%H:%M:%S')} {done}")
                else:
                    typer.echo(f"Serving on {address} (Ctrl+C stops)")
                    if browser:
                        typer.launch(address)
    except Stopped as stop:
        fail([stop.problem])
