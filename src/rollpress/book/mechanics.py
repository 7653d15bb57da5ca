"""A mechanic in the book: its table of odds, and the cells that prose can quote."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import ClassVar, NamedTuple

from rollpress.book.names import Resolver
from rollpress.book.parts import Embed
from rollpress.book.quoting.quotes import Chance, Quotes
from rollpress.immutable import immutable
from rollpress.model.document import Flow, Transclusion
from rollpress.model.inlines import Link, Text, WikiLink, Words
from rollpress.model.problem import Mistake, did_you_mean
from rollpress.model.section import Section
from rollpress.tables.layout.fit import share_out
from rollpress.text.names import slug
from rollpress.text.numbers import percent

# In ems: a bold letter, a column of percentages, an outcome's swatch, and the shortest bar.
LETTER, FIGURE, SWATCH, BAR = 0.56, 4.0, 1.2, 6
# The tints of the ink that a bar's parts can have, from full to none.
SHADES = 7


@immutable
class OddsAxis:
    searched = ("label", "words")
    # The param, and its values as they are written.
    name: str
    label: str
    values: tuple[str, ...]
    # What is printed for each value.
    words: tuple[str, ...]


class OddsCell(NamedTuple):
    # Its place among all the cases.
    case: int
    percents: tuple[str, ...]
    # Each part of its stacked bar: a shade, and a width as a percentage.
    bar: tuple[tuple[int, float], ...]


@immutable(kw_only=True)
class MechanicSection(Section):
    """All but the intro is plain text."""

    searched = ("intro", "axes", "outcomes")
    kind: ClassVar[str] = "mechanic"
    template: ClassVar[str] = "computed/mechanic"
    folder: ClassVar[str] = "mechanics"
    intro: str = ""
    # The rows', and then the columns'.
    axes: tuple[OddsAxis, ...]
    outcomes: tuple[str, ...]
    # For each case, row by row: the chance of each outcome, and its steps for the site's script.
    chances: tuple[tuple[Fraction, ...], ...]
    steps: tuple[object, ...] = ()
    # As `percent` takes it.
    doubt: float = 0

    def case_words(self) -> Iterator[tuple[str, ...]]:
        return product(*(axis.words for axis in self.axes))

    @property
    def shades(self) -> list[int]:
        """For each outcome. Too many to tell apart by their order take the shades in turn."""
        count = len(self.outcomes)
        if count > SHADES:
            return [place * 2 % (SHADES - 1) for place in range(count)]
        return [round(place * (SHADES - 1) / (count - 1)) for place in range(count)]

    def cell(self, case: int) -> OddsCell:
        chances = self.chances[case]
        widths = (round(float(chance) * 100, 2) for chance in chances)
        bar = tuple(part for part in zip(self.shades, widths, strict=True) if part[1])
        return OddsCell(case, tuple(percent(chance, self.doubt) for chance in chances), bar)

    def form(self, width: float) -> str:
        """Returns how it is tabled in so many ems.

        An outcome has a column, headed by one `line` or by `wrapped` words; or else `rows`.
        """
        if len(self.axes) < 2:
            room = width - BAR - sum(_ems(axis.label, *axis.words) for axis in self.axes)
            if sum(max(_ems(name) + SWATCH, FIGURE) for name in self.outcomes) <= room:
                return "line"
            if sum(max(_ems(*name.split()), FIGURE) for name in self.outcomes) <= room:
                return "wrapped"
        return "rows"

    @property
    def down_and_across(self) -> tuple[OddsAxis, ...]:
        """For the form `rows`. An axis that it lacks has one value, with no words."""
        blank = OddsAxis("", "", ("",), ("",))
        return (blank, blank, *self.axes)[-2:]

    def panels(self, width: float) -> Sequence[Sequence[int]]:
        """Returns the places of the form `rows`'s columns, in as many tables as they need."""
        down, across = self.down_and_across
        room = width - _ems(down.label, *down.words)
        room -= min(_ems(*self.outcomes) + SWATCH, width / 3) if self.outcomes[2:] else 0
        most = max(int(room / max(_ems(*" ".join(across.words).split()), FIGURE)), 1)
        return list(share_out(range(len(across.words)), -(-len(across.words) // most)))

    def quotes(self, case: Mapping[str, object]) -> Quotes:
        """Returns one cell's chances, by their outcomes. A name may be put as `weak_hit` too.

        Raises Mistake.
        """
        example = "".join(f", {axis.name}={_typed(axis.values[0])}" for axis in self.axes)
        hint = f'write it like `mechanic("{self.id}"{example})`'
        if wrong := sorted(case.keys() - {axis.name for axis in self.axes}):
            message = f"the mechanic `{self.id}` does not go over `{wrong[0]}`"
            raise Mistake(message, hint, code="unknown-figure")
        place = 0
        for axis in self.axes:
            if axis.name not in case:
                message = f"the mechanic `{self.id}` needs a value for `{axis.name}`"
                return dict.fromkeys(self._names(), Mistake(message, hint, code="bad-figure"))
            known = [*axis.values, *map(_uncurled, axis.words)]
            if (value := _uncurled(str(case[axis.name]))) not in known:
                message = f"the mechanic `{self.id}` has no odds with `{axis.name}` at {value}"
                raise Mistake(message, did_you_mean(value, axis.values), code="unknown-figure")
            place = place * len(axis.values) + known.index(value) % len(axis.values)
        return {
            name: Chance(self.chances[place][n], self.doubt) for name, n in self._names().items()
        }

    def _names(self) -> dict[str, int]:
        exact = {name: place for place, name in enumerate(self.outcomes)}
        exact |= {_uncurled(name): place for name, place in exact.items()}
        return {slug(name).replace("-", "_"): place for name, place in exact.items()} | exact


class MechanicNames(Resolver):
    """Mechanics, by their ids and titles."""

    def __init__(self, sections: Iterable[Section]) -> None:
        mechanics = [each for each in sections if isinstance(each, MechanicSection)]
        self._named = {slug(each.title): each for each in mechanics} | {m.id: m for m in mechanics}

    def link(self, node: WikiLink) -> Words | None:
        section = self._named.get(slug(node.target))
        return (Link(section.id, (Text(node.label or section.title),)),) if section else None

    def embed(self, node: Transclusion) -> Flow | None:
        section = self._named.get(slug(node.target))
        return (Embed(section),) if section else None


def _ems(*texts: str) -> float:
    """Returns about how wide a column must be for the longest."""
    return max(map(len, texts), default=0) * LETTER + 0.8


def _uncurled(text: str) -> str:
    return re.sub("[‘’‚]", "'", re.sub("[“”„]", '"', text))


def _typed(value: str) -> str:
    return value if value.lstrip("-").isdigit() else f'"{value}"'
