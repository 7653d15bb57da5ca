"""A game played out, by whichever engine suits it."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace

from rollpress.dice.exact import explosion_note
from rollpress.engine import limits
from rollpress.engine.exact.solving import solve
from rollpress.engine.exact.spreading import TooLarge
from rollpress.engine.players.advice import Advice
from rollpress.engine.players.casting import Seat, seat, skilled_note
from rollpress.engine.players.judging import Follower, Judge
from rollpress.engine.players.strategy_search import find_cards
from rollpress.engine.proofs.claims import of_sample
from rollpress.engine.results import Results
from rollpress.engine.rules import Rules, exploding_dice
from rollpress.engine.sampled import sample
from rollpress.engine.steps import SKILLED, UNFINISHED, WrittenRules
from rollpress.model.problem import Mistake, Problem, Stopped
from rollpress.text.numbers import number, percent, significant
from rollpress.text.words import say


def play(
    game: WrittenRules,
    variant: str | None = None,
    overrides: Mapping[str, str] | None = None,
    games: int | None = None,
    seed: int = 0,
    *,
    peaks: Collection[str] | None = None,
    effort: float = 1,
    player: str | None = None,
) -> Results:
    """Exact where the budget allows, unless a number of `games` is asked for. Raises Stopped.

    `peaks` limits the variables whose peaks are found, and `effort` iteration the budgets.
    """
    # Best play is worth more of a shared budget than exact figures are: sampling cannot stand in.
    seated = seat(game, variant, overrides, player, effort**0.5)
    return play_out(seated, games, seed, peaks=peaks, effort=effort)


def play_out(
    seated: Seat,
    games: int | None = None,
    seed: int = 0,
    *,
    peaks: Collection[str] | None = None,
    effort: float = 1,
) -> Results:
    rules = seated.rules
    peaks = [name for name in rules.variables if peaks is None or name in peaks]
    try:
        if games is None:
            results = _by_best_engine(rules, seed, peaks, effort)
        elif 1 <= games <= limits.MAX_GAMES:
            results = of_sample(sample(rules, games, seed, peaks), rules)
        else:
            raise Mistake(
                f"cannot play {games:,} games", f"play 1 to {limits.MAX_GAMES:,}", code="over-limit"
            )
    except Mistake as mistake:
        raise Stopped(mistake.at(rules.file)) from None
    results = replace(results, player=seated.player)
    if seated.player == SKILLED:
        results = _noting(results, skilled_note())
    exploding = explosion_note(exploding_dice(rules))
    return _noting(results, exploding) if exploding else results


def unfinished_warnings(game: WrittenRules, results: Results, case: str = "") -> list[Problem]:
    """`case` names the variant or the sweep, as in "in the variant `ties`"."""
    if not (share := results.endings.get(UNFINISHED)):
        return []
    share_text = percent(share) if share > 0.999 else significant(100 * share, 3) + "%"
    message = f"{share_text} of games are still going after {game.max_turns:,} turns"
    line = game.lines.get(("max_turns",), game.lines.get(("turn",)))
    hint = f"they count as `{UNFINISHED}`; add a step that ends them, or raise `max_turns`"
    return [
        Problem(
            game.file,
            line,
            "warning",
            f"{case}, {message}" if case else message,
            hint,
            code="unfinished-games",
        )
    ]


def _by_best_engine(rules: Rules, seed: int, peaks: list[str], effort: float) -> Results:
    def sampled() -> Results:
        work = limits.USUAL_SAMPLED_WORK * effort
        return of_sample(sample(rules, limits.USUAL_GAMES, seed, peaks, work), rules)

    try:
        results = solve(rules, peaks, effort)
    except TooLarge as reason:
        return _noting(sampled(), str(reason))
    found = results.peak
    if missing := [name for name in peaks if name not in found]:
        estimate = sampled()
        found = {
            name: replace(estimate.peak[name], ceiling=results.final[name].ceiling)
            for name in missing
        } | found
        results = _noting(
            results,
            say(
                "Peaks with too many states to follow are sampled from {games} games: {names}.",
                games=number(estimate.games or 0, 0),
                names=", ".join(missing),
            ),
        )
    return replace(results, peak={name: found[name] for name in peaks})


def _noting(results: Results, note: str) -> Results:
    return replace(results, notes=(*results.notes, note))


def advise(game: WrittenRules, seated: Seat) -> tuple[Advice, ...]:
    """A strategy card of one test at most, and then a fuller one if that does better."""
    cards, rules = list(seated.cards), seated.unplayed or seated.rules
    if game.aim and seated.plan:
        cards = find_cards(Judge(rules, game.aim, seated.plan, 1), seated.plan.program, seated.plan)
    advice = []
    for card in dict.fromkeys(cards[:2][-1:] + cards[-1:]):
        with suppress(Stopped):
            results = play_out(Seat(replace(rules, chooser=Follower(card)), "card"), peaks=())
            lines = (replace(line, name=rules.spelling.get(line.name, line.name)) for line in card)
            advice.append(Advice(tuple(lines), results))
    return tuple(advice)
