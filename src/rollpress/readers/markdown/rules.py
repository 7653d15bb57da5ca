"""What a dialect of Markdown is made of."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from rollpress.immutable import immutable
from rollpress.model.document import Flow
from rollpress.model.inlines import Text, Words
from rollpress.model.problem import Span
from rollpress.readers.markdown.nesting import BlockPiece
from rollpress.readers.markdown.source import Excerpt, Substitution
from rollpress.text.tags import Tagged

if TYPE_CHECKING:
    from rollpress.readers.markdown.reader import MarkdownReader

# What a rule gives. A block among words parts the paragraph there.
MarkdownPiece = Tagged | BlockPiece
Pieces = Iterable[MarkdownPiece]


@immutable
class RuleMatch:
    """What a rule matched. `found["name"]` is the text of a group, or "" if it took no part."""

    match: re.Match[str]
    source: Excerpt
    reader: "MarkdownReader"

    def __getitem__(self, group: int | str) -> str:
        return self.match[group] or ""

    @property
    def span(self) -> Span:
        return self.source.span_at(self.match.start())

    @property
    def as_typed(self) -> Text:
        return Text(self[0], typed=self[0], span=self.span)

    def part(self, group: int | str) -> Excerpt:
        return self.source.part(*(self.match.span(group) if self[group] else (0, 0)))

    def words(self, group: int | str) -> Words:
        return self.reader.words(self.part(group))


def nothing(_: RuleMatch) -> Pieces:
    return ()


@immutable
class MarkdownRule:
    # The characters that a match can start with; none for any.
    starts: str
    pattern: str
    read: Callable[[RuleMatch], Pieces] = nothing
    # For a whole line. `quote`: only as a quote's first line. `top`: in no list or quote.
    # `indented`: even where its indent would make it code.
    where: Literal["", "quote", "top", "indented"] = ""

    @cached_property
    def among_words(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    @cached_property
    def as_line(self) -> re.Pattern[str]:
        return re.compile(rf"(?:{self.pattern})[ \t]*$", re.MULTILINE)


@immutable
class MarkdownDialect:
    """Rules come before CommonMark's own, and those of an earlier dialect first."""

    # For whole lines, which may end a paragraph; and for marks among words.
    lines: Sequence[MarkdownRule] = ()
    phrases: Sequence[MarkdownRule] = ()
    # Given a fence's first line and its text. None leaves it as code.
    fence: Callable[[str, Excerpt, "MarkdownReader"], Pieces | None] | None = None
    # What the program puts in before it reads the Markdown, as with its variables.
    substitutions: Callable[[str], Iterable[Substitution]] | None = None
    # In a pipe table, `||` and `^|` merge cells.
    merges_cells: bool = False
    # A pass over the finished tree.
    finish: Callable[[Flow], Flow] | None = None
