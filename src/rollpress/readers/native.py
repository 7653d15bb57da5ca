"""The native table, plain lists and named lists, from YAML or JSON alike."""

from dataclasses import fields, replace
from difflib import get_close_matches

from rollpress.model.problem import did_you_mean
from rollpress.model.table import TableSettings
from rollpress.readers.columns import runs_on
from rollpress.readers.draft import Context, Draft, Grid, Line, Row
from rollpress.readers.headings import names_index, names_weight
from rollpress.readers.nodes import QUOTE_IT, Node
from rollpress.readers.plain import numbered_rows
from rollpress.readers.records import check_record
from rollpress.readers.source import MistakeOnLine, Report, quoted
from rollpress.readers.spans import parse_spans
from rollpress.readers.weights import is_weight

SETTING_KEYS = tuple(key.name for key in fields(TableSettings) if key.name != "encoding")
TABLE_KEYS = (*SETTING_KEYS, "columns", "entries")
ENTRY_KEYS = ("text", "weight", "tags", "roll", "range")
# What other programs call the parts of a table.
ROW_LISTS = ("rows", "results", "items", "table", "options", "values", "list")
HEADER_LISTS = ("columns", "headers", "header", "collabels")
SYNONYMS = {"name": "title", "caption": "title", "description": "intro", "die": "roll"}


def read_nodes(node: Node, report: Report) -> tuple[str, list[Grid | Draft]]:
    """The file's own title, if it has one, and its tables."""
    tables = _tables(node, "", report)
    return _title(node) if len(tables) > 1 else "", tables


def read_settings(keys: dict[str, Node], context: Context, report: Report) -> Context:
    """The context, with those of `keys` that are a table's settings."""
    own = {key: node for key, node in keys.items() if key in SETTING_KEYS}
    if not own:
        return context
    checked = check_record(TableSettings, Node(own, context.line or 1), report)
    lines = {key: node.line for key, node in own.items()}
    return replace(context, settings=checked.value or TableSettings(), setting_lines=lines)


def _title(node: Node) -> str:
    keys = Node(_keys(node), node.line)
    return keys.text("title") or keys.text("name")


def _holds_table(node: Node) -> bool:
    """Whether an item of a list is a table of its own, and not a row."""
    keys = Node(_keys(node), node.line)
    return "entries" in keys.keys or any(keys.items(key) for key in ROW_LISTS)


def _tables(node: Node, name: str, report: Report) -> list[Grid | Draft]:
    context = Context(node.line, name)
    if isinstance(node.value, str):
        raise MistakeOnLine(
            node.line, "there is no list of entries here", "start each entry's line with `- `"
        )
    if isinstance(node.value, list):
        if node.value and all(map(_holds_table, node.value)):
            return [table for item in node.value for table in _tables(item, name, report)]
        return [_table(node, (), context, report)]
    keys = _keys(node)
    if "entries" in keys:
        return [_native(keys, context, report)]
    if keys and all(parse_spans(key) for key in keys):
        return [_table(node, (), context, report)]
    texts = {key: child for key, child in node.value.items() if isinstance(child.value, str)}
    if len(texts) == len(keys) > 1 and all(is_weight(node.text(key)) for key in texts):
        report.note(node.line, "the number after each entry is read as its weight")
        rows = (Row((key,), child.line, weight=node.text(key)) for key, child in texts.items())
        return [Draft(tuple(rows), context)]
    if len(texts) == len(keys) or any(map(_misspells_entries, keys)):
        _report_unknown(keys, TABLE_KEYS, report)
        raise MistakeOnLine(
            node.line, "this table has no `entries`", "add `entries:`, then a `- ` line for each"
        )
    return _named_lists(node, texts, context, report)


def _misspells_entries(key: str) -> bool:
    return bool(get_close_matches(key, ["entries"], cutoff=0.85)) or key == "entry"


def _named_lists(
    node: Node, texts: dict[str, Node], context: Context, report: Report
) -> list[Grid | Draft]:
    """Lists under names, beside which may stand a title, a die and the like."""
    about = {SYNONYMS.get(key.lower(), key.lower()): child for key, child in texts.items()}
    for key, child in about.items():
        if key not in SETTING_KEYS:
            report.note(child.line, f"{quoted(key)} is not a list, so is left out")
    lists = {key: child for key, child in node.keys.items() if key not in texts}
    header = next((key for key in lists if key.lower() in HEADER_LISTS and len(lists) > 1), None)
    columns = _cells(lists.pop(header), report) if header else ()
    rows = next((key for key in lists if key.lower() in ROW_LISTS), None)
    if rows and about.keys() & {"title", "roll", "dice"}:
        for key in lists.keys() - {rows}:
            report.note(lists.pop(key).line, f"only `{rows}` is read, and {quoted(key)} left out")
    if len(lists) == 1 and (rows or columns or about) and node.items(key := next(iter(lists))):
        if not all(map(_holds_table, node.items(key))):
            if "dice" in about and "roll" not in about:
                # Other programs mean by `dice` the die of the ranges.
                about["roll"] = about.pop("dice")
            named = context if rows else replace(context, heading=context.heading or key)
            return [_table(lists[key], columns, read_settings(about, named, report), report)]
    about = {key: child for key, child in about.items() if key not in ("title", "intro")}
    shared, name = read_settings(about, context, report).settings, context.heading
    tables = []
    for key, child in lists.items():
        own = name if key.lower() == "tables" else f"{name}: {key}" if name else key
        for table in _tables(child, own, report):
            settings = table.context.settings.over(shared)
            tables.append(replace(table, context=replace(table.context, settings=settings)))
    return tables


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
    if "title" not in keys:
        keys = {"title" if key == "name" else key: child for key, child in keys.items()}
    if "intro" not in keys:
        keys = {"intro" if key == "description" else key: child for key, child in keys.items()}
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
    if numbered := _with_own_numbers(rows, columns, context, report):
        return numbered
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
    return Draft(tuple(rows), context, columns)


def _with_own_numbers(
    rows: list[Row], columns: tuple[str, ...], context: Context, report: Report
) -> Grid | Draft | None:
    """Entries whose rolls or weights stand among their words: `1-3 Rats`, `[1-3, Rats]`."""
    if len(rows) < 2 or any(row.index or row.weight or row.tags or not row.cells for row in rows):
        return None
    if all(len(row.cells) == 1 for row in rows):
        numbered = numbered_rows({place: row.cells[0] for place, row in enumerate(rows)})
        # In a list, "1 ogre" and "2 wolves" are counts, and "1-4 imps" may be.
        if not numbered or any(row.cells[0][:1].islower() for row in numbered):
            return None
        report.note(context.line, "the numbers that start these entries are read as their rolls")
        pairs = zip(numbered, rows, strict=True)
        return Draft(tuple(replace(new, line=old.line) for new, old in pairs), context, columns)
    header = columns or ("",) * max(len(row.cells) for row in rows)
    names = columns or rows[0].cells
    named = any(names_index(name) or names_weight(name) for name in names)
    if named or (not columns and runs_on([row.cells[0] for row in rows]) and _has_range(rows)):
        lines = (Line(header, context.line), *(Line(row.cells, row.line) for row in rows))
        return Grid(lines, context, headed=True)
    if not columns and any(all(is_weight(row.cells[end]) for row in rows) for end in (0, -1)):
        hint = "if they are rolls or weights, add `columns`, and head theirs `Roll` or `Weight`"
        report.note(context.line, "the numbers in these entries are read as text", hint)
    return None


def _has_range(rows: list[Row]) -> bool:
    """Rising numbers are rolls if they hold a range or count from 1."""
    firsts = [row.cells[0] for row in rows]
    return firsts[0] == "1" or not all(map(str.isdigit, firsts))


def _objects(items: list[Node], context: Context, report: Report) -> Grid | None:
    """A list of objects with keys of the author's own choosing is a grid under those keys."""
    objects = [item.value for item in items if isinstance(item.value, dict)]
    names = list(dict.fromkeys(key for keys in objects for key in keys))
    if len(objects) < len(items) or not names or any(parse_spans(name) for name in names):
        return None
    # Beside `text`, a key that is nearly one of rollpress's own is a slip.
    others = [name for name in map(str.lower, names) if name not in ENTRY_KEYS]
    if "text" in map(str.lower, names) and (
        not others
        or "tags" in names
        or any(get_close_matches(name, ENTRY_KEYS, cutoff=0.75) for name in others)
    ):
        return None
    # `- Wolves: hungry` is a text with a colon, unless the objects have a key in common.
    if not set.intersection(*map(set, objects)) or len(objects) == len(names) == 1:
        return None

    def cell(name: str, node: Node) -> str:
        if node.keys.keys() == {"min", "max"}:
            return f"{node.text('min')}-{node.text('max')}"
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
