"""What an article hands to the site's scripts, so that it can be played there."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace

from rollpress.book.book import ArticleSection
from rollpress.book.parts import KindPart
from rollpress.immutable import immutable
from rollpress.kinds.kind import BookTables, Composed
from rollpress.model.problem import Report
from rollpress.model.scheme import Scheme
from rollpress.model.script import Reference, Script
from rollpress.tables.references.scripts import script_of
from rollpress.text.inline import with_products


class Texts:
    """What a script reads out, each by its number. Its references and dice are rolled then."""

    def __init__(self, book: BookTables, file: str) -> None:
        self._directory, self._report = book.directory, Report(file)
        self._numbers: dict[tuple[str, bool], int] = {}
        # Each with whether it is paragraphs, or else inline.
        self.scripts: list[tuple[Script, bool]] = []

    def number(self, markdown: str, paragraphs: bool = False) -> int:
        if (key := (markdown, paragraphs)) not in self._numbers:
            self._numbers[key] = len(self.scripts)
            # Its faults are reported where it is printed.
            script = script_of(with_products(markdown), None, self._directory, self._report)
            self.scripts.append((script, paragraphs))
        return self._numbers[key]


@immutable
class Play(KindPart):
    """The panel in which scripts/games/<game>.js plays by `rules`, which are plain data."""

    family = "play"
    shape = "panel"
    game: str
    rules: Mapping[str, object]
    texts: tuple[tuple[Script, bool], ...] = ()
    # The dice of a printed lookup, which the script gets as its `roll`.
    scheme: Scheme | None = None


@immutable
class PlayedArticle(ArticleSection):
    play: Play
    # By the id of a table from the same file, the anchor here that each of its entries leads to.
    leads: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Tables that its script rolls, besides those that its texts refer to.
    draws_on: tuple[str, ...] = ()

    @property
    def rolls_on(self) -> tuple[str, ...]:
        pieces = (piece for script, _ in self.play.texts for piece in script)
        return (*self.draws_on, *(piece.table for piece in pieces if isinstance(piece, Reference)))


def playable(composed: Composed, play: Play) -> Composed:
    """The same, for one article that already has the panel among its parts."""
    (article,) = composed.sections
    return replace(composed, sections=[PlayedArticle(**vars(article), play=play)])
