"""A file's bytes, and its text."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from rollpress.model.problem import Mistake, Report, quoted

MAX_FILE_BYTES = 5_000_000

CERTAIN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
WESTERN = "cp1252"
# Each of Windows's code pages, with the languages that are saved in it. Any other is Western.
CODE_PAGES = {
    "cp1250": "pl cs sk hu sl hr bs ro sq",
    "cp1251": "ru uk be bg mk sr",
    "cp1253": "el",
    "cp1254": "tr az",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "lt lv et",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
}
# Other systems saved the languages of cp1250 in this one.
LATIN_2 = "iso8859-2"
ENCODINGS = (*CERTAIN, "utf-16-le", "utf-16-be", WESTERN, *CODE_PAGES, LATIN_2)
# A table is short for telling code pages apart, so the zine's own counts for so many times more.
# English is also the default, so it counts for less unless the text looks English.
OWN_LEAD, ENGLISH_LEAD = 2.0, 1.2
# A guess at another code page is in doubt if it leads by less than this.
CLEAR_LEAD = 1.4

_WORD_IN_UTF_8 = re.compile(
    rb"[A-Za-z][\xc2-\xf4][\x80-\xbf]|[\xc2-\xf4][\x80-\xbf]+[A-Za-z\xc2-\xf4]"
)
_language = ContextVar("language", default="en")
_RECODE = (
    "save it as UTF-8, or set the zine's `language`; or for a table file, name its encoding "
    "under `tables:` in zine.yaml, as in `encoding: windows-1250`"
)


@contextmanager
def written_in(language: str) -> Iterator[None]:
    """Says which language the files are likely to be in, for those that are not Unicode."""
    token = _language.set(re.split("[-_]", language.lower())[0])
    try:
        yield
    finally:
        _language.reset(token)


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    """Raises Mistake."""
    try:
        if path.exists() and not path.is_file():
            raise Mistake(
                "this is not a file", "name one file, not a folder", code="unreadable-file"
            )
        if path.stat().st_size > most:
            raise Mistake(
                f"the file is over {most // 10**6} MB",
                "split it into several",
                code="over-limit",
            )
        return path.read_bytes()
    except OSError as error:
        raise Mistake(f"cannot read the file: {error.strerror}", code="unreadable-file") from error


def read_text(path: Path, report: Report | None = None, encoding: str | None = None) -> str:
    """The text of a file, with "\\n" at the end of each line. Raises Mistake."""
    data = read_bytes(path)
    may_be_unicode = encoding not in (None, "utf-8") and _WORD_IN_UTF_8.search(data)
    if may_be_unicode and _likely_encodings(data)[0].lower() in CERTAIN:
        # It was saved again after its encoding was named.
        encoding = None
    used, *rivals = [encoding] if encoding else _likely_encodings(data)
    try:
        text = data.decode(used).removeprefix("\ufeff")
    except (ValueError, LookupError) as error:
        raise Mistake(
            f"this is not text in {encoding or 'a known encoding'}", _RECODE, code="wrong-encoding"
        ) from error
    text = re.sub(r"\r+\n?", lambda end: "\n" * (end[0].endswith("\n") or len(end[0])), text)
    if report and not encoding and used.lower() not in CERTAIN:
        _report_guess(data, used, rivals, report)
    return text


def _likely_encodings(data: bytes) -> list[str]:
    """Returns the likeliest, and then any that are nearly as likely."""
    from chardet import detect_all

    language = _language.get()
    own = next((page for page, users in CODE_PAGES.items() if language in users.split()), WESTERN)
    scores = {}
    for found in detect_all(
        data, ignore_threshold=True, max_bytes=MAX_FILE_BYTES, include_encodings=ENCODINGS
    ):
        if name := found["encoding"]:
            lead = ENGLISH_LEAD if language == "en" != found["language"] else OWN_LEAD
            is_own = _code_page(name) == own
            scores[name] = (found["confidence"] + 1e-4) * (lead if is_own else 1)
    ranked = sorted(scores, key=lambda name: -scores[name])
    if not ranked:
        return [""]
    clear = ENGLISH_LEAD if _code_page(ranked[0]) == own else CLEAR_LEAD
    return [name for name in ranked if scores[name] * clear >= scores[ranked[0]] * 0.999]


def _code_page(encoding: str) -> str:
    """Returns Windows's code page for the same languages."""
    return codecs.lookup(encoding).name.replace(LATIN_2, "cp1250")


def _report_guess(data: bytes, used: str, rivals: list[str], report: Report) -> None:
    """A warning if a rival gives other letters, and else a note."""
    start, hint = f"this file is not UTF-8, so is read as {used}", f"if that is wrong, {_RECODE}"
    lines = re.split(r"\r\n?|\n", data.decode(used))
    words = [(n, word) for n, line in enumerate(lines, 1) for word in line.split()]
    words = [(line, word) for line, word in words if not word.isascii()]
    for rival in rivals:
        for line, word in words:
            if (other := word.encode(used).decode(rival, "replace")) != word:
                message = f"{start}, which gives {quoted(word)}; but it could be {quoted(other)}"
                report.warning(line, message, hint, code="encoding-in-doubt")
                return
    for line, word in words[:1]:
        report.note(line, f"{start}, which gives {quoted(word)}", hint, code="encoding-guessed")
