"""What went wrong in a user's files: where, what, and what to do."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal

from rollpress.immutable import immutable

# A note says what was assumed. It never fails a build, even under --strict.
Severity = Literal["error", "warning", "note"]


@immutable
class Span:
    """A place in an author's file. Lines and columns count from 1, and None is the whole."""

    file: str
    line: int | None = None
    column: int | None = None

    def problem(self, severity: Severity, message: str, hint: str = "", *, code: str) -> "Problem":
        return Problem(self.file, self.line, severity, message, hint, code, self.column)


# A line of the file at hand, a span in any file, or None for the whole file.
Where = int | Span | None


def span_in(file: str, where: Where) -> Span:
    return where if isinstance(where, Span) else Span(file, where)


@dataclass(frozen=True)
class Problem:
    file: str
    line: int | None
    severity: Severity
    message: str
    hint: str = ""
    # The kind of problem, such as `unknown-table`. Code tells problems apart by this alone.
    code: str = ""
    column: int | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        heading = ": ".join(part for part in (place, self.severity, self.message) if part)
        return f"{heading}\n  {self.hint}" if self.hint else heading


class Mistake(ValueError):
    """Bad input, raised by code that does not know which file it came from."""

    def __init__(self, message: str, hint: str = "", *, code: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.hint = hint

    def at(self, file: str, line: Where = None) -> Problem:
        return span_in(file, line).problem("error", self.message, self.hint, code=self.code)


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint that names the nearest known word, or lists them where none is near."""
    choices = sorted(known)
    if near := get_close_matches(word.lower(), choices, n=1):
        return f"did you mean `{near[0]}`?"
    if not choices:
        return ""
    return "choose from: " + ", ".join(choices[:20]) + (", ..." if len(choices) > 20 else "")


class Stopped(Exception):
    """Work that cannot go on, and the problem that says why."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


MAX_QUOTED = 50


class MistakeOnLine(Mistake):
    """Bad input that stops the reading of a file or a table."""

    def __init__(self, line: Where, message: str, hint: str = "", *, code: str) -> None:
        super().__init__(message, hint, code=code)
        self.line = line

    def at(self, file: str, line: Where = None) -> Problem:
        return super().at(file, self.line or line)


@dataclass
class Report:
    """Collects problems, so that all are shown in one go."""

    file: str
    problems: list[Problem] = field(default_factory=list)

    def about(self, file: str) -> "Report":
        """The same collection, for problems in another file."""
        return Report(file, self.problems)

    def error(self, line: Where, message: str, hint: str = "", *, code: str) -> None:
        self.problems.append(span_in(self.file, line).problem("error", message, hint, code=code))

    def warning(self, line: Where, message: str, hint: str = "", *, code: str) -> None:
        self.problems.append(span_in(self.file, line).problem("warning", message, hint, code=code))

    def note(self, line: Where, message: str, hint: str = "", *, code: str) -> None:
        self.problems.append(span_in(self.file, line).problem("note", message, hint, code=code))

    def add(self, mistake: Mistake, line: Where = None) -> None:
        self.problems.append(mistake.at(self.file, line))


def quoted(text: str) -> str:
    """An author's words, short enough to stand in a message."""
    text = " ".join(text.split())
    return f"`{text[:MAX_QUOTED]}...`" if len(text) > MAX_QUOTED else f"`{text}`"
