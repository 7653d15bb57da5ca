"""A file's text, and the problems found in it."""

import re
from dataclasses import dataclass, field
from math import inf
from pathlib import Path

from rollpress.model.problem import Mistake, Problem

MAX_FILE_BYTES = 5_000_000
MAX_QUOTED = 50

_RECODE = (
    "save it as UTF-8; or for a table file, name its encoding under `tables:` in zine.yaml, "
    "as in `encoding: windows-1251`"
)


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


def read_bytes(path: Path) -> bytes:
    """Raises Mistake."""
    try:
        if path.exists() and not path.is_file():
            raise Mistake("this is not a file", "name one file, not a folder")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Mistake(f"the file is over {MAX_FILE_BYTES // 10**6} MB", "split it into several")
        return path.read_bytes()
    except OSError as error:
        raise Mistake(f"cannot read the file: {error.strerror}") from error


def read_text(path: Path, report: Report | None = None, encoding: str | None = None) -> str:
    """The text of a file, with "\\n" at the end of each line. Raises Mistake."""
    from charset_normalizer import from_bytes

    # Tables are too short to tell code pages apart: left to guess, the detector reads French and
    # Spanish as Polish. So it is given too little to judge by, and the first that fits wins.
    tried = ["utf_8", "utf_16", encoding or "cp1252"]
    match = from_bytes(
        read_bytes(path), steps=1, chunk_size=1, cp_isolation=tried, threshold=inf
    ).best()
    if match is None or "\0" in str(match):
        raise Mistake(f"this is not text in UTF-8, UTF-16 or {encoding or 'Windows-1252'}", _RECODE)
    text = re.sub(r"\r+\n?", lambda end: "\n" * (end[0].endswith("\n") or len(end[0])), str(match))
    assumed = not encoding and not match.encoding.startswith("utf")
    if report and assumed and (word := re.search(r"\w{0,20}[^\0-\x7f]\S*", text)):
        report.note(
            text.count("\n", 0, word.start()) + 1,
            f"this file is not UTF-8, so is read as Windows-1252, which gives {quoted(word[0])}",
            f"if those letters are wrong, {_RECODE}",
        )
    return text
