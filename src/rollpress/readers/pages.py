"""A Markdown file's front matter and title, and the pages of prose in pages/."""

import re
from dataclasses import dataclass
from pathlib import Path

from rollpress.model.problem import Mistake, Problem
from rollpress.model.project import Page
from rollpress.readers.names import file_id, file_title
from rollpress.readers.nodes import QUOTE_IT, Node
from rollpress.readers.source import Report, read_text
from rollpress.readers.yaml_nodes import parse_yaml

# The first line must be a key or a comment: two rules with prose between them are not front matter.
_FRONT_MATTER = re.compile(
    r"---[ \t]*\n((?:(?=\n*(?:[\w-]+:|#.*\n[\w-]+:))(?s:.*?)\n)??)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_TITLE = re.compile(r"\s*(?:# +(\S.*)|(\S.*)\n=+ *)(?:\n|\Z)")


@dataclass(frozen=True)
class Document:
    # Empty if neither the front matter nor a leading heading gives one.
    title: str
    front_matter: dict[str, Node]
    # The leading `# heading`, if it is the title; then it is not in the text.
    heading: str
    text: str
    line: int


def split_document(text: str, report: Report) -> Document:
    keys: dict[str, Node] = {}
    start = 0
    if front := _FRONT_MATTER.match(text):
        value = parse_yaml(front[1], report, first_line=2).value
        keys = {key.lower(): node for key, node in value.items()} if isinstance(value, dict) else {}
        start = front.end()
    title = keys.pop("title", Node("", 1))
    if not isinstance(title.value, str):
        report.error(title.line, "`title` must be text", QUOTE_IT)
    named = title.value.strip() if isinstance(title.value, str) else ""
    heading = ""
    if found := _TITLE.match(text, start):
        words = re.sub(r" #+$", "", (found[1] or found[2]).strip()).strip()
        if not named or words.casefold() == named.casefold():
            heading, start = words, found.end()
    body = text[start:].lstrip("\n")
    line = text.count("\n", 0, len(text) - len(body)) + 1
    return Document(named or heading, keys, heading, body, line)


def read_page(path: Path, name: str) -> tuple[Page | None, list[Problem]]:
    report = Report(name)
    try:
        document = split_document(read_text(path), report)
    except Mistake as mistake:
        report.add(mistake)
        return None, report.problems
    title = document.title or file_title(name)
    return Page(file_id(name), title, name, document.text, document.line), report.problems
