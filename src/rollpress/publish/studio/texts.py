"""A source file in the studio's text box, saved with its own line endings and byte order mark."""

from codecs import BOM_UTF8
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from pathlib import PurePosixPath

from rollpress.model import inlines
from rollpress.model.document import Transclusion, walk
from rollpress.model.problem import Mistake, Report
from rollpress.publish.studio.history import UndoHistory, changed_elsewhere
from rollpress.readers.word.reader import read_word
from rollpress.regex import regex
from rollpress.sources.files import read_text
from rollpress.sources.folder import digest

TEXTS = {".md", ".markdown", ".mdx", ".txt", ".csv", ".tsv", ".yaml", ".yml", ".json", ".html"}
TEXTS |= {".htm", ".css", ".po", ""}
# Shown only by their own programs.
DOCUMENTS = {".docx", ".xlsx", ".xls", ".ods"}
_LINE = regex(r"([^\r\n]*)(\r+\n|\r|\n|$)")


def version_of(data: bytes | None) -> str:
    return "" if data is None else digest(data)


def opened(history: UndoHistory, name: str) -> dict[str, object]:
    """Its text, or None; its version; and why it cannot be changed here, if it cannot."""
    data, ending = history.read(name), PurePosixPath(name).suffix.lower()
    found = {"file": name, "version": version_of(data), "isDocument": ending in DOCUMENTS}
    if ending not in TEXTS:
        text = None
        with suppress(Mistake):
            text = _wording(data, name) if data and ending == ".docx" else None
        return found | {"text": text, "fixed": "Change this file in the program that made it."}
    try:
        return found | {"text": text_of(data, name), "fixed": ""}
    except Mistake:
        fixed = "This file is not saved as UTF-8, so change it in the program that made it."
        return found | {"text": read_text(history.path(name)), "fixed": fixed}


@lru_cache(1)
def _wording(data: bytes, name: str) -> str:
    """A Word file's words, by the numbers of its paragraphs and rows, with a blank line between."""
    lines: dict[int, list[str]] = defaultdict(list)
    for element in walk(read_word(data, Report(name), {}).flow):
        for words in element.phrases():
            line = next((each.span.line for each in words if each.span.line), element.span.line)
            lines[line or 1].append(" ".join(inlines.text_of(words).split()))
        if isinstance(element, Transclusion):
            lines[element.span.line or 1].append(f"![[{element.target}]]")
    numbers = range(1, max(lines, default=0) + 1)
    return "\n\n".join(" · ".join(filter(None, lines[number])) for number in numbers)


def text_of(data: bytes | None, name: str) -> str:
    """Returns the text, with "\\n" at the end of each line. Raises Mistake unless it is UTF-8."""
    return "\n".join(line for line, _ in _lines(data or b"", name))


def save(history: UndoHistory, label: str, name: str, version: str, text: str) -> str:
    """Returns the version that it wrote. Raises Mistake unless the file is still at `version`."""
    if PurePosixPath(name).suffix.lower() not in TEXTS:
        raise Mistake(f"`{name}` is not a file of text", code="cannot-edit")
    with history.turn:
        before = history.read(name)
        if version_of(before) != version:
            raise changed_elsewhere(name)
        after = _encoded(text, before or b"", name)
        history.change(label, {name: before}, {name: after})
    return version_of(after)


def _lines(data: bytes, name: str) -> list[tuple[str, str]]:
    """Each line and its ending. The last has none."""
    try:
        if b"\0" in data:
            raise ValueError
        lines = _LINE.findall(data.decode("utf-8-sig"))
    except ValueError as error:
        hint = "save it as UTF-8, or change it in the program that made it"
        raise Mistake(f"`{name}` is not UTF-8", hint, code="wrong-encoding") from error
    return lines[:-1] if len(lines) > 1 and not lines[-2][1] else lines


def _encoded(text: str, before: bytes, name: str) -> bytes:
    old = _lines(before, name)
    usual, endings = old[0][1] or "\n", dict(old)
    *lines, last = text.split("\n")
    written = "".join(line + (endings.get(line) or usual) for line in lines) + last
    return (BOM_UTF8 if before.startswith(BOM_UTF8) else b"") + written.encode(errors="replace")
