"""A text file's front matter: YAML between `---` lines, or TOML between `+++` lines."""

import re

from rollpress.immutable import immutable
from rollpress.model.problem import MistakeOnLine, Report
from rollpress.regex import regex
from rollpress.sources.nodes import QUOTE_IT, Node
from rollpress.sources.yaml_nodes import parse_yaml
from rollpress.text.hidden import without_hidden

# The first line must be a key or a comment: two rules with prose between them are not front matter.
_KEY = r"""(?:[\w-]+|[a-z]+(?: [a-z]+){1,2}|[Dd]ate [A-Za-z]+|"[^"\n]+"|'[^'\n]+'):"""
_FRONT_MATTER = regex(
    rf"\n*---[ \t]*\n((?:(?=\n*(?:#.*\n)?{_KEY})(?s:.*?)\n)??)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_TOML = regex(r"\+\+\+[ \t]*\n((?s:.*?)\n)??\+\+\+[ \t]*(?:\n|\Z)")


@immutable
class TitledText:
    # Empty if the front matter gives none.
    title: str
    front_matter: dict[str, Node]
    text: str
    line: int


def split_front_matter(text: str, report: Report) -> TitledText:
    keys: dict[str, Node] = {}
    if front := _FRONT_MATTER.match(text):
        value = parse_yaml(front[1], report, text.count("\n", 0, front.start(1)) + 1).value
        keys = {key.lower(): node for key, node in value.items()} if isinstance(value, dict) else {}
    elif front := _TOML.match(text):
        keys = {key.lower(): node for key, node in _toml(front[1] or "").items()}
    start = front.end() if front else 0
    title = keys.pop("title", Node("", 1))
    if not isinstance(title.value, str):
        report.error(title.line, "`title` must be text", QUOTE_IT, code="bad-value")
    named = without_hidden(title.value).strip() if isinstance(title.value, str) else ""
    return TitledText(named, keys, text[start:], text.count("\n", 0, start) + 1)


def _toml(text: str) -> dict[str, Node]:
    """Returns its keys as YAML's would be read: every value is text. Raises Mistake."""
    import tomllib

    def node(value: object, line: int) -> Node:
        if isinstance(value, dict):
            return Node({key: node(each, line) for key, each in value.items()}, line)
        if isinstance(value, list):
            return Node([node(each, line) for each in value], line)
        return Node(str(value).lower() if isinstance(value, bool) else str(value), line)

    starts = [re.split(r"[\s=.\]]", line.strip("[ \t"))[0] for line in text.split("\n")]
    try:
        values = tomllib.loads(text)
        return {k: node(v, starts.index(k) + 2 if k in starts else 2) for k, v in values.items()}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        place = re.search(r" \(at (?:line (\d+))?.*", str(error))
        message = f"this is not TOML: {str(error)[: place.start()] if place else 'it is too deep'}"
        line = int(place[1]) + 1 if place and place[1] else 1
        hint = 'between `+++` lines, write `title = "Like this"`'
        raise MistakeOnLine(line, message, hint, code="bad-toml") from error
