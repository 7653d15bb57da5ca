"""Records as JSON files."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar

from rollpress.model.problem import Problem, Stopped
from rollpress.printings.record import FORMAT, BookRecord, FrozenTable, Printing
from rollpress.schemes.grids import size
from rollpress.sources.records import load

LOCK_FILE = "zine.lock"
PRINTINGS = "printings"
Stored = TypeVar("Stored")


def read_json(root: Path, name: str) -> dict[str, Any]:
    """Returns the file's keys. Raises Stopped if it is damaged or of a later format."""
    try:
        keys = json.loads((root / name).read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise damaged(name, getattr(error, "lineno", None)) from error
    version = keys.get("version") if isinstance(keys, dict) else None
    if not isinstance(version, int) or version < 1:
        raise damaged(name)
    if version > FORMAT:
        message = f"a newer rollpress wrote this file, in format {version}"
        hint = f"upgrade rollpress; this one reads formats up to {FORMAT}"
        raise Stopped(Problem(name, None, "error", message, hint, code="newer-format"))
    return dict(keys)


def printing_file(name: str) -> str:
    return f"{PRINTINGS}/{name}.json"


def read_printings(root: Path) -> dict[str, Printing]:
    """Returns the printings by name, the latest first. Raises Stopped."""
    found = {}
    for path in sorted((root / PRINTINGS).glob("[!.]*.json")):
        file = printing_file(path.stem)
        found[path.stem] = printing = checked(Printing, read_json(root, file), file)
        if not all(map(_is_sound, printing.frozen.values())):
            raise damaged(file)
    return dict(sorted(found.items(), key=lambda named: -named[1].order))


def _is_sound(table: FrozenTable) -> bool:
    if (numbering := table.numbering) is None:
        return True
    rolled = {number for number, entry in enumerate(table.entries, 1) if entry.share > 0}
    thrown = {number for part in numbering.parts for number in part.cells if number is not None}
    if set(numbering.holders) != rolled or (numbering.parts and thrown != rolled):
        return False
    return all(
        len(part.cells) == size(part.dice) > 0
        and (part.throw is None) == (place == 0)
        and (part.throw is None or 0 < part.throw.last < size(part.throw.dice))
        for place, part in enumerate(numbering.parts)
    )


def checked(kind: type[Stored], value: object, name: str) -> Stored:
    """Returns JSON data as a `kind`. Raises Stopped, blaming the file `name`, if it is not one."""
    stored: Stored | None = load(kind, json.dumps(value).encode())
    if stored is None:
        raise damaged(name)
    return stored


def damaged(name: str, line: int | None = None) -> Stopped:
    if name == LOCK_FILE:
        message, code = "the lock is damaged", "damaged-lock"
        hint = "restore it from a backup, or delete it to start a new one"
    else:
        message, code = "the record of this printing is damaged", "damaged-printing"
        hint = "restore it from a backup: without it, rolls would move in printed copies"
    return Stopped(Problem(name, line, "error", message, hint, code=code))


def as_json(record: BookRecord) -> bytes:
    keys = {
        key: dict(sorted(value.items())) if isinstance(value, dict) else value
        for key, value in _keys(record).items()
        if value != {}
    }
    return (_indented({"version": FORMAT} | keys, "") + "\n").encode()


def _indented(value: object, indent: str) -> str:
    """Returns JSON with a line for each key and each item of a list, but none for less."""
    if isinstance(value, str):
        return _inline(value)
    inner, value = indent + "  ", _keys(value) if is_dataclass(value) else value
    if isinstance(value, Mapping) and value:
        lines = [f"{inner}{_inline(key)}: {_indented(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list | tuple) and len(_inline(value)) > 60 and _has_text(value):
        return "[\n" + ",\n".join(inner + _inline(item) for item in value) + f"\n{indent}]"
    return _inline(value)


def _has_text(items: list[Any] | tuple[Any, ...]) -> bool:
    return not all(item is None or isinstance(item, int) for item in items)


def _keys(record: Any) -> dict[str, Any]:
    return {each.name: getattr(record, each.name) for each in fields(record)}


_inline = json.JSONEncoder(ensure_ascii=False, default=_keys).encode
