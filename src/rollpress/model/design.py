"""The keys of a theme's theme.yaml, and the settings of a project whose theme has been read."""

from collections.abc import Mapping
from dataclasses import field, fields, replace
from pathlib import Path

from rollpress.immutable import immutable
from rollpress.model.colours import LEAST_CONTRAST, contrast
from rollpress.model.settings import Settings, Typeface


@immutable
class Inks:
    """In hex. One that is left out is mixed from the paper and the ink."""

    paper: str = ""
    ink: str = ""
    stripe: str = ""
    accent: str = ""
    line: str = ""
    quiet: str = ""
    # A second accent. If it is left out, the first serves.
    second: str = ""

    def under(self, **given: str) -> "Inks":
        """Returns them with other colours in place of these.

        Tints go with the paper and ink they were made for, and so does an ink that could not be
        read on the new paper.
        """
        given = {key: colour for key, colour in given.items() if colour}
        if not {"paper", "ink"} & given.keys():
            return replace(self, **given)
        paper = given.get("paper", self.paper)
        suits = self.ink and paper and contrast(self.ink, paper) >= LEAST_CONTRAST
        return replace(
            Inks(paper, self.ink if suits else "", accent=self.accent, second=self.second), **given
        )


@immutable
class ThemeTypeface(Typeface):
    # An installed package of fonts that holds the files. Otherwise they are in the theme's folder.
    package: str = ""
    # What the credits call it.
    name: str = ""


@immutable
class Proportions:
    """Margins, as shares of the page's shorter side."""

    inner: float
    outer: float
    top: float
    bottom: float


@immutable
class SetPage:
    """Margins in millimetres, and the entries' type in points."""

    inner: float
    outer: float
    top: float
    bottom: float
    type_size: float


@immutable
class ThemeFile:
    """What is left out comes from the bundled theme that it is `based_on`."""

    based_on: str = "classic"
    colours: Inks | None = None
    # The site's two modes, where they are not `colours`. `light` also serves the home printer.
    light: Inks | None = None
    dark: Inks | None = None
    fonts: dict[str, ThemeTypeface] = field(default_factory=dict)
    margins: Proportions | None = None
    # By a page size's name. These go before `margins` and `type_scale`.
    pages: dict[str, SetPage] | None = None
    type_scale: float | None = None
    # In ems, by runs of letters. If it is left out, the tables' font is measured.
    letters: dict[str, float] | None = None


@immutable
class Design:
    """A theme with all that it inherits. With none, the page has even margins."""

    # The bundled themes that it is made of, the most basic first.
    bundled: tuple[Path, ...] = ()
    # The author's own theme, as a folder of the project.
    own: str = ""
    colours: Inks = Inks()
    light: Inks | None = None
    dark: Inks | None = None
    fonts: Mapping[str, ThemeTypeface] = field(default_factory=dict)
    margins: Proportions = Proportions(*[0.09] * 4)
    pages: Mapping[str, SetPage] = field(default_factory=dict)
    type_scale: float = 1
    # The width of each letter in the tables, in ems.
    letters: Mapping[str, float] = field(default_factory=dict)


@immutable
class ThemedSettings(Settings):
    design: Design = field(default_factory=Design)


def themed(settings: Settings, design: Design) -> ThemedSettings:
    given = {key.name: getattr(settings, key.name) for key in fields(Settings)}
    return ThemedSettings(**given, design=design)


def design_of(settings: Settings) -> Design:
    return settings.design if isinstance(settings, ThemedSettings) else Design()
