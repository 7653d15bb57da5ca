"""zine.yaml as a form. Each field's control and choices come from the type of its setting."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from rollpress.model.lengths import SIZES
from rollpress.model.printing import SHOPS
from rollpress.model.problem import Mistake, Report
from rollpress.model.project import SETTINGS_FILE
from rollpress.model.settings import Settings
from rollpress.pictures.finding import ENDINGS
from rollpress.publish.preview.saves import OUTPUTS
from rollpress.publish.studio import texts
from rollpress.publish.studio.history import UndoHistory, changed_elsewhere
from rollpress.sources.records import check_record
from rollpress.sources.yaml_edits import values_in, with_value
from rollpress.sources.yaml_nodes import parse_yaml
from rollpress.text.languages import bundled_languages, locale_of

# The fields that come first, in groups. Any other setting is under "More", by its own name.
LEADING = {
    "The book": {
        "title": "Title",
        "subtitle": "Subtitle",
        "author": "Author",
        "language": "Language",
    },
    "Look": {"theme": "Theme", "cover_image": "Cover picture", "back_text": "On the back cover"},
    "Pages": {
        "format": "Format",
        "page_size": "Size",
        "columns": "Columns",
        "pages": "Page count",
        "sections.1": "Each top heading",
        "sections.2": "Each second heading",
        "contents": "Contents",
        "index": "Index",
    },
    "Print shop": {"print.shop": "Shop", "print.inside": "Inside", "print.spine": "Spine, in mm"},
}
WAY_NAMES = {
    "flow": "Runs on",
    "keep": "Is kept together",
    "page": "Begins a page",
    "right": "Begins on the right",
    "spread": "Has a spread",
    "landscape": "Is turned sideways",
}
LONG = ("back_text", "credits", "licence")
# Too deep for a form, or with a panel of their own.
LEFT_OUT = ("fonts",)
MOST_PICTURES = 500


def settings_form(history: UndoHistory) -> dict[str, object]:
    """The fields with their values as zine.yaml has them, even if the book has errors."""
    try:
        values = values_in(texts.text_of(history.read(SETTINGS_FILE), SETTINGS_FILE))
    except Mistake:
        return {"fields": [], "pictures": []}
    found = [each | {"value": _at(values, each["key"].split("."))} for each in _fields()]
    return {"fields": found, "pictures": sorted(_pictures(history.root))[:MOST_PICTURES]}


def set_value(
    history: UndoHistory, label: str, path: Sequence[str], was: object, value: Any
) -> None:
    """Changes that key alone, if it still has the value `was`. Raises Mistake."""
    with history.turn:
        data = history.read(SETTINGS_FILE)
        text = texts.text_of(data, SETTINGS_FILE)
        path = _as_spelled(values_in(text), path)
        if _at(values_in(text), path) not in (was, value):
            raise changed_elsewhere(SETTINGS_FILE)
        made = with_value(text, path, value or None)
        if made == text:
            return
        earlier = {problem.message for problem in _faults(text)}
        if fault := next((each for each in _faults(made) if each.message not in earlier), None):
            raise fault
        texts.save(history, label, SETTINGS_FILE, texts.version_of(data), made)


def set_order(history: UndoHistory, was: object, chapters: list[tuple[str, list[str]]]) -> None:
    """Each chapter is its title and its ids. Raises Mistake."""
    listed = [({"title": title} if title else {}) | {"contents": ids} for title, ids in chapters]
    set_value(history, "the new order", ["chapters"], was, listed)


def written_at(history: UndoHistory, path: Sequence[str]) -> Any:
    """What zine.yaml says there, or "" if it says nothing or cannot be read."""
    try:
        return _at(values_in(texts.text_of(history.read(SETTINGS_FILE), SETTINGS_FILE)), path)
    except Mistake:
        return ""


def label_of(key: str) -> str:
    labels = {key: label for group in LEADING.values() for key, label in group.items()}
    return labels.get(key) or key.replace("_", " ").replace(".", ": ").capitalize()


def _at(values: Any, path: Sequence[str]) -> Any:
    for key in _as_spelled(values, path):
        values = values.get(key, "") if isinstance(values, dict) else ""
    return values


def _as_spelled(values: Any, path: Sequence[str]) -> list[str]:
    """An author may write `Page size` for `page_size`."""
    if not path or not isinstance(values, dict):
        return list(path)
    alike = (key for key in values if re.sub("[- ]", "_", key.lower()) == path[0])
    key = path[0] if path[0] in values else next(alike, path[0])
    return [key, *_as_spelled(values.get(key), path[1:])]


def _faults(text: str) -> list[Mistake]:
    report = Report(SETTINGS_FILE)
    check_record(Settings, parse_yaml(text, report), report)
    errors = (each for each in report.problems if each.severity == "error")
    return [Mistake(each.message, each.hint, code=each.code) for each in errors]


@cache
def _fields() -> list[dict[str, Any]]:
    order = [key for group in LEADING.values() for key in group]
    found = list(_fields_of(Settings, ""))
    return sorted(found, key=lambda each: [*order, each["key"]].index(each["key"]))


def _fields_of(record: Any, above: str) -> Iterator[dict[str, Any]]:
    types = get_type_hints(record)
    for each in (each for each in fields(record) if each.name not in LEFT_OUT):
        key, kind = above + each.name, types[each.name]
        if is_dataclass(kind):
            yield from _fields_of(kind, f"{key}.")
        elif key == "sections":
            for level in (1, 2):
                yield from _field(f"{key}.{level}", get_args(kind)[1], "")
        else:
            usual = "" if each.default in (None, MISSING) else str(each.default).lower()
            yield from _field(key, kind, usual)


def _field(key: str, kind: Any, usual: str) -> Iterator[dict[str, Any]]:
    if control := _control(key, kind):
        group = next((name for name, keys in LEADING.items() if key in keys), "More")
        yield {"key": key, "label": label_of(key), "group": group, "usual": usual} | control


def _control(key: str, kind: Any) -> dict[str, Any] | None:
    """Returns None for a setting that is a list or a mapping."""
    members = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    members = tuple(each for each in members if each is not NoneType)
    words = [str(word) for m in members if get_origin(m) is Literal for word in get_args(m)]
    words = ["true", "false", *words] if bool in members else words
    if key == "theme" or key.endswith("_image"):
        return {"control": "theme" if key == "theme" else "picture"}
    if key == "language":
        words = ["en", *bundled_languages()]
    if key == "page_size":
        words = [*SIZES, "6x9in"]
    choices = [[word, _name_of(key, word)] for word in dict.fromkeys(words)]
    is_number = int in members or float in members
    if str in members or (is_number and choices):
        control = "long" if key in LONG else "text"
        return {"control": "open-choice" if choices else control, "choices": choices}
    if is_number or choices:
        return {"control": "number" if is_number else "choice", "choices": choices}
    return None


def _name_of(key: str, word: str) -> str:
    if key == "language" and (locale := locale_of(word)):
        return (locale.get_display_name() or word).capitalize()
    if key == "print.shop":
        return SHOPS[word].name
    if key.startswith("sections."):
        return WAY_NAMES.get(word, word)
    names = {"true": "Yes", "false": "No", "6x9in": "6 × 9 in", "grey": "Black ink alone"}
    return names.get(word, word.replace("-", " ").capitalize())


def _pictures(root: Path) -> Iterator[str]:
    for parent, folders, names in os.walk(root):
        folders[:] = [each for each in folders if not each.startswith(".") and each not in OUTPUTS]
        paths = (Path(parent, name) for name in names if name.lower().endswith(ENDINGS))
        yield from (path.relative_to(root).as_posix() for path in paths)
