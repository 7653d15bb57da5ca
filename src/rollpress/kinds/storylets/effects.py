"""Steps taken in some of the playthroughs, each of which keeps its row."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from rollpress.dice.limits import MAX_VALUE
from rollpress.dice.sampling.throws import Column
from rollpress.dice.syntax import Binary, Name, Number
from rollpress.engine.actions import Action, Change, every_action, names_read
from rollpress.engine.batch import Batch, Value, span
from rollpress.engine.runner import Runner
from rollpress.engine.states import Rows
from rollpress.engine.steps import TURN
from rollpress.kinds.storylets.deck import StoryletDeck

# The column that says whose row it is; no name in the rules has a space.
ROW = "the row"
# So small that no run of gains can overflow a stat that is within half its limit.
SMALL = 2**31


def stats_set(actions: Sequence[Action], stats: Sequence[str]) -> list[str]:
    names = {action.name for action in every_action(actions) if isinstance(action, Change)}
    return [stat for stat in stats if stat in names]


def names_in(actions: Sequence[Action], stats: Sequence[str]) -> list[str]:
    """The stats that the actions read or set."""
    names = names_read(actions).union(stats_set(actions, stats))
    return [stat for stat in stats if stat in names]


class Playthroughs:
    """The state of those that are still going. Its columns are changed in place."""

    def __init__(self, stats: dict[str, Column], numbers: Rows, turn: int) -> None:
        self.stats, self.numbers, self.turn = stats, numbers, turn
        # Those that have just met each ending.
        self.ended: list[tuple[str, Rows]] = []

    @property
    def batch(self) -> Batch:
        return Batch(len(self.numbers), {**self.stats, TURN: self.turn})

    def take(self, rows: Rows) -> "Playthroughs":
        stats = {name: column.take(rows) for name, column in self.stats.items()}
        return Playthroughs(stats, self.numbers.take(rows), self.turn)


class Steps:
    """A list of steps, which handles only the stats that it names."""

    def __init__(self, actions: Sequence[Action], stats: Sequence[str]) -> None:
        self.actions = actions
        self._named, self._set = names_in(actions, stats), stats_set(actions, stats)

    def take(self, runner: Runner, going: Playthroughs, rows: Rows) -> None:
        values: dict[str, Value] = {name: going.stats[name].take(rows) for name in self._named}
        batch = Batch(len(rows), values | {ROW: rows, TURN: going.turn})
        self._keep(going, None, runner.run(self.actions, batch, partial(self._keep, going)))

    def _keep(self, going: Playthroughs, ending: str | None, batch: Batch) -> None:
        if batch.rows:
            rows = np.asarray(batch.values[ROW])
            for name in self._set:
                going.stats[name][rows] = batch.values[name]
            if ending:
                going.ended.append((ending, rows))


class Effects:
    """Most effects begin with fixed gains and losses, which are looked up for all rows at once."""

    def __init__(self, deck: StoryletDeck) -> None:
        stats = deck.rules.variables
        moves = [move for card in deck.cards for move in card.moves]
        self._whole = [Steps(move.effects, stats) for move in moves]
        self._rest: list[Steps] = []
        gains = {stat: np.zeros(len(moves), np.int64) for stat in stats}
        for number, move in enumerate(moves):
            rest = list(move.effects)
            while rest and (gain := _fixed_gain(rest[0])) and gain[0] in gains:
                gains[gain[0]][number] += gain[1]
                del rest[0]
            self._rest.append(Steps(rest, stats))
        self._gains = {stat: amounts for stat, amounts in gains.items() if amounts.any()}

    def take(self, runner: Runner, going: Playthroughs, moves: Rows) -> None:
        lists = self._whole
        if all(
            abs(end) < MAX_VALUE // 2 for stat in self._gains for end in span(going.stats[stat])
        ):
            lists = self._rest
            for stat, amounts in self._gains.items():
                going.stats[stat] += amounts.take(moves)
        # A stable sort gives the same order, and so the same dice, on every machine.
        order = moves.astype(np.int16).argsort(kind="stable")
        ends = np.bincount(moves, minlength=len(lists)).cumsum().tolist()
        for steps, start, end in zip(lists, [0, *ends], ends, strict=False):
            if steps.actions and start < end:
                steps.take(runner, going, order[start:end])


def _fixed_gain(action: Action) -> tuple[str, int] | None:
    match action:
        case Change(name, Binary("+" | "-" as sign, Name(same), Number(amount))):
            if name == same and abs(amount) < SMALL:
                return name, amount if sign == "+" else -amount
    return None
