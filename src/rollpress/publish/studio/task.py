"""A process that makes one thing to publish, so that it can be stopped at any moment.

It prints a line of JSON for each step, and a last one with the files and the problems.
"""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from rollpress.model.outcome import ACCESSIBLE, FOR_PRINT
from rollpress.model.problem import Problem
from rollpress.model.settings import Edition
from rollpress.publish import pipeline
from rollpress.publish.writing.output import path_of

ARCHIVE, EXPORTS, SITE = "site.zip", "exports", "site"
EDITIONS: dict[str, list[Edition]] = {ACCESSIBLE: ["accessible"], FOR_PRINT: ["print"]}

Made = tuple[list[Path], Sequence[Problem]]


def tell(**facts: object) -> None:
    print(json.dumps(facts), flush=True)


def progress(done: int, total: int) -> None:
    tell(done=done, total=total)


def pdf(root: Path, name: str) -> Made:
    outcome = pipeline.build(root, editions=EDITIONS.get(name, ()), progress=progress)
    paths = {each: path_of(root / SITE, each) for each in outcome.pages}
    # The files for a shop go together, in a folder of their own.
    names = [each for each in paths if paths[each].parent == paths.get(name, root).parent]
    tell(checked={each: outcome.checked[each] for each in names if each in outcome.checked})
    return [paths[each] for each in names if name in (each, FOR_PRINT)], outcome.problems


def site(root: Path, _: str) -> Made:
    outcome = pipeline.build(root, progress=progress, archive=root / ARCHIVE)
    return [root / ARCHIVE] if outcome.ok else [], outcome.problems


def export(root: Path, format: str) -> Made:
    from rollpress.publish.export import write_export

    names, problems = write_export(root, format, root / EXPORTS / format)
    return [root / EXPORTS / format / name for name in names], problems


def freeze(root: Path, name: str) -> Made:
    outcome = pipeline.freeze(root, name, progress)
    return [root / file for file in outcome.files], outcome.problems


KINDS = {"pdf": pdf, "site": site, "export": export, "freeze": freeze}


def main() -> None:
    root, kind, name = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
    paths, problems = KINDS[kind](root, name)
    files = [path.relative_to(root).as_posix() for path in paths]
    tell(files=files, problems=[asdict(problem) for problem in problems])


if __name__ == "__main__":
    main()
