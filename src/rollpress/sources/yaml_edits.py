"""Change one value in a YAML file's text, and leave all the rest as its author typed it."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rollpress.model.problem import Mistake, Report
from rollpress.regex import regex
from rollpress.sources.nodes import Node
from rollpress.sources.yaml_nodes import parse_yaml

# Every scalar is text, as it is when read.
Value = str | Sequence["Value"] | Mapping[str, "Value"]
# By the first value on its line, or on the next: the comments above it, and the one after it.
Comments = dict[str, tuple[list[str], str]]

_PLAIN = regex(r"(?!(null|Null|NULL)$)\w([\w ./'’!?()+-]*[\w.'’!?)])?")


def values_in(text: str) -> dict[str, Any]:
    """Returns the file's mapping, as texts, lists and dicts. Raises Mistake."""

    def bare(node: Node) -> Any:
        if isinstance(node.value, dict):
            return {key: bare(each) for key, each in node.value.items()}
        return [bare(each) for each in node.value] if isinstance(node.value, list) else node.value

    values = bare(parse_yaml(text, Report(""))) or {}
    if not isinstance(values, dict):
        raise Mistake("this file is not a list of settings", code="bad-yaml")
    return values


def with_value(text: str, path: Sequence[str], value: Value | None) -> str:
    """None removes the key, and any mapping that this leaves empty. Raises Mistake."""
    from ruamel.yaml import YAML

    before = values_in(text)
    wanted = _changed(before, path, value)
    if wanted == before:
        return text
    text += "\n" if text and not text.endswith("\n") else ""
    root = YAML(typ="base", pure=True).compose(text)
    made = _edited(text, root, path, wanted) if before else text + _entries(wanted, 0, {})
    try:
        if values_in(made) == wanted:
            return made
    except Mistake:
        pass
    message = f"`{'.'.join(path)}` is written in a way that cannot be changed from here"
    raise Mistake(message, "change it in the file's text", code="cannot-edit")


def _changed(values: Any, path: Sequence[str], value: Value | None) -> dict[str, Any]:
    made, key = dict(values) if isinstance(values, dict) else {}, path[0]
    inner = (_changed(made.get(key), path[1:], value) or None) if path[1:] else value
    return {k: v for k, v in (made | {key: inner}).items() if v is not None}


def _edited(text: str, mapping: Any, path: Sequence[str], wanted: Mapping[str, Any]) -> str:
    name, value = path[0], wanted.get(path[0])
    found: Any = next((pair for pair in mapping.value if pair[0].value == name), (None, None))
    key, old = found
    if key and path[1:] and value and old.id == "mapping" and old.value:
        return _edited(text, old, path[1:], value)
    column = mapping.value[0][0].start_mark.column
    if mapping.flow_style and not (key and value is not None):
        return _in_braces(text, mapping, key, {name: value})
    if key is None:
        end = _line_end(text, _end(text, mapping))
        return text[:end] + _entries({name: value}, column, {}) + text[end:]
    start, end = key.start_mark.index, _end(text, old) if old.value else old.end_mark.index
    colon = text.index(":", key.end_mark.index) + 1
    if old.value == "" and not old.style:
        end = colon
    if mapping.flow_style or (isinstance(value, str) and "\n" not in text[start:end]):
        gap = re.match(" *", text[colon:end])
        return text[:colon] + ((gap and gap[0]) or " ") + _in_line(value) + text[end:]
    start, end = start - column, _line_end(text, end)
    comments = _comments(text, [key, *_scalars(old)], end)
    made = _entries({name: value}, column, comments) if value is not None else ""
    left = [line for above, after in comments.values() for line in (*above, after) if line]
    return text[:start] + "".join(f"{' ' * column}{line}\n" for line in left) + made + text[end:]


def _in_braces(text: str, mapping: Any, key: Any, entry: Mapping[str, Any]) -> str:
    """Adds the entry to a mapping such as `{a: 1}`, or removes `key` from it."""
    if key is None:
        end = _end(text, mapping.value[-1][1])
        return f"{text[:end]}, {_in_line(entry)[1:-1]}{text[end:]}"
    place = [each for each, _ in mapping.value].index(key)
    if place + 1 < len(mapping.value):
        start, end = key.start_mark.index, mapping.value[place + 1][0].start_mark.index
    else:
        start, end = (_end(text, mapping.value[at][1]) for at in (place - 1, place))
    return text[:start] + text[end:]


def _end(text: str, node: Any) -> int:
    """Where its last value ends. The library's own mark is after the comments that follow."""
    if node.id == "scalar" or node.flow_style:
        return len(text[: node.end_mark.index].rstrip())
    last = node.value[-1]
    if node.id == "mapping":
        last = last[1] if last[1].value or last[1].id != "scalar" else last[0]
    return _end(text, last)


def _line_end(text: str, index: int) -> int:
    return text.index("\n", index) + 1


def _scalars(node: Any) -> Iterator[Any]:
    if node.id == "scalar":
        yield node
    for each in node.value if node.id != "scalar" else ():
        yield from _scalars(each[1] if node.id == "mapping" else each)


def _comments(text: str, scalars: list[Any], end: int) -> Comments:
    found: Comments = {}
    first_on_line = scalars[0]
    for one, following in zip(scalars, [*scalars[1:], None], strict=True):
        gap = text[one.end_mark.index : following.start_mark.index if following else end]
        for number, line in enumerate(gap.split("\n")):
            if comment := re.search("#.*", line):
                owner = following if number and following else first_on_line
                above, after = found.get(owner.value, ([], ""))
                is_after = not number and not after
                found[owner.value] = (
                    (above, comment[0]) if is_after else ([*above, comment[0]], after)
                )
        first_on_line = following if "\n" in gap and following else first_on_line
    return found


def _in_line(value: Any) -> str:
    if isinstance(value, str):
        return value if _PLAIN.fullmatch(value) else json.dumps(value, ensure_ascii=False)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_in_line(k)}: {_in_line(v)}" for k, v in value.items()) + "}"
    return "[" + ", ".join(map(_in_line, value)) + "]"


def _entries(values: Mapping[str, Any], column: int, comments: Comments, lead: str = "") -> str:
    """Lines for a mapping, the first after `lead`. Takes from `comments` those that it writes."""

    def line(start: str, words: str, *owners: str) -> str:
        above, after = comments.pop(next((o for o in owners if o in comments), "\0"), ([], ""))
        indent = re.sub(r"\S.*", "", start)
        return "".join(f"{indent}{each}\n" for each in above) + f"{start}{words}  {after}".rstrip()

    lines = []
    for key, value in values.items():
        start, lead = (lead or " " * column) + f"{_in_line(key)}:", ""
        texts = [value] if isinstance(value, str) else value
        is_flat = not isinstance(value, Mapping) and all(isinstance(each, str) for each in texts)
        if is_flat and not any(each in comments for each in texts[1:]):
            lines.append(line(start, f" {_in_line(value)}", key, *texts[:1]) + "\n")
            continue
        lines.append(line(start, "", key) + "\n")
        dash = " " * (column + 2) + "- "
        if isinstance(value, Mapping):
            lines.append(_entries(value, column + 2, comments))
        elif is_flat:
            lines += [line(dash, _in_line(each), each) + "\n" for each in value]
        else:
            lines += [_entries(each, column + 4, comments, dash) for each in value]
    return "".join(lines)
