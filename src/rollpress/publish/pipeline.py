"""`check` and `build`. A build with nothing to do ends here, without loading the rest."""

import contextlib
from collections.abc import Callable, Collection
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Literal

from rollpress.model.outcome import Outcome, judged
from rollpress.model.problem import Problem
from rollpress.model.settings import Edition
from rollpress.publish.cache import Cache
from rollpress.publish.loading.place import files_of, is_manuscript
from rollpress.publish.unchanged import fingerprint, recall, sources
from rollpress.publish.writing.output import clash_with_sources

Only = Literal["html", "pdf"]


def check(project: str | PathLike[str] = ".", *, strict: bool = False) -> Outcome:
    """Find every problem that does not need the pages laid out, and write nothing."""
    from rollpress.publish.in_memory import site_of
    from rollpress.publish.loading.problem_places import with_places
    from rollpress.publish.prepare import prepare

    root = Path(project)
    book, problems = prepare(root, cache := Cache(root))
    problems += site_of(book, files := files_of(root, cache))[1]
    return Outcome(judged(with_places(problems, files.root), strict), book.size)


def build(
    project: str | PathLike[str] = ".",
    out: str | PathLike[str] | None = None,
    *,
    only: Only | None = None,
    strict: bool = False,
    locked: bool = False,
    editions: Collection[Edition] = (),
    archive: Path | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Outcome:
    root = Path(project)
    single = is_manuscript(root)
    if single and out is None:
        message, hint = "a book of one file needs a folder to go in", "name one with --out DIR"
        return Outcome((Problem(str(root), None, "error", message, hint, code="cannot-build"),))
    folder = root / "site" if out is None else Path(out)
    cache = Cache(folder, published=True) if single else Cache(root)
    files = files_of(root, cache)
    key = None if only == "html" or single else fingerprint(root, only, *sorted(set(editions)))
    may_recall = not archive and not clash_with_sources(root, folder)
    if key and may_recall and (same := recall(cache, key, root, folder)):
        outcome = replace(same, problems=judged(same.problems, strict))
        return outcome if outcome.ok else Outcome(outcome.problems)

    with contextlib.ExitStack() as stack:
        press = None
        if only != "html":
            from rollpress.publish.press import Press

            paths = [root] * root.exists() if single else sources(root)
            size = sum(path.lstat().st_size for path in paths)
            press = stack.enter_context(contextlib.closing(Press(files, cache, size, progress)))
        from rollpress.publish.run import Build

        run = Build(root, folder, cache, files, press, only != "pdf", strict, locked, archive)
        return run.build(editions, key)


def freeze(
    project: str | PathLike[str], name: str, progress: Callable[[int, int], None] | None = None
) -> Outcome:
    """Record the book as the printing `name`. Only that record and the lock are written."""
    from rollpress.publish.press import Press

    root = Path(project)
    if is_manuscript(root):
        message = "a book of one file has no folder in which to keep its printings"
        hint = "put the file in a folder called pages, and freeze the folder that holds that"
        return Outcome((Problem(str(root), None, "error", message, hint, code="cannot-freeze"),))
    files = files_of(root, cache := Cache(root))
    size = sum(path.lstat().st_size for path in sources(root))
    with contextlib.closing(Press(files, cache, size, progress)) as press:
        from rollpress.publish.freezing import freeze_book

        return freeze_book(root, name, cache, files, press)
