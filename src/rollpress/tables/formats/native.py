"""The native table, plain lists and named lists, from YAML or JSON alike."""

from dataclasses import fields, replace
from difflib import get_close_matches

from rollpress.model.problem import MistakeOnLine, Report, quoted
from rollpress.model.table import TableSettings
from rollpress.sources.limits import check_tables
from rollpress.sources.nodes import Node
from rollpress.sources.records import check_record
from rollpress.tables.draft import Context, Draft, RawTable
from rollpress.tables.formats.entries import cells_of, keys_of, read_entries, report_unknown
from rollpress.tables.inference.spans import parse_spans
from rollpress.tables.inference.weights import is_weight

SETTING_KEYS = tuple(key.name for key in fields(TableSettings) if key.name != "encoding")
TABLE_KEYS = (*SETTING_KEYS, "columns", "entries")
# What other programs call the parts of a table.
ROW_LISTS = ("rows", "results", "items", "table", "options", "values", "list")
HEADER_LISTS = ("columns", "headers", "header", "collabels")
SYNONYMS = {"name": "title", "caption": "title", "description": "intro", "die": "roll"}
SYNONYMS |= {"formula": "roll", "diceexpression": "roll"}


def read_nodes(node: Node, report: Report) -> tuple[str, list[RawTable | Draft]]:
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
    keys = Node(keys_of(node), node.line)
    return keys.text("title") or keys.text("name")


def _holds_table(node: Node) -> bool:
    """Whether an item of a list is a table of its own, and not a row."""
    keys = Node(keys_of(node), node.line)
    return "entries" in keys.keys or any(keys.items(key) for key in ROW_LISTS)


def _holds_rows(node: Node) -> bool:
    if isinstance(node.value, list):
        return not all(map(_holds_table, node.value))
    return bool(node.keys) and all(map(parse_spans, node.keys))


def _tables(node: Node, name: str, report: Report) -> list[RawTable | Draft]:
    context = Context(node.line, name)
    if isinstance(node.value, str):
        raise MistakeOnLine(
            node.line,
            "there is no list of entries here",
            "start each entry's line with `- `",
            code="no-entries",
        )
    if isinstance(node.value, list):
        if node.value and all(map(_holds_table, node.value)):
            return [table for item in node.value for table in _tables(item, name, report)]
        return [read_entries(node, (), context, report)]
    keys = keys_of(node)
    if "entries" in keys:
        return [_native(keys, context, report)]
    if keys and all(parse_spans(key) for key in keys):
        return [read_entries(node, (), context, report)]
    texts = {key: child for key, child in node.value.items() if isinstance(child.value, str)}
    if len(texts) == len(keys) > 1 and all(is_weight(node.text(key)) for key in texts):
        return [read_entries(node, (), context, report)]
    if len(texts) == len(keys) or any(map(_misspells_entries, keys)):
        report_unknown(keys, TABLE_KEYS, report)
        raise MistakeOnLine(
            node.line,
            "this table has no `entries`",
            "add `entries:`, then a `- ` line for each",
            code="no-entries",
        )
    return _named_lists(node, texts, context, report)


def _misspells_entries(key: str) -> bool:
    return bool(get_close_matches(key, ["entries"], cutoff=0.85)) or key == "entry"


def _named_lists(
    node: Node, texts: dict[str, Node], context: Context, report: Report
) -> list[RawTable | Draft]:
    """Lists under names, beside which may stand a title, a die and the like."""
    about = {SYNONYMS.get(key.lower(), key.lower()): child for key, child in texts.items()}
    for key, child in about.items():
        if key not in SETTING_KEYS:
            report.note(
                child.line, f"{quoted(key)} is not a list, so is left out", code="key-left-out"
            )
    lists = {key: child for key, child in node.keys.items() if key not in texts}
    header = next((key for key in lists if key.lower() in HEADER_LISTS and len(lists) > 1), None)
    columns = cells_of(lists.pop(header), report) if header else ()
    rows = next((key for key in lists if key.lower() in ROW_LISTS), None)
    if rows and about.keys() & {"title", "roll", "dice"}:
        for key in lists.keys() - {rows}:
            report.note(
                lists.pop(key).line,
                f"only `{rows}` is read, and {quoted(key)} left out",
                code="key-left-out",
            )
    if len(lists) == 1 and (rows or columns or about) and _holds_rows(*lists.values()):
        (key,) = lists
        if "dice" in about and "roll" not in about:
            # Other programs mean by `dice` the die of the ranges.
            about["roll"] = about.pop("dice")
        named = context if rows else replace(context, heading=context.heading or key)
        return [read_entries(lists[key], columns, read_settings(about, named, report), report)]
    about = {key: child for key, child in about.items() if key not in ("title", "intro")}
    shared, name = read_settings(about, context, report).settings, context.heading
    tables: list[RawTable | Draft] = []
    for key, child in lists.items():
        own = name if key.lower() == "tables" else f"{name}: {key}" if name else key
        for table in _tables(child, own, report):
            settings = table.context.settings.over(shared)
            check_tables(len(tables) + 1, child.line)
            tables.append(replace(table, context=replace(table.context, settings=settings)))
    return tables


def _native(keys: dict[str, Node], context: Context, report: Report) -> RawTable | Draft:
    if "title" not in keys:
        keys = {"title" if key == "name" else key: child for key, child in keys.items()}
    if "intro" not in keys:
        keys = {"intro" if key == "description" else key: child for key, child in keys.items()}
    report_unknown(keys, TABLE_KEYS, report)
    context = read_settings(keys, context, report)
    columns = cells_of(keys["columns"], report) if "columns" in keys else ()
    entries = keys["entries"]
    if isinstance(entries.value, str) and entries.value:
        raise MistakeOnLine(
            entries.line,
            "`entries` must be a list",
            "start each entry's line with `- `",
            code="bad-value",
        )
    return read_entries(entries, columns if any(columns) else (), context, report)
