"""The appendix on one game. A player is told how long it lasts and how it ends."""

from rollpress.book.odds.charts import LINE_STYLES, bar_chart, bar_lengths, running_total_chart
from rollpress.book.parts import Charts, Figures, OnSite, Part, Prose
from rollpress.engine.results import Results
from rollpress.engine.steps import UNFINISHED
from rollpress.kinds.game.comparing import engines, variants
from rollpress.kinds.game.figures import Study
from rollpress.kinds.game.model import Game
from rollpress.kinds.game.sizing import reasons
from rollpress.kinds.game.skill import skill_parts, who_plays
from rollpress.kinds.game.sweeps.printing import sweep_parts
from rollpress.kinds.players import ending_label
from rollpress.model.document import Heading
from rollpress.text.numbers import number, percent, uncertain, with_margin
from rollpress.text.plain import literal
from rollpress.text.words import in_turn, say, say_count

QUARTERS = (0.1, 0.25, 0.5, 0.75, 0.9, 0.99)


def game_odds(game: Game, study: Study) -> list[Part]:
    results = study.base
    parts: list[Part] = [Prose(f"{who_plays(game, results)} {_length(results)}".strip())]
    parts += [
        *_endings(results),
        *_charts(results),
        *skill_parts(game, study.players, study.advice),
    ]
    tables = iter(study.sweeps)
    for sweep in game.sweeps:
        parts += sweep_parts(game, sweep, [next(tables) for _ in sweep.shows])
    more: list[Part] = [Heading(say("Endings and averages")), Prose(_method(results))]
    more += [engines(game, study), *_over_by_turn(results)]
    return [*parts, OnSite((*more, *variants(game, study), *reasons(study)))]


def _length(results: Results) -> str:
    turns = results.turns
    mean, last = number(turns.mean), max(turns.chances)
    half, most = (number(turns.quantile(share), 0) for share in (0.5, 0.9))
    if results.unfinished:
        text = say(
            "A game lasts at least {mean} turns on average. Games were followed as far as turn "
            "{last}, when {over} are over.",
            mean=mean,
            last=number(last, 0),
            over=_over(results, last),
        )
    elif len(turns.chances) == 1 and not turns.doubt:
        text = say_count("A game lasts {count} turn.", "A game lasts {count} turns.", last)
    elif half == most:
        text = say("A game lasts {mean} turns on average.", mean=mean)
    else:
        text = say(
            "A game lasts {mean} turns on average. At least half are over by turn {half}, and "
            "nine in ten by turn\xa0{most}.",
            mean=mean,
            half=half,
            most=most,
        )
    if results.games is None:
        return text
    sample = say("These figures are sampled from {games} games.", games=number(results.games, 0))
    return f"{text} {sample}"


def _method(results: Results) -> str:
    if results.games is not None:
        method = say("Each ± is a 95% confidence interval.")
    elif results.unfinished:
        method = say("These figures are worked out, and count unfinished games as they stand.")
    elif results.turns.doubt:
        method = say("These figures are worked out, not sampled.")
    else:
        method = say("These figures are exact: every way that a game can go was followed.")
    return in_turn([method, *map(literal, results.notes)])


def _endings(results: Results) -> list[Part]:
    """Returns [] for a game that can end in only one way."""
    if len(results.endings) < 2:
        return []
    endings = sorted(results.endings.items(), key=lambda ending: -round(ending[1], 9))
    rows = tuple(
        (
            literal(ending_label(name)),
            with_margin(chance, results.ending_margins[name], results.doubt_of(name)),
        )
        for name, chance in endings
    )
    bars = bar_lengths([chance for _, chance in endings])
    return [Figures((say("Ending"), say("Chance")), rows, bars=bars)]


def _charts(results: Results) -> list[Part]:
    """Of the games that ended, as shares of all games."""
    ended = {name: on for name, on in results.ended_on.items() if on and name != UNFINISHED}
    turns = sorted({turn for on in ended.values() for turn in on})
    lengths = {turn: sum(on.get(turn, 0) for on in ended.values()) for turn in turns}
    if len(lengths) < 2:
        return []
    likeliest = sorted(ended, key=lambda name: -results.endings[name])[:LINE_STYLES]
    series = {ending_label(name): ended[name] for name in likeliest}
    shares = ", ".join(
        f"{ending_label(name)} {percent(results.endings[name], results.doubt)}"
        for name in likeliest
    )
    charts = (
        bar_chart(say("Turns in a game"), _length(results), lengths),
        running_total_chart(say("Ended by each turn"), shares, series, lengths),
    )
    return [Charts(charts)]


def _over(results: Results, turn: int) -> str:
    going = results.going_after(turn)
    if going not in (0, 1):
        return percent(uncertain(1 - going))
    ceiling = results.turns.ceiling
    # The exact engine leaves out late turns, so it is sure of the early ones.
    is_sure = results.games is None if going else ceiling is not None and ceiling <= turn
    return percent(1 - going, 0 if is_sure else results.turns.doubt)


def _over_by_turn(results: Results) -> list[Part]:
    if len(results.turns.chances) < 2:
        return []
    stops = sorted({results.turns.quantile(share) for share in QUARTERS})
    headings = say("By turn"), *(number(turn, 0) for turn in stops)
    row = say("Games that are over"), *(_over(results, turn) for turn in stops)
    return [Figures(headings, (row,))]
