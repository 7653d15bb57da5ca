"""A Markdown file's front matter and title, and the pages of prose in pages/."""

import re
from dataclasses import dataclass, replace

from rollpress.model.problem import Report
from rollpress.sources.nodes import QUOTE_IT, Node
from rollpress.sources.yaml_nodes import parse_yaml

# The first line must be a key or a comment: two rules with prose between them are not front matter.
_FRONT_MATTER = re.compile(
    r"---[ \t]*\n((?:(?=\n*(?:[\w-]+:|#.*\n[\w-]+:))(?s:.*?)\n)??)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_TITLE = re.compile(r"\s*(?:# +(\S.*)|(\S.*)\n=+ *)(?:\n|\Z)")


@dataclass(frozen=True)
class TitledText:
    # Empty if neither the front matter nor a leading heading gives one.
    title: str
    front_matter: dict[str, Node]
    # The leading `# heading`, if it is the title; then it is not in the text.
    heading: str
    text: str
    line: int


def split_front_matter(text: str, report: Report) -> TitledText:
    keys: dict[str, Node] = {}
    start = 0
    if front := _FRONT_MATTER.match(text):
        value = parse_yaml(front[1], report, first_line=2).value
        keys = {key.lower(): node for key, node in value.items()} if isinstance(value, dict) else {}
        start = front.end()
    title = keys.pop("title", Node("", 1))
    if not isinstance(title.value, str):
        report.error(title.line, "`title` must be text", QUOTE_IT, code="bad-value")
    named = title.value.strip() if isinstance(title.value, str) else ""
    return TitledText(named, keys, "", text[start:], text.count("\n", 0, start) + 1)


def split_document(text: str, report: Report) -> TitledText:
    document = split_front_matter(text, report)
    heading, start = "", 0
    if found := _TITLE.match(document.text):
        words = re.sub(r" #+$", "", (found[1] or found[2]).strip()).strip()
        if not document.title or words.casefold() == document.title.casefold():
            heading, start = words, found.end()
    body = document.text[start:].lstrip("\n")
    line = text.count("\n", 0, len(text) - len(body)) + 1
    return replace(document, title=document.title or heading, heading=heading, text=body, line=line)
