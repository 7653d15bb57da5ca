"""Word files on disk: each is read once until it changes, and its problems say where to look."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from hashlib import sha256
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING

from rollpress.model.problem import Problem, Report
from rollpress.sources.files import read_bytes

if TYPE_CHECKING:
    from rollpress.readers.word.reader import WordDocument

# An old .doc is among them so that it gets its own message.
WORD_SUFFIXES = (".docx", ".doc")
MAX_WORD_BYTES = 200_000_000
SAVE_AS_DOCX = "open it in your word processor, and save it as a Word document (.docx)"

# The preview reads every page again at each save, and later stages know only a problem's line.
_last_read: "dict[str, tuple[object, WordDocument, list[Problem]]]" = {}


def read_word_file(path: Path, report: Report, styles: Mapping[str, str] | None) -> "WordDocument":
    """`styles` is None for a file that is a book by itself. Raises Mistake."""
    from rollpress.readers.word.reader import read_word

    data, name = read_bytes(path, MAX_WORD_BYTES), realpath(path)
    key = sha256(data).digest(), report.file, styles
    if name not in _last_read or _last_read[name][0] != key:
        _last_read.pop(name, None)
        own = Report(report.file)
        _last_read[name] = key, read_word(data, own, styles), own.problems
    _, document, problems = _last_read[name]
    report.problems += problems
    return document


def with_word_places(problems: Iterable[Problem], folder: Path) -> list[Problem]:
    """Returns the problems, those in a Word file with their heading and words: it has no lines."""

    def placed(problem: Problem) -> Problem:
        is_word = problem.file.lower().endswith(WORD_SUFFIXES)
        read = _last_read.get(realpath(folder / problem.file)) if is_word else None
        place = read[1].places.get(problem.line or 0) if read else None
        if not place or problem.message.endswith(f"({place})"):
            return problem
        return replace(problem, message=f"{problem.message} ({place})", column=1)

    return [placed(problem) for problem in problems]
