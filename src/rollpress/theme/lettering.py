"""Where a cover's words go on its picture, and the colours in which they can be read there."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from rollpress.immutable import immutable
from rollpress.model.colours import (
    BLACK,
    LEAST_CONTRAST,
    LEAST_FOR_HEADINGS,
    WHITE,
    contrast,
    mix,
)
from rollpress.theme.palette import Palette

# The shares of the page's depth that the title and the author's name take.
TITLE, NAME = 0.36, 0.14
# This share of the ground may be too near the letters' colour: a few stars.
SPECKS = 0.005
# The title leaves the top only for a foot with at most this share of its detail.
CALMER = 0.4
# Detail is the mean step in level from one dot to the next. These are slight, and much.
CALM, BUSY = 2, 12
# The contrast with black of a pale ground, and the one that letters need on that or a busy one.
PALE, ON_BUSY = 8, 9
# A drawing has no pixels to measure, so it is well shaded.
UNMEASURED = 0.85

# Rows of colours in hex.
Dots = Sequence[Sequence[str]]


@immutable
class Lettering:
    """For one end of the cover. The picture fades towards `shade` there, by `opacity`."""

    end: str
    ink: str
    title: str
    shade: str
    opacity: float


def lettering(dots: Dots, colours: Palette) -> tuple[Lettering, Lettering]:
    """Returns the title's and the author's. `dots` is a small copy of the cover, if it has one."""
    if not dots:
        inks = colours.ink, colours.accent, colours.paper, UNMEASURED
        return Lettering("top", *inks), Lettering("bottom", *inks)
    title, name = (max(round(share * len(dots)), 1) for share in (TITLE, NAME))
    if _detail(dots[-title:]) + CALM < CALMER * _detail(dots[:title]):
        return _on("bottom", dots[-title:], colours), _on("top", dots[:name], colours)
    return _on("top", dots[:title], colours), _on("bottom", dots[-name:], colours)


def _on(end: str, dots: Dots, colours: Palette) -> Lettering:
    """Dark letters on a ground that is mostly pale, and light ones on any other."""
    ground = sorted((dot for row in dots for dot in row), key=lambda dot: contrast(dot, BLACK))
    specks, usual = int(SPECKS * len(ground)), ground[len(ground) // 2]
    ground = ground[specks : len(ground) - specks]
    dark, light = sorted((colours.ink, colours.paper), key=lambda each: contrast(each, BLACK))
    is_pale = contrast(usual, BLACK) >= PALE
    ink, worst, far = (dark, ground[0], WHITE) if is_pale else (light, ground[-1], BLACK)
    shade = mix(usual, far, 0.8)
    least = ON_BUSY if is_pale or _detail(dots) > BUSY else LEAST_CONTRAST
    steps = (step / 20 for step in range(20))
    opacity = next((each for each in steps if contrast(ink, mix(worst, shade, each)) >= least), 1)
    shaded = (mix(each, shade, opacity) for each in set(ground))
    stands_out = all(contrast(colours.accent, each) >= LEAST_FOR_HEADINGS for each in shaded)
    return Lettering(end, ink, colours.accent if stands_out else ink, shade, opacity)


def _detail(dots: Dots) -> float:
    levels = ([sum(bytes.fromhex(dot[1:])) / 3 for dot in row] for row in dots)
    return fmean(abs(a - b) for row in levels for a, b in pairwise(row))
