"""A build from end to end: read, compose, render, and write only if all of that went well."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Literal

from rollpress.compose.book import Book
from rollpress.model.outcome import Outcome
from rollpress.model.problem import Problem, Stopped, has_errors
from rollpress.publish.lock import compare_lock, write_lock
from rollpress.publish.output import built_files, overlap, write_output
from rollpress.publish.prepare import prepare
from rollpress.render.pango import has_pango, install_advice
from rollpress.render.pdf import ZINE, Pdf, render_pdfs
from rollpress.render.site import render_site

Only = Literal["html", "pdf"]


def check(project: str | PathLike[str] = ".", *, strict: bool = False) -> Outcome:
    """Find every problem that does not need the pages laid out, and write nothing."""
    root = Path(project)
    book, problems = prepare(root)
    try:
        problems += render_site(book, root, ())[1]
    except Stopped as stop:
        problems.append(stop.problem)
    return Outcome(_judged(problems, strict), book.size)


def build(
    project: str | PathLike[str] = ".",
    out: str | PathLike[str] | None = None,
    *,
    only: Only | None = None,
    strict: bool = False,
    locked: bool = False,
) -> Outcome:
    root = Path(project)
    folder = root / "site" if out is None else Path(out)
    book, problems = prepare(root)
    if clash := overlap(root, folder):
        problems.append(clash)
    if has_errors(_judged(problems, strict)):
        return Outcome(_judged(problems, strict))
    lock = compare_lock(root, book, locked)
    if has_errors(_judged(lock.problems, strict)):
        return Outcome(_judged([*problems, *lock.problems], strict))
    problems += lock.problems
    try:
        pdfs: dict[str, Pdf] = {}
        if only != "html":
            pdfs, found = _pdfs(book, root, required=only == "pdf")
            problems += found
        files = {name: pdf.data for name, pdf in pdfs.items()}
        if only != "pdf":
            downloads = set(pdfs) or {name for name in built_files(folder) if _is_pdf(name)}
            site, found = render_site(book, root, downloads)
            files |= site
            problems += found
        if has_errors(_judged(problems, strict)):
            return Outcome(_judged(problems, strict))
        # What this build did not attempt is left as the last one made it.
        written = write_output(
            folder, files, spare=lambda name: not pdfs if _is_pdf(name) else only == "pdf"
        )
        write_lock(root, lock)
    except Stopped as stop:
        return Outcome(_judged([*problems, stop.problem], strict))
    pages = {name: pdf.pages for name, pdf in pdfs.items()}
    return Outcome(
        _judged(problems, strict),
        book.size,
        tuple(files),
        written.changed,
        written.removed,
        pages,
        lock.changes,
    )


def _pdfs(book: Book, root: Path, required: bool) -> tuple[dict[str, Pdf], list[Problem]]:
    if has_pango():
        return render_pdfs(book, root)
    message = "not built, because the Pango library is missing"
    return {}, [Problem(ZINE, None, "error" if required else "warning", message, install_advice())]


def _is_pdf(name: str) -> bool:
    return name.endswith(".pdf")


def _judged(problems: Iterable[Problem], strict: bool) -> tuple[Problem, ...]:
    """Each problem once, with warnings as errors if `strict`."""
    return tuple(
        replace(problem, severity="error") if strict and problem.severity == "warning" else problem
        for problem in dict.fromkeys(problems)
    )
