"""A file of storylets, with everything that is wrong with it."""

import re
from collections.abc import Iterator
from dataclasses import field, replace
from typing import Any

from rollpress.engine.balance.expecting import read_bands
from rollpress.engine.limits import MAX_NAMES, MAX_PLAYERS
from rollpress.engine.readers.aims import read_aim
from rollpress.engine.readers.names import check_names, note_other_readings, warn_of_unread_names
from rollpress.engine.readers.steps import read_steps
from rollpress.engine.steps import BEST, SKILLED, End, every_step
from rollpress.immutable import immutable
from rollpress.kinds.kind import named
from rollpress.kinds.storylets import limits
from rollpress.kinds.storylets.deck import Playable, prepare
from rollpress.kinds.storylets.entries import WrittenStorylet, read_storylets
from rollpress.kinds.storylets.model import DEAD_END, RANDOM, RAREST, Storylets
from rollpress.model.problem import Mistake, Report, did_you_mean, has_errors
from rollpress.sources.limits import MAX_PARAGRAPH_LENGTH
from rollpress.sources.nodes import Node
from rollpress.sources.records import KeyPath, check_record

USUAL_FREQUENCIES = {"common": "6", "late": "3", "rare": "1"}


@immutable
class StoryletsFile:
    turns: int
    storylets: tuple[WrittenStorylet, ...]
    title: str = ""
    intro: str = ""
    offer: int = 3
    policy: str = ""
    seasons: dict[str, int] = field(default_factory=dict)
    params: dict[str, str] = field(default_factory=dict)
    state: dict[str, str] = field(default_factory=dict)
    frequencies: dict[str, str] = field(default_factory=dict)
    targets: dict[str, str] = field(default_factory=dict)
    each_turn: Any = ()
    at_end: Any = ()
    endings: dict[str, str] = field(default_factory=dict)
    aim: str = ""
    players: dict[str, Any] = field(default_factory=dict)
    expect: dict[str, str] = field(default_factory=dict)


def read(node: Node, report: Report) -> Playable | None:
    checked = check_record(StoryletsFile, node, report)
    written, lines = checked.value, checked.lines
    if written is None or not _within_limits(written, lines, report):
        return None
    _check_lengths(node, report)
    game = Storylets(
        *named(report.file, written.title),
        intro=written.intro,
        turns=written.turns,
        offer=written.offer,
        policy=written.policy.strip(),
        seasons=written.seasons,
        params=written.params,
        state=written.state,
        frequencies=USUAL_FREQUENCIES | written.frequencies,
        storylets=read_storylets(written.storylets, written.targets, lines, report),
        each_turn=read_steps(written.each_turn, ("each_turn",), lines, report),
        at_end=read_steps(written.at_end, ("at_end",), lines, report),
        endings={" ".join(name.split()): text for name, text in written.endings.items()},
        lines=lines,
        aim=None,
        players=dict(_players(written.players, lines, report)),
        expect=(),
    )
    aim = read_aim(written.aim, game.endings_possible, game.state, lines.get(("aim",)), report)
    game = replace(game, aim=aim, policy=game.policy or (BEST if aim else RANDOM))
    game = replace(game, expect=tuple(read_bands(written.expect, game.measures, lines, report)))
    _check_names(game, report)
    playable, problems = prepare(game)
    report.problems += problems
    if not has_errors(report.problems):
        warn_of_unread_names(game.mechanics(), report)
        note_other_readings(game.mechanics(), report)
        _warn_of_unused_classes(written, lines, report)
    return playable


def _players(
    written: dict[str, Any], lines: dict[KeyPath, int], report: Report
) -> Iterator[tuple[str, str | dict[str, str]]]:
    for name, player in written.items():
        parts = player.values() if isinstance(player, dict) else [player]
        if name.lower() in (BEST, RANDOM, RAREST, SKILLED):
            message = f"`{name}` is kept for a player that rollpress provides"
            report.error(lines["players", name], message, "use another name", code="reserved-name")
        elif player == BEST or not all(isinstance(part, str) for part in parts):
            hint = "write a policy such as `most coins`, or `{A storylet or choice: its condition}`"
            report.error(
                lines["players", name], f"cannot read the player `{name}`", hint, code="bad-player"
            )
        else:
            yield name, player


def _within_limits(written: StoryletsFile, lines: dict[KeyPath, int], report: Report) -> bool:
    counts: list[tuple[KeyPath, str, int, int, int]] = [
        (("turns",), "turns", written.turns, 1, limits.MAX_TURNS),
        (("offer",), "offers a turn", written.offer, 1, limits.MAX_OFFER),
        (("storylets",), "storylets", len(written.storylets), 1, limits.MAX_STORYLETS),
        (("params",), "params", len(written.params), 0, MAX_NAMES),
        (("state",), "stats", len(written.state), 0, MAX_NAMES),
        (("players",), "players", len(written.players), 0, MAX_PLAYERS),
        (("seasons",), "seasons", len(written.seasons), 0, MAX_NAMES),
    ]
    counts += [
        (("seasons", name), "turns in a season", turns, 1, limits.MAX_TURNS)
        for name, turns in written.seasons.items()
    ]
    counts += [
        (("storylets", place, "choices"), "choices", len(each.choices), 0, limits.MAX_CHOICES)
        for place, each in enumerate(written.storylets)
    ]
    beyond = [each for each in counts if not each[3] <= each[2] <= each[4]]
    for path, things, count, least, most in beyond:
        report.error(
            lines[path],
            f"there are {count:,} {things}",
            f"have {least} to {most:,}",
            code="over-limit",
        )
    return not beyond


def _check_lengths(node: Node, report: Report) -> None:
    if not isinstance(node.value, str):
        for child in node.value if isinstance(node.value, list) else node.value.values():
            _check_lengths(child, report)
    elif len(node.value) > MAX_PARAGRAPH_LENGTH:
        report.error(
            node.line,
            f"this text is over {MAX_PARAGRAPH_LENGTH:,} characters",
            "shorten it",
            code="over-limit",
        )


def _check_names(game: Storylets, report: Report) -> None:
    flat = game.mechanics()
    check_names(flat, report, game.seasons)
    for name in game.seasons.keys() & game.params.keys():
        report.error(
            game.lines["seasons", name],
            f"`{name}` is already a param",
            "rename one",
            code="name-clash",
        )
    for name in game.frequencies:
        if not re.match(r"[^\W\d]", name):
            message = f"`{name}` cannot be a class of frequency"
            report.error(
                game.lines["frequencies", name],
                message,
                "begin it with a letter",
                code="bad-frequency",
            )
    kept = Mistake(
        f"`{DEAD_END}` is kept for a turn with nothing to offer",
        "use another name",
        code="reserved-name",
    )
    if DEAD_END in game.endings:
        report.add(kept, game.lines["endings",])
    for step in every_step(flat.turn):
        if isinstance(step, End) and step.ending == DEAD_END:
            report.add(kept, step.line)


def _warn_of_unused_classes(
    written: StoryletsFile, lines: dict[KeyPath, int], report: Report
) -> None:
    """A slip in such a name would otherwise leave the usual value in force, unnoticed."""
    classes = {each.frequency.strip() for each in written.storylets}
    bands = {each.target or each.frequency.strip() for each in written.storylets}
    for key, names, used in (
        ("frequencies", written.frequencies, classes),
        ("targets", written.targets, bands),
    ):
        for name in sorted(names.keys() - used - USUAL_FREQUENCIES.keys()):
            message = f"no storylet uses `{name}` from `{key}`"
            report.warning(lines[key, name], message, did_you_mean(name, used), code="unused-name")
