"""`rollpress simulate`: how the game in a rules file turns out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from rollpress.cli.options import PATH, json_option, player_option
from rollpress.cli.printer import lines_of
from rollpress.cli.terminal import fail, print_json, report
from rollpress.engine.limits import MAX_GAMES
from rollpress.kinds.kind import Kind
from rollpress.kinds.printout import Call, WrongCall, WrongOption
from rollpress.kinds.registry import kind_called, read_rules_file
from rollpress.model.problem import Mistake, Stopped, has_errors
from rollpress.model.project import RulesFile
from rollpress.publish.loading.place import is_manuscript
from rollpress.tables.layout.section import TableSection


@click.command()
@click.argument("file", type=PATH)
@click.option(
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    help="Change a param; may be repeated.",
)
@click.option("--variant", help="Play one of the file's variants.")
@player_option
@click.option("--no-sweeps", is_flag=True, help="Leave out the file's sweeps.")
@click.option(
    "--games", type=click.IntRange(1, MAX_GAMES), help="Sample this many games instead of solving."
)
@click.option("--seed", type=click.IntRange(0), help="Another seed gives another sample.")
@json_option
def simulate(
    file: Path,
    settings: tuple[str, ...],
    variant: str | None,
    player: str | None,
    no_sweeps: bool,
    games: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Show the figures of a game, a gamebook, or another file in rules/."""
    call = Call(
        dict(map(setting, settings)),
        games,
        seed,
        variant,
        lambda: tables_around(file),
        player,
        not no_sweeps,
    )
    with rules_in(file, call) as (rules, kind):
        printout = kind.simulate(rules, call)
    if as_json:
        print_json(printout.json)
    else:
        click.echo("\n".join(lines_of(printout)))
    report(printout.problems)


@contextmanager
def rules_in(file: Path, call: Call) -> Iterator[tuple[RulesFile, Kind[Any, Any]]]:
    """Ends the command if the file or the call is at fault, or if playing meets an error."""
    if is_manuscript(file):
        # This loads all that composes a book, which most rules files do without.
        from rollpress.publish.prepare import gamebook_in

        rules, problems = gamebook_in(file)
    else:
        rules, problems = read_rules_file(file, str(file))
    if rules is None:
        fail(problems)
    report(problems)
    kind = kind_called(rules.kind)
    try:
        if call.variant is not None and not kind.has_variants:
            message = f"a file of the kind `{rules.kind}` has no variants"
            raise WrongCall(
                Mistake(message, "leave out `--variant`", code="wrong-kind").at(rules.file)
            )
        if call.player is not None and not kind.gauge and rules.kind != "gamebook":
            message = f"a file of the kind `{rules.kind}` has no players"
            raise WrongCall(
                Mistake(message, "leave out `--player`", code="wrong-kind").at(rules.file)
            )
        yield rules, kind
    except WrongOption as wrong:
        raise click.BadParameter(wrong.args[1], param_hint=wrong.args[0]) from None
    except WrongCall as wrong:
        report(wrong.args)
        raise SystemExit(2) from None
    except Stopped as stop:
        fail([stop.problem])


def tables_around(file: Path) -> dict[str, TableSection]:
    """The tables of the project whose rules/ holds the file."""
    rules = next((up for up in file.absolute().parents if up.name == "rules"), None)
    from rollpress.publish.prepare import prepare_tables

    book, problems = prepare_tables(rules.parent) if rules else (None, [])
    if has_errors(problems):
        fail(problem for problem in problems if problem.severity == "error")
    return {section.id: section for section in book.in_english.tables} if book else {}


def setting(text: str) -> tuple[str, str]:
    name, _, value = map(str.strip, text.partition("="))
    if not name or not value:
        raise click.BadParameter(f"write NAME=VALUE, not `{text}`", param_hint="--set")
    return name, value
