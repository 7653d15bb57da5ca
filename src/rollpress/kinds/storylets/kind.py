"""`rollpress simulate` on a file of storylets: the balance report."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from math import ceil

from rollpress.book.parts import Part
from rollpress.engine.balance.expecting import out_of_band
from rollpress.engine.balance.measures import headline_figures
from rollpress.engine.balance.wants import Gauge
from rollpress.engine.results import Distribution, results_json
from rollpress.engine.steps import BEST
from rollpress.kinds.kind import Kind
from rollpress.kinds.printout import Call, Printout, TextTable, WrongCall
from rollpress.kinds.storylets.balance import endings, overview, skill, stat_tables
from rollpress.kinds.storylets.composing import compose, storylet_table
from rollpress.kinds.storylets.deck import Playable, prepare, with_player, with_settings
from rollpress.kinds.storylets.limits import USUAL_PLAYTHROUGHS
from rollpress.kinds.storylets.model import RAREST, Balance, Storylets
from rollpress.kinds.storylets.reading import read
from rollpress.kinds.storylets.solving import results_of, solve, warnings, with_others
from rollpress.kinds.storylets.wording.words import Words
from rollpress.model.document import Heading
from rollpress.model.problem import Mistake, did_you_mean
from rollpress.text.numbers import percent
from rollpress.text.plain import spoken

MOST_BARS, LONGEST_BAR = 12, 40


def _ready_for(game: Playable, call: Call) -> Playable:
    """Raises WrongCall."""
    if not call.overrides and not call.player:
        return game
    try:
        changed = with_settings(game, call.overrides)
        if call.player:
            if call.player not in (known := (*game.listed_players, BEST, RAREST)):
                raise Mistake(
                    f"unknown player `{call.player}`",
                    did_you_mean(call.player, known),
                    code="unknown-player",
                )
            changed = with_player(changed, call.player)
        game, wrong = prepare(changed)
    except Mistake as mistake:
        wrong = [mistake.at(game.file)]
    if wrong:
        raise WrongCall(*wrong)
    return game


def simulate(written: Playable, call: Call) -> Printout:
    game = _ready_for(written, call)
    alone = game.policy != written.policy or bool(call.player)
    balance = with_others(game, call.games or USUAL_PLAYTHROUGHS, call.seed, alone)
    text = [f"{call.heading(game.title)}, seed {call.seed}", *_view(game, balance)]
    problems = warnings(game, balance)
    problems += out_of_band(game.file, game.expect, results_of(written, balance))
    return Printout(_as_json(game, balance), text, problems)


def gauge(game: Playable, call: Call) -> Gauge:
    from rollpress.kinds.storylets.gauge import StoryletsGauge

    return StoryletsGauge(_ready_for(game, call), call.games, call.seed)


def headlines(game: Playable, balance: Balance) -> dict[str, str]:
    return headline_figures(balance.players.values() or [balance.results], game.aim)


def _as_json(game: Storylets, balance: Balance) -> dict[str, object]:
    taken = [figures for figures in balance.storylets if figures.hits.mean]
    return results_json(balance.results) | {
        "seed": balance.seed,
        "policy": game.policy,
        "at_best": balance.at_best,
        "storylets": [asdict(figures) for figures in balance.storylets],
        "never_reached": {
            "storylets": [each.title for each in balance.storylets if not each.hits.mean],
            "choices": [
                {"storylet": figures.title, "choice": number}
                for figures in taken
                for number, times in enumerate(figures.taken, 1)
                if not times
            ],
            "endings": [name for name, share in balance.results.endings.items() if not share],
        },
        "dead_ends": [asdict(dead_end) for dead_end in balance.dead_ends],
    }


def _view(game: Storylets, balance: Balance) -> Iterator[Part | TextTable]:
    words = Words(game)
    yield from overview(game, balance, words)
    yield from (Heading("Endings"), endings(balance))
    yield from skill(game, balance)
    for name, final in balance.results.final.items():
        yield TextTable([[f"Final {spoken(name)}", "", ""], *_histogram(final)], left={2})
    yield from stat_tables(game, balance, words, brief=False)


def _histogram(final: Distribution) -> Iterator[list[str]]:
    low, high = min(final.chances), max(final.chances)
    width = ceil((high - low + 1) / MOST_BARS)
    bars: dict[int, float] = defaultdict(float)
    for value, chance in final.chances.items():
        bars[value - (value - low) % width] += chance
    for first in range(low, high + 1, width):
        label = f"{first} to {first + width - 1}" if width > 1 else str(first)
        length = round(LONGEST_BAR * bars[first] / max(bars.values()))
        yield [label, percent(bars[first], final.doubt), "#" * length]


KIND = Kind(
    read, Balance, solve, simulate, compose, storylet_table, headlines=headlines, gauge=gauge
)
