"""What pages and computed articles are made of. A part's `part` names the macro that prints it."""

from typing import ClassVar

from rollpress.immutable import immutable
from rollpress.model.document import Element, Heading
from rollpress.model.inlines import Words
from rollpress.model.section import Section


@immutable
class Prose:
    searched = ("markdown",)
    part: ClassVar[str] = "prose"
    markdown: str


@immutable
class Figures:
    """A table of computed values, in inline Markdown. The first `words` columns are not numbers."""

    searched = ("headings", "rows", "caption")
    part: ClassVar[str] = "figures"
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    caption: str = ""
    words: int = 1
    # If given, a bar after each row, as a percentage of the longest.
    bars: tuple[float, ...] = ()


@immutable
class ChartLabel:
    """Text on a chart."""

    x: float
    y: float
    text: str
    align: str = "middle"


@immutable
class Stroke:
    """An SVG path, and its style: axis, rule, cut, light, dark, or line0 to line3."""

    style: str
    path: str


@immutable
class Chart:
    searched = ("title",)
    title: str
    # What the chart shows, for those who cannot see it.
    description: str
    width: float
    height: float
    strokes: tuple[Stroke, ...]
    marks: tuple[ChartLabel, ...]


@immutable
class Charts:
    """One or two charts, side by side."""

    searched = ("charts",)
    part: ClassVar[str] = "charts"
    charts: tuple[Chart, ...]


@immutable
class Embed(Element):
    part = "embed"

    section: Section
    # For a table of the manuscript itself: whether the text above names it, and the heading that
    # stands for its title if that is directly above.
    named: bool = False
    title: Heading | None = None
    # A table that was fitted to run across the page's columns.
    spans: bool = False

    @property
    def heading(self) -> Heading | None:
        return self.title

    def phrases(self) -> tuple[Words, ...]:
        return (self.title.words,) if self.title else ()


@immutable
class OnSite:
    """Parts that the site has room for, and the PDF has not."""

    searched = ("parts",)
    part: ClassVar[str] = "on_site"
    parts: tuple["Part", ...]


class KindPart:
    """A part of one kind of rules file, printed by the macro `shape` in the template `family`."""

    part: ClassVar[str] = "procedure"
    family: ClassVar[str]
    shape: ClassVar[str]


Part = Element | Prose | Figures | Charts | OnSite | KindPart
