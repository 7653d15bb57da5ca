"""Which sections begin a page: those that the author names, and the levels that suit the book."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil
from statistics import median_high

from rollpress.pdf.composer.items import Ending, PageItem, depth_of, sections_in
from rollpress.pdf.composer.openings import FORCED_BY, SectionStart
from rollpress.pdf.jobs import BreakKind

# Sections of this many pages begin pages whatever that leaves empty; of this many, unless one of
# them would leave its page under a third full.
LONG_CHAPTER, USUAL_CHAPTER, SHORTEST = 5, 3, 0.36
# Shorter ones do so only if the pages would be this full.
FULL_ENOUGH = 0.93
# Where there are chapters above them, little is lost if they run on, so more is asked.
FULL_ENOUGH_BELOW = 0.97
# What glue can do for the length of a chapter, and what it can do with the size of the type.
GIVE, FITTED = 1.02, 1.05
PAGE = BreakKind.PAGE
Chapters = frozenset[SectionStart]


def chapters_in(
    items: Sequence[PageItem], rooms: tuple[float, float], only_long: bool = False
) -> Chapters:
    """Returns the sections that should begin pages though the author has not asked.

    They are all those down to one level. Below a part's title, that level is the part's own: a
    guide may have chapters, while the twenty short entries of the next part run on. With
    `only_long`, sections of a few pages run on too.
    """
    sections = [(a, b, each) for a, b, each in sections_in(items) if each and each.way is None]
    # Short credits close the last chapter.
    sections = [
        (a, b, each)
        for a, b, each in sections
        if each.file or depth_of(items[a:b], rooms) >= FULL_ENOUGH
    ]
    parts = [(a, b) for a, b, each in sections_in(items) if each and each.is_part]
    under = [[s for s in sections if s[2].level == 1 and a <= s[0] < b] for a, b in parts]
    rest = [s for s in sections if not s[2].level or not any(a <= s[0] < b for a, b in parts)]
    level = _opening_level(items, rest, rooms, only_long)
    found = {each for _, _, each in rest if each.level <= level}
    for own in under:
        depths = [depth_of(items[a:b], rooms) for a, b, _ in own]
        if depths[1:] and (
            median_high(depths) >= LONG_CHAPTER
            or (not only_long and _fill_pages(depths, depths, FULL_ENOUGH))
        ):
            found |= {each for _, _, each in own} | {each for _, _, each in rest if not each.level}
    return frozenset(found)


def _opening_level(
    items: Sequence[PageItem],
    sections: Sequence[tuple[int, int, SectionStart]],
    rooms: tuple[float, float],
    only_long: bool,
) -> int:
    """Returns the deepest level whose sections should all begin pages, or -1."""
    titles = sum(each.level == 1 for _, _, each in sections)
    for level in (2, 1, 0):
        depths = [depth_of(items[a:b], rooms) for a, b, each in sections if each.level == level]
        if len(depths) < 2:
            continue
        if median_high(depths) >= LONG_CHAPTER:
            return level
        if only_long or (level == 2 and titles > 1):
            continue
        opened = begun(items, frozenset(s for _, _, s in sections if s.level <= level), rooms)
        first = min(start for start, _, _ in sections)
        starts = [n for n, each in enumerate(opened) if each.ending == "chapter" and n > first]
        # The book's last page may end anywhere.
        runs = [depth_of(items[a:b], rooms) for a, b in pairwise([first, *starts])]
        above = sum(each.level < level and bool(each.file) for _, _, each in sections)
        if starts and _fill_pages(depths, runs, FULL_ENOUGH_BELOW if above > 2 else FULL_ENOUGH):
            return level
    return -1


def _fill_pages(depths: Sequence[float], runs: Sequence[float], enough: float) -> bool:
    """`runs` are the depths between the page breaks that the sections would force."""
    pages = [ceil(run / FITTED) for run in runs]
    filled = sum(min(run * FITTED, count) for run, count in zip(runs, pages, strict=True))
    is_full = median_high(depths) >= USUAL_CHAPTER or filled >= enough * sum(pages)
    return is_full and min(runs) >= SHORTEST


def begun(
    items: Sequence[PageItem], chapters: Chapters, rooms: tuple[float, float]
) -> list[PageItem]:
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
        elif opening and opening in chapters:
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
    return items[0].part is items[place - 1].part and items[0].part.galley.is_front
