"""The `rollpress` command."""

from importlib import import_module

import click

from rollpress.cli.terminal import suit_the_console

# Each command, and its module. Only the one that is run is loaded.
COMMANDS = {
    "init": "init",
    "build": "build",
    "serve": "serve",
    "check": "build",
    "scheme": "scheme",
    "read": "read",
    "odds": "odds",
    "simulate": "simulate",
    "roll": "roll",
    "export": "export",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(
            import_module(f"rollpress.cli.{COMMANDS[cmd_name]}"), cmd_name
        )
        return command


@click.group(cls=Commands, context_settings={"max_content_width": 100})
@click.version_option(package_name="rollpress")
def app() -> None:
    """Turn a folder of RPG tables into a printable zine and a static site."""


def main() -> None:
    suit_the_console()
    # On Windows, click would expand the * of a dice expression as a pattern of file names.
    app(prog_name="rollpress", windows_expand_args=False)
