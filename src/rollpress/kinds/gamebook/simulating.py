"""`rollpress simulate` on a gamebook."""

from collections.abc import Iterator
from dataclasses import asdict

from rollpress.book.parts import Part
from rollpress.engine.balance.measures import Measure
from rollpress.engine.passages.rules import prepare_passages
from rollpress.engine.steps import BEST, RANDOM, SKILLED, check_player
from rollpress.kinds.game.figures import SweepTable
from rollpress.kinds.gamebook.model import Gamebook, HeroChances, ReaderResults
from rollpress.kinds.gamebook.odds import chances_parts, what_is_known
from rollpress.kinds.gamebook.solving import GamebookSolver
from rollpress.kinds.players import ending_label, player_label
from rollpress.kinds.printout import Call, Printout, TextTable, WrongCall, WrongOption
from rollpress.model.document import Heading
from rollpress.model.problem import Mistake
from rollpress.text.numbers import number, with_margin
from rollpress.text.plain import plain

# They are all held at once.
MOST_GAMES = 2_000_000


def printout_of(gamebook: Gamebook, call: Call) -> Printout:
    if call.games and call.games > MOST_GAMES:
        raise WrongOption("--games", f"a gamebook is played at most {MOST_GAMES:,} times")
    try:
        player = check_player(gamebook, call.player)
    except Mistake as mistake:
        raise WrongCall(mistake.at(gamebook.file)) from None
    if wrong := prepare_passages(gamebook, call.overrides)[1]:
        raise WrongCall(*wrong)
    solver = GamebookSolver(gamebook, call.overrides, call.seed)
    results = solver.results(player == RANDOM, call.games, gamebook.state)
    everyone = [results]
    if player == BEST and not call.player:
        everyone.append(solver.results(True, call.games))
    chances = solver.chances() if call.sweeps and gamebook.over else None
    route = solver.route() if player == BEST else ()
    names = [passage.name for passage in gamebook.passages]
    data = {
        "method": "sampled" if results.games else "exact",
        "games": results.games,
        "seed": call.seed,
        "player": results.player,
        "endings": results.endings,
        "ending_margins": results.ending_margins,
        "turns": {"mean": results.passages_read},
        "state": {name: {"mean": mean} for name, mean in results.final_means.items()},
        "passages": [
            {"name": each.name, "number": gamebook.numbers[place], "line": each.line}
            | {"seen": results.seen[place]}
            | ({"seen_at_random": everyone[1].seen[place]} if everyone[1:] else {})
            for place, each in enumerate(gamebook.passages)
        ],
        "route": [names[place] for place in route],
        "sweeps": [asdict(table) for table in _sweeps(gamebook, chances)] if chances else [],
        "notes": list(_notes(gamebook, everyone)),
    }

    def text() -> Iterator[str | TextTable | Part]:
        yield f"{call.heading(gamebook.title)}: {len(names):,} passages"
        yield from _notes(gamebook, everyone)
        players = [player_label(each.player) for each in everyone]
        yield TextTable([["Ending", *players], *_ending_rows(everyone)])
        yield from chances_parts(gamebook, chances) if chances else ()
        yield Heading("Times that each passage is turned to in a game")
        rows = [
            [str(gamebook.numbers[place]), name, *(_times(each, place) for each in everyone)]
            for place, name in enumerate(names)
        ]
        yield TextTable([["", "Passage", *players], *rows], left=(1,))
        if route:
            yield Heading("The best route")
            yield " > ".join(f"{names[place]} ({gamebook.numbers[place]})" for place in route)

    return Printout(data, text(), solver.warnings(results), width=100)


def _notes(gamebook: Gamebook, everyone: list[ReaderResults]) -> Iterator[str]:
    for each in everyone:
        if each.games:
            yield f"{player_label(each.player)} is sampled, from {each.games:,} games."
    if everyone[0].player == SKILLED:
        yield "Best play could not be worked out. It does at least as well as skilled play."
    if everyone[0].player != RANDOM:
        yield plain(what_is_known(gamebook))


def _ending_rows(everyone: list[ReaderResults]) -> Iterator[list[str]]:
    for name in dict.fromkeys(name for each in everyone for name in each.endings):
        shares = (
            (each.endings.get(name, 0), each.ending_margins.get(name, 0)) for each in everyone
        )
        yield [ending_label(name), *(with_margin(*share) for share in shares)]
    yield ["Passages read, on average", *(number(each.passages_read) for each in everyone)]


def _times(results: ReaderResults, place: int) -> str:
    if not (times := results.seen[place]):
        return "not seen" if results.games else "never"
    return number(times, 3) if times >= 0.001 else "<0.001"


def _sweeps(gamebook: Gamebook, chances: HeroChances) -> Iterator[SweepTable]:
    """As a game's are: first for the strongest player, and then for random play."""
    assert gamebook.aim
    (down, rows), *across = gamebook.over.items()
    name, columns = across[0] if across else (None, ())
    width = len(columns) or 1
    for player, figures in ((None, chances.best[1:]), (RANDOM, chances.at_random[1:])):
        measure = Measure(gamebook.aim.measure, gamebook.aim.of, player)
        yield SweepTable(
            f"{measure.words} by {' and '.join(gamebook.over)}".capitalize(),
            measure.words,
            measure.is_chance,
            down,
            rows,
            name,
            columns,
            tuple(figures[start : start + width] for start in range(0, len(figures), width)),
            "sampled" if chances.games else "exact",
            chances.margin,
            short_of_best=bool(chances.games) and not player,
        )
