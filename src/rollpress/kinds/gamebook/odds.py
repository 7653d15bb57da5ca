"""The table of a hero's chances."""

from collections.abc import Sequence
from dataclasses import replace

from rollpress.book.odds.charts import bar_lengths
from rollpress.book.parts import Figures, Part, Prose
from rollpress.engine.balance.measures import Measure
from rollpress.engine.steps import BEST, RANDOM, SKILLED
from rollpress.kinds.game.sweeps.printing import MOST_COLUMNS, SweepGrid
from rollpress.kinds.gamebook.model import Gamebook, HeroChances
from rollpress.kinds.players import measure_label, player_label, what_best_knows
from rollpress.model.document import Heading
from rollpress.tables.layout.fit import share_out
from rollpress.text.numbers import number, percent
from rollpress.text.plain import capital, literal, spoken
from rollpress.text.words import in_turn, say, with_die_names


def label_of(name: str) -> str:
    return capital(spoken(name))


def value_label(text: str) -> str:
    return with_die_names(text.replace("-", "−"))


def chances_parts(gamebook: Gamebook, chances: HeroChances) -> list[Part]:
    """Over one score, best and random play stand side by side. Over two, best play has a grid."""
    assert gamebook.aim
    measure = Measure(gamebook.aim.measure, gamebook.aim.of)
    doubt = chances.margin if chances.games else 0

    def shown(value: float) -> str:
        return percent(value, doubt) if measure.is_chance else number(value)

    players = [player_label(SKILLED if chances.games else BEST), player_label(RANDOM)]
    as_written = shown(chances.best[0]), shown(chances.at_random[0])
    title, notes = Heading(measure_label(measure, label_of)), _notes(gamebook, chances)
    if not gamebook.over:
        rows = tuple(zip(players, as_written, strict=True))
        return [title, Figures((say("Player"), ""), rows, notes)]
    (down, values), *across = gamebook.over.items()
    labels, best = list(map(value_label, values)), chances.best[1:]
    if not across:
        cells = map(literal, labels), map(shown, chances.at_random[1:]), map(shown, best)
        headings, bars = (literal(label_of(down)), *players[::-1]), _bars(best)
        return [title, Figures(headings, tuple(zip(*cells, strict=True)), notes, bars=bars)]
    ((name, columns),) = across
    panels = share_out(range(len(columns)), -(-len(columns) // MOST_COLUMNS))
    grids = [
        SweepGrid(
            label_of(down),
            label_of(name),
            tuple(value_label(columns[column]) for column in panel),
            tuple(
                (label, *(shown(best[row * len(columns) + column]) for column in panel))
                for row, label in enumerate(labels)
            ),
            "",
        )
        for panel in panels
    ]
    usual = {"best": as_written[0], "random": as_written[1]}
    whose = (
        say(
            "The table is for skilled play, which gives {best} with the usual scores. "
            "Random play gives {random}.",
            **usual,
        )
        if chances.games
        else say(
            "The table is for best play, which gives {best} with the usual scores. "
            "Random play gives {random}.",
            **usual,
        )
    )
    return [title, *grids[:-1], replace(grids[-1], caption=in_turn([whose, notes]))]


def _bars(values: Sequence[float]) -> tuple[float, ...]:
    return tuple(bar_lengths(values)) if min(values) >= 0 and max(values) else ()


def what_is_known(gamebook: Gamebook) -> str:
    if gamebook.hidden:
        return what_best_knows([label_of(name) for name in gamebook.hidden])
    return say(
        "Best play is taken to know the whole book and every score, but not the rolls to come; "
        "random play takes any way that is open."
    )


def _notes(gamebook: Gamebook, chances: HeroChances) -> str:
    if not chances.games or not (aim := gamebook.aim):
        return what_is_known(gamebook)
    margin = percent(chances.margin) if aim.measure == "chance" else number(chances.margin, 2)
    return in_turn(
        [
            say("Sampled, to within ± {margin} (95% confidence).", margin=margin),
            say(
                "Best play could not be worked out for this book. It does at least as well as "
                "skilled play, which is the strongest that was found."
            ),
            what_is_known(gamebook),
        ]
    )


def route_parts(numbers: Sequence[int]) -> list[Part]:
    text = say(
        "When the strongest player does best, it is most often by these passages: {numbers}.",
        numbers=", ".join(map(str, numbers)),
    )
    return [Heading(say("The best route")), Prose(text)]
