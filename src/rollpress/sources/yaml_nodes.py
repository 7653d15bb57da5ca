"""YAML text to nodes, with messages for the slips that writers make."""

import re
from collections.abc import Iterator
from typing import Any

from rollpress.model.problem import MistakeOnLine, Report, quoted
from rollpress.sources.limits import SPLIT_IT
from rollpress.sources.nodes import MAX_DEPTH, QUOTE_IT, Node, listed, paired
from rollpress.text.hidden import without_hidden

# Values that aliases may repeat in one file; a few nested aliases can stand for billions.
MAX_ALIASED = 200_000
# Characters of a long text that count as one value.
VALUE_LENGTH = 50
MAX_YAML_VALUES = 60_000


def parse_yaml(text: str, report: Report, first_line: int = 1, several: bool = False) -> Node:
    """With `several`, documents in a row are a list. Raises Mistake where the text is not YAML."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    builder = _NodeBuilder(text, YAML(typ="base", pure=True).parse(text), report, first_line)
    try:
        return builder.document(several)
    except YAMLError as error:
        raise builder.explain(error) from error
    except (AssertionError, ValueError, OverflowError) as error:
        # The library's answer to an unknown %YAML version or an impossible \U escape.
        if isinstance(error, MistakeOnLine):
            raise
        raise MistakeOnLine(None, f"this is not valid YAML: {error}", code="bad-yaml") from error


class _NodeBuilder:
    def __init__(self, text: str, events: Iterator[Any], report: Report, first_line: int) -> None:
        self.text = text
        self.events = events
        self.report = report
        self.first_line = first_line
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.built = 0
        self.aliased = 0

    def document(self, several: bool) -> Node:
        documents = [
            self.node(next(self.events), 0)
            for event in self.events
            if type(event).__name__ == "DocumentStartEvent"
        ]
        filled = [document for document in documents if document.value != ""]
        if len(filled) > 1 and several and all(document.keys for document in filled):
            return Node(filled, filled[0].line)
        if len(filled) > 1:
            raise MistakeOnLine(
                filled[1].line,
                "a second YAML document starts here",
                "give it a file of its own",
                code="bad-yaml",
            )
        return filled[0] if filled else Node("", self.first_line)

    def node(self, event: Any, depth: int) -> Node:
        kind = type(event).__name__
        line = event.start_mark.line + self.first_line
        if kind == "AliasEvent":
            return self.alias(event.anchor, line)
        if depth > MAX_DEPTH:
            raise MistakeOnLine(
                line, f"values are nested more than {MAX_DEPTH} deep", code="over-limit"
            )
        if event.tag and not event.tag.startswith("tag:yaml.org"):
            raise MistakeOnLine(
                line, "YAML does not allow text to start with `!`", QUOTE_IT, code="bad-yaml"
            )
        before = self.built
        self.built += 1
        if self.built - self.aliased > MAX_YAML_VALUES:
            raise MistakeOnLine(
                line, f"the file has over {MAX_YAML_VALUES:,} values", SPLIT_IT, code="over-limit"
            )
        if kind == "ScalarEvent":
            node = Node(without_hidden(self.scalar(event, line)), line)
            self.built += len(node.value) // VALUE_LENGTH
        elif kind == "SequenceStartEvent":
            node = Node(listed(self.children(depth), line), line)
        else:
            node = Node(self.mapping(list(self.children(depth))), line)
        if event.anchor:
            self.anchors[event.anchor] = node, self.built - before
        return node

    def children(self, depth: int) -> Iterator[Node]:
        while not type(event := next(self.events)).__name__.endswith("EndEvent"):
            yield self.node(event, depth + 1)

    def scalar(self, event: Any, line: int) -> str:
        if not event.style:
            end = event.end_mark.index
            if lost := re.match(r" (#\w.*)", self.text[end : end + 80]):
                self.report.warning(
                    line,
                    f"YAML takes {quoted(lost[1])} as a comment, so it is left out",
                    "put the whole text in quotes, or a space after the `#` if it is a comment",
                    code="yaml-comment",
                )
            if self.text[end - 1 : end].isdigit() and self.text[end : end + 1] == ",":
                self.check_comma(str(event.value), end, line)
        # Joins the halves of an emoji that was written as two \u escapes.
        return str(event.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def check_comma(self, value: str, end: int, line: int) -> None:
        """Between brackets a comma ends a value, even that of `1,000 gold`."""
        number = re.search(r"(?:^|[^\w.-])([1-9]\d{0,2})$", value[-5:])
        after = re.match(r",(\d+)\b( ?[^\s,\]}])?", self.text[end : end + 20])
        if not number or not after:
            return
        # Its neighbours, as far as the nearest brackets.
        around = re.split(r"[\[\]{}]", self.text[max(end - 80, 0) : end])[-1]
        around += re.split(r"[\[\]{}]", self.text[end : end + 80])[0]
        spaced, worded = bool(re.search(r",\s", around)), bool(after[2]) or not value.isdigit()
        is_thousands = len(after[1]) == 3 and (spaced or worded or after[1][0] == "0")
        if is_thousands or (spaced and worded):
            self.report.error(
                line,
                f"YAML takes the comma in `{number[1]},{after[1]}` for the end of a value",
                "if it is one number, put its whole text in quotes; if not, add a space",
                code="comma-in-number",
            )

    def alias(self, name: str, line: int) -> Node:
        if name not in self.anchors:
            raise MistakeOnLine(
                line, "YAML does not allow text to start with `*`", QUOTE_IT, code="bad-yaml"
            )
        node, size = self.anchors[name]
        self.built += size
        self.aliased += size
        if self.aliased > MAX_ALIASED:
            raise MistakeOnLine(
                line,
                f"aliases repeat more than {MAX_ALIASED:,} values",
                "use fewer aliases",
                code="over-limit",
            )
        return Node(node.value, line)

    def mapping(self, children: list[Node]) -> dict[str, Node]:
        own = paired(children, self.report)
        if merge := own.pop("<<", None):
            for source in merge.value if isinstance(merge.value, list) else [merge]:
                if not isinstance(source.value, dict):
                    raise MistakeOnLine(
                        merge.line, "`<<` can only merge keys and values", code="bad-yaml"
                    )
                own = source.value | own
        return own

    def explain(self, error: Exception) -> MistakeOnLine:
        mark = getattr(error, "problem_mark", None)
        if mark is None:
            line = self.text.count("\n", 0, getattr(error, "position", 0)) + self.first_line
            return MistakeOnLine(
                line, "this line holds a control character", "retype the line", code="bad-yaml"
            )
        problem, context = getattr(error, "problem", ""), getattr(error, "context", "") or ""
        if re.search("quoted|flow|simple key", context):
            # The place where it was opened says more than the place where the parser gave up.
            mark = getattr(error, "context_mark", None) or mark
        line = mark.line + self.first_line
        written = self.text.split("\n")[min(mark.line, self.text.count("\n"))]
        value = re.sub(r"^\s*(- +)*(\w+: +)?", "", written)
        if "'\\t'" in problem:
            return MistakeOnLine(
                line, "YAML does not allow a tab here", "use spaces", code="bad-yaml"
            )
        if "escape" in problem:
            return MistakeOnLine(
                line,
                "`\\` has a meaning inside double quotes",
                "use 'single' ones",
                code="bad-yaml",
            )
        if start := re.match(r"\[\[|[*&!@`%>|]|\[.*\]\s*\S|\{.*\}\s*\S", value):
            sign = "[[" if start[0] == "[[" else value[0]
            return MistakeOnLine(
                line, f"YAML does not allow text to start with `{sign}`", QUOTE_IT, code="bad-yaml"
            )
        if value.startswith(("'", '"')):
            return MistakeOnLine(
                line,
                "the quotes here do not enclose the whole text",
                "close them at its end; to keep quotes in the text, put the other kind around it",
                code="bad-yaml",
            )
        if "mapping values" in problem and re.search(r":(\s|$)", value):
            return MistakeOnLine(
                line, "YAML takes the colon in this text for a key", QUOTE_IT, code="bad-yaml"
            )
        return MistakeOnLine(
            line,
            f"this is not valid YAML: {problem}",
            "check that the line is indented like its neighbours, and that each bracket is closed",
            code="bad-yaml",
        )
