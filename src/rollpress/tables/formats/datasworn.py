"""Datasworn oracles, as source YAML or as built JSON, and Dataforged, which came before."""

import re
from collections import Counter
from collections.abc import Iterator

from rollpress.immutable import immutable
from rollpress.model.problem import Report
from rollpress.model.table import TableSettings
from rollpress.regex import regex
from rollpress.sources.nodes import Node
from rollpress.tables.draft import Context, Draft, DraftRow
from rollpress.tables.formats.links import link_to, link_to_anchor
from rollpress.text.plain import with_options

_MARKS = {"datasworn_version", "oracle_type", "$id", "Oracles", "Oracle Table"}
_ROW_LISTS = ("rows", "table", "options", "Table", "Oracle Table")
_BOUNDS = {"min", "roll", "Floor", "Chance"}
# The keys of each column of results, through the versions.
_COLUMNS = (
    ("text", "result", "Result", "summary", "Description"),
    ("text2", "detail", "description", "Summary"),
    ("text3", "quest_starter"),
)
_LINK = regex(r"\[([^\[\]]*)\]\(((?!https?:)[^()\s]*[:/][^()\s]*)\)")
_EMBED = regex(r"\{\{\w+[:>]([^{}]*)\}\}")


@immutable
class _Oracle:
    node: Node
    rows: list[Node]
    # The keys that lead to it, and the names of itself and of what holds it, outermost first.
    path: tuple[str, ...]
    names: tuple[str, ...]


def read_datasworn(node: Node, report: Report) -> list[Draft]:
    """Returns [] if the file is of another kind."""
    first = node.value[0] if isinstance(node.value, list) and node.value else node
    if not (first.keys.keys() & _MARKS or {"_id", "oracles"} <= first.keys.keys()):
        return []
    oracles = list(_find(node, (node.text("_id"),), (), report))
    anchors = {_anchor("/".join(oracle.path)) for oracle in oracles}
    anchors |= {_anchor(_id(oracle)) for oracle in oracles}
    counts = Counter(oracle.names[-1:] for oracle in oracles)
    return [_table(oracle, counts[oracle.names[-1:]] > 1, anchors) for oracle in oracles]


def _find(
    node: Node, path: tuple[str, ...], names: tuple[str, ...], report: Report
) -> Iterator[_Oracle]:
    if isinstance(node.value, list):
        for item in node.value:
            yield from _find(item, path, names, report)
    if name := node.text("name") or node.text("Name"):
        names = (*names, name)
    for key, child in node.keys.items():
        rows = node.items(key)
        if rows and any(row.keys.keys() & _BOUNDS for row in rows):
            if key in _ROW_LISTS:
                yield _Oracle(node, rows, path, names)
                # A row can hold a table of its own.
                for row in rows:
                    yield from _find(row, (*path, str(row.line)), names, report)
            else:
                report.note(
                    child.line,
                    f"`{key}` is not a whole oracle, so is left out",
                    code="table-left-out",
                )
        else:
            yield from _find(child, (*path, key), names, report)


def _id(oracle: _Oracle) -> str:
    return oracle.node.text("_id") or oracle.node.text("$id") or "/".join(oracle.path)


def _anchor(id: str) -> str:
    """The same for each version's spelling of an id, and for the keys that lead to the oracle."""
    steps = id.rpartition(":")[2].lower().split("/")
    return "/".join(step for step in steps if step not in ("oracles", "collections", "contents"))


def _table(oracle: _Oracle, shares_name: bool, anchors: set[str]) -> Draft:
    node, names = oracle.node, oracle.names
    columns = [
        [_markdown(next(filter(None, map(row.text, keys)), ""), anchors) for row in oracle.rows]
        for keys in _COLUMNS
    ]
    columns[0] = [
        _with_next_rolls(text, row, anchors)
        for text, row in zip(columns[0], oracle.rows, strict=True)
    ]
    filled = [place for place, column in enumerate(columns) if any(column)] or [0]
    labels = node.keys.get("column_labels", Node("", node.line))
    rows = tuple(
        DraftRow(tuple(columns[place][number] for place in filled), row.line, index=rolls)
        for number, (row, rolls) in enumerate(zip(oracle.rows, _ranges(oracle.rows), strict=True))
    )
    about = [node.text("summary"), node.text("description") or node.text("Description")]
    about.append(node.keys.get("match", Node("", node.line)).text("text"))
    # A column's name, such as "Likely", says little without that of its table.
    if node.text("oracle_type").startswith("column") and len(names) > 1 and not shares_name:
        about.insert(0, f"{names[-2]}.")
    settings = TableSettings(
        roll=node.text("dice") or f"d{node.text('d') or 100}",
        intro=_markdown("\n\n".join(dict.fromkeys(filter(None, about))), anchors) or None,
        credit=_credit(node) or None,
    )
    title = ": ".join(names[-2:] if shares_name else names[-1:])
    context = Context(node.line, title, settings=settings, anchor=_anchor(_id(oracle)))
    return Draft(rows, context, tuple(labels.text(_COLUMNS[place][0]) for place in filled))


def _with_next_rolls(text: str, row: Node, anchors: set[str]) -> str:
    """A row's text, made to say all that its `oracle_rolls` do."""
    for roll in row.items("oracle_rolls"):
        id, times = roll.text("oracle"), roll.text("number_of_rolls") or "1"
        differ = times != "1" and roll.text("duplicates") in ("", "reroll")
        options = with_options("", times, roll.text("dice"), differ)
        # With no oracle named, it is this one.
        if not id and re.match(
            r"(?i)roll\s(?:again|twice|two\stimes|three\stimes)\b(?! on the)", text
        ):
            text += " (no repeats)" if differ else ""
            continue
        name = id.rpartition("/")[2].replace("_", " ").capitalize()
        link = (
            link_to_anchor(_anchor(id), "") if _anchor(id) in anchors else link_to(name or "this")
        )
        # The text may link to it already, in words of its own.
        target = re.escape(link[:-2])
        written = re.search(rf"{target}(?:\|[^\[\]]*)?\]\]", text, re.IGNORECASE)
        linked = _anchor(id) in {_anchor(found[2]) for found in _LINK.finditer(row.text("text"))}
        if written:
            text = text[: written.end()] + options + text[written.end() :]
        elif not linked:
            between = " " if text.endswith((".", "!", "?", ":")) else (": " if text else "")
            text += between + link + options
    return text


def _ranges(rows: list[Node]) -> Iterator[str]:
    reached = 0
    for row in rows:
        roll = row.keys.get("roll", row)
        low, high = roll.text("min") or row.text("Floor"), roll.text("max") or row.text("Ceiling")
        # The oldest files give only the top of each range, and call it `Chance`.
        if not high and re.fullmatch(r"\d{1,9}", row.text("Chance")):
            low, high = str(reached + 1), row.text("Chance")
            reached = int(high)
        yield "-".join(filter(None, (low, high))) or "-"


def _credit(node: Node) -> str:
    source = node.keys.get("_source") or node.keys.get("source") or Node("", node.line)
    authors = [author.text("name") for author in source.items("authors")]
    licence = source.text("license")
    if commons := re.search(r"creativecommons\.org/licenses/([\w-]+)/([\d.]+)", licence):
        licence = f"CC {commons[1].upper()} {commons[2]}"
    return ", ".join(filter(None, (source.text("title"), *authors, licence)))


def _markdown(text: str, anchors: set[str]) -> str:
    def link(shown: str, id: str) -> str:
        if _anchor(id) in anchors and not re.search("collection|move[:/]|^id:\\w+/moves/", id):
            return link_to_anchor(_anchor(id), shown)
        # Moves, assets and whole collections of oracles are not tables.
        is_table = re.search(r"oracle_rollable:|/oracles/", id.lower()) and "collection" not in id
        return link_to(shown) if is_table else shown

    def embedded(found: re.Match[str]) -> str:
        return link(found[1].rpartition("/")[2].replace("_", " ").capitalize(), found[1])

    return _EMBED.sub(embedded, _LINK.sub(lambda found: link(found[1], found[2]), text))
