"""A build from end to end: read, compose, render, and write only if all of that went well."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING

from rollpress.book.book import Book
from rollpress.book.errata import with_errata
from rollpress.model.outcome import ZINE, Outcome, is_for_shop, judged
from rollpress.model.problem import Problem, Severity, Stopped, has_errors
from rollpress.model.settings import Edition
from rollpress.pdf.design import design_problems
from rollpress.publish.beside import beside
from rollpress.publish.cache import Cache
from rollpress.publish.loading.problem_places import with_places
from rollpress.publish.lock import Comparison, compare_lock, write_lock
from rollpress.publish.prepare import prepare, widened
from rollpress.publish.unchanged import remember
from rollpress.publish.writing.archive import check_zip, write_zip
from rollpress.publish.writing.output import (
    Written,
    built_files,
    clash_with_sources,
    from_output,
    print_folder,
    turn_to_write,
    write_output,
)
from rollpress.site.pages import render_site
from rollpress.sources.folder import ProjectFiles
from rollpress.sources.spool import Content
from rollpress.text.words import speaking

if TYPE_CHECKING:  # A build of the site alone does without all that lays out pages.
    from rollpress.pdf.workshop import Pdf
    from rollpress.publish.press import Press


@dataclass
class Build:
    root: Path
    out: Path
    cache: Cache
    files: ProjectFiles
    # None if no PDFs are wanted.
    press: "Press | None"
    with_site: bool
    strict: bool
    locked: bool
    # Where the site is also packed as a zip.
    archive: Path | None = None
    problems: list[Problem] = field(default_factory=list)

    def build(self, editions: Collection[Edition], fingerprint: str | None) -> Outcome:
        try:
            outcome = self._build(editions, fingerprint)
        except Stopped as stop:
            self.problems.append(stop.problem)
            outcome = None
        problems = with_places(self.problems, self.files.root)
        return replace(outcome or Outcome(()), problems=judged(problems, self.strict))

    @property
    def _failed(self) -> bool:
        return has_errors(judged(self.problems, self.strict))

    def _build(self, editions: Collection[Edition], fingerprint: str | None) -> Outcome | None:
        book, self.problems = prepare(self.root, self.cache)
        self.problems += design_problems(book, self.files)
        editions = {*editions, *book.settings.editions}
        folders = [self.out, print_folder(self.out)] if "print" in editions else [self.out]
        clashes = (clash_with_sources(self.files.root, folder) for folder in folders)
        self.problems += [clash for clash in clashes if clash][:1]
        if self.archive:
            check_zip(self.archive)
        if self._failed:
            return None
        lock = Comparison((), ())
        if not book.single:
            lock = compare_lock(book, self.locked)
        self.problems += lock.problems
        if self._failed:
            return None
        before_layout = len(self.problems)
        while True:
            with speaking(book.catalogue):
                made, pdfs = self._render(with_errata(book), editions)
            if not (wider := pdfs and widened(book, pdfs[ZINE].pages, self.root, self.cache)):
                break
            book, self.problems = wider, self.problems[:before_layout]
        if self._failed:
            return None
        with turn_to_write(self.out, self.cache.folder):
            written = self._write(made, None if pdfs else self._earlier_pdfs(book))
            write_lock(self.root, lock)
            pages = {name: pdf.pages for name, pdf in pdfs.items()}
            # What was said about changes to the lock is not said a second time.
            said = (problem for problem in self.problems if problem not in lock.problems)
            lasting = tuple(with_places(said, self.files.root))
            names = tuple(from_output(self.out, name) for name in made)
            files = names, tuple(written.changed), tuple(written.removed)
            outcome = Outcome(lasting, book.size, *files, pages, lock.changes, book.paper.format)
            outcome.checked.update({n: [*pdf.checked] for n, pdf in pdfs.items() if pdf.checked})
            if fingerprint and pdfs:
                remember(self.cache, fingerprint, outcome, self.files, self.out, made)
            self.cache.save()
        self.problems += written.problems
        # This is not remembered with the outcome: the machine may be mended before the next build.
        self.problems += self.press.shortcomings() if self.press else []
        return outcome

    def _earlier_pdfs(self, book: Book) -> set[str]:
        """Returns those that may stay in a site that is built without new ones.

        None may if a page or a table has left the book, since they would go on publishing it.
        """
        built, paths = built_files(self.out), {section.path for section in book.sections}
        is_withdrawn = any(name.startswith(("pages/", "tables/")) for name in built - paths)
        return set() if is_withdrawn else set(filter(_is_pdf, built))

    def _write(self, made: dict[str, Content], earlier: set[str] | None) -> Written:
        """Write the site, the shop's files and the zip. `earlier` is None if PDFs were made."""

        def not_attempted(name: str) -> bool:
            if _is_pdf(name):
                return name in (earlier or ()) and not is_for_shop(name)
            return not self.with_site

        site = {name: data for name, data in made.items() if not is_for_shop(name)}
        written = write_output(self.out, site, spare=not_attempted)
        if for_shop := {name: data for name, data in made.items() if is_for_shop(name)}:
            # A project's own .gitignore may not know this folder, and its repository may be public.
            folder, ignored = print_folder(self.out), {".gitignore": b"*\n"}
            shop = write_output(folder, for_shop | ignored, spare=lambda name: False)
            written.changed += [f"../{folder.name}/{n}" for n in shop.changed if _is_pdf(n)]
            written.removed += [f"../{folder.name}/{n}" for n in shop.removed]
            written.problems += shop.problems
        if written.changed and ZINE in (earlier or ()):
            message = "this PDF is from an earlier build, and may hold what you have since removed"
            hint = "build without --only html before you publish this folder"
            stale = Problem(str(self.out / ZINE), None, "note", message, hint, code="stale-pdf")
            written.problems.append(stale)
        if self.archive:
            written.problems += write_zip(site, self.archive)
        return written

    def _render(
        self, book: Book, editions: Collection[Edition]
    ) -> tuple[dict[str, Content], dict[str, "Pdf"]]:
        press = self.press
        if press and not press.machine.engine:
            severity: Severity = "warning" if self.with_site else "error"
            self.problems.append(press.no_pango("not built", severity))
            press = None
        # A zip holds only what its own build made, so its pages offer no earlier PDF.
        earlier = () if self.archive or press else self._earlier_pdfs(book)
        if press:
            from rollpress.pdf.zine import pdf_names, render_pdfs
        downloads = {*filterfalse(is_for_shop, pdf_names(book, editions) if press else earlier)}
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
