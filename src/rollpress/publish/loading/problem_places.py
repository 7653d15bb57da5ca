"""The exact places of problems that were found in a cell or a value, which knows only its line."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from rollpress.model.problem import Mistake, Problem
from rollpress.model.project import SETTINGS_FILE
from rollpress.readers.word.files import with_word_places
from rollpress.sources.files import read_bytes

_TEXT_FILES = (".md", ".markdown", ".mdx", ".yaml", ".yml", ".json", ".csv", ".tsv", ".txt")
# These quote an address, which may stand below the line where its entry or its table starts.
_ADDRESSES = {"unknown-table", "unknown-record", "broken-link", "missing-file", "outside-project"}
# In YAML, a text that follows a `|` starts a line below its key.
_FIGURES = {"bad-braces", "bad-figure", "unknown-figure"}
# A fault of a whole game or of a whole edition is put at the first of these keys that its file has.
_OF_RULES = ("turn", "steps", "kind")
_SETTINGS = {
    "unsettled-pages": ("pages", "index"),
    "bad-print-setting": ("crop_marks", "print"),
    "shop-guess": ("shop", "print"),
    "too-thin": ("shop",),
    "bad-profile": ("profile",),
}


def with_places(problems: Iterable[Problem], root: Path) -> list[Problem]:
    """Returns the problems, each at the author's words that it quotes, where those are found."""

    @cache
    def lines_of(file: str) -> list[str]:
        try:
            return read_bytes(root / file).decode("utf-8-sig", errors="replace").split("\n")
        except Mistake:
            return []

    def placed(problem: Problem) -> Problem:
        if problem.column or not problem.file.endswith(_TEXT_FILES):
            return problem
        quote = re.search(r"`([^`]+?)(?:\.\.\.)?`", problem.message)
        if not problem.line and (line := _line_of_key(problem, lines_of(problem.file))):
            problem = replace(problem, line=line)
        first, words = problem.line or 1, re.escape(quote[1]) if quote else "(?!)"
        if problem.code in _FIGURES:
            last, sought = first + 1, r"(\{[{%])"
        elif problem.code in _ADDRESSES:
            last, sought = None, rf"(?:\[\[|\]\(<?|: +[\"']?(?={words}\W*$))({words})"
        else:
            last, sought = problem.line or 0, rf"(?<!\w)({words})(?!\w)"
        for number, text in enumerate(lines_of(problem.file)[first - 1 : last], first):
            if found := re.search(sought, text):
                return replace(problem, line=number, column=found.start(1) + 1)
        own = lines_of(problem.file)[first - 1 : first] if problem.line else []
        start = re.match(r"(?:\s|- )*", own[0].rstrip()) if own else None
        return replace(problem, column=start.end() + 1) if start else problem

    return [placed(problem) for problem in with_word_places(problems, root)]


def _line_of_key(problem: Problem, lines: list[str]) -> int | None:
    """Returns the line of the setting that a problem with no line of its own is about."""
    keys: tuple[str, ...] = ()
    if problem.file == SETTINGS_FILE:
        keys = (*re.findall(r"`(\w+)`", problem.message), *_SETTINGS.get(problem.code, ()))
    elif problem.file.startswith("rules/") and problem.severity != "note":
        keys = _OF_RULES
    for key in keys:
        for number, line in enumerate(lines, 1):
            if re.search(rf"(?:^|[{{,])\s*{key}:", line):
                return number
    return None
