"""A rules file -> a game, with everything that is wrong with it."""

from collections.abc import Callable, Mapping
from dataclasses import field, replace
from typing import Any

from rollpress.engine import limits
from rollpress.engine.balance.expecting import read_bands
from rollpress.engine.cards.reading import read_decks, with_entries
from rollpress.engine.pools.reading import read_dice
from rollpress.engine.readers.aims import read_aim, read_players
from rollpress.engine.readers.names import check_names, note_other_readings, warn_of_unread_names
from rollpress.engine.readers.steps import FORMS, StepReader
from rollpress.engine.rules import prepare
from rollpress.engine.steps import USUAL_MAX_TURNS, endings, every_step, option_names
from rollpress.immutable import immutable
from rollpress.kinds.game.model import Game
from rollpress.kinds.game.sheet_reading import WrittenSheet, read_sheet
from rollpress.kinds.game.sweeps.reading import WrittenSweep, read_sweeps
from rollpress.kinds.sheet.reading import under
from rollpress.model.problem import Mistake, Problem, Report, has_errors
from rollpress.model.table import Table
from rollpress.sources.nodes import Node
from rollpress.sources.records import Checked, check_record
from rollpress.text.names import file_id, file_title

# With one of these unreadable, every use of what it defines would be reported too.
DEFINING_KEYS = {"params", "state", "turn", "decks", "dice"}


@immutable
class GameFile:
    title: str = ""
    intro: str = ""
    params: dict[str, str] = field(default_factory=dict)
    state: dict[str, str] = field(default_factory=dict)
    turn: tuple[Any, ...] = ()
    variants: dict[str, dict[str, str]] = field(default_factory=dict)
    max_turns: int = USUAL_MAX_TURNS
    sheet: WrittenSheet | None = None
    sweeps: tuple[WrittenSweep, ...] = ()
    decks: dict[str, Any] = field(default_factory=dict)
    dice: dict[str, Any] = field(default_factory=dict)
    aim: str = ""
    hidden: tuple[str, ...] = ()
    players: dict[str, dict[str, str]] = field(default_factory=dict)
    expect: dict[str, str] = field(default_factory=dict)


def read_game(node: Node, report: Report) -> Game | None:
    """Fit to play only if no error is reported. Raises Mistake."""
    checked = _sound_part(node, report)
    return _game(checked.value, checked, node, report) if checked.value else None


def _sound_part(node: Node, report: Report) -> Checked[GameFile]:
    """The file less any keys of the wrong shape, so that the rest can still be checked."""
    checked = check_record(GameFile, node, report)
    if checked.value or not isinstance(node.value, dict):
        return checked

    def check(keys: dict[str, Node]) -> Checked[GameFile]:
        return check_record(GameFile, Node(keys, node.line), Report(report.file))

    sound = {key: value for key, value in node.value.items() if check({key: value}).value}
    lost = {key.lower() for key in node.value.keys() - sound.keys()}
    return checked if lost & DEFINING_KEYS else check(sound)


def _game(written: GameFile, checked: Checked[GameFile], node: Node, report: Report) -> Game | None:
    game = Game(
        id=file_id(report.file),
        title=written.title or file_title(report.file),
        file=report.file,
        intro=written.intro,
        params=written.params,
        state=written.state,
        turn=StepReader(checked.lines, report).steps(written.turn, ("turn",)),
        decks=read_decks(written.decks, written.params, checked.lines, report),
        dice=read_dice(written.dice, {*written.params, *written.state}, checked.lines, report),
        hidden=written.hidden,
        variants=written.variants,
        max_turns=written.max_turns,
        lines=checked.lines,
    )
    if not written.turn:
        report.error(
            game.lines.get(("turn",), 1),
            "the game needs a `turn` with steps",
            FORMS,
            code="missing-turn",
        )
    is_unread = len(game.decks) < len(written.decks) or len(game.dice) < len(written.dice)
    if not _within_limits(game, len(written.sweeps), report) or is_unread:
        return None
    game = replace(
        game,
        aim=read_aim(written.aim, endings(game), game.variables, game.lines.get(("aim",)), report),
        players=read_players(written.players, option_names(game), game.lines, report),
    )
    game = replace(
        game, expect=tuple(read_bands(written.expect, game.measures, game.lines, report))
    )
    check_names(game, report)
    _check_expressions(game, report)
    if written.sheet:
        game = replace(game, layout=read_sheet(game, written.sheet, under(node, "sheet"), report))
    if not has_errors(report.problems):
        warn_of_unread_names(game, report)
        note_other_readings(game, report)
    return replace(game, sweeps=tuple(read_sweeps(written.sweeps, game, report)))


def _within_limits(game: Game, sweeps: int, report: Report) -> bool:
    if not 1 <= game.max_turns <= limits.MAX_TURNS:
        report.error(
            game.lines["max_turns",],
            f"`max_turns` must be 1 to {limits.MAX_TURNS:,}",
            code="out-of-range",
        )
    counts = (
        ("turn", "steps", len(list(every_step(game.turn))), limits.MAX_STEPS),
        ("params", "params", len(game.params), limits.MAX_NAMES),
        ("state", "state variables", len(game.state), limits.MAX_NAMES),
        ("variants", "variants", len(game.variants), limits.MAX_VARIANTS),
        ("decks", "decks", len(game.decks), limits.MAX_DECKS),
        ("sweeps", "sweeps", sweeps, limits.MAX_SWEEPS),
    )
    for key, things, count, limit in counts:
        if count > limit:
            report.error(
                game.lines[key,],
                f"there are {count:,} {things}",
                f"the limit is {limit}",
                code="over-limit",
            )
    return all(count <= limit for *_, count, limit in counts)


def _check_expressions(game: Game, report: Report) -> None:
    _, in_base = prepare(game)
    report.problems += in_base
    for name in game.variants:
        report.problems += [
            replace(problem, message=f"in the variant `{name}`, {problem.message}")
            for problem in prepare(game, name)[1]
            if problem not in in_base
        ]
    for name in game.players:
        report.problems += [p for p in prepare(game, player=name)[1] if p not in in_base]


def with_tables(
    game: Game, tables: Callable[[], Mapping[str, Table]]
) -> tuple[Game | None, list[Problem]]:
    """The decks that are made of tables get their cards, and only now can their tags be checked."""
    if not any(deck.table for deck in game.decks.values()):
        return game, []
    report, decks, found = Report(game.file), {}, tables()
    for name, deck in game.decks.items():
        try:
            decks[name] = with_entries(deck, found)
        except Mistake as mistake:
            report.add(mistake, deck.line)
    if not report.problems:
        _check_expressions(game := replace(game, decks=decks), report)
    return None if report.problems else game, report.problems
