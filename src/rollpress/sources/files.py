"""A file's bytes, and its text."""

import re
from pathlib import Path

from rollpress.model.problem import Mistake, Report, quoted

MAX_FILE_BYTES = 5_000_000

CERTAIN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
# One Windows code page for each script. A table is too short to tell the Latin ones apart: with
# Windows-1250 among them, French and Spanish are often read as Polish.
CODE_PAGES = ("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030")
ENCODINGS = (*CERTAIN, "utf-16-le", "utf-16-be", *CODE_PAGES)

_RECODE = (
    "save it as UTF-8; or for a table file, name its encoding under `tables:` in zine.yaml, "
    "as in `encoding: windows-1250`"
)


def read_bytes(path: Path) -> bytes:
    """Raises Mistake."""
    try:
        if path.exists() and not path.is_file():
            raise Mistake(
                "this is not a file", "name one file, not a folder", code="unreadable-file"
            )
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Mistake(
                f"the file is over {MAX_FILE_BYTES // 10**6} MB",
                "split it into several",
                code="over-limit",
            )
        return path.read_bytes()
    except OSError as error:
        raise Mistake(f"cannot read the file: {error.strerror}", code="unreadable-file") from error


def read_text(path: Path, report: Report | None = None, encoding: str | None = None) -> str:
    """The text of a file, with "\\n" at the end of each line. Raises Mistake."""
    data = read_bytes(path)
    used = encoding or _detected(data)
    try:
        text = data.decode(used).removeprefix("\ufeff")
    except (ValueError, LookupError) as error:
        raise Mistake(
            f"this is not text in {encoding or 'a known encoding'}", _RECODE, code="wrong-encoding"
        ) from error
    text = re.sub(r"\r+\n?", lambda end: "\n" * (end[0].endswith("\n") or len(end[0])), text)
    if report and not encoding and used.lower() not in CERTAIN:
        _note_guess(text, used, report)
    return text


def _detected(data: bytes) -> str:
    from chardet import detect

    found = detect(
        data, max_bytes=MAX_FILE_BYTES, include_encodings=ENCODINGS, no_match_encoding="cp1252"
    )
    return found["encoding"] or ""


def _note_guess(text: str, encoding: str, report: Report) -> None:
    if word := re.search(r"\w{0,20}[^\0-\x7f]\S*", text):
        report.note(
            text.count("\n", 0, word.start()) + 1,
            f"this file is not UTF-8, so is read as {encoding}, which gives {quoted(word[0])}",
            f"if those letters are wrong, {_RECODE}",
            code="encoding-guessed",
        )
