"""The balance report, for the appendix and the terminal. It uses no Markdown but escapes."""

from collections.abc import Iterator, Sequence

from rollpress.book.odds.charts import FULL, HALF, bar_chart, bar_lengths
from rollpress.book.parts import Charts, Figures, OnSite, Part, Prose
from rollpress.dice.syntax import names_used
from rollpress.engine.results import Distribution
from rollpress.engine.steps import BEST, SKILLED
from rollpress.kinds.players import player_label, side_by_side, what_best_knows
from rollpress.kinds.storylets.model import (
    DEAD_END,
    RANDOM,
    RAREST,
    Balance,
    Estimate,
    StatFigures,
    Storylets,
    Target,
    Verdict,
)
from rollpress.kinds.storylets.wording.statements import ending_name
from rollpress.kinds.storylets.wording.words import Words
from rollpress.model.document import Heading
from rollpress.text.numbers import number, percent, significant, with_margin
from rollpress.text.plain import capital, literal, opening_words, spoken
from rollpress.text.words import grouped, in_turn, say, say_count

MOST_DEAD_ENDS = 8
NONE = "—"


def balance_report(game: Storylets, balance: Balance) -> list[Part]:
    """A player is told how long a playthrough lasts, and how it ends."""
    words, results = Words(game), balance.results
    more = [
        Heading(say("Balance")),
        *overview(game, balance, words),
        *_histograms(balance),
        *stat_tables(game, balance, words, brief=True),
    ]
    text = say(
        "This is how {sample} sampled playthroughs ended, after {turns} turns on average.",
        sample=number(balance.playthroughs, 0),
        turns=number(results.turns.mean),
    )
    text = in_turn([text, _policy(game, balance, words)])
    return [Prose(text), endings(balance), *skill(game, balance), OnSite(tuple(more))]


def skill(game: Storylets, balance: Balance) -> list[Part]:
    if len(balance.players) < 2:
        return []
    rows = [(player_label(name), results) for name, results in balance.players.items()]
    parts = side_by_side(rows, game.aim, lambda name: capital(spoken(name)))
    if SKILLED in balance.players and balance.results.player != SKILLED:
        parts += map(Prose, balance.players[SKILLED].notes)
    if game.aim and balance.results.player not in (BEST, SKILLED):
        parts.append(Prose(what_best_knows()))
    return parts


def endings(balance: Balance) -> Figures:
    results = balance.results
    return Figures(
        (say("Ending"), say("Playthroughs")),
        tuple(
            (literal(capital(ending_name(name))), with_margin(share, results.ending_margins[name]))
            for name, share in results.endings.items()
        ),
        bars=bar_lengths(list(results.endings.values())),
    )


def overview(game: Storylets, balance: Balance, words: Words) -> Iterator[Part]:
    results = balance.results
    sample = say_count(
        "These figures are sampled from {count} playthrough.",
        "These figures are sampled from {count} playthroughs.",
        balance.playthroughs,
    )
    length = say("A playthrough lasts {turns} turns on average.", turns=_estimate(results.turns))
    margins = say("Each ± is a 95% confidence interval.")
    yield Prose(in_turn([sample, _policy(game, balance, words), margins, length]))
    yield Heading(say("Hits per playthrough"))
    yield Figures(
        (say("Storylet"), say("Frequency"), say("Hits"), say("Target"), say("Verdict")),
        tuple(
            (
                literal(figures.title),
                literal(_frequency(storylet.frequency)),
                _estimate(figures.hits, 3),
                _band(figures.target) if figures.target else NONE,
                _verdict(figures.verdict) if figures.hits.mean else say("never taken"),
            )
            for storylet, figures in zip(game.storylets, balance.storylets, strict=True)
        ),
        say("A hit is a storylet taken, not merely offered."),
        words=2,
    )
    yield from _unreached(game, balance)
    yield from _dead_ends(balance)
    if results.final:
        yield Heading(say("Final stats"))
        yield Figures(
            (
                say("Stat"),
                say("Mean"),
                say("Least"),
                percent(0.1),
                say("Median"),
                percent(0.9),
                say("Most"),
            ),
            tuple(_spread(name, final) for name, final in results.final.items()),
        )


def _frequency(name: str) -> str:
    return {"common": say("common"), "late": say("late"), "rare": say("rare")}.get(name, name)


def _band(target: Target) -> str:
    return f"{significant(target.low, 6)}–{significant(target.high, 6)}"


def _verdict(verdict: Verdict | None) -> str:
    said = {"ok": say("in band"), "close": say("borderline")}
    return (said | {"low": say("too low"), "high": say("too high")}).get(verdict or "", "")


def _policy(game: Storylets, balance: Balance, words: Words) -> str:
    policy = game.players.get(game.policy, game.policy)
    if policy == BEST:
        who = " ".join(balance.results.notes) or say("These figures are for best play.")
        return in_turn([who, what_best_knows()])
    if not isinstance(policy, str):
        name = literal(player_label(game.policy))
        return say("These figures are for the player “{player}”.", player=name)
    if policy == RANDOM:
        return say("The player takes an offer at random, and one of its open choices at random.")
    if policy == RAREST:
        return say(
            "The player takes the offer of lowest frequency, and one of its open choices at random."
        )
    side, text = policy.split(None, 1)
    aim = literal(words.operand(words.read(text)))
    if side == "most":
        return say("The player takes the choice that leaves the most {aim} on average.", aim=aim)
    return say("The player takes the choice that leaves the least {aim} on average.", aim=aim)


def _estimate(figure: Estimate | Distribution, places: int = 2, signed: bool = False) -> str:
    mean = ("+" if signed and figure.mean > 0 else "") + number(figure.mean, places)
    # Rounding must not make a sampled figure look exact.
    return f"{mean} ± {number(max(figure.margin, 10**-places), places)}" if figure.margin else mean


def _spread(name: str, final: Distribution) -> tuple[str, ...]:
    marks = min(final.chances), *map(final.quantile, (0.1, 0.5, 0.9)), max(final.chances)
    return literal(spoken(name)), _estimate(final), *(number(mark, 0) for mark in marks)


def _unreached(game: Storylets, balance: Balance) -> Iterator[Part]:
    rows = []
    for storylet, figures in zip(game.storylets, balance.storylets, strict=True):
        title = literal(storylet.title)
        if not figures.hits.mean:
            rows.append(
                (
                    say("storylet"),
                    title,
                    say("never taken") if figures.offers else say("never offered"),
                )
            )
            continue
        rows += [
            (say("choice"), f"{title}: {opening_words(option.text)}", say("never taken"))
            for option, times in zip(storylet.options, figures.taken, strict=True)
            if not times
        ]
    endings = balance.results.endings
    rows += [
        (say("ending"), literal(ending_name(name)), say("never reached"))
        for name in endings
        if not endings[name]
    ]
    if not rows:
        yield Prose(say("Every storylet, choice and ending was reached."))
        return
    yield Heading(say("Never reached"))
    caption = say("The sample never met these. They may be very rare rather than impossible.")
    yield Figures((say("Kind"), say("Name"), say("Fate")), tuple(rows), caption, words=3)


def _dead_ends(balance: Balance) -> Iterator[Part]:
    if not balance.dead_ends:
        yield Prose(say("No playthrough met a dead end, where no storylet can be offered."))
        return
    results = balance.results
    worst = sorted(balance.dead_ends, key=lambda each: -each.playthroughs)[:MOST_DEAD_ENDS]
    share = with_margin(results.endings[DEAD_END], results.ending_margins[DEAD_END])
    yield Heading(say("Dead ends"))
    yield Figures(
        (say("Turn"), say("One state in which it happened"), say("Playthroughs")),
        tuple(
            (
                grouped(each.turn),
                literal(", ".join(f"{spoken(n)} {number(v, 0)}" for n, v in each.example.items())),
                grouped(each.playthroughs),
            )
            for each in balance.dead_ends
            if each in worst
        ),
        say("No storylet could be offered in {share} of playthroughs.", share=share)
        + (
            f" {say('These are the commonest turns.')}"
            if len(worst) < len(balance.dead_ends)
            else ""
        ),
        words=2,
    )


def _histograms(balance: Balance) -> Iterator[Part]:
    varied = [each for each in balance.results.final.items() if len(each[1].chances) > 1]
    for first in range(0, len(varied), 2):
        pair = varied[first : first + 2]
        yield Charts(
            tuple(
                bar_chart(
                    say("Final {stat}", stat=spoken(name)),
                    say("The mean is {mean}.", mean=_estimate(final)),
                    final.chances,
                    HALF if len(pair) == 2 else FULL,
                )
                for name, final in pair
            )
        )


def stat_tables(game: Storylets, balance: Balance, words: Words, brief: bool) -> Iterator[Part]:
    """A `brief` one lists only the storylets that require its stat or change it."""
    needs = [words.needs(storylet.requires) for storylet in game.storylets]
    caption = say("“Offered at” and “Change” run from the least to the most in the sample.")
    left_out = say("Storylets that neither require nor change a stat are left out.")
    caption = in_turn([caption, left_out * brief])
    for stat in game.state:
        rows = []
        for parts, figures in zip(needs, balance.storylets, strict=True):
            asked = words.all_of([part for part in parts if stat in names_used(part)])
            own = figures.stats[stat]
            if asked or any(own.change or ()) or not brief:
                rows.append((literal(figures.title), literal(asked) or NONE, *_stat_cells(own)))
        if rows:
            yield Heading(say("Storylets and {stat}", stat=spoken(stat)))
            headings = (
                say("Storylet"),
                say("Only if"),
                say("Offered at"),
                say("Change"),
                say("Mean change"),
            )
            yield Figures(headings, tuple(rows), caption, words=2)
            caption = ""


def _stat_cells(figures: StatFigures) -> tuple[str, str, str]:
    def between(ends: Sequence[int] | None, plus: str = "") -> str:
        shown = [(plus if end > 0 else "") + number(end, 0) for end in dict.fromkeys(ends or ())]
        if len(shown) > 1:
            return say("{low} to {high}", low=shown[0], high=shown[1])
        return shown[0] if shown else NONE

    mean = _estimate(figures.mean_change, signed=True) if figures.mean_change else NONE
    return between(figures.offered_at), between(figures.change, "+"), mean
