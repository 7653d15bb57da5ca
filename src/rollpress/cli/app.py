"""The `rollpress` command."""

from pkgutil import resolve_name

import click

from rollpress.cli.terminal import suit_the_console

# Only the command that is run is loaded.
COMMANDS = {
    "init": "rollpress.cli.init:init",
    "studio": "rollpress.cli.studio:studio",
    "build": "rollpress.cli.build:build",
    "freeze": "rollpress.cli.freeze:freeze",
    "serve": "rollpress.cli.serve:serve",
    "check": "rollpress.cli.build:check",
    "scheme": "rollpress.cli.scheme:scheme",
    "read": "rollpress.cli.read:read",
    "odds": "rollpress.cli.odds:odds",
    "simulate": "rollpress.cli.simulate:simulate",
    "tune": "rollpress.cli.tune:tune",
    "roll": "rollpress.cli.roll:roll",
    "export": "rollpress.cli.export:export",
    "words": "rollpress.cli.words:words",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None


@click.group(cls=Commands, context_settings={"max_content_width": 100})
@click.version_option(package_name="rollpress")
def app() -> None:
    """Turn a folder of RPG tables into a printable zine and a static site."""


def main() -> None:
    suit_the_console()
    # On Windows, click would expand the * of a dice expression as a pattern of file names.
    app(prog_name="rollpress", windows_expand_args=False)
