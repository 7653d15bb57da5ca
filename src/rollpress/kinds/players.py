"""What skill is worth: the players of a game, or of storylets, side by side."""

from collections.abc import Callable, Sequence

from rollpress.book.odds.charts import bar_lengths
from rollpress.book.parts import Figures, Part
from rollpress.engine.balance.measures import Measure
from rollpress.engine.results import Results
from rollpress.engine.steps import BEST, RANDOM, SKILLED, TURN, UNFINISHED, Aim
from rollpress.model.document import Heading
from rollpress.text.numbers import number, with_margin
from rollpress.text.plain import capital, literal, spoken
from rollpress.text.words import in_turn, listed, say

MOST_ENDINGS_ABREAST = 3
# A variable's name -> what the player calls it.
Labels = Callable[[str], str]


def ending_label(name: str) -> str:
    own = {UNFINISHED: say("Unfinished"), "finished": say("finished"), "dead end": say("dead end")}
    return capital(own.get(name) or spoken(name))


def player_label(name: str) -> str:
    own = {BEST: say("Best play"), RANDOM: say("Random play"), SKILLED: say("Skilled play")}
    return own.get(name) or capital(spoken(name))


def measure_label(measure: Measure, label: Labels) -> str:
    if measure.is_chance:
        return say("Chance of the ending “{ending}”", ending=ending_label(measure.of))
    if measure.of == TURN:
        return say("Turns, on average")
    if measure.measure == "peak":
        return say("{label} at its peak, on average", label=label(measure.of))
    return say("{label} at the end, on average", label=label(measure.of))


def figure_of(measure: Measure, results: Results) -> str:
    found = measure.read(results)
    if measure.is_chance:
        return with_margin(found.value, found.margin, found.doubt)
    # Rounding must not make a sampled figure look exact.
    margin = f" ± {number(max(found.margin, 0.01), 2)}" if found.margin else ""
    return f"{found.sign}{number(found.value, 2)}{margin}"


def what_best_knows(hidden: Sequence[str] = (), has_decks: bool = False) -> str:
    """Returns one sentence. `hidden` has the labels of the variables that the player cannot see."""
    if hidden:
        return say(
            "The player is taken to see everything but {hidden}, and to remember what was in view "
            "at each earlier choice.",
            hidden=listed(f"“{literal(name)}”" for name in hidden),
        )
    if has_decks:
        return say(
            "The player is taken to know every score, every card and roll so far, and which cards "
            "are left, but not their order or the rolls to come."
        )
    return say(
        "The player is taken to know every score and roll so far, but not the rolls to come."
    )


def bound_on_best(aim: Aim, skilled: Results) -> str:
    """Returns what the strongest player that was found shows of the best: "at least 40%"."""
    figure = figure_of(Measure(aim.measure, aim.of), skilled)
    if aim.sign > 0:
        return say("at least {figure}", figure=figure)
    return say("at most {figure}", figure=figure)


def side_by_side(rows: Sequence[tuple[str, Results]], aim: Aim | None, label: Labels) -> list[Part]:
    """Each row is a player's label and results. With an aim, the strongest come first."""
    endings = list(dict.fromkeys(name for _, results in rows for name in results.endings))
    shown = [Measure("chance", name) for name in endings[:MOST_ENDINGS_ABREAST] if len(endings) > 1]
    if aim:
        shown = [aimed := Measure(aim.measure, aim.of)]
        rows = sorted(rows, key=lambda row: -aim.sign * round(aimed.read(row[1]).value, 9))
        rows.sort(key=lambda row: row[1].player not in (BEST, SKILLED))
    if not shown or len({results.turns.mean for _, results in rows}) > 1:
        shown = list(dict.fromkeys([*shown, Measure("final", TURN)]))
    values = [shown[0].read(results).value for _, results in rows]
    caption = _aim(aim, label) if aim else ""
    if aim and rows[0][1].player == SKILLED:
        bound = say("Best play scores {bound}.", bound=bound_on_best(aim, rows[0][1]))
        caption = in_turn([caption, bound])
    table = Figures(
        (say("Player"), *(literal(measure_label(measure, label)) for measure in shown)),
        tuple((literal(name), *(figure_of(m, results) for m in shown)) for name, results in rows),
        caption,
        bars=bar_lengths(values) if len(shown) == 1 and min(values) >= 0 else (),
    )
    return [Heading(say("What skill is worth")), table]


def _aim(aim: Aim, label: Labels) -> str:
    if aim.measure == "chance":
        ending = literal(ending_label(aim.of))
        if aim.sign > 0:
            return say("The aim is the ending “{ending}”.", ending=ending)
        return say("The aim is to avoid the ending “{ending}”.", ending=ending)
    name = literal(say("Turns") if aim.of == TURN else label(aim.of))
    if aim.sign > 0:
        return say("The aim is to make {label} as high as can be.", label=name)
    return say("The aim is to keep {label} as low as can be.", label=name)
