"""A plain game as its file describes it."""

from dataclasses import dataclass

from rollpress.engine.balance.expecting import Expectation
from rollpress.engine.balance.measures import Measure, Measures
from rollpress.engine.cards.phrases import Phrases
from rollpress.engine.steps import Mechanics, endings, listed_players
from rollpress.kinds.game.sheet import Sheet
from rollpress.kinds.sheet.model import Layout
from rollpress.model.project import RulesFile


@dataclass(frozen=True)
class Sweep:
    """Results of the game, for each value of a param or each pair of values of two."""

    title: str
    shows: tuple[Measure, ...]
    # The rows' param, then the columns' if there is one.
    over: dict[str, tuple[str, ...]]
    variant: str | None = None


@dataclass(frozen=True, kw_only=True)
class Game(Mechanics, RulesFile):
    kind = "game"
    uses_tables = False
    # Markdown.
    intro: str = ""
    sheet: Sheet | None = None
    layout: Layout | None = None
    sweeps: tuple[Sweep, ...] = ()
    expect: tuple[Expectation, ...] = ()

    @property
    def dealt(self) -> set[str]:
        return {deck.table for deck in self.decks.values() if deck.table}

    @property
    def variables(self) -> list[str]:
        """Those in `state` that hold numbers."""
        cards = Phrases(self).holders
        return [name for name in self.state if name not in cards]

    @property
    def measures(self) -> Measures:
        return Measures(endings(self), self.variables, listed_players(self))
