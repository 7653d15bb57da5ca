"""Lay out the galleys and compose them, again until every page number that they print holds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import cache, partial

from markupsafe import Markup

from rollpress.model.problem import Mistake, Stopped
from rollpress.model.project import SETTINGS_FILE
from rollpress.pdf.composer.galleys import Galley
from rollpress.pdf.composer.items import Part
from rollpress.pdf.composer.placing import Page, TextArea, first_pages, page_map_of
from rollpress.pdf.jobs import Job, Proof, Submit

# After this many rounds the room for a number only grows, so that they come to an end.
FREE_ROUNDS, MOST_ROUNDS = 3, 10
# In letters of HTML.
SHORT = 3_000


class PageNumberResolver:
    """Digits are all one width, so a galley needs only the length of each number that it prints.

    `likely` has a first guess at each anchor's page. `job` has what all the galleys' jobs share.
    """

    def __init__(
        self,
        likely: Mapping[str, int],
        area: TextArea,
        render: Callable[..., str],
        submit: Submit,
        job: Job,
    ) -> None:
        self.likely, self.area, self.render, self.submit = likely, area, render, submit
        self.galleys: list[Galley] = []
        pages = max(likely.values(), default=0)
        self.job = replace(job, usual_folio="0" if pages < 12 else "00" if pages < 200 else "000")
        # What each galley is given: its HTML, its page numbers, and the author's counters.
        self._given: dict[Galley, tuple[str, dict[str, str], dict[str, int]]] = {}
        # In each galley, the links that print no page, because they lead to their own.
        self._unnumbered: dict[Galley, set[int]] = {}
        self._jobs: dict[tuple[Galley, float], Future[Proof]] = {}
        self._parts: dict[tuple[Galley, float], Part] = {}

    def begin(self, galleys: Iterable[Galley]) -> list[Galley]:
        """Starts them as they come, and returns them. Call it in the book's order.

        The short ones go last, so that no core is left with a long one when the others are done.
        """
        first = len(self.galleys)
        for galley in galleys:
            known = (target for target in galley.targets if target in self.likely)
            folios = {target: "0" * len(str(self.likely[target])) for target in known}
            usual = self._usual_folio(galley)
            self._given[galley] = galley.html, {t: f for t, f in folios.items() if f != usual}, {}
            self.galleys.append(galley)
            if len(galley.html) > SHORT:
                self._start(galley, 1)
        for galley in self.galleys[first:]:
            self._start(galley, 1)
        return self.galleys[first:]

    def lay_out(self, galleys: Sequence[Galley], scale: float) -> list[Part]:
        # The contents were laid out to fit their page, and larger type would only spill over it.
        keys = [(g, 1 if g.is_fixed or (g.is_contents and scale > 1) else scale) for g in galleys]
        for key in keys:
            self._start(*key)
        for key in keys:
            if key not in self._parts:
                self._parts[key] = Part(key[0], self._jobs[key].result(), key[1])
        return [self._parts[key] for key in keys]

    def settled(
        self, compose: Callable[[], list[Page]], meanwhile: Callable[[list[Page]], object]
    ) -> list[Page]:
        """Returns the pages that `compose` gives once their numbers hold. Raises Stopped.

        `meanwhile` is given pages that are likely to be the last, while some of their links change.
        """
        pages: list[Page] = []
        for attempt in range(MOST_ROUNDS):
            pages = pages or compose()
            found = first_pages(pages)
            renumbered = self._revise(pages, found, only_grow=attempt >= FREE_ROUNDS)
            changed = renumbered | self._revise_links(pages, found, attempt)
            if not changed:
                return pages
            for key in [key for key in self._jobs if key[0] in changed]:
                del self._jobs[key]
                self._parts.pop(key, None)
            if renumbered or not self._put_in_place(pages, changed, partial(meanwhile, pages)):
                pages = []  # Two sets at once would be the peak of a long book's memory.
        # The index's numbers change its length, which in a book of fixed length moves the text.
        message = "the page numbers do not settle: each change to them moves the text again"
        hint = "add or cut a few lines, or change `pages`"
        raise Stopped(Mistake(message, hint, code="unsettled-pages").at(SETTINGS_FILE))

    def _start(self, galley: Galley, scale: float) -> None:
        if (galley, scale) not in self._jobs:
            room, width = self.area.rooms[:: -1 if galley.is_landscape else 1]
            body, folios, counters = self._given.setdefault(galley, (galley.html, {}, {}))
            values = {"content": Markup(body), "counters": counters, "room": round(room / scale, 3)}
            values["is_enlarged"] = scale > 1
            html = self.render("print/galleys/galley.html", **values, width=round(width / scale, 3))
            job = replace(self.job, html=html, room=room / scale, folios=folios)
            unnumbered = sorted(self._unnumbered.get(galley, ()))
            job = replace(job, usual_folio=self._usual_folio(galley), unnumbered=unnumbered)
            self._jobs[galley, scale] = self.submit(job)

    def _usual_folio(self, galley: Galley) -> str:
        """The numbers of the contents stand in a column, which has room for any of them."""
        return "000" if galley.is_contents else self.job.usual_folio

    def _put_in_place(
        self, pages: Sequence[Page], galleys: set[Galley], meanwhile: Callable[[], object]
    ) -> bool:
        """Lays them out again on the same pages, if no strip would move. Returns whether it did."""
        old = {p.part: None for page in pages for p in page.strips if p.part.galley in galleys}
        for part in old:
            self._start(part.galley, part.scale)
        meanwhile()
        new = {part: self.lay_out([part.galley], part.scale)[0] for part in old}
        if any(_measures(a.proof) != _measures(b.proof) for a, b in new.items()):
            return False
        strips = {
            (part, strip.drawing): strip
            for part in old
            for strip in (*new[part].proof.strips, *new[part].proof.extras)
        }
        for page in pages:
            for place, each in enumerate(page.strips):
                if each.part in new:
                    strip = strips[each.part, each.strip.drawing]
                    page.strips[place] = each._replace(part=new[each.part], strip=strip)
        return True

    def _revise_links(
        self, pages: Sequence[Page], found: Mapping[str, int], attempt: int
    ) -> set[Galley]:
        """Drops the number of each link to its own page. Returns the galleys that this changes.

        After the free rounds a number only comes back, where a link has been parted from its
        target. If two rounds of that are not enough, they all come back.
        """
        near: dict[Galley, set[int]] = defaultdict(set)
        far: dict[Galley, set[int]] = defaultdict(set)
        for number, page in enumerate(pages, 1):
            for placed in page.strips:
                for count, target in placed.strip.references:
                    (near if found.get(target) == number else far)[placed.part.galley].add(count)
        before = self._unnumbered
        held = near if attempt < FREE_ROUNDS else before
        after = {galley: own - far[galley] for galley, own in held.items() if own - far[galley]}
        self._unnumbered = after = {} if attempt > FREE_ROUNDS + 1 and after != before else after
        return {g for g in before.keys() | after.keys() if before.get(g) != after.get(g)}

    def _revise(
        self, pages: Sequence[Page], found: Mapping[str, int], only_grow: bool
    ) -> set[Galley]:
        """Returns the galleys that must be laid out again. `found` has each anchor's page."""
        changed = set()
        parts = {placed.part.galley: placed.part for page in pages for placed in page.strips}
        counters: dict[str, int] = {}
        page_map = cache(partial(page_map_of, pages))
        # A part of the index has nothing to print until it is given the page map.
        for galley in (each for each in self.galleys if each in parts or each.from_page_map):
            proof = parts[galley].proof if galley in parts else Proof()
            usual = self._usual_folio(galley)
            before = self._given[galley]
            folios: dict[str, str] = {}
            for target, is_stamped in proof.targets.items():
                number, shown = str(found.get(target, "?")), before[1].get(target, usual)
                digits = max(len(number), len(shown) if only_grow or galley.is_contents else 0)
                folio = "0" * digits if is_stamped and target in found else number
                folios |= {target: folio} if folio != usual else {}
            html = galley.from_page_map(page_map()) if galley.from_page_map else before[0]
            if (html, folios, counters) != before:
                self._given[galley] = html, folios, dict(counters)
                changed.add(galley)
            for action, name, value in proof.counters:
                counters[name] = value + (counters.get(name, 0) if action == "increment" else 0)
        return changed


def _measures(proof: Proof) -> list[tuple[object, ...]]:
    """Returns what the place of each strip on its page depends on."""
    return [
        (each.drawing, each.top, each.bottom, each.overhang, each.before, each.notes)
        for each in (*proof.strips, *proof.extras)
    ]
