"""YAML and JSON values with their lines. Every scalar is text, as typed: `No`, `007`."""

from dataclasses import dataclass

MAX_DEPTH = 40


@dataclass(frozen=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    # For a value in a mapping, the line of its key.
    line: int
