"""Data checked against a dataclass: an author's YAML, or figures kept as JSON between builds."""

from collections.abc import Mapping
from dataclasses import field, fields, is_dataclass
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Generic, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from rollpress.immutable import immutable
from rollpress.model.problem import Mistake, Problem, Report, did_you_mean, quoted
from rollpress.sources.files import read_text
from rollpress.sources.nodes import QUOTE_IT, Node
from rollpress.sources.yaml_nodes import parse_yaml
from rollpress.text.words import listed

Record = TypeVar("Record")
KeyPath = tuple[str | int, ...]

# By the first word of pydantic's name for the error.
EXPECTED = {
    "string": "text",
    "int": "a whole number",
    "float": "a number",
    "fraction": "a number",
    "bool": "true or false",
    "tuple": "a list",
    "list": "a list",
    "dict": "a set of `key: value` lines",
    "dataclass": "a set of `key: value` lines",
}
SORTS = {bool: ["true", "false"], int: ["a whole number"]}


@immutable
class Checked(Generic[Record]):
    # None if a value is missing or wrong. An unknown key is an error too, but spoils no value.
    value: Record | None
    # The line of each value, by its path of keys and list positions.
    lines: dict[KeyPath, int] = field(default_factory=dict)


def read_record(
    kind: type[Record], path: Path, name: str, encoding: str | None = None
) -> tuple[Checked[Record], list[Problem]]:
    """Read a YAML file as the dataclass `kind`, and report everything wrong with it."""
    report = Report(name)
    try:
        checked = check_record(kind, parse_yaml(read_text(path, report, encoding), report), report)
    except Mistake as mistake:
        report.add(mistake)
        checked = Checked(None)
    return checked, sorted(report.problems, key=lambda problem: problem.line or 0)


def check_record(kind: type[Record], node: Node, report: Report) -> Checked[Record]:
    from pydantic import ValidationError

    shape: Any = kind
    lines: dict[KeyPath, int] = {}
    found = Report(report.file)
    data = _plain(Node(node.value or {}, node.line), kind, (), lines, found)
    value = None
    try:
        value = _adapter(shape).validate_python(data)
    except ValidationError as errors:
        # A value that fits no member of a union fails once for each; the first will do.
        seen = {problem.line for problem in found.problems}
        reported = {
            _known_part(error["loc"], lines)
            for error in errors.errors()
            if error["type"] == "literal_error" and lines[_known_part(error["loc"], lines)] in seen
        }
        for error in errors.errors():
            path = _known_part(error["loc"], lines)
            if error["type"] == "missing":
                found.error(
                    lines[path],
                    f"`{error['loc'][-1]}` is missing",
                    "add that key",
                    code="missing-key",
                )
            elif path not in reported:
                found.error(
                    lines[path], *_in_plain_words(error, path, _takes(kind, path)), code="bad-value"
                )
                reported.add(path)
    report.problems += found.problems
    return Checked(value, lines)


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def dump(kind: Any, value: object) -> bytes:
    return bytes(_adapter(kind).dump_json(value))


def load(kind: Any, data: bytes | None) -> Any:
    """Returns None if there is no data, or it is not a value of this kind."""
    try:
        return None if data is None else _adapter(kind).validate_json(data)
    except ValueError:
        return None


@cache
def _keys(kind: Any) -> dict[str, Any]:
    if not is_dataclass(kind):
        return {}
    hints = get_type_hints(kind)
    return {key.name: hints[key.name] for key in fields(kind)}


def _plain(node: Node, kind: Any, path: KeyPath, lines: dict[KeyPath, int], report: Report) -> Any:
    """The node as data for pydantic, less unknown keys, and in the spelling that `kind` wants."""
    lines[path] = node.line
    value = node.value
    kind = _member(kind, value)
    origin, arguments = get_origin(kind), get_args(kind)
    if isinstance(value, dict):
        data = {}
        known = _keys(kind)
        for key, child in value.items():
            inner = arguments[-1] if arguments else Any
            if known:
                written, key = key, key.lower().replace("-", "_").replace(" ", "_")
                if key not in known or key in data:
                    hint = did_you_mean(key, known)
                    report.error(
                        child.line, f"unknown key {quoted(written)}", hint, code="unknown-key"
                    )
                    continue
                if child.value == "":
                    continue
                inner = known[key]
            data[key] = _plain(child, inner, (*path, key), lines, report)
        return data
    if isinstance(value, list):
        inner = arguments[0] if origin in (tuple, list) else Any
        items = [_plain(item, inner, (*path, i), lines, report) for i, item in enumerate(value)]
        is_bag = path[-1:] == ("bag",) and all(isinstance(item, str) for item in items)
        return ",".join(items) if is_bag else items
    if origin in (tuple, list):
        return [_plain(node, arguments[0], (*path, 0), lines, report)]
    if origin is Literal:
        choices = {str(choice).lower(): choice for choice in arguments}
        word = value.strip().lower()
        word = word if word in choices else word.replace(" ", "-").replace("_", "-")
        if word not in choices:
            hint = did_you_mean(word, choices)
            report.error(
                node.line, f"{_subject(path)} cannot be {quoted(value)}", hint, code="bad-value"
            )
        return choices.get(word, value)
    return value


def _member(kind: Any, value: object) -> Any:
    """The member of a union that has the same shape as the value."""
    if get_origin(kind) not in (Union, UnionType):
        return kind
    members = [member for member in get_args(kind) if member is not NoneType]
    fitting = [member for member in members if isinstance(value, _shape(member))]
    # Where several scalars would do, the choice is pydantic's.
    return Any if len(fitting) > 1 and isinstance(value, str) else (fitting or members)[0]


def _shape(kind: Any) -> type:
    if is_dataclass(kind) or get_origin(kind) in (dict, Mapping):
        return dict
    return list if get_origin(kind) in (tuple, list) else str


def _known_part(location: KeyPath, lines: dict[KeyPath, int]) -> KeyPath:
    """Pydantic's path, less the names of union members and of missing keys."""
    path: KeyPath = ()
    for step in location:
        if (*path, step) in lines:
            path = (*path, step)
    return path


def _subject(path: KeyPath) -> str:
    if not path:
        return "the file"
    if isinstance(path[-1], int):
        return f"item {path[-1] + 1} of {_subject(path[:-1])}"
    return f"`{path[-1]}`"


def _takes(kind: Any, path: KeyPath) -> str:
    """All that a key takes, where it is one of a record's own and takes several sorts of value."""
    hint = _keys(kind).get(str(path[0])) if len(path) == 1 else None
    if get_origin(hint) not in (Union, UnionType):
        return ""
    members = [member for member in get_args(hint) if member is not NoneType]
    words: list[str] = []
    for member in sorted(members, key=lambda member: bool(_keys(member))):
        if get_origin(member) is Literal:
            words += (
                f"`{each}`" if isinstance(each, str) else str(each) for each in get_args(member)
            )
        elif _keys(member):
            words.append(f"lines for {listed(f'`{key}`' for key in _keys(member))}")
        elif member in SORTS:
            words += SORTS[member]
        else:
            return ""
    return f"{', '.join(words[:-1])} or {words[-1]}" if len(members) > 1 else ""


def _in_plain_words(error: Any, path: KeyPath, takes: str) -> tuple[str, str]:
    expected = takes or EXPECTED.get(error["type"].split("_")[0])
    if expected is None:
        said = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
        return f"{_subject(path)}: {said}", ""
    given = error["input"]
    if isinstance(given, str):
        return f"{_subject(path)} must be {expected}, not {quoted(given)}", ""
    hint = f"if it holds a colon or brackets, {QUOTE_IT}" if expected == "text" else ""
    return f"{_subject(path)} must be {expected}", hint
