"""A build from end to end: read, compose, render, and write only if all of that went well."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from rollpress.book.book import Book
from rollpress.model.outcome import ZINE, Outcome, judged
from rollpress.model.problem import Problem, Severity, Stopped, has_errors
from rollpress.model.settings import Edition
from rollpress.pdf.pango import install_advice, no_subsetter
from rollpress.pdf.workshop import Pdf
from rollpress.pdf.zine import design_problems, pdf_names, render_pdfs
from rollpress.publish.beside import beside
from rollpress.publish.cache import Cache
from rollpress.publish.lock import Comparison, compare_lock, write_lock
from rollpress.publish.output import built_files, clash_with_sources, turn_to_write, write_output
from rollpress.publish.prepare import prepare
from rollpress.publish.press import Press
from rollpress.publish.unchanged import remember
from rollpress.site.pages import render_site
from rollpress.sources.folder import ProjectFiles
from rollpress.text.words import speaking


@dataclass
class Build:
    root: Path
    out: Path
    cache: Cache
    files: ProjectFiles
    # None if no PDFs are wanted.
    press: Press | None
    with_site: bool
    strict: bool
    locked: bool
    problems: list[Problem] = field(default_factory=list)

    def build(self, editions: Collection[Edition], fingerprint: str | None) -> Outcome:
        try:
            outcome = self._build(editions, fingerprint)
        except Stopped as stop:
            self.problems.append(stop.problem)
            outcome = None
        return replace(outcome or Outcome(()), problems=judged(self.problems, self.strict))

    @property
    def _failed(self) -> bool:
        return has_errors(judged(self.problems, self.strict))

    def _build(self, editions: Collection[Edition], fingerprint: str | None) -> Outcome | None:
        book, self.problems = prepare(self.root, self.cache)
        self.problems += design_problems(book, self.files)
        if clash := clash_with_sources(self.files.root, self.out):
            self.problems.append(clash)
        if self._failed:
            return None
        lock = Comparison((), ())
        if not book.single:
            lock = compare_lock(self.root, book.in_english, self.locked)
        self.problems += lock.problems
        if self._failed:
            return None
        with speaking(book.catalogue):
            made, pdfs = self._render(book, {*editions, *book.settings.editions})
        if self._failed:
            return None
        with turn_to_write(self.out, self.cache.folder):
            # What this build did not attempt is left as the last one made it.
            written = write_output(
                self.out, made, spare=lambda name: not (pdfs if _is_pdf(name) else self.with_site)
            )
            write_lock(self.root, lock)
            pages = {name: pdf.pages for name, pdf in pdfs.items()}
            # What was said about changes to the lock is not said a second time.
            lasting = tuple(problem for problem in self.problems if problem not in lock.problems)
            files = tuple(made), written.changed, written.removed
            outcome = Outcome(lasting, book.size, *files, pages, lock.changes, book.paper.format)
            outcome.checked.update({n: [*pdf.checked] for n, pdf in pdfs.items() if pdf.checked})
            if fingerprint and pdfs:
                remember(self.cache, fingerprint, outcome, self.files, self.out, made)
            self.cache.save()
        self.problems += written.problems
        # This is not remembered with the outcome: the machine may be mended before the next build.
        if self.press and not self.press.machine.subsets:
            self.problems.append(no_subsetter())
        return outcome

    def _render(
        self, book: Book, editions: Collection[Edition]
    ) -> tuple[dict[str, bytes], dict[str, Pdf]]:
        press = self.press
        if press and not press.machine.engine:
            severity: Severity = "warning" if self.with_site else "error"
            message = f"not built, because the Pango library is missing: {press.machine.failure}"
            self.problems.append(
                Problem(ZINE, None, severity, message, install_advice(), code="missing-library")
            )
            press = None
        earlier = (name for name in built_files(self.out) if (self.out / name).is_file())
        downloads = pdf_names(book, editions) if press else filter(_is_pdf, earlier)
        pdfs: dict[str, Pdf] = {}
        with beside(partial(render_site, book, self.files, sorted(downloads))) as site:
            if press:
                pdfs, found = render_pdfs(
                    book,
                    self.files,
                    editions,
                    press.submit,
                    meanwhile=lambda: self.with_site and site(),
                )
                self.problems += found
            made, found = site().result() if self.with_site else ({}, [])
        self.problems += found
        return {name: pdf.data for name, pdf in pdfs.items()} | made, pdfs


def _is_pdf(name: str) -> bool:
    return name.endswith(".pdf")
