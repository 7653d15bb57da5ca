"""Which sections begin a page: those that the author names, and the levels that suit the book."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil
from statistics import median_high

from rollpress.pdf.composer.items import FORCED_BY, Ending, PageItem, depth_of, sections_in
from rollpress.pdf.jobs import BreakKind

# Sections of this many pages are chapters, and begin pages whatever that leaves empty.
LONG_CHAPTER = 5
# Shorter ones do so only if the pages would be this full, with none under a third.
FULL_ENOUGH, SHORTEST = 0.92, 0.36
# Where there are chapters above them, little is lost if they run on, so more is asked.
FULL_ENOUGH_BELOW = 0.96
# What glue can do for the length of a chapter.
GIVE = 1.02
NO_LEVEL = -1
PAGE = BreakKind.PAGE


def opening_level(items: Sequence[PageItem], rooms: tuple[float, float]) -> int:
    """Returns the deepest level whose sections should all begin pages, or `NO_LEVEL`."""
    sections = [(a, b, each) for a, b, each in sections_in(items) if each and each.way is None]
    titles = sum(each.level == 1 for _, _, each in sections)
    for level in (2, 1, 0):
        depths = [depth_of(items[a:b], rooms) for a, b, each in sections if each.level == level]
        if len(depths) < 2:
            continue
        if median_high(depths) >= LONG_CHAPTER:
            return level
        if level == 2 and titles > 1:
            continue
        starts = [
            n for n, each in enumerate(begun(items, level, rooms)) if each.ending == "chapter"
        ]
        first = min(start for start, _, _ in sections)
        runs = [depth_of(items[a:b], rooms) for a, b in pairwise(sorted({first, *starts}))]
        pages = sum(ceil(run / GIVE) for run in runs)
        above = sum(each.level < level and bool(each.file) for _, _, each in sections)
        enough = FULL_ENOUGH_BELOW if above > 2 else FULL_ENOUGH
        if runs and min(runs) >= SHORTEST and sum(runs) * GIVE >= enough * pages:
            return level
    return NO_LEVEL


def begun(items: Sequence[PageItem], level: int, rooms: tuple[float, float]) -> list[PageItem]:
    """Returns the items with a forced break wherever a section is to begin a page."""
    made = list(items)

    def force(place: int, to: BreakKind, ending: Ending) -> None:
        # The headings directly above go with it.
        while 0 < place < len(made) - 1 and made[place - 1].is_heading:
            if items[place].forced >= PAGE:
                break
            place -= 1
        item = made[place]
        if item.forced >= PAGE and ending != "spread":
            ending = item.ending if item.ending != "chapter" else ending
        made[place] = replace(item, forced=max(item.forced, to), ending=ending)

    sections = sorted(sections_in(items), key=lambda section: section[0])
    above: tuple[int, int] | None = None
    for start, end, opening in sections:
        if opening and opening.way in FORCED_BY:
            force(start, FORCED_BY[opening.way], "asked")
            if opening.way in ("spread", "landscape"):
                is_spread = opening.way == "spread"
                force(end, FORCED_BY[opening.way], "spread" if is_spread else "asked")
        elif opening and opening.way is None and opening.level <= level:
            # A few words under a higher title share the page with its first section.
            lead_in = items[above[0] : start] if above and above[1] < opening.level else None
            is_led = lead_in is not None and depth_of(lead_in, rooms) < SHORTEST
            if start and not is_led and not _follows_title(items, start):
                force(start, PAGE, "chapter")
        above = (start, opening.level) if opening else above
    for place, item in enumerate(items):
        if item.strip.kind == "plate":
            force(next((n for n in range(place, 0, -1) if items[n].is_heading), 0), PAGE, "asked")
    return made


def _follows_title(items: Sequence[PageItem], place: int) -> bool:
    """Whether only the book's own title stands above it."""
    return items[0].part is items[place - 1].part and not items[0].part.galley.section
