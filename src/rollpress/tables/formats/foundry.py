"""Foundry RollTables of any version: one, a list of them, or those inside an adventure."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rollpress.dice.dialects import from_foundry
from rollpress.model.problem import MistakeOnLine, Report
from rollpress.model.table import TableSettings
from rollpress.sources.nodes import Node
from rollpress.tables.draft import Context, Draft, DraftRow
from rollpress.tables.formats.foundry_text import foundry_markdown
from rollpress.tables.formats.links import link_to, link_to_anchor

# Compendium Folders, a common module, keeps its folders as empty tables of this name.
_FOLDER = "#[CF_tempEntity]"


def read_foundry(node: Node, report: Report) -> list[Draft]:
    """Returns [] if the file is of another kind."""
    # A pack is a log: a later line replaces or deletes the table with its id.
    tables: dict[str, Node] = {}
    for place, table in enumerate(_find(node)):
        id = table.text("_id") or f"table {place}"
        if table.text("$$deleted") or table.text("name") == _FOLDER:
            tables.pop(id, None)
        else:
            tables[id] = table
    names = {id: table.text("name") for id, table in tables.items()}
    return [_table(id, table, names, report) for id, table in tables.items()]


def _find(node: Node) -> Iterator[Node]:
    keys = node.keys
    results = node.items("results")
    marked = keys.keys() & {"_id", "formula", "displayRoll"}
    ranged = bool(results) and all(
        result.items("range") and "type" in result.keys for result in results
    )
    if "$$deleted" in keys or ("results" in keys and (marked or ranged)):
        yield node
    else:
        for child in node.value if isinstance(node.value, list) else keys.values():
            yield from _find(child)


def _table(id: str, table: Node, names: dict[str, str], report: Report) -> Draft:
    results = table.items("results")
    if not all(result.keys for result in results):
        raise MistakeOnLine(
            table.line,
            "this RollTable lists only the ids of its results",
            "in Foundry, right-click the table and choose Export Data",
            code="results-missing",
        )
    formula = _formula(table.text("formula"))
    ranges = ["-".join(str(end.value) for end in result.items("range")) for result in results]
    rows = [DraftRow((_text(result, names),), result.line) for result in results]
    if not any(ranges) or (not formula and len(set(ranges)) < len(ranges)):
        # With no formula, Foundry itself makes the ranges afresh from the weights.
        formula = ""
        weights = (result.text("weight") or "1" for result in results)
        rows = [replace(row, weight=weight) for row, weight in zip(rows, weights, strict=True)]
    elif _has_every_face(formula, ranges):
        formula = ""
        weights = (str(high - low + 1) for low, high in map(_ends, ranges))
        rows = [replace(row, weight=weight) for row, weight in zip(rows, weights, strict=True)]
    else:
        rows = _by_range(rows, ranges, report)
    intro = foundry_markdown(table.text("description"), names).replace("\n", "\n\n")
    settings = TableSettings(roll=formula or None, intro=intro or None)
    lines = {"roll": table.keys["formula"].line} if formula else {}
    name = table.text("name")
    return Draft(
        tuple(rows), Context(table.line, name, settings=settings, setting_lines=lines, anchor=id)
    )


def _formula(written: str) -> str:
    """In rollpress's spelling: `1d20 + @abilities.cha.mod` has a modifier, `1d6x` explodes."""
    formula = re.sub(r"^/r(?:oll)? |\[[^\[\]]*\]", "", written.strip().lower())
    formula = re.sub(r"\s*[-+]\s*\(?@.*", "+", formula)
    return from_foundry(formula)


def _has_every_face(formula: str, ranges: list[str]) -> bool:
    """Whether they number the faces of a die that we lack: Foundry's d66 has 66 sides."""
    die = re.fullmatch(r"1?d(6{2,4})", formula)
    if not die or not all(re.fullmatch(r"\d{1,15}-\d{1,15}", rolls) for rolls in ranges):
        return False
    lows, highs = zip(*sorted(map(_ends, ranges)), strict=True)
    return [low - 1 for low in lows] + [int(die[1])] == [0, *highs]


def _ends(rolls: str) -> tuple[int, int]:
    low, high = rolls.split("-")
    return int(low), int(high)


def _by_range(rows: list[DraftRow], ranges: list[str], report: Report) -> list[DraftRow]:
    """In the order of their rolls. Foundry draws every result that shares a range."""
    joined: dict[str, DraftRow] = {}
    for row, rolls in zip(rows, ranges, strict=True):
        if rolls in joined:
            report.note(
                row.line,
                f"results that share the range {rolls} are joined as one entry",
                code="results-joined",
            )
            row = replace(joined[rolls], cells=(f"{joined[rolls].cells[0]}; {row.cells[0]}",))
        joined[rolls] = replace(row, index=rolls)

    def lowest(row: DraftRow) -> int:
        return int(low[0]) if (low := re.match(r"-?\d{1,9}", row.index or "")) else 0

    return sorted(joined.values(), key=lowest)


def _text(result: Node, names: dict[str, str]) -> str:
    # Up to version 12 all is in `text`; from 13, in a plain `name` and an HTML `description`.
    name = foundry_markdown(result.text("name").replace("<", "&lt;"), names)
    body = foundry_markdown(result.text("description") or result.text("text"), names)
    if result.text("type") not in ("", "0", "text"):
        address = ".".join(
            result.text(key)
            for key in (
                "collection",
                "documentCollection",
                "resultId",
                "documentId",
                "documentUuid",
            )
            if result.text(key)
        )
        id = address.rpartition(".")[2]
        name, body = (name, body) if name else (body, "")
        # An old link into a pack does not say what kind of document it leads to.
        to_pack = "documentUuid" not in result.keys and re.search(r"tables?\d*\.[^.]*$", address)
        if id in names:
            name = link_to_anchor(id, name)
        elif "RollTable" in address or to_pack:
            name = link_to(name or id)
    if name and body and name != body:
        return f"{name}: {body}" if name.startswith("[[") else f"**{name}**: {body}"
    return name or body
