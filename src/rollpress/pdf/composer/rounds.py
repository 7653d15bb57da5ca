"""Lay out the galleys and compose them, again until every page number that they print holds."""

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
FREE_ROUNDS, MOST_ROUNDS = 3, 8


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
        self._jobs: dict[tuple[Galley, float], Future[Proof]] = {}
        self._parts: dict[tuple[Galley, float], Part] = {}

    def begin(self, galleys: Iterable[Galley]) -> list[Galley]:
        """Starts each as soon as it comes, and returns them. Call it in the book's order."""
        first = len(self.galleys)
        for galley in galleys:
            known = (target for target in galley.targets if target in self.likely)
            folios = {target: "0" * len(str(self.likely[target])) for target in known}
            usual = self._usual_folio(galley)
            self._given[galley] = galley.html, {t: f for t, f in folios.items() if f != usual}, {}
            self.galleys.append(galley)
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

    def settled(self, compose: Callable[[], list[Page]]) -> list[Page]:
        """Returns the pages that `compose` gives once their numbers hold. Raises Stopped."""
        for attempt in range(MOST_ROUNDS):
            pages = compose()
            if not self._revise(pages, only_grow=attempt >= FREE_ROUNDS):
                return pages
            del pages  # Two sets at once would be the peak of a long book's memory.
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
            job = replace(job, usual_folio=self._usual_folio(galley))
            self._jobs[galley, scale] = self.submit(job)

    def _usual_folio(self, galley: Galley) -> str:
        """The numbers of the contents stand in a column, which has room for any of them."""
        return "000" if galley.is_contents else self.job.usual_folio

    def _revise(self, pages: Sequence[Page], only_grow: bool) -> bool:
        """Returns whether any galley must be laid out again."""
        found, changed = first_pages(pages), set()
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
        for key in [key for key in self._jobs if key[0] in changed]:
            del self._jobs[key]
            self._parts.pop(key, None)
        return bool(changed)
