"""YAML and JSON values with their lines. Every scalar is text, as typed: `No`, `007`."""

from collections.abc import Iterable

from rollpress.immutable import immutable
from rollpress.model.problem import MistakeOnLine, Report, quoted
from rollpress.sources.limits import check_rows

MAX_DEPTH = 40

QUOTE_IT = 'put the whole text in quotes: "like: this"'


@immutable
class Node:
    value: "str | list[Node] | dict[str, Node]"
    # For a value in a mapping, the line of its key.
    line: int

    @property
    def keys(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    def text(self, key: str) -> str:
        """Returns an empty text if the key is missing or null, or holds no text."""
        value = self.keys[key].value if key in self.keys else ""
        return value.strip() if isinstance(value, str) and value not in ("null", "~") else ""

    def items(self, key: str) -> "list[Node]":
        value = self.keys[key].value if key in self.keys else []
        return value if isinstance(value, list) else []


def listed(children: Iterable[Node], line: int) -> list[Node]:
    """Stops at a list too long for a table, without reading the rest of it."""
    items = []
    for child in children:
        items.append(child)
        check_rows(len(items), line)
    return items


def paired(children: list[Node], report: Report) -> dict[str, Node]:
    """A mapping from keys and values in turn. A repeated key would lose a value, so is an error."""
    pairs: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise MistakeOnLine(
                key.line, "YAML reads the brackets here as a key", QUOTE_IT, code="bad-yaml"
            )
        if key.value in pairs:
            report.error(
                key.line,
                f"{quoted(key.value)} is given twice, first on line {pairs[key.value].line}",
                "remove or rename one of them",
                code="given-twice",
            )
        else:
            pairs[key.value] = Node(value.value, key.line)
    return pairs
