"""Rolling on a table, with every reference and inline die followed."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from math import lcm
from random import Random

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.model.problem import Mistake
from rollpress.model.script import (
    InlineDice,
    Joint,
    Pick,
    Reference,
    Repeat,
    Rolled,
    Script,
    in_print,
)
from rollpress.tables.references.agreement import as_result, in_agreement
from rollpress.tables.references.chains import Tables, Throw, chances, times_of
from rollpress.tables.references.phrasing import phrased
from rollpress.text.numbers import number as in_figures

MOST_DEPTH = 50
MOST_ROLLS = 1_000


class _Urn:
    """Values drawn with exactly their chances, by whole-number tickets."""

    def __init__(self, chances: Mapping[int, Fraction]) -> None:
        whole = lcm(*(chance.denominator for chance in chances.values()))
        self.values = list(chances)
        self.tickets = [int(chance * whole) for chance in chances.values()]
        self.totals = list(accumulate(self.tickets))

    def draw(self, random: Random, times: int = 1, no_repeats: bool = False) -> list[int]:
        tickets, totals, drawn = self.tickets, self.totals, []
        for _ in range(times):
            place = bisect_right(totals, random.randrange(totals[-1]))
            drawn.append(self.values[place])
            if no_repeats:
                tickets = [*tickets[:place], 0, *tickets[place + 1 :]]
                totals = list(accumulate(tickets))
        return drawn


class Roller:
    """Results are inline Markdown, a string for each cell."""

    def __init__(self, tables: Tables, seed: int | None) -> None:
        self.tables = tables
        self.random = Random(seed)
        self._urns: dict[Throw | str, _Urn] = {}
        self._rolls = 0
        self._named: dict[str, str] = {}

    def roll(self, throw: Throw, times: int, no_repeats: bool) -> list[tuple[str, ...]]:
        """Raises Mistake."""
        urn = self._table(throw)
        if no_repeats and times > len(urn.values):
            message = f"`{throw.table}` cannot give {times:,} different entries"
            raise Mistake(
                message, f"it has {len(urn.values):,}; roll fewer times", code="too-few-entries"
            )
        results = []
        for number in urn.draw(self.random, times, no_repeats):
            self._rolls, self._named = 0, {}
            results.append(tuple(map(in_agreement, self._entry(throw.table, number, 0))))
        return results

    def _table(self, throw: Throw) -> _Urn:
        if throw not in self._urns:
            self._urns[throw] = _Urn(chances(self.tables[throw.table], throw))
        return self._urns[throw]

    def _entry(self, table: str, number: int, depth: int) -> tuple[str, ...]:
        self._rolls += 1
        if depth > MOST_DEPTH or self._rolls > MOST_ROLLS:
            limit = (
                f"{MOST_DEPTH} references deep" if depth > MOST_DEPTH else f"{MOST_ROLLS:,} rolls"
            )
            raise Mistake(
                f"one result went past {limit}",
                "make the entries that roll again rarer",
                code="over-limit",
            )
        return tuple(self._text(cell, depth) for cell in self.tables[table].scripts[number - 1])

    def _text(self, script: Script, depth: int) -> str:
        return "".join(self._piece(piece, depth) for piece in script)

    def _piece(self, piece: str | Rolled, depth: int) -> str:
        match piece:
            case str():
                return piece
            case Joint():
                return ""
            case Pick():
                return as_result(self._text(self.random.choice(piece.options), depth))
            case Repeat():
                return as_result(self._named.get(piece.name, piece.printed))
            case InlineDice(rolled=False):
                return piece.typed
        result = (
            self._amount(piece) if isinstance(piece, InlineDice) else self._follow(piece, depth)
        )
        if piece.beside:
            return in_print((piece,)) + piece.beside.format(result)
        return as_result(result)

    def _amount(self, dice: InlineDice) -> str:
        if dice.expression not in self._urns:
            self._urns[dice.expression] = _Urn(odds(parse(dice.expression)).chances)
        return in_figures(self._urns[dice.expression].draw(self.random)[0], 0)

    def _follow(self, reference: Reference, depth: int) -> str:
        (times,) = _Urn(times_of(reference)).draw(self.random)
        numbers = self._table(Throw.of(reference)).draw(self.random, times, reference.no_repeats)
        rows = [self._entry(reference.table, number, depth + 1) for number in numbers]
        headings = self.tables[reference.table].table.columns
        if reference.name:
            self._named[reference.name] = phrased(replace(reference, closes=False), rows, headings)
        return phrased(reference, rows, headings)
