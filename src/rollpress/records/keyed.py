"""Records as keys and values: YAML, JSON, and the front matter of notes."""

from collections.abc import Callable, Mapping

from rollpress.model.problem import Report
from rollpress.records.drafts import ListDraft, RecordDraft, label_of
from rollpress.sources.limits import check_columns, check_rows
from rollpress.sources.nodes import Node
from rollpress.text.inline import printable
from rollpress.text.plain import literal

Escape = Callable[[str], str]


def keyed_lists(node: Node, escape: Escape, report: Report) -> list[ListDraft]:
    """Returns nothing unless the file is records, or lists of them by name. Raises Mistake."""
    if found := _list(node, "", escape, report):
        return [found]
    lists = {key: child for key, child in node.keys.items() if not isinstance(child.value, str)}
    title = node.text("title") or node.text("name")
    named = [
        _list(child, title if len(lists) == 1 else label_of(key), escape, report)
        for key, child in lists.items()
    ]
    return [each for each in named if each] if all(named) else []


def _list(node: Node, title: str, escape: Escape, report: Report) -> ListDraft | None:
    """A list of mappings, or a mapping from each name to its fields."""
    if isinstance(node.value, list):
        items = node.value
    else:
        items = [Node({name: child}, child.line) for name, child in node.keys.items()]
    if not items or not all(item.keys for item in items):
        return None
    check_rows(len(items), node.line)
    records, heading = [], ""
    for item in items:
        (key, first), *others = item.keys.items()
        if not others and first.keys:
            # Under a list's name, every value would be a mapping too.
            if all(child.keys for child in first.keys.values()):
                return None
            name, keys = escape(key), first.keys
        elif isinstance(node.value, dict):
            return None
        else:
            key = next((each for each in item.keys if each.lower() == "name"), heading or key)
            heading = heading or key
            name = value_of(item.keys[key], escape) if key in item.keys else ""
            keys = {label: child for label, child in item.keys.items() if label != key}
        check_columns(len(keys), item.line)
        records.append(RecordDraft(name, report.file, item.line, fields_of(keys, escape)))
    return ListDraft(title, label_of(heading), records)


def fields_of(keys: Mapping[str, Node], escape: Escape) -> dict[str, str]:
    return {label_of(key): value_of(child, escape) for key, child in keys.items()}


def value_of(node: Node, escape: Escape) -> str:
    """Returns inline Markdown. A list of words runs on, and anything longer has a line each."""
    if isinstance(node.value, str):
        return "" if node.value in ("null", "~") else escape(printable(node.value.strip()))
    if isinstance(node.value, list):
        # YAML reads `[[Bell Eel]]` as a list in a list.
        if len(node.value) == 1 and isinstance(inner := node.value[0].value, list):
            return f"[[{', '.join(value_of(each, escape) for each in inner)}]]"
        parts = [value_of(each, escape) for each in node.value]
    elif node.text("name") and len(node.value) == 2:
        (other,) = (child for key, child in node.value.items() if key != "name")
        return f"*{literal(node.text('name'))}.* {value_of(other, escape)}"
    else:
        pairs = fields_of(node.value, escape).items()
        parts = [f"*{literal(label)}* {value}" for label, value in pairs if value]
    is_brief = all(len(part) < 30 and not part.endswith(".") for part in parts)
    return (", " if is_brief else "\n").join(filter(None, parts))
