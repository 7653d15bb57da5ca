"""`rollpress simulate`: how the game in a rules file turns out."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from rollpress.cli.terminal import AsJson, fail, print_json, report
from rollpress.compose.wording import percent
from rollpress.games.limits import MAX_GAMES
from rollpress.model.problem import Stopped
from rollpress.model.results import Distribution, Results, TrackSize
from rollpress.model.sheet import Sheet

QUANTILES = {"10%": 0.1, "median": 0.5, "90%": 0.9}


def simulate(
    file: Annotated[Path, typer.Argument(help="A rules file, such as rules/muffin.yaml.")],
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Change a param. May be repeated."),
    ] = None,
    variant: Annotated[str | None, typer.Option(help="Play one of the file's variants.")] = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_GAMES, help="Sample this many games instead of solving."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Another seed gives another sample.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Work out how long a game lasts, how it ends, and how many boxes its tracks need."""
    from rollpress.games.play import play, unfinished_warnings
    from rollpress.games.rules import prepare
    from rollpress.games.tracks import size, sizes
    from rollpress.readers.rules import read_rules

    overrides = dict(map(_setting, settings or []))
    game, problems = read_rules(file, str(file))
    if game is None:
        fail(problems)
    report(problems)
    # The file is sound by now, so any fault is in the call.
    if wrong := prepare(game, variant, overrides)[1]:
        report(wrong)
        raise typer.Exit(2)
    try:
        results = play(game, variant, overrides, games, seed)
    except Stopped as stop:
        fail([stop.problem])
    sheet = game.sheet or Sheet()
    tracks, clocks = sizes(sheet.tracks, results), sizes(sheet.clocks, results)
    journal = [size(sheet.journal, results)] if sheet.journal else []
    if as_json:
        print_json(
            _as_json(results)
            | {
                "seed": seed,
                "tracks": [asdict(track) for track in tracks],
                "clocks": [asdict(clock) for clock in clocks],
                "journal": asdict(journal[0]) if journal else None,
            }
        )
    else:
        changes = [f"{name} = {value}" for name, value in overrides.items()]
        case = ", ".join(filter(None, [variant, *changes]))
        typer.echo(f"{game.title} ({case})" if case else game.title)
        typer.echo("\n".join(_view(results, seed, [*tracks, *clocks, *journal])))
    report(unfinished_warnings(game, results))


def _setting(text: str) -> tuple[str, str]:
    name, _, value = map(str.strip, text.partition("="))
    if not name or not value:
        raise typer.BadParameter(f"write NAME=VALUE, not `{text}`", param_hint="--set")
    return name, value


def _as_json(results: Results) -> dict[str, object]:
    def figures(values: Distribution) -> dict[str, object]:
        return {"mean": values.mean} | vars(values)

    return {
        "method": results.method,
        "games": results.games,
        "turns": figures(results.turns),
        "endings": results.endings,
        "ending_margins": results.ending_margins,
        "ended_on": results.ended_on,
        "state": {
            name: figures(final) | {"peak": figures(results.peak[name])}
            for name, final in results.final.items()
        },
        "notes": results.notes,
    }


def _view(results: Results, seed: int, tracks: list[TrackSize]) -> Iterator[str]:
    if results.games:
        yield f"Sampled: {results.games:,} games, seed {seed}. Each ± is a 95% confidence interval."
    else:
        yield "Solved exactly."
    yield from results.notes
    endings = [["ending", "chance"]]
    for ending, chance in results.endings.items():
        margin = results.ending_margins[ending]
        endings.append([ending, percent(chance) + (f" ± {percent(margin)}" if margin else "")])
    yield from _table(endings)
    values = [["", "mean", "least", *QUANTILES, "most"], _row("turns", results.turns)]
    for name, final in results.final.items():
        values.append(_row(name, final))
        if results.peak[name].chances != final.chances:
            values.append(_row("  at its peak", results.peak[name]))
    yield from _table(values)
    if tracks:
        yield from _table([["sheet", "boxes", "overflow", "why"], *map(_track, tracks)], text=3)


def _row(label: str, values: Distribution) -> list[str]:
    mean = f"{values.mean:.3f}" + (f" ± {values.margin:.3f}" if values.margin else "")
    marks = min(values.chances), *map(values.quantile, QUANTILES.values()), max(values.chances)
    return [label, mean, *map(str, marks)]


def _track(track: TrackSize) -> list[str]:
    why = ["pinned"] if track.pinned else []
    if track.needed is not None:
        why.append(f"{100 * track.cover:g}% of games need at most {track.needed}")
    overflow = "" if track.overflow_chance is None else percent(track.overflow_chance)
    return [track.label, str(track.boxes), overflow, "; ".join(why)]


def _table(rows: list[list[str]], text: int = 0) -> Iterator[str]:
    """Figures are set to the right; the first column, and the column `text`, to the left."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = [str.ljust if place in (0, text) else str.rjust for place in range(len(widths))]
    yield ""
    for row in rows:
        cells = zip(sides, row, widths, strict=True)
        yield "  ".join(side(cell, width) for side, cell, width in cells).rstrip()
