"""A file's text, and the problems found in it."""

import re
from dataclasses import dataclass, field
from math import inf
from pathlib import Path

from rollpress.model.problem import Mistake, Problem

MAX_FILE_BYTES = 5_000_000
MAX_QUOTED = 50


class MistakeOnLine(Mistake):
    """Bad input that stops the reading of a file or a table."""

    def __init__(self, line: int | None, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.line = line

    def at(self, file: str, line: int | None = None) -> Problem:
        return super().at(file, self.line or line)


@dataclass
class Report:
    """Collects the problems of one file or table, so that all are shown in one go."""

    file: str
    problems: list[Problem] = field(default_factory=list)

    def error(self, line: int | None, message: str, hint: str = "") -> None:
        self.problems.append(Problem(self.file, line, "error", message, hint))

    def warning(self, line: int | None, message: str, hint: str = "") -> None:
        self.problems.append(Problem(self.file, line, "warning", message, hint))

    def note(self, line: int | None, message: str, hint: str = "") -> None:
        self.problems.append(Problem(self.file, line, "note", message, hint))

    def add(self, mistake: Mistake, line: int | None = None) -> None:
        self.problems.append(mistake.at(self.file, line))


def quoted(text: str) -> str:
    """An author's words, short enough to stand in a message."""
    text = " ".join(text.split())
    return f"`{text[:MAX_QUOTED]}...`" if len(text) > MAX_QUOTED else f"`{text}`"


def read_text(path: Path) -> str:
    """The text of a file, with "\\n" at the end of each line. Raises Mistake."""
    from charset_normalizer import from_bytes

    try:
        if path.exists() and not path.is_file():
            raise Mistake("this is not a file", "name one file, not a folder")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Mistake(f"the file is over {MAX_FILE_BYTES // 10**6} MB", "split it into several")
        data = path.read_bytes()
    except OSError as error:
        raise Mistake(f"cannot read the file: {error.strerror}") from error
    # Dice and symbols look like noise to the detector, so it is given too little to judge by: the
    # first of these encodings that fits the whole file wins.
    match = from_bytes(
        data, steps=1, chunk_size=1, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=inf
    ).best()
    if match is None or "\0" in str(match):
        raise Mistake("this is not a text file in a known encoding", "save it as UTF-8 text")
    return re.sub(r"\r+\n?", lambda end: "\n" * (end[0].endswith("\n") or len(end[0])), str(match))
