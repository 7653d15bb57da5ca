"""Every kind of file in rules/, and the reading of such a file."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from rollpress.kinds.kind import Kind
from rollpress.model.problem import (
    Mistake,
    MistakeOnLine,
    Problem,
    Report,
    did_you_mean,
    has_errors,
    quoted,
)
from rollpress.model.project import RulesFile
from rollpress.printings.record import digest_of
from rollpress.sources.files import read_text
from rollpress.sources.nodes import Node
from rollpress.sources.yaml_nodes import parse_yaml

PLAIN_GAME = "game"
NAMED_KINDS = ("pool", "adventure", "storylets", "group", "process", "map", "sheet", "mechanic")


def kind_called(name: str) -> Kind[Any, Any]:
    """Imported only when a file needs it, so that a project with no rules/ starts quickly."""
    KIND: Kind[Any, Any]
    match name:
        case "game":
            from rollpress.kinds.game.kind import KIND
        case "pool":
            from rollpress.kinds.pool.kind import KIND
        case "adventure":
            from rollpress.kinds.adventure.kind import KIND
        case "storylets":
            from rollpress.kinds.storylets.kind import KIND
        case "group":
            from rollpress.kinds.group.kind import KIND
        case "process":
            from rollpress.kinds.process.kind import KIND
        case "map":
            from rollpress.kinds.map.kind import KIND
        case "sheet":
            from rollpress.kinds.sheet.kind import KIND
        case "mechanic":
            from rollpress.kinds.mechanic.kind import KIND
        case "gamebook":
            from rollpress.kinds.gamebook.kind import KIND
    return KIND


def read_rules_file(path: Path, name: str) -> tuple[RulesFile | None, list[Problem]]:
    """Returns None if there are errors."""
    report = Report(name)
    try:
        rules = _read(parse_yaml(read_text(path), report), report)
    except Mistake as mistake:
        report.add(mistake)
        rules = None
    problems = sorted(dict.fromkeys(report.problems), key=lambda problem: problem.line or 0)
    return None if has_errors(problems) else rules, problems


def _read(node: Node, report: Report) -> RulesFile | None:
    keys = dict(node.keys)
    name = PLAIN_GAME
    if named := next((keys.pop(key) for key in list(keys) if key.lower() == "kind"), None):
        name = named.value.strip().lower() if isinstance(named.value, str) else ""
        if name not in NAMED_KINDS:
            hint = f"{did_you_mean(name, NAMED_KINDS)} (a plain game has no `kind`)"
            raise MistakeOnLine(
                named.line, f"unknown kind {quoted(name)}", hint, code="unknown-kind"
            )
        node = Node(keys, node.line)
    rules: RulesFile | None = kind_called(name).read(node, report)
    rolled_from = {key.lower(): _plain(keys[key]) for key in keys}
    source = digest_of(sorted(i for i in rolled_from.items() if i[0] not in ("title", "intro")))
    return rules and replace(rules, source=source)


def _plain(node: Node) -> object:
    if isinstance(node.value, dict):
        return {key: _plain(child) for key, child in node.value.items()}
    return node.value if isinstance(node.value, str) else list(map(_plain, node.value))
