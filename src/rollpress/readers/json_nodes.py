"""JSON text to nodes. Numbers stay as typed, and null is an empty text."""

import json
import re
from collections.abc import Iterator

from rollpress.readers.nodes import MAX_DEPTH, Node, paired
from rollpress.readers.source import MistakeOnLine, Report

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\[\]{}\n]|[^\s,:\[\]{}"]+')


def parse_json(text: str, report: Report) -> Node:
    """Raises Mistake where the text is not JSON."""
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text[error.pos] in "[{":
            raise MistakeOnLine(
                error.lineno, "a second JSON value starts here", "put them all in one list"
            ) from error
        raise MistakeOnLine(
            error.lineno,
            f"this is not valid JSON: {error.msg[0].lower()}{error.msg[1:]} (column {error.colno})",
            "text needs double quotes, and a comma goes after each item but the last",
        ) from error
    except RecursionError as error:
        raise MistakeOnLine(1, f"values are nested more than {MAX_DEPTH} deep") from error
    # The json module has checked the syntax but keeps no lines, so the tokens are walked for them.
    tokens = _tokens(text)
    return _node(*next(tokens), tokens, 0, report)


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for token in _TOKEN.findall(text):
        if token == "\n":
            line += 1
        else:
            yield token, line


def _node(
    token: str, line: int, tokens: Iterator[tuple[str, int]], depth: int, report: Report
) -> Node:
    if token[0] == '"':
        return Node(json.loads(token).encode(errors="replace").decode(), line)
    if token not in ("[", "{"):
        return Node("" if token == "null" else token, line)
    if depth > MAX_DEPTH:
        raise MistakeOnLine(line, f"values are nested more than {MAX_DEPTH} deep")
    children = []
    while (child := next(tokens))[0] not in ("]", "}"):
        children.append(_node(*child, tokens, depth + 1, report))
    return Node(children if token == "[" else paired(children, report), line)
