"""Every sentence that rollpress can write, gathered from its code, templates and scripts."""

import ast
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from rollpress.immutable import immutable
from rollpress.regex import regex
from rollpress.sources.bundle import bundled_templates

PACKAGE = Path(__file__).resolve().parents[1]
# How many of each function's first arguments are English.
SPEAKERS = {"say": 1, "say_count": 2}
TEMPLATES = (".html", ".svg", ".css")

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`$\\]*`"""
_TEXT = rf"(?:{_STRING})(?:\s*\+\s*(?:{_STRING}))*"
_IN_SCRIPT = regex(rf"\b(?:say\(\s*({_TEXT})|sayCount\(\s*({_TEXT})\s*,\s*({_TEXT}))")
_ESCAPE = regex(r"\\(?:(?P<code>x[\da-fA-F]{2}|u[\da-fA-F]{4}|u\{[\da-fA-F]{1,5}\})|(?P<plain>.))")


@immutable
class Sentence:
    one: str
    # Where it depends on a count.
    several: str | None = None

    @property
    def forms(self) -> tuple[str, ...]:
        return (self.one,) if self.several is None else (self.one, self.several)


def sentences(
    project: Path | None = None, holding: Iterable[str] = ()
) -> dict[Sentence, list[str]]:
    """Returns the files that say each sentence.

    `holding` spares files that have none of these sentences.
    """
    words = [max(re.findall(r"[A-Za-z]+", each), key=len, default="") for each in holding] or [""]
    found: dict[Sentence, list[str]] = {}
    for name, path in _files(project):
        try:
            text = path.read_text("utf-8-sig")
        except (OSError, UnicodeError):  # A build says what is wrong with an author's template.
            continue
        if re.search(r"\bsay(_count|Count)?\(", text) and any(word in text for word in words):
            extract = {".py": _in_python, ".js": in_script}.get(path.suffix, _in_template)
            for sentence in dict.fromkeys(extract(text)):
                found.setdefault(sentence, []).append(name)
    return found


def _files(project: Path | None) -> Iterator[tuple[str, Path]]:
    for path in sorted(PACKAGE.rglob("*.py")):
        yield path.relative_to(PACKAGE).as_posix(), path
    own = [project / "templates", project / "themes"] if project else []
    for folder in dict.fromkeys([bundled_templates(), *(each.absolute() for each in own)]):
        for path in sorted(folder.rglob("*")):
            is_inside = path.resolve().is_relative_to(folder.parent.resolve())
            if path.suffix in (*TEMPLATES, ".js") and is_inside and path.is_file():
                yield path.relative_to(folder.parent).as_posix(), path


# Babel's extractors for Python and JavaScript lose a sentence that is said within the arguments
# of another, or inside an f-string.
def _in_python(text: str) -> Iterator[Sentence]:
    calls = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and (count := SPEAKERS.get(call.func.id)):
            english = [str(a.value) for a in call.args[:count] if isinstance(a, ast.Constant)]
            if len(english) == count:
                yield Sentence(*english)


def in_script(text: str) -> Iterator[Sentence]:
    for call in _IN_SCRIPT.finditer(re.sub(r"(?m)^\s*(?://|/\*\*).*", "", text)):
        texts = (re.findall(_STRING, group) for group in call.groups() if group)
        yield Sentence(*("".join(map(_unquoted, pieces)) for pieces in texts))


def _unquoted(literal: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if digits := escape["code"]:
            return chr(int(digits.strip("ux{}"), 16))
        return {"n": "\n", "t": "\t"}.get(escape["plain"], escape["plain"])

    return _ESCAPE.sub(character, literal[1:-1])


def _in_template(text: str) -> Iterator[Sentence]:
    from jinja2.ext import babel_extract

    for _, name, given, _ in babel_extract(io.BytesIO(text.encode()), list(SPEAKERS), [], {}):
        arguments = given if isinstance(given, tuple) else (given,)
        english = [each for each in arguments[: SPEAKERS[name]] if each]
        if len(english) == SPEAKERS[name]:
            yield Sentence(*english)
