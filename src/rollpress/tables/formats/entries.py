"""A table's entries in YAML or JSON: texts, lists of cells, or objects."""

from dataclasses import replace
from difflib import get_close_matches

from rollpress.model.problem import Report, did_you_mean, quoted
from rollpress.sources.limits import check_cells, check_columns, check_rows
from rollpress.sources.nodes import QUOTE_IT, Node
from rollpress.tables.draft import Context, Draft, DraftRow, RawRow, RawTable
from rollpress.tables.inference.columns import runs_on
from rollpress.tables.inference.headings import names_index, names_weight
from rollpress.tables.inference.numbered import numbered_rows
from rollpress.tables.inference.rolls import dice_in
from rollpress.tables.inference.spans import parse_spans
from rollpress.tables.inference.weights import is_weight

ENTRY_KEYS = ("text", "weight", "tags", "roll", "range")


def keys_of(node: Node) -> dict[str, Node]:
    if not isinstance(node.value, dict):
        return {}
    lowered = {key.lower(): child for key, child in node.value.items()}
    return lowered if len(lowered) == len(node.value) else node.value


def report_unknown(keys: dict[str, Node], known: tuple[str, ...], report: Report) -> None:
    for key, child in keys.items():
        if key not in known:
            hint = did_you_mean(key, known)
            if child.value == "" and not hint.endswith("?"):
                hint = f"if it is part of a text with a comma, {QUOTE_IT}"
            report.error(child.line, f"unknown key {quoted(key)}", hint, code="unknown-key")


def read_entries(
    node: Node, columns: tuple[str, ...], context: Context, report: Report
) -> RawTable | Draft:
    if isinstance(node.value, dict):
        items = [Node({key: child}, child.line) for key, child in node.value.items()]
    else:
        items = node.value if isinstance(node.value, list) else []
    check_rows(len(items), context.line)
    if not columns and (grid := _objects(items, context, report)):
        return grid
    if weighted := _weighted(items):
        report.note(
            context.line,
            "the number after each entry is read as its weight",
            code="weights-assumed",
        )
        return Draft(weighted, context, columns)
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
                code="extra-cell",
            )
    columns = columns and columns + ("",) * (width - len(columns))
    return Draft(tuple(rows), context, columns)


def _weighted(items: list[Node]) -> tuple[DraftRow, ...]:
    """The rows of `Wolves: 3`, `Bear: 1`, if every item is so."""
    rows = tuple(
        DraftRow((key,), item.line, weight=item.text(key))
        for item in items
        for key in item.keys
        if len(item.keys) == 1 and is_weight(item.text(key))
        if key.lower() not in ENTRY_KEYS and not parse_spans(key)
    )
    return rows if len(rows) == len(items) > 1 else ()


def _with_own_numbers(
    rows: list[DraftRow], columns: tuple[str, ...], context: Context, report: Report
) -> RawTable | Draft | None:
    """Entries whose rolls or weights stand among their words: `1-3 Rats`, `[1-3, Rats]`."""
    if len(rows) < 2 or any(row.index or row.weight or row.tags or not row.cells for row in rows):
        return None
    if all(len(row.cells) == 1 for row in rows):
        texts = {place: row.cells[0] for place, row in enumerate(rows)}
        numbered = numbered_rows(texts, bool(context.settings.roll or dice_in(context.heading)))
        # In a list, "1 ogre" and "2 wolves" are counts, and "1-4 imps" may be.
        if not numbered or any(row.cells[0][:1].islower() for row in numbered):
            return None
        report.note(
            context.line,
            "the numbers that start these entries are read as their rolls",
            "if they are counts, put the roll in front as well: `1. 1 Ogre`",
            code="rolls-assumed",
        )
        pairs = zip(numbered, rows, strict=True)
        return Draft(tuple(replace(new, line=old.line) for new, old in pairs), context, columns)
    header = columns or ("",) * max(len(row.cells) for row in rows)
    names = columns or rows[0].cells
    named = any(names_index(name) or names_weight(name) for name in names)
    ranged = runs_on([row.cells[0] for row in rows]) and _has_range(rows)
    pairs_up = all(len(row.cells) == 2 and sum(map(is_weight, row.cells)) == 1 for row in rows)
    if named or (not columns and (ranged or pairs_up)):
        lines = (RawRow(header, context.line), *(RawRow(row.cells, row.line) for row in rows))
        return RawTable(lines, context, headed=True)
    if not columns and any(all(is_weight(row.cells[end]) for row in rows) for end in (0, -1)):
        hint = "if they are rolls or weights, add `columns`, and head theirs `Roll` or `Weight`"
        report.note(
            context.line, "the numbers in these entries are read as text", hint, code="text-assumed"
        )
    return None


def _has_range(rows: list[DraftRow]) -> bool:
    """Rising numbers are rolls if they hold a range or count from 1."""
    firsts = [row.cells[0] for row in rows]
    return firsts[0] == "1" or not all(map(str.isdigit, firsts))


def _objects(items: list[Node], context: Context, report: Report) -> RawTable | None:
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

    check_columns(len(names), context.line)
    check_cells(len(names) * len(objects), context.line)

    def cell(name: str, node: Node) -> str:
        if node.keys.keys() == {"min", "max"}:
            return f"{node.text('min')}-{node.text('max')}"
        parts = cells_of(node, report)
        is_range = name.lower() in ("range", "roll") and len(parts) == 2
        return ("-" if is_range else ", ").join(parts)

    lines = [
        RawRow(tuple(cell(name, keys[name]) if name in keys else "" for name in names), item.line)
        for item, keys in zip(items, objects, strict=True)
    ]
    header = RawRow(tuple(names), context.line)
    return RawTable((header, *lines), replace(context, keyed=True), headed=True)


def _row(item: Node, report: Report) -> DraftRow | None:
    if item.value == "":
        report.warning(
            item.line,
            "this entry is empty, so it is left out",
            "fill it or remove it",
            code="empty-entry",
        )
        return None
    if not isinstance(item.value, dict):
        return DraftRow(cells_of(item, report), item.line)
    keys = keys_of(item)
    ranges = [key for key in keys if parse_spans(key)]
    if len(ranges) == 1 and "text" not in keys:
        body = keys.pop(ranges[0])
        inner = keys_of(body)
        if inner and "text" not in inner:
            inner = {}
        keys = keys | (inner or {"text": body}) | {"roll": Node(ranges[0], item.line)}
    if "text" not in keys:
        if len(keys) == 1 and not keys.keys() & set(ENTRY_KEYS):
            message = "YAML takes the colon in this entry for a key"
            if any("|" in key and not node.value for key, node in keys.items()):
                message = "YAML does not allow text to start with `{`"
            report.error(item.line, message, QUOTE_IT, code="bad-yaml")
        else:
            report_unknown(keys, ENTRY_KEYS, report)
            report.error(
                item.line,
                "this entry has no `text`",
                "add `text:` and its words",
                code="missing-key",
            )
        return None
    report_unknown(keys, ENTRY_KEYS, report)
    if "roll" in keys and "range" in keys:
        report.error(
            item.line, "`roll` and `range` mean the same", "keep one of them", code="given-twice"
        )
    index = keys.get("roll") or keys.get("range")
    rolls = cells_of(index, report) if index else ()
    # `range: [2, 4]` is the way that other programs write 2-4.
    joint = "-" if "range" in keys and len(rolls) == 2 else ", "
    return DraftRow(
        cells_of(keys["text"], report),
        item.line,
        index=joint.join(rolls) if index else None,
        weight=_text(keys["weight"], report) if "weight" in keys else None,
        tags=_tags(keys["tags"], report) if "tags" in keys else {},
    )


def _tags(node: Node, report: Report) -> dict[str, tuple[str, ...]]:
    if isinstance(node.value, dict):
        return {name: cells_of(values, report) for name, values in node.value.items()}
    # A bare word is a tag that the entry has or lacks.
    words = (word.strip() for cell in cells_of(node, report) for word in cell.split(","))
    return {word: ("yes",) for word in words if word}


def cells_of(node: Node, report: Report) -> tuple[str, ...]:
    items = node.value if isinstance(node.value, list) else [node]
    return tuple(_text(item, report) for item in items)


def _text(node: Node, report: Report) -> str:
    if isinstance(node.value, str):
        return node.value.strip()
    if isinstance(node.value, list):
        report.error(
            node.line,
            "text that starts with `[[` or `[` is read as a list",
            QUOTE_IT,
            code="bad-yaml",
        )
    else:
        report.error(
            node.line,
            "a colon or `{` makes this text into keys and values",
            QUOTE_IT,
            code="bad-yaml",
        )
    return f"line {node.line}"
