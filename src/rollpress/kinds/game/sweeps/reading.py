"""The `sweeps` of a rules file."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import prod

from rollpress.engine.limits import MAX_SWEEP_CELLS
from rollpress.engine.rules import prepare
from rollpress.engine.steps import check_player
from rollpress.immutable import immutable
from rollpress.kinds.game.model import Game, Sweep
from rollpress.model.problem import Mistake, Report, quoted
from rollpress.regex import regex

NUMBER = r"([-+]?[0-9]{1,18})"
RANGE = regex(rf"{NUMBER} ?(?:-|–|to|\.\.) ?{NUMBER}(?: by {NUMBER})?")

MOST_SHOWN = 6


@immutable
class WrittenSweep:
    show: tuple[str, ...]
    over: dict[str, tuple[str, ...]]
    title: str = ""
    variant: str | None = None
    player: str | None = None


def read_sweeps(written: tuple[WrittenSweep, ...], game: Game, report: Report) -> Iterator[Sweep]:
    measures = game.measures
    # These are reported where they stand, and not again for each sweep.
    known = {problem for name in (None, *game.variants) for problem in prepare(game, name)[1]}
    for place, sweep in enumerate(written):
        path = ("sweeps", place)
        shows = []
        if not 1 <= len(sweep.show) <= MOST_SHOWN:
            report.error(
                game.lines[*path, "show"],
                f"a sweep shows 1 to {MOST_SHOWN} figures",
                code="bad-sweep",
            )
        for number, text in enumerate(sweep.show):
            try:
                shows.append(measures.called(text, "show"))
            except Mistake as mistake:
                report.add(mistake, game.lines[*path, "show", number])
        try:
            player = sweep.player and check_player(game, sweep.player)
            shows = [replace(show, player=show.player or player) for show in shows]
        except Mistake as mistake:
            report.add(mistake, game.lines[*path, "player"])
        try:
            over = read_over(sweep.over)
        except Mistake as mistake:
            report.add(mistake, game.lines[*path, "over"])
            continue
        cases: list[tuple[int | None, dict[str, str]]] = [(game.lines.get((*path, "variant")), {})]
        cases += [
            (game.lines[*path, "over", name], {name: value})
            for name, values in over.items()
            for value in values
        ]
        for line, params in cases:
            for problem in prepare(game, sweep.variant, params)[1]:
                if problem not in known:
                    known.add(problem)
                    report.error(line, problem.message, problem.hint, code=problem.code)
        yield Sweep(sweep.title, tuple(shows), over, sweep.variant)


def read_over(written: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    over = {
        name: tuple(islice(values_in(items), MAX_SWEEP_CELLS + 1))
        for name, items in written.items()
    }
    if len(over) not in (1, 2) or not all(over.values()):
        raise Mistake(
            "a sweep goes over the values of one or two params",
            "write `over: {skill: 7-12, stamina: [14, 18, 24]}`, for example",
            code="bad-sweep",
        )
    if prod(map(len, over.values())) > MAX_SWEEP_CELLS:
        raise Mistake(
            f"the sweep has more than {MAX_SWEEP_CELLS} cells",
            "take larger strides, as in `10-100 by 10`",
            code="over-limit",
        )
    return over


def values_in(items: tuple[str, ...]) -> Iterator[str]:
    for item in items:
        text = " ".join(item.split())
        if not (span := RANGE.fullmatch(text)):
            yield text
            continue
        first, last, stride = (int(number or 1) for number in span.groups())
        if first > last or stride < 1:
            raise Mistake(
                f"the range {quoted(text)} must run upwards",
                "write it like `2-12 by 2`",
                code="bad-range",
            )
        yield from map(str, range(first, last + 1, stride))
