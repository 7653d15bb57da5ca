"""A plain game as its file describes it."""

from typing import NamedTuple

from rollpress.engine.balance.expecting import Expectation
from rollpress.engine.balance.measures import Measure, Measures
from rollpress.engine.holders import Holders
from rollpress.engine.steps import TURN, WrittenRules, endings, listed_players
from rollpress.immutable import immutable
from rollpress.kinds.sheet.model import COUNTED, Layout, Piece
from rollpress.model.project import RulesFile


@immutable
class Sweep:
    """Results of the game, for each value of a param or each pair of values of two."""

    title: str
    shows: tuple[Measure, ...]
    # The rows' param, then the columns' if there is one.
    over: dict[str, tuple[str, ...]]
    variant: str | None = None


class SizedPieces(NamedTuple):
    """The pieces whose sizes are reported. Slots and further journals count as tracks."""

    tracks: tuple[Piece, ...]
    clocks: tuple[Piece, ...]
    journal: Piece | None


@immutable(kw_only=True)
class Game(WrittenRules, RulesFile):
    kind = "game"
    uses_tables = False
    has_phrases = True
    # Markdown.
    intro: str = ""
    layout: Layout | None = None
    sweeps: tuple[Sweep, ...] = ()
    expect: tuple[Expectation, ...] = ()

    @property
    def dealt(self) -> dict[str, tuple[tuple[str, str], ...]]:
        return {
            deck.table: tuple((name, self.params.get(count, count)) for name, count in deck.others)
            for deck in self.decks.values()
            if deck.table
        }

    @property
    def pieces(self) -> list[Piece]:
        """Those of its sheet, in order."""
        return list(self.layout.top.leaves()) if self.layout else []

    @property
    def sized(self) -> "SizedPieces":
        counted = [piece for piece in self.pieces if piece.kind in COUNTED]
        journal = next((p for p in counted if (p.kind, p.of) == ("journal", TURN)), None)
        rest = [p for p in counted if p is not journal and (p.of or p.kind != "slots")]
        clocks = tuple(piece for piece in rest if piece.kind == "clock")
        return SizedPieces(tuple(p for p in rest if p.kind != "clock"), clocks, journal)

    @property
    def variables(self) -> list[str]:
        """Those in `state` that hold numbers."""
        held = Holders(self)
        return [name for name in self.state if name not in (*held.cards, *held.pools)]

    @property
    def measures(self) -> Measures:
        return Measures(endings(self), self.variables, listed_players(self))
