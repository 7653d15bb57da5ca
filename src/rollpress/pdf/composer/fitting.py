"""Chapters into pages: as many as each needs, or exactly as many as the book is to have."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import floor, sqrt
from statistics import fmean

from rollpress.immutable import immutable
from rollpress.pdf.composer.breaks import AT_NEED, USUAL, WIDE, Breaker, Pagination
from rollpress.pdf.composer.galleys import Galley
from rollpress.pdf.composer.items import BAD, PageItem, Part, depth_of, items_of
from rollpress.pdf.composer.openings import SectionStart
from rollpress.pdf.composer.pages import gap_cost
from rollpress.pdf.composer.short_books import DEPTH_BY_TYPE, eased, evened, is_short, likely_scales
from rollpress.pdf.composer.ways import GIVE, Chapters, begun, chapters_in
from rollpress.pdf.jobs import BreakKind

# How far the type may move: for one chapter, for a section on a spread, and for the whole book.
IN_CHAPTER, IN_SPREAD, IN_BOOK = 0.04, 0.06, 0.08
# The cost, for each page, of moving it by one per cent; it goes by the square.
TYPE_MOVED = 0.3
# A chapter is tried in smaller type if its pages are less full than this; in one size if long.
POORLY_FILLED, MOST_PAGES_SET_TWICE = 0.88, 8
# In a book less full than this, short chapters run on after all, if that gains so much.
FULL_BOOK, WORTH_RUNNING_ON = 0.91, 0.01
# The cost of each chapter that runs on where it would rather begin a page.
RUN_ON = 40
# Pages that cost less than this each are not worth setting again in larger type.
WELL_FILLED = 20
# Gives the galleys, laid out to be printed at some scale.
LayOut = Callable[[Sequence[Galley], float], list[Part]]


@immutable
class Fit:
    chapters: list[Pagination]
    scale: float = 1
    cost: float = 0

    @property
    def length(self) -> int:
        return sum(len(chapter.pages) for chapter in self.chapters)

    @property
    def fill(self) -> float:
        """The mean of the pages between the contents and the last."""
        return fmean(self._fills[:-1] or [1])

    @property
    def gaps(self) -> float:
        """The cost of what those pages leave empty, and of a last page that is nearly so."""
        *inner, last = self._fills
        return sum(gap_cost(1 - fill) for fill in inner) + gap_cost(1 - last, "book")

    @property
    def _fills(self) -> list[float]:
        own = (each for each in self.chapters if not each.items[0].part.galley.is_contents)
        return [plan.fill if plan else 0 for each in own for _, plan in each.pages]


class Fitter:
    """`smallest` is the least scale at which the type can still be read."""

    def __init__(
        self,
        lay_out: LayOut,
        openings: Mapping[str, SectionStart],
        rooms: tuple[float, float],
        smallest: float,
        opens_pages: bool,
    ) -> None:
        self.lay_out, self.openings, self.rooms = lay_out, openings, rooms
        self.smallest, self.opens_pages = smallest, opens_pages
        self._breakers: dict[tuple[object, ...], Breaker] = {}

    def without_ways(self) -> "Fitter":
        """Returns a fitter for which no section begins a page."""
        flowing = {name: replace(each, way="flow") for name, each in self.openings.items()}
        return Fitter(self.lay_out, flowing, self.rooms, self.smallest, opens_pages=False)

    def freely(self, galleys: Sequence[Galley], first: int) -> Fit:
        """Each chapter is composed alone, so that an edit to one moves no break in another."""
        items = self._items(galleys, 1)
        opened = self._opened(items)
        fit = self._each_alone(items, opened, first)
        if (
            opened
            and fit.fill < FULL_BOOK
            and (fewer := chapters_in(items, self.rooms, only_long=True)) != opened
        ):
            run_on = self._each_alone(items, fewer, first)
            if run_on.fill > fit.fill + WORTH_RUNNING_ON:
                fit, opened = run_on, fewer
        if self.opens_pages and fit.fill < FULL_BOOK and is_short(fit.chapters):
            return self._as_a_whole(galleys, opened, first, fit)
        return fit

    def _as_a_whole(self, galleys: Sequence[Galley], opened: Chapters, first: int, fit: Fit) -> Fit:
        """Spreads a short book's text evenly, in the one size of type that fills it best."""
        chapters = _chapters(begun(self._items(galleys, 1), opened, self.rooms))
        for scale in (1, *likely_scales(chapters, self.rooms, self.smallest)):
            items = eased(evened(begun(self._items(galleys, scale), opened, self.rooms)))
            other, page = Fit([], scale), first
            for chapter in _chapters(items):
                room = self.rooms[chapter[0].part.galley.is_landscape]
                other.chapters.append(Breaker(chapter, room, WIDE).best(page))
                page += len(other.chapters[-1].pages)
            if _faults(other) <= _faults(fit) and other.gaps < fit.gaps:
                fit = other
            if fit.fill >= FULL_BOOK:
                break
        return fit

    def _each_alone(self, items: Sequence[PageItem], opened: Chapters, first: int) -> Fit:
        chapters = []
        for chapter in _chapters(begun(items, opened, self.rooms)):
            best = self._breaker(chapter).best(first)
            for scale in self._to_save_a_page(best):
                own = list(dict.fromkeys(item.part.galley for item in chapter[:-1]))
                smaller = begun(self._items(own, scale), opened, self.rooms)
                smaller[0] = replace(smaller[0], forced=chapter[0].forced, ending=chapter[0].ending)
                other = self._breaker([*smaller[:-1], chapter[-1]]).best(first)
                # In as many pages, smaller type only leaves them emptier, unless it mends a fault.
                gain = 0 if len(other.pages) < len(best.pages) else BAD
                if other.cost + _type_cost(scale, len(other.pages)) + gain < best.cost:
                    best = other
                    break
            chapters.append(best)
            first += len(best.pages)
        return Fit(chapters)

    def within(self, galleys: Sequence[Galley], first: int, pages: int, spare: float) -> Fit:
        """Returns the best fit in so many pages, or the shortest. Each left over costs `spare`."""
        smallest = max(self.smallest, 1 - IN_BOOK)
        fits = [self._at(galleys, 1, first, pages, spare)]
        taken = sum(_pages_used(chapter) for chapter in self._natural(galleys, first))
        if not self.opens_pages and fits[0].length == pages:  # Panels should all be full.
            taken = sum(plan.fill for each in fits[0].chapters for _, plan in each.pages if plan)
        wanted = sqrt(pages / max(taken, 0.1))
        # Where much larger type would not fill the pages either, it stays as it is.
        is_sparse = wanted > 1 + 2 * IN_BOOK and self.opens_pages and fits[0].length < pages
        scale = min(max(floor(100 * wanted) / 100, smallest), 1 + IN_BOOK)
        if fits[0].length > pages:
            scale = max(min(scale, 0.99), smallest)
        elif is_sparse or (fits[0].length == pages and fits[0].cost < WELL_FILLED * pages):
            scale = 1
        while scale != 1:
            fits.append(self._at(galleys, scale, first, pages, spare))
            if fits[-1].length <= pages or scale == smallest:
                break
            scale = max(round(scale - 0.02, 2), smallest if scale < 1 else 1)
        fits = [fit for fit in fits if fit.scale <= 1 or _misfits(fit) <= _misfits(fits[0])]
        if all(fit.length > pages for fit in fits):
            fits.append(self._at(galleys, smallest, first, pages, spare, AT_NEED))
        return min(
            fits,
            key=lambda fit: (
                max(fit.length, pages),
                fit.cost if fit.length <= pages else fit.scale,
            ),
        )

    def _natural(self, galleys: Sequence[Galley], first: int) -> list[Pagination]:
        items = self._items(galleys, 1)
        found: list[Pagination] = []
        for chapter in _chapters(begun(items, self._opened(items), self.rooms)):
            found.append(self._breaker(chapter, WIDE).best(first))
            first += len(found[-1].pages)
        return found

    def _at(
        self,
        galleys: Sequence[Galley],
        scale: float,
        first: int,
        pages: int,
        spare: float,
        margin: float = WIDE,
    ) -> Fit:
        items, fits = self._items(galleys, scale), []
        opened = self._opened(items)
        usual = max((each.level for each in opened), default=-1)
        for level in range(usual, -2, -1):
            forced = begun(items, frozenset(s for s in opened if s.level <= level), self.rooms)
            forced = forced if self.opens_pages else evened(forced)
            chapters = [self._breaker(chapter, margin) for chapter in _chapters(forced)]
            fits.append(self._shared_out(chapters, first, pages, spare))
            # Type that moves throughout a book is noticed far less than in one chapter.
            moved = _type_cost(scale, pages) / (3 if scale < 1 else 10)
            cost = fits[-1].cost + moved + RUN_ON * pages * (usual - level) / 4
            fits[-1] = replace(fits[-1], scale=scale, cost=cost)
            if fits[-1].length <= pages and cost < BAD:
                break
        return min(fits, key=lambda fit: (max(fit.length, pages), fit.cost))

    def _shared_out(self, chapters: list[Breaker], first: int, pages: int, spare: float) -> Fit:
        """Gives each chapter the number of pages that suits the book best."""
        fits = {0: Fit([])}
        for chapter in chapters:
            longer: dict[int, Fit] = {}
            for length, fit in fits.items():
                for more, each in chapter.by_length(first + length).items():
                    cost = fit.cost + each.cost
                    if length + more not in longer or cost < longer[length + more].cost:
                        longer[length + more] = Fit([*fit.chapters, each], cost=cost)
            fits = {n: fit for n, fit in longer.items() if n <= max(pages, min(longer))}
        padded = (
            replace(fit, cost=fit.cost + spare * max(pages - n, 0)) for n, fit in fits.items()
        )
        return min(padded, key=lambda fit: fit.cost)

    def _items(self, galleys: Sequence[Galley], scale: float) -> list[PageItem]:
        return items_of(self.lay_out(galleys, scale), self.openings, self.rooms, self.smallest)

    def _opened(self, items: Sequence[PageItem]) -> Chapters:
        return chapters_in(items, self.rooms) if self.opens_pages else frozenset()

    def _breaker(self, chapter: Sequence[PageItem], margin: float = USUAL) -> Breaker:
        forced = tuple(
            (n, each.forced, each.ending) for n, each in enumerate(chapter) if each.forced
        )
        key = *dict.fromkeys(item.part for item in chapter[:-1]), forced, margin
        if key not in self._breakers:
            room = self.rooms[chapter[0].part.galley.is_landscape]
            self._breakers[key] = Breaker(chapter, room, margin)
        return self._breakers[key]

    def _to_save_a_page(self, chapter: Pagination) -> list[float]:
        """Returns the scales at which a poorly filled chapter might be shorter, largest first."""
        items, in_spread = chapter.items[:-1], chapter.items[-1].ending == "spread"
        plans = [plan for _, plan in chapter.pages if plan and not plan.picture]
        fewer = len(plans) - (2 - len(plans) % 2 if in_spread else 1)
        is_poor = in_spread or sum(plan.fill for plan in plans) < POORLY_FILLED * len(plans)
        if not is_poor or fewer < 1:
            return []
        if any(item.forced >= BreakKind.PAGE for item in items[1:]):
            return []
        least = max(self.smallest, 1 - (IN_SPREAD if in_spread else IN_CHAPTER))
        if fewer > MOST_PAGES_SET_TWICE:
            return [round(least, 3)] if least < 1 and not in_spread else []
        most = (GIVE * fewer / depth_of(items, self.rooms)) ** (1 / DEPTH_BY_TYPE)
        return [scale for scale in (0.98, 0.96, 0.94) if least - 1e-9 <= scale <= most + 0.005]


def _chapters(items: list[PageItem]) -> list[list[PageItem]]:
    """Cuts at each forced break that begins a galley. Each ends with the next one's first item."""
    starts = [
        place
        for place, item in enumerate(items)
        if not place or (item.forced >= BreakKind.PAGE and item.part is not items[place - 1].part)
    ]
    return [items[start : end + 1] for start, end in pairwise(starts)]


def _faults(fit: Fit) -> int:
    """Counts what would print badly, and the pages that begin by parting what should be whole."""
    firsts = (each.items[start] for each in fit.chapters for start, _ in each.pages)
    parted = sum(item.penalty.spread >= BAD and item.forced < BreakKind.PAGE for item in firsts)
    return parted + _misfits(fit)


def _misfits(fit: Fit) -> int:
    """Counts the faults of its galleys, such as a line or a word that is too wide."""
    parts = {item.part for each in fit.chapters for item in each.items}
    return sum(len(part.proof.faults) for part in parts)


def _pages_used(chapter: Pagination) -> float:
    """A chapter's last page counts for a little more than it holds."""
    last = chapter.pages[-1][1]
    return len(chapter.pages) - ((1 - last.fill) * 0.8 if last else 0)


def _type_cost(scale: float, pages: int) -> float:
    return TYPE_MOVED * pages * (100 * (scale - 1)) ** 2
