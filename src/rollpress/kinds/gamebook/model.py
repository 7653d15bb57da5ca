"""A gamebook as its manuscript gives it, and the figures that are worked out for it."""

from dataclasses import field
from functools import cached_property
from urllib.parse import unquote

from rollpress.engine.passages.rules import WrittenPassages
from rollpress.immutable import immutable
from rollpress.model.document import Flow, Heading
from rollpress.model.inlines import Inline, Link, WikiLink
from rollpress.model.project import RulesFile
from rollpress.text.names import record_key

# The endings of passages that lead nowhere: in a book with no `end` step, and in any other.
FINISHED, DEAD_END = "finished", "dead end"


@immutable
class GamebookPassage:
    name: str
    line: int | None
    # Left out of the `repr`, which the figures are cached by.
    heading: Heading = field(repr=False)
    # Its text, without its steps.
    flow: Flow = field(repr=False)


class PassageNames:
    """Finds the place of the passage that a name, or a link in the gamebook's own file, means."""

    def __init__(self, passages: tuple[GamebookPassage, ...]) -> None:
        placed = list(enumerate(passages))[::-1]
        others = ((n, name) for n, p in placed for name in (p.heading.anchor, *p.heading.names))
        self._places = {record_key(name): place for place, name in others if name}
        self._places |= {record_key(passage.name): place for place, passage in placed}

    def named(self, name: str) -> int | None:
        return self._places.get(record_key(name))

    def linked(self, inline: Inline) -> int | None:
        if isinstance(inline, WikiLink):
            return self.named(inline.target.removeprefix("#"))
        is_inner = isinstance(inline, Link) and inline.address.startswith("#")
        return (
            self.named(unquote(inline.address[1:]))
            if isinstance(inline, Link) and is_inner
            else None
        )


@immutable(kw_only=True)
class Gamebook(WrittenPassages, RulesFile):
    kind = "gamebook"
    uses_tables = False
    passages: tuple[GamebookPassage, ...]
    # For each passage, those that its text links to.
    printed_links: tuple[tuple[int, ...], ...]
    # How many blocks of its page come before the passages.
    place: int
    seed: int = 0
    prints_route: bool = False
    # Whether the author wrote an `end`, so that there is something to work out.
    has_endings: bool = False
    # False if its settings or steps have errors.
    is_sound: bool = True
    # The ids of the links that were reported as leading nowhere.
    dead_links: frozenset[str] = field(default=frozenset(), repr=False)
    # Each passage's number, once the lock has been asked.
    numbers: tuple[int, ...] = field(default=(), repr=False)

    @cached_property
    def names(self) -> PassageNames:
        return PassageNames(self.passages)


@immutable
class ReaderResults:
    """How one player's games go, with the scores as they are written."""

    player: str
    # How many were played, if they were sampled.
    games: int | None
    endings: dict[str, float]
    ending_margins: dict[str, float]
    # For each passage: the times in a game that it is turned to from another, on average.
    seen: tuple[float, ...]
    passages_read: float
    final_means: dict[str, float]


@immutable
class HeroChances:
    """The figure that is aimed at, for the scores as written and then for each cell of `over`."""

    best: tuple[float, ...]
    at_random: tuple[float, ...]
    # If best play was not found: the games sampled for each, and the widest margin of any figure.
    games: int | None = None
    margin: float = 0


@immutable
class GamebookFigures:
    results: ReaderResults | None = None
    chances: HeroChances | None = None
    # Only if the author asks to have it printed.
    route: tuple[int, ...] = ()
