"""The colours of a book: on paper, on a home printer, and in the site's two modes."""

from dataclasses import asdict, replace

from rollpress.immutable import immutable
from rollpress.model.colours import (
    BLACK,
    LEAST_CONTRAST,
    LEAST_FOR_HEADINGS,
    WHITE,
    contrast,
    is_dark,
    mix,
    readable,
)
from rollpress.model.design import Inks, design_of
from rollpress.model.settings import Settings

# More than the least for text, to allow for the tint behind a rolled entry.
ON_SCREEN = 5.5


@immutable
class Palette:
    """Each is a CSS variable of the same name."""

    paper: str
    ink: str
    stripe: str
    accent: str
    line: str
    quiet: str
    rule: str
    on_accent: str
    second: str

    @property
    def is_dark(self) -> bool:
        return is_dark(self.paper)

    @property
    def is_tinted(self) -> bool:
        """Whether its paper is light, but not white."""
        return not self.is_dark and self.paper != WHITE

    def tint(self, share: float) -> str:
        """Returns this share of the ink, on the paper."""
        return mix(self.paper, self.ink, share)

    @property
    def variables(self) -> str:
        return " ".join(f"--{key.replace('_', '-')}: {each};" for key, each in asdict(self).items())


def on_paper(settings: Settings) -> Palette:
    """The author's accent prints as it is given; the theme's is shaded to suit the paper."""
    inks = design_of(settings).colours.under(**asdict(settings.colours), accent=settings.accent)
    return _filled(inks, 0 if settings.accent else LEAST_FOR_HEADINGS)


def at_home(settings: Settings) -> Palette:
    """Dark ink on white, for a book whose paper is dark."""
    light = design_of(settings).light or Inks()
    accent = settings.accent or light.accent or design_of(settings).colours.accent
    return _filled(Inks(WHITE, BLACK, accent=accent, second=light.second), LEAST_CONTRAST)


def on_screen(settings: Settings) -> tuple[Palette, Palette]:
    """For light and for dark. The book's own colours serve for one, unless its theme has others."""
    design, printed = design_of(settings), on_paper(settings)
    own = design.colours.under(**asdict(settings.colours))
    modes = [
        design.light or Inks(WHITE, accent=own.accent),
        design.dark or Inks(mix(printed.ink, BLACK, 0.5), printed.paper, accent=own.accent),
    ]
    if printed.is_dark and not design.dark:
        modes[1] = own
    if any(asdict(settings.colours).values()) or not (design.light or printed.is_dark):
        modes[printed.is_dark] = replace(own, accent=own.accent or modes[printed.is_dark].accent)
    light, dark = (_filled(inks.under(accent=settings.accent), ON_SCREEN) for inks in modes)
    return light, dark


def _filled(inks: Inks, least: float) -> Palette:
    """`least` is the contrast to which the accent is shaded."""
    paper = inks.paper or WHITE
    ink = inks.ink or (WHITE if is_dark(paper) else BLACK)
    # The eye needs a longer step to tell two dark greys apart.
    stripe = inks.stripe or mix(paper, ink, 0.11 if is_dark(paper) else 0.07)
    accent = inks.accent or ink
    for ground in (paper, stripe):
        accent = readable(accent, ground, least, ink)
    return Palette(
        paper,
        ink,
        stripe,
        accent,
        line=inks.line or mix(paper, ink, 0.31),
        quiet=inks.quiet or readable(mix(paper, ink, 0.733), stripe, ON_SCREEN, ink),
        rule=mix(paper, ink, 0.467),
        on_accent=paper if contrast(paper, accent) >= LEAST_FOR_HEADINGS else ink,
        second=readable(
            inks.second or accent, paper, min(least, LEAST_CONTRAST) or LEAST_FOR_HEADINGS, ink
        ),
    )
