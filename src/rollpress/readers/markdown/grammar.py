"""CommonMark's parser, with rules that hand each line and each mark to the dialects first."""

import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from rollpress.readers.markdown.tables import pipe_table_end, tabbed_table_end
from rollpress.regex import regex
from rollpress.text.tags import ATTRIBUTES

LAYOUT_TAGS = (
    "div|details|summary|section|article|aside|center|figure|figcaption|blockquote|header|footer"
    "|main|p|hr|ul|ol|li|h[1-6]"
)
# A rule with these may end a paragraph, with no empty line between.
_INTERRUPTS: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
_TAG = rf"</?(?:{LAYOUT_TAGS}){ATTRIBUTES}>"
_STARTS_HTML = regex(rf"{_TAG}|<(?:table|script|pre)\b", re.IGNORECASE)
# These go on to their ends, past empty lines.
_WHOLE = regex(r"`[^`]*`|<(/?)(?:table|script|pre)\b", re.IGNORECASE)
_NUMBERED = regex(r"\d{1,9}[.)][ \t]+\S")
# HTML whose end is sought to the last line in vain, before the search is given up.
_MOST_UNCLOSED = 10


class _Markdown(MarkdownIt):
    """Leaves addresses as they were typed. The renderer checks where each one leads."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


@cache
def grammar() -> MarkdownIt:
    # Past its limit on nesting, the parser would drop text; the reader refuses that depth.
    parser = _Markdown("commonmark", {"maxNesting": 100}).use(deflist_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False).enable("strikethrough")
    parser.disable(["html_block", "html_inline", "footnote_ref", "fragments_join"])
    parser.core.ruler.disable("inline")
    blocks = parser.block.ruler
    blocks.before("code", "line", _line, _INTERRUPTS)
    blocks.before("code", "html", _html, _INTERRUPTS)
    blocks.before("code", "grid", _grid, {"alt": ["paragraph", "reference"]})
    blocks.before("paragraph", "numbers", _numbers, {"alt": ["paragraph"]})
    parser.inline.ruler.before("text", "phrase", _phrase)
    return parser


def _text(state: StateBlock, line: int) -> str:
    """Returns a line less its indent, and the marks of the quotes and lists that it stands in."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _take(state: StateBlock, kind: str, start: int, stop: int) -> Token:
    token = state.push(kind, "", 0)
    token.content = "\n".join(_text(state, line) for line in range(start, stop))
    token.map, state.line = [start, stop], stop
    return token


def _line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    at = state.bMarks[start] + state.tShift[start]
    rules = state.env["lines"]
    for rule in rules.get(state.src[at : at + 1], rules[""]):
        if rule.where == "quote":
            allowed = bool(state.tokens) and state.tokens[-1].type == "blockquote_open"
            allowed = allowed and not silent
        else:
            allowed = rule.where != "top" or not state.level
        allowed = allowed and (rule.where == "indented" or not state.is_code_block(start))
        if allowed and (found := rule.as_line.match(state.src, at)):
            if not silent:
                stop = min(start + found[0].count("\n") + 1, end)
                _take(state, "rule", start, stop).meta = {"rule": rule, "found": found}
            return True
    return False


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line that starts with HTML, and the lines that its text or its table runs on to."""
    line = _text(state, start)
    if line[:1] != "<" or not _STARTS_HTML.match(line) or state.is_code_block(start):
        return False
    if silent:
        return True
    stop, depth, runs_on = start + 1, _depth(line), not line.rstrip().endswith(">")
    seeks = state.env.setdefault("unclosed", 0) < _MOST_UNCLOSED
    while stop < end and ((depth > 0 and seeks) or (runs_on and not state.isEmpty(stop))):
        line = _text(state, stop)
        if depth <= 0 and _STARTS_HTML.match(line):
            break
        stop, runs_on, depth = stop + 1, runs_on and depth <= 0, depth + _depth(line)
    if depth > 0:  # It never ends, so it must not swallow the rest of the book.
        state.env["unclosed"] += 1
        stop = next((n for n in range(start + 1, stop) if state.isEmpty(n)), stop)
    return bool(_take(state, "html", start, stop))


def _depth(line: str) -> int:
    return sum({"": 1, "/": -1, None: 0}[found[1]] for found in _WHOLE.finditer(line))


def _grid(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first = _text(state, start)
    if "|" not in first and "\t" not in first:
        return False

    def line_at(offset: int) -> str:
        line = start + offset
        inside = 0 <= line < end and (offset < 0 or state.sCount[line] >= state.blkIndent)
        return _text(state, line) if inside else ""

    if not state.is_code_block(start) and (lines := pipe_table_end(line_at, silent)):
        return silent or bool(_take(state, "pipes", start, start + lines))
    # Cells that are pasted from a spreadsheet begin with a tab if their corner is empty.
    if state.is_code_block(start) and (start + 1 == end or state.is_code_block(start + 1)):
        return False
    if (lines := tabbed_table_end(line_at, silent)) and not silent:
        token = _take(state, "tabs", start, start + lines)
        if not state.level:
            token.content = state.getLines(start, start + lines, 0, False)
    return bool(lines)


def _numbers(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A list that does not begin with 1 may follow a line of text, if it is plainly a list."""
    if not silent or not _NUMBERED.match(_text(state, start)):
        return False
    goes_on = start + 1 < end and _NUMBERED.match(_text(state, start + 1))
    return bool(goes_on) and not _text(state, start - 1)[:1].isdigit()


class PlacedState(StateInline):
    """Gives each token the place in the text where it starts, as `meta["at"]`."""

    mark_at = text_at = 0

    def pushPending(self) -> Token:
        token = super().pushPending()
        token.meta["at"] = self.text_at
        return token

    def push(self, ttype: str, tag: str, nesting: Any) -> Token:
        token = super().push(ttype, tag, nesting)
        token.meta["at"] = self.mark_at
        return token


def _phrase(state: StateInline, silent: bool) -> bool:
    if not silent and isinstance(state, PlacedState):
        state.mark_at = state.pos
        state.text_at = state.text_at if state.pending else state.pos
    for rule in state.env["phrases"].get(state.src[state.pos], ()):
        if found := rule.among_words.match(state.src, state.pos, state.posMax):
            if not silent:
                state.push("rule", "", 0).meta |= {"rule": rule, "found": found}
            state.pos = found.end()
            return True
    return False


def inline_tokens(text: str, env: dict[str, Any]) -> list[Token]:
    state = PlacedState(text, grammar(), env, [])
    state.md.inline.tokenize(state)
    for rule in state.md.inline.ruler2.getRules(""):
        rule(state)
    return state.tokens
