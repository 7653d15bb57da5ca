"""The markup of Obsidian's Dice Roller: `dice: 1d6` and `dice: [[Note#^block]]`."""

import re
from urllib.parse import unquote

from rollpress.dice.dialects import is_found_whole
from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule, Pieces, RuleMatch
from rollpress.readers.markdown.source import standing_at
from rollpress.regex import regex
from rollpress.text.plain import with_options

_ROLLER = r"`dice(?:-mod|[+-])?:[ \t]*(?P<formula>[^`\n]*)`"
_LINK = regex(
    r"(?P<times>[\dd+ -]*?)d?\s*(?:\[\[(?P<wiki>[^\[\]]+)\]\]|\[[^\[\]]*\]\((?P<file>[^()]+)\))"
    r"(?P<rest>.*)"
)
# How the plugin works out a result and shows it.
_FLAG = regex(
    r"\\?\|(?:nodice|(?:no)?(?:render|form|paren|round)|avg|none|ceil|floor|signed|xy"
    r"|text\([^()]*\)|lookup=[^|\\]*)(?=\s*(?:\\?\||$))"
)


def _roller(found: RuleMatch) -> Pieces:
    return found.reader.phrases(standing_at(found.span, _as_markdown(found["formula"])))


def _alone(found: RuleMatch) -> Pieces:
    """On a line of its own, a button for a table in the same note has nothing to print."""
    block = re.search(r"\^[\w-]+", found["formula"])
    is_beside = block and re.search(rf"(?m){re.escape(block[0])}[ \t]*$", found.source.text)
    return () if is_beside else _roller(found)


def _as_markdown(typed: str) -> str:
    """Returns a roller's formula as plain dice, or as a `[[link]]`."""
    formula = _FLAG.sub("", typed).strip()
    link = _LINK.fullmatch(formula)
    if link is None:
        rounding = re.search(r"\|(round|ceil|floor)\b", typed)
        if not rounding or "/" not in formula:
            return formula
        formula = f"{rounding[1]}({formula})"
        return formula if is_found_whole(formula) else f"[[{formula}]]"
    target = link["wiki"] or unquote(link["file"])
    target = re.sub(r"(?:\.md)?#?\^", "#^", target)
    times, column = link["times"].replace(" ", ""), link["rest"].strip("\\| ")
    lookup = re.search(r"\|lookup=([^|\\]*)", typed)
    reference = with_options(f"[[{target}]]", times, lookup[1].strip() if lookup else "")
    return reference + (f" ({column})" if column else "")


DICE_ROLLER = MarkdownDialect(
    lines=[MarkdownRule("`", rf"(?<![^\n]\n)(?=.*\^){_ROLLER}", _alone)],
    phrases=[MarkdownRule("`", _ROLLER, _roller)],
)
