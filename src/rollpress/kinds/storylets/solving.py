"""The balance of a game of storylets, and what is wrong with it."""

from collections.abc import Callable
from dataclasses import replace

from rollpress.engine.balance.expecting import out_of_band
from rollpress.engine.results import Results
from rollpress.engine.steps import BEST, SKILLED, End, every_step
from rollpress.kinds.storylets.deck import Playable
from rollpress.kinds.storylets.limits import USUAL_PLAYTHROUGHS
from rollpress.kinds.storylets.model import Balance, Storylet, StoryletFigures, Storylets
from rollpress.model.problem import Problem, Report, Stopped


def solve(game: Playable) -> tuple[Balance | None, list[Problem]]:
    try:
        balance = with_others(game)
    except Stopped as stop:
        return None, [stop.problem]
    problems = warnings(game, balance)
    problems += out_of_band(game.file, game.expect, results_of(game, balance))
    return balance, problems


def with_others(
    game: Playable, playthroughs: int = USUAL_PLAYTHROUGHS, seed: int = 0, alone: bool = False
) -> Balance:
    """Unless `alone`, a file with an aim or players is played by each. Raises Stopped."""
    # This brings in numpy, which a build that has its figures already does without.
    from rollpress.kinds.storylets.play_as import play_as

    balance = play_as(game, None, playthroughs, seed)
    is_asked = game.aim or game.players or any(band.measure.player for band in game.expect)
    if alone or not is_asked:
        return balance
    others = [play_as(game, name, playthroughs, seed).results for name in game.listed_players[1:]]
    return replace(balance, players={each.player: each for each in (balance.results, *others)})


def results_of(game: Storylets, balance: Balance) -> Callable[[str | None], Results | None]:
    """For `expect`. The skilled player answers for the best."""
    results = (balance.results, *balance.players.values())
    played = {BEST if each.player == SKILLED else each.player: each for each in results}
    return lambda name: played.get(name or game.policy)


def warnings(game: Storylets, balance: Balance) -> list[Problem]:
    sample = f"{balance.playthroughs:,} sampled playthroughs"
    report = Report(game.file)
    _check_endings(game, balance, sample, report)
    for storylet, figures in zip(game.storylets, balance.storylets, strict=True):
        _check_storylet(storylet, figures, sample, report)
    return sorted(report.problems, key=lambda problem: problem.line or 0)


def _check_storylet(
    storylet: Storylet, figures: StoryletFigures, sample: str, report: Report
) -> None:
    name, hits, band = f"`{storylet.title}`", figures.hits, figures.target
    if not figures.offers:
        hint = "loosen its requirements, or add an effect that meets them"
        report.warning(
            storylet.line, f"{name} is never offered in {sample}", hint, code="never-offered"
        )
    elif not hits.mean:
        hint = "the `policy` always prefers another; make its effects more tempting"
        report.warning(
            storylet.line,
            f"{name} is offered but never taken in {sample}",
            hint,
            code="never-taken",
        )
    else:
        if band and figures.verdict in ("low", "high"):
            side, cure = ("below", "raise") if figures.verdict == "low" else ("above", "lower")
            report.warning(
                storylet.line,
                f"{name} has {hits.mean:.3g} ± {hits.margin:.2g} hits per playthrough, "
                f"{side} its target of {band.low:g}-{band.high:g}",
                f"{cure} its frequency, change its requirements, or give it another `target`",
                code="off-target",
            )
        for number, (option, times) in enumerate(
            zip(storylet.options, figures.taken, strict=True), 1
        ):
            if not times:
                hint = "its requirements are never met there, or the `policy` prefers another"
                report.warning(
                    option.line,
                    f"choice {number} of {name} is never taken in {sample}",
                    hint,
                    code="never-taken",
                )


def _check_endings(game: Storylets, balance: Balance, sample: str, report: Report) -> None:
    ends = [step for step in every_step(game.mechanics().turn) if isinstance(step, End)]
    lines = {step.ending: step.line for step in reversed(ends)}
    for ending, share in balance.results.endings.items():
        if not share:
            hint = "loosen its condition" if ending in lines else f"add a step `end {ending}`"
            line = lines.get(ending, game.lines.get(("endings", ending)))
            report.warning(
                line,
                f"the ending `{ending}` is never reached in {sample}",
                hint,
                code="ending-never-reached",
            )
    if balance.dead_ends:
        first = balance.dead_ends[0]
        count = sum(each.playthroughs for each in balance.dead_ends)
        state = ", ".join(f"{name} {value}" for name, value in first.example.items())
        report.warning(
            game.lines.get(("storylets",)),
            f"{count:,} of {sample} meet a dead end, where no storylet can be offered; "
            f"the earliest is on turn {first.turn}" + (f", with {state}" if state else ""),
            "add a storylet for that case, or one with no requirements",
            code="dead-end",
        )
