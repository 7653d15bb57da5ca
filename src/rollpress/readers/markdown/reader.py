"""Markdown to the tree. Pages, table files and intros are all read here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from textwrap import dedent
from typing import Any

from markdown_it.tree import SyntaxTreeNode

from rollpress.model.document import Code, Divider, Flow, Heading, Inset, Quote, Terms
from rollpress.model.inlines import Break, Text, Words
from rollpress.model.problem import MistakeOnLine, Problem, Report, Span
from rollpress.readers.footnotes import with_notes_numbered
from rollpress.readers.markdown.attributes import ending_attributes
from rollpress.readers.markdown.dialects.chosen import IN_SHORT_TEXTS, dialects_of
from rollpress.readers.markdown.footnotes import FootnoteTexts
from rollpress.readers.markdown.grammar import grammar, inline_tokens
from rollpress.readers.markdown.lists import list_of
from rollpress.readers.markdown.nesting import DEEPEST, BlockPiece, Closing, Opening, nested
from rollpress.readers.markdown.paragraphs import as_blocks, as_words, commonmark_piece
from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownPiece, MarkdownRule, RuleMatch
from rollpress.readers.markdown.source import Excerpt, Substitution, joined, whole_file
from rollpress.readers.markdown.tables import pipe_table, tabbed_table
from rollpress.regex import regex
from rollpress.sources.limits import MAX_PARAGRAPH_LENGTH
from rollpress.text.hidden import hidden_in

_MAY_BE_MARKED = regex(r"[\n$&*:<=@\[\\^_`{}~]")
_STRAY_ROW = regex(r"(?m)^[ \t]*\|.*\|[ \t]*$")
# Six words or more, that begin as a sentence does.
_SENTENCE = regex(r"""\s*[*_"'“„«]*(?![a-z])[^\W\d_]\S*(?: [^\s=|]+){5}""")
# A table, a list or a quote goes on past a line that is hidden.
_GOES_ON = regex(r"[ \t]*(?:[|>]|[-*+] |\d+[.)] )")


def read_titled(
    text: str, report: Report, first_line: int, in_vault: bool = False
) -> tuple[Flow, str]:
    """Returns the tree, and the title that a dialect's own header gives. Raises Mistake."""
    flow, title, problems = _read(text, report.file, first_line, in_vault)
    report.problems += problems
    return flow, title


# The preview reads every page again at each save.
@lru_cache(maxsize=256)
def _read(text: str, file: str, line: int, in_vault: bool) -> tuple[Flow, str, tuple[Problem, ...]]:
    reader = MarkdownReader(dialects_of(text, in_vault), Report(file))
    flow = reader.document(whole_file(text, file, line))
    # A brew's own header is not on its pages, so a title that is goes first.
    is_titled = bool(flow) and isinstance(flow[0], Heading) and flow[0].level == 1
    return flow, "" if is_titled else reader.title, tuple(reader.report.problems)


def read_short(text: str) -> Flow:
    """Returns the blocks of an intro or a reminder. They are in no file, so they have no spans."""
    text = re.sub(r"\r\n?", "\n", text)
    try:
        return MarkdownReader(IN_SHORT_TEXTS, Report("")).document(
            Excerpt(text, lambda _: Span(""))
        )
    except MistakeOnLine:
        return (Code(text),)


class MarkdownReader:
    def __init__(self, dialects: Sequence[MarkdownDialect], report: Report) -> None:
        self.dialects, self.report = dialects, report
        self.footnotes = FootnoteTexts(report)
        self.title = ""
        # For rules that act once in a file, or only after another has.
        self.seen: set[str] = set()
        # The tags that have an end somewhere in the file.
        self.ended: set[str] = set()
        self._env: dict[str, Any] = {
            "lines": _by_start([rule for each in dialects for rule in each.lines]),
            "phrases": _by_start([rule for each in dialects for rule in each.phrases]),
        }
        self._depth = self._open_tags = 0

    def document(self, source: Excerpt) -> Flow:
        self.ended = {tag.lower() for tag in re.findall(r"</(\w+)", source.text)}
        flow = self.footnotes.filled_in(nested(self.blocks(source), self.report))
        for dialect in self.dialects:
            flow = dialect.finish(flow) if dialect.finish else flow
        return with_notes_numbered(flow)

    def blocks(self, source: Excerpt) -> list[BlockPiece]:
        """Returns the blocks of a text, with the marks of its boxes still among them."""
        source = source.substituted(self._hidden(source))
        for dialect in self.dialects:
            if dialect.substitutions:
                source = source.substituted(dialect.substitutions(source.text))
        tree = SyntaxTreeNode(grammar().parse(source.text, self._env))
        return self._pieces(tree.children, _Lines(source))

    def words(self, source: Excerpt) -> Words:
        return as_words(self.phrases(source))

    def phrases(self, source: Excerpt) -> list[MarkdownPiece]:
        text = source.text
        if len(text) > MAX_PARAGRAPH_LENGTH and "\n" in text and not text.startswith("<"):
            # A table file's rows, with no empty line among them. Time grows faster than length.
            lines = ((Break(hard=False), *self.phrases(line.strip())) for line in source.lines())
            return [piece for line in lines for piece in line][1:]
        if not _MAY_BE_MARKED.search(text) or (len(text) > MAX_PARAGRAPH_LENGTH and text[0] != "<"):
            return [Text(text, typed=text, span=source.span)]
        self._descend(source.span)
        pieces: list[MarkdownPiece] = []
        for token in inline_tokens(text, self._env):
            if token.type == "rule":
                pieces += token.meta["rule"].read(RuleMatch(token.meta["found"], source, self))
            elif token.content or token.type != "text":
                pieces.append(commonmark_piece(token, source.span_at(token.meta["at"])))
        self._depth -= 1
        return pieces

    def _hidden(self, source: Excerpt) -> Iterator[Substitution]:
        text = source.text
        for start, end in hidden_in(text):
            if end is None:
                message = "this is hidden and never closed, so nothing after it prints"
                hint = "close it, or remove its opening mark"
                self.report.warning(source.span_at(start), message, hint, code="unclosed-comment")
                end = len(text)
            left, right = text.rfind("\n", 0, start) + 1, text.find("\n", end) + 1 or len(text)
            if not text[end:right].strip():
                before = text[left:start]
                is_line = not before.strip("> \t") and _GOES_ON.match(text, right)
                # An empty comment is how Markdown parts two lists.
                if is_line and text[start:end] != "<!-- -->":
                    start, end = left, right
                elif before.strip("> \t"):  # The spaces around it must not add up to a line break.
                    start = left + len(before.rstrip())
            yield start, end, ""

    def _descend(self, span: Span) -> None:
        self._depth += 1
        if self._depth > 2 * DEEPEST:
            message = f"lists, quotes and boxes stand more than {DEEPEST} deep here"
            raise MistakeOnLine(span, message, "indent them less", code="over-limit")

    def _pieces(self, branches: Sequence[SyntaxTreeNode], lines: "_Lines") -> list[BlockPiece]:
        pieces: list[BlockPiece] = []
        for branch in branches:
            self._descend(lines.start_of(branch))
            for piece in self._block(branch, lines):
                if isinstance(piece, Opening) and piece.until not in (":::", ">"):
                    self._open_tags += 1
                elif isinstance(piece, Closing) and piece.mark not in (":::", "p"):
                    self._open_tags = max(self._open_tags - 1, 0)
                pieces.append(piece)
            self._depth -= 1
        return pieces

    def _flow(self, branches: Sequence[SyntaxTreeNode], lines: "_Lines") -> Flow:
        outside = self._open_tags
        flow = nested(self._pieces(branches, lines), self.report)
        self._open_tags = outside
        return flow

    def _block(self, branch: SyntaxTreeNode, lines: "_Lines") -> Iterator[BlockPiece]:
        span, children = lines.start_of(branch), branch.children
        match branch.type:
            case "paragraph" | "dt" | "html":
                source = lines.text_of(children[0] if children else branch)
                if branch.type == "paragraph" and (row := _STRAY_ROW.search(source.text)):
                    message = "this row belongs to no table"
                    hint = "remove the empty line above it, or give it a header and a line `|---|`"
                    self.report.warning(
                        source.span_at(row.start()), message, hint, code="stray-row"
                    )
                yield from as_blocks(self.phrases(source))
            case "heading":
                source, given = ending_attributes(lines.text_of(children[0]))
                level, words = int(branch.tag[1]), self.words(source)
                yield Heading("", level, words, given.classes, anchor=given.anchor, span=span)
            case "rule":
                found = RuleMatch(branch.meta["found"], lines.source, self)
                yield from as_blocks(branch.meta["rule"].read(found))
            case "bullet_list" | "ordered_list":
                items = [self._flow(item.children, lines) for item in children]
                numbers = [item.info for item in children if branch.type == "ordered_list"]
                inside = (each for item in children for each in item.children)
                tight = all(each.hidden for each in inside if each.type == "paragraph")
                yield list_of(items, numbers, tight, span)
            case "blockquote":
                flow = self._flow(children, lines)
                is_callout = children and children[0].meta.get("rule", _ANY).where == "quote"
                boxed = is_callout and all(isinstance(each, Inset) for each in flow)
                yield from flow if boxed else [Quote(flow, span=span)] if flow else ()
            case "code_block" if self._open_tags:  # HTML is indented by habit.
                yield from self.blocks(lines.text_of(branch, dedent(branch.content)))
            case "code_block":
                if _SENTENCE.match(branch.content):
                    message = "this paragraph is indented, so it prints as code, with its marks"
                    hint = "remove the indent; if it is code, put a line of ``` above and below it"
                    self.report.warning(span, message, hint, code="indented-prose")
                yield Code(branch.content, span=span)
            case "fence":
                yield from self._fence(branch, lines.text_of(branch, below=1), span)
            case "hr":
                yield Divider(span=span)
            case "dl":
                yield from self._terms(children, lines)
            case "pipes":
                merges = any(dialect.merges_cells for dialect in self.dialects)
                yield from pipe_table(lines.text_of(branch), self.words, merges, self.report)
            case "tabs":
                yield tabbed_table(lines.text_of(branch), self.words)
            case "footnote_reference":
                self.footnotes.define(branch.meta["label"], self._flow(children, lines), span)

    def _fence(self, branch: SyntaxTreeNode, body: Excerpt, span: Span) -> Iterator[BlockPiece]:
        info = branch.info.strip()
        for dialect in self.dialects:
            if dialect.fence and (pieces := dialect.fence(info, body, self)) is not None:
                return as_blocks(pieces)
        return iter([Code(branch.content, info.partition(" ")[0], span=span)])

    def _terms(self, children: Sequence[SyntaxTreeNode], lines: "_Lines") -> Iterator[Terms]:
        terms = Terms((), (), span=lines.start_of(children[0]))
        for child in children:
            if child.type == "dt":
                own = self._flow([child], lines)
                terms = replace(terms, terms=(*terms.terms, own), meanings=(*terms.meanings, ()))
            else:
                meaning = terms.meanings[-1] + self._flow(child.children, lines)
                terms = replace(terms, meanings=(*terms.meanings[:-1], meaning))
        yield terms


_ANY = MarkdownRule("", "")


class _Lines:
    """Finds where the parser's blocks stand in the source."""

    def __init__(self, source: Excerpt) -> None:
        self.source = source
        self._starts = [0, *(found.end() for found in re.finditer("\n|$", source.text))]

    def start_of(self, branch: SyntaxTreeNode) -> Span:
        start, end = self._bounds(branch.map[0] if branch.map else 0)
        marks = " \t" if branch.type == "blockquote" else " \t>"
        return self.source.span_at(end - len(self.source.text[start:end].lstrip(marks)))

    def text_of(self, branch: SyntaxTreeNode, text: str = "", below: int = 0) -> Excerpt:
        """Returns a block's text. Each of its lines is the end of a line of the source."""
        pieces, first = [], (branch.map[0] if branch.map else 0) + below
        for number, line in enumerate((text or branch.content).split("\n"), first):
            start, end = self._bounds(number)
            at = self.source.text.rfind(words := line.lstrip(), start, end)
            at = max(at - len(line) + len(words), start)
            pieces.append(Excerpt(line, self.source.part(at, at).span_at))
        return joined(pieces, "\n")

    def _bounds(self, line: int) -> tuple[int, int]:
        line = min(line, len(self._starts) - 2)
        return self._starts[line], self._starts[line + 1]


def _by_start(rules: Sequence[MarkdownRule]) -> dict[str, list[MarkdownRule]]:
    """Returns the rules to try at each character; under "", those for any other."""
    starts = {"", *(start for rule in rules for start in rule.starts)}
    return {
        start: [rule for rule in rules if not rule.starts or (start and start in rule.starts)]
        for start in starts
    }
