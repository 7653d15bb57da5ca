"""JSON text to nodes. Numbers stay as typed, and null is an empty text."""

import json
from collections.abc import Iterator
from itertools import takewhile

from rollpress.model.problem import MistakeOnLine, Report
from rollpress.regex import regex
from rollpress.sources.limits import SPLIT_IT
from rollpress.sources.nodes import MAX_DEPTH, Node, listed, paired

MAX_JSON_VALUES = 500_000

_VALUE = regex(r"\S")
_TOKEN = regex(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\[\]{}\n]|[^\s,:\[\]{}"]+')


def parse_json(text: str, report: Report) -> Node:
    """Values in a row, as in a file with one on each line, are a list. Raises Mistake."""
    decoder, position = json.JSONDecoder(parse_int=str), 0
    try:
        while start := _VALUE.search(text, position):
            position = decoder.raw_decode(text, start.start())[1]
    except json.JSONDecodeError as error:
        raise MistakeOnLine(
            error.lineno,
            f"this is not valid JSON: {error.msg[0].lower()}{error.msg[1:]} (column {error.colno})",
            "text needs double quotes, and a comma goes after each item but the last",
            code="bad-json",
        ) from error
    except RecursionError as error:
        raise MistakeOnLine(
            1, f"values are nested more than {MAX_DEPTH} deep", code="over-limit"
        ) from error
    # The json module has checked the syntax but keeps no lines, so the tokens are walked for them.
    tokens = _tokens(text)
    values = listed((_node(*token, tokens, 0, report) for token in tokens), 1)
    return values[0] if len(values) == 1 else Node(values, 1)


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for count, token in enumerate(_TOKEN.finditer(text)):
        if token[0] == "\n":
            line += 1
        elif count - line > MAX_JSON_VALUES:
            raise MistakeOnLine(
                line, f"the file has over {MAX_JSON_VALUES:,} values", SPLIT_IT, code="over-limit"
            )
        else:
            yield token[0], line


def _node(
    token: str, line: int, tokens: Iterator[tuple[str, int]], depth: int, report: Report
) -> Node:
    if token[0] == '"':
        return Node(json.loads(token).encode(errors="replace").decode(), line)
    if token not in ("[", "{"):
        return Node("" if token == "null" else token, line)
    if depth > MAX_DEPTH:
        raise MistakeOnLine(
            line, f"values are nested more than {MAX_DEPTH} deep", code="over-limit"
        )
    inside = takewhile(lambda child: child[0] not in ("]", "}"), tokens)
    children = (_node(*child, tokens, depth + 1, report) for child in inside)
    return Node(listed(children, line) if token == "[" else paired(list(children), report), line)
