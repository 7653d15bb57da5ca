"""The native table, plain lists and named lists, from YAML or JSON alike."""

from dataclasses import fields, replace

from rollpress.model.problem import did_you_mean
from rollpress.model.table import TableSettings
from rollpress.readers.draft import Context, Draft, Grid, Line, Row
from rollpress.readers.nodes import QUOTE_IT, Node
from rollpress.readers.records import check_record
from rollpress.readers.source import MistakeOnLine, Report, quoted
from rollpress.readers.spans import parse_spans

SETTING_KEYS = tuple(key.name for key in fields(TableSettings))
TABLE_KEYS = (*SETTING_KEYS, "columns", "entries")
ENTRY_KEYS = ("text", "weight", "tags", "roll", "range")


def read_nodes(node: Node, report: Report) -> list[Grid | Draft]:
    _refuse_exports(node)
    return _tables(node, "", report)


def read_settings(keys: dict[str, Node], context: Context, report: Report) -> Context:
    """The context, with those of `keys` that are a table's settings."""
    own = {key: node for key, node in keys.items() if key in SETTING_KEYS}
    if not own:
        return context
    checked = check_record(TableSettings, Node(own, context.line or 1), report)
    lines = {key: node.line for key, node in own.items()}
    return replace(context, settings=checked.value or TableSettings(), setting_lines=lines)


def _refuse_exports(node: Node) -> None:
    first = node.value[0] if isinstance(node.value, list) and node.value else node
    keys = set(first.value) if isinstance(first.value, dict) else set()
    if "results" in keys and keys & {"_id", "formula", "img", "displayRoll"}:
        kind = "a Foundry RollTable"
    elif "datasworn_version" in keys or {"_id", "oracles"} <= keys:
        kind = "a Datasworn file"
    else:
        return
    raise MistakeOnLine(
        node.line, f"this is {kind}, which cannot be read yet", "copy its rows into a CSV file"
    )


def _tables(node: Node, name: str, report: Report) -> list[Grid | Draft]:
    context = Context(node.line, name)
    if isinstance(node.value, str):
        raise MistakeOnLine(
            node.line, "there is no list of entries here", "start each entry's line with `- `"
        )
    if isinstance(node.value, list):
        if node.value and all("entries" in _keys(item) for item in node.value):
            return [table for item in node.value for table in _tables(item, name, report)]
        return [_table(node, (), context, report)]
    keys = _keys(node)
    if "entries" in keys:
        return [_native(keys, context, report)]
    if keys and all(parse_spans(key) for key in keys):
        return [_table(node, (), context, report)]
    texts = {key: child for key, child in keys.items() if isinstance(child.value, str)}
    if texts or not keys:
        # Text beside the lists: a native table whose `entries` is missing or misspelt.
        _report_unknown(keys, TABLE_KEYS, report)
        raise MistakeOnLine(
            node.line, "this table has no `entries`", "add `entries:`, then a `- ` line for each"
        )
    return [
        table
        for key, child in node.value.items()
        for table in _tables(child, f"{name}: {key}" if name else key, report)
    ]


def _keys(node: Node) -> dict[str, Node]:
    if not isinstance(node.value, dict):
        return {}
    lowered = {key.lower(): child for key, child in node.value.items()}
    return lowered if len(lowered) == len(node.value) else node.value


def _report_unknown(keys: dict[str, Node], known: tuple[str, ...], report: Report) -> None:
    for key, child in keys.items():
        if key not in known:
            hint = did_you_mean(key, known)
            if child.value == "" and not hint.endswith("?"):
                hint = f"if it is part of a text with a comma, {QUOTE_IT}"
            report.error(child.line, f"unknown key {quoted(key)}", hint)


def _native(keys: dict[str, Node], context: Context, report: Report) -> Grid | Draft:
    _report_unknown(keys, TABLE_KEYS, report)
    context = read_settings(keys, context, report)
    columns = _cells(keys["columns"], report) if "columns" in keys else ()
    entries = keys["entries"]
    if isinstance(entries.value, str) and entries.value:
        raise MistakeOnLine(
            entries.line, "`entries` must be a list", "start each entry's line with `- `"
        )
    return _table(entries, columns if any(columns) else (), context, report)


def _table(node: Node, columns: tuple[str, ...], context: Context, report: Report) -> Grid | Draft:
    if isinstance(node.value, dict):
        items = [Node({key: child}, child.line) for key, child in node.value.items()]
    else:
        items = node.value if isinstance(node.value, list) else []
    if not columns and (grid := _objects(items, context, report)):
        return grid
    rows = [row for item in items if (row := _row(item, report))]
    width = len(columns) or next((len(row.cells) for row in rows if len(row.cells) > 1), 1)
    for row in rows:
        # One cell alone may stand across all the columns: "Roll twice".
        if len(row.cells) not in (1, width):
            report.error(
                row.line,
                f"this entry has {len(row.cells)} cells, but the table has {width}",
                'put a cell that holds a comma in quotes, and write "" for an empty one',
            )
    columns = columns and columns + ("",) * (width - len(columns))
    if context.settings.random is False and any(row.index for row in rows):
        rows = [replace(row, cells=(row.index or "", *row.cells)) for row in rows]
        columns = columns and (context.settings.roll or "", *columns)
    return Draft(tuple(rows), context, columns)


def _objects(items: list[Node], context: Context, report: Report) -> Grid | None:
    """A list of objects with keys of the author's own choosing is a grid under those keys."""
    objects = [item.value for item in items if isinstance(item.value, dict)]
    names = list(dict.fromkeys(key for keys in objects for key in keys))
    if len(objects) < len(items) or not names or any(parse_spans(name) for name in names):
        return None
    if "text" in map(str.lower, names):
        return None
    # `- Wolves: hungry` is a text with a colon, unless the objects have a key in common.
    if not set.intersection(*map(set, objects)) or len(objects) == len(names) == 1:
        return None

    def cell(name: str, node: Node) -> str:
        parts = _cells(node, report)
        is_range = name.lower() in ("range", "roll") and len(parts) == 2
        return ("-" if is_range else ", ").join(parts)

    lines = [
        Line(tuple(cell(name, keys[name]) if name in keys else "" for name in names), item.line)
        for item, keys in zip(items, objects, strict=True)
    ]
    return Grid((Line(tuple(names), context.line), *lines), context, headed=True)


def _row(item: Node, report: Report) -> Row | None:
    if item.value == "":
        report.warning(item.line, "this entry is empty, so it is left out", "fill it or remove it")
        return None
    if not isinstance(item.value, dict):
        return Row(_cells(item, report), item.line)
    keys = _keys(item)
    ranges = [key for key in keys if parse_spans(key)]
    if len(ranges) == 1 and "text" not in keys:
        body = keys.pop(ranges[0])
        inner = _keys(body)
        if inner and "text" not in inner:
            inner = {}
        keys = keys | (inner or {"text": body}) | {"roll": Node(ranges[0], item.line)}
    if "text" not in keys:
        if len(keys) == 1 and not keys.keys() & set(ENTRY_KEYS):
            report.error(item.line, "YAML takes the colon in this entry for a key", QUOTE_IT)
        else:
            _report_unknown(keys, ENTRY_KEYS, report)
            report.error(item.line, "this entry has no `text`", "add `text:` and its words")
        return None
    _report_unknown(keys, ENTRY_KEYS, report)
    if "roll" in keys and "range" in keys:
        report.error(item.line, "`roll` and `range` mean the same", "keep one of them")
    index = keys.get("roll") or keys.get("range")
    rolls = _cells(index, report) if index else ()
    # `range: [2, 4]` is the way that other programs write 2-4.
    joint = "-" if "range" in keys and len(rolls) == 2 else ", "
    return Row(
        _cells(keys["text"], report),
        item.line,
        index=joint.join(rolls) if index else None,
        weight=_text(keys["weight"], report) if "weight" in keys else None,
        tags=_tags(keys["tags"], report) if "tags" in keys else {},
    )


def _tags(node: Node, report: Report) -> dict[str, tuple[str, ...]]:
    if isinstance(node.value, dict):
        return {name: _cells(values, report) for name, values in node.value.items()}
    if node.value:
        report.error(node.line, "each tag needs a name and a value", "write `{terrain: forest}`")
    return {}


def _cells(node: Node, report: Report) -> tuple[str, ...]:
    items = node.value if isinstance(node.value, list) else [node]
    return tuple(_text(item, report) for item in items)


def _text(node: Node, report: Report) -> str:
    if isinstance(node.value, str):
        return node.value.strip()
    if isinstance(node.value, list):
        report.error(node.line, "text that starts with `[[` or `[` is read as a list", QUOTE_IT)
    else:
        report.error(node.line, "a colon or `{` makes this text into keys and values", QUOTE_IT)
    return f"line {node.line}"
