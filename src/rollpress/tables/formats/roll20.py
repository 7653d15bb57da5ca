"""Roll20's tables, as the chat commands of its TableExport script."""

import re
from collections.abc import Container
from dataclasses import replace

from rollpress.dice.dialects import from_roll20, is_rollable
from rollpress.model.problem import Report
from rollpress.model.table import TableSettings
from rollpress.regex import regex
from rollpress.sources.limits import check_lines
from rollpress.tables.draft import Context, Draft, DraftRow
from rollpress.tables.formats.links import link_to, link_to_anchor
from rollpress.text.plain import with_options

_CODE = regex(r"<%%(\d{1,4}|-)%%>")
_TABLE = r"(?P<times>\d{0,3}|\(\d*d\d+\)|\[\[ *\d*d\d+ *\]\])t\[(?P<name>[^\[\]]+)\]"
# A roll on a table, in its double brackets or without; or a roll of dice, with any `[labels]`.
_ROLL = regex(
    rf"(?:(?P<inline>\[\[) *|(?<!\w)(?=\d)){_TABLE}(?(inline) *\]\])"
    r"|\[\[(?P<dice>(?:[^\[\]]|\[[^\[\]]*\]){1,200})\]\]"
)


def read_roll20(text: str, report: Report) -> list[Draft]:
    """Returns [] if the file is of another kind."""
    if not text.lstrip().startswith("!import-table"):
        return []
    check_lines(text)
    tables: dict[str, tuple[int, list[DraftRow]]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        command, *words = (_decoded(word) for word in re.split(r"\s--", line.strip()))
        if command == "!import-table" and words:
            tables.setdefault(words[0], (number, []))
        elif command == "!import-table-item" and len(words) > 1:
            # The script imports a weight of 0 as 1.
            weight = re.sub(r"^0*$", "1", (*words, "")[2])
            row = DraftRow((words[1],), number, weight=weight)
            tables.setdefault(words[0], (number, []))[1].append(row)
        elif command:
            report.error(
                number,
                "this is not a command that imports a table",
                "remove the line",
                code="bad-command",
            )
    settings = TableSettings(imported=True)
    return [
        Draft(
            tuple(replace(row, cells=(_with_rolls(row.cells[0], tables),)) for row in rows),
            Context(line, name, settings=settings, anchor=name),
        )
        for name, (line, rows) in tables.items()
    ]


def _decoded(word: str) -> str:
    word = word.strip().replace("[TABLEEXPORT:ESCAPE]", " --")
    return _CODE.sub(lambda code: "--" if code[1] == "-" else chr(int(code[1])), word)


def _with_rolls(text: str, names: Container[str]) -> str:
    def rewrite(found: re.Match[str]) -> str:
        if name := found["name"]:
            link = link_to_anchor(name, "") if name in names else link_to(name)
            return with_options(link, found["times"].strip("()[] "))
        written = re.sub(r"\[[^\[\]]*\]", "", found["dice"]).strip()
        if not re.search(r"(?i)(?<![a-z])d[\d%f]|^[\d\W]+$|@\{", written):
            # No roll, so a reference that the author wrote.
            return found[0]
        formula = from_roll20(written)
        if "d" not in formula:
            return written
        return f"[[{formula}]]" if is_rollable(formula) else f"`{found['dice'].strip()}`"

    return _ROLL.sub(rewrite, text)
