"""The figures that the book prints about a plain game."""

from dataclasses import field

from rollpress.engine.players.advice import Advice
from rollpress.engine.results import Method, Results
from rollpress.immutable import immutable


@immutable
class TrackSize:
    """The size of a track, a clock or the journal."""

    label: str
    of: str
    boxes: int
    per_row: int
    cover: float
    # The peak that `cover` of all games do not exceed.
    needed: int | None
    pinned: bool
    overflow_chance: float | None
    method: Method = "exact"
    # For `percent`: the share of games that may overflow unseen. 0 if it is proved that none can.
    doubt: float = 0.0
    # Where there are several players, the one whose games need the most.
    player: str | None = None


@immutable
class SweepTable:
    title: str
    # What the cells show, in words: "chance of won", "mean turns".
    result: str
    is_chance: bool
    row_param: str
    row_values: tuple[str, ...]
    # With one param there are no column values, and each row has one cell.
    column_param: str | None
    column_values: tuple[str, ...]
    cells: tuple[tuple[float, ...], ...]
    # Sampled if any cell was, and then the widest margin of any.
    method: Method
    margin: float
    # For each cell, row by row: a chance's doubt, and the sign that a mean prints after.
    doubts: tuple[float, ...] = ()
    signs: tuple[str, ...] = ()
    # Whether best play could not be found in some cell, and the skilled player stood in.
    short_of_best: bool = False


@immutable
class Study:
    """All that the book prints about one game."""

    base: Results
    # A seeded sample of the base game; the same as `base` where that was sampled.
    sampled: Results
    variants: dict[str, Results]
    tracks: tuple[TrackSize, ...]
    clocks: tuple[TrackSize, ...]
    journal: TrackSize | None
    variant_tracks: dict[str, tuple[TrackSize, ...]]
    # One for each figure of each sweep.
    sweeps: tuple[SweepTable, ...]
    # If the game has choices: every listed player, starting with the one who played `base`.
    players: dict[str, Results] = field(default_factory=dict)
    advice: tuple[Advice, ...] = ()

    def behind(self, size: TrackSize) -> Results:
        return self.players[size.player] if size.player else self.base

    @property
    def sizes(self) -> tuple[TrackSize, ...]:
        return (*self.tracks, *self.clocks, *([self.journal] if self.journal else []))
