"""A piece of a file that knows where each of its characters stands."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from rollpress.immutable import immutable
from rollpress.model.problem import Span

# A start, an end, and what is read in place of the text between them.
Substitution = tuple[int, int, str]


@immutable
class Excerpt:
    text: str
    span_at: Callable[[int], Span]

    @property
    def span(self) -> Span:
        return self.span_at(0)

    def part(self, start: int, end: int | None = None) -> "Excerpt":
        return Excerpt(self.text[start:end], lambda at: self.span_at(start + at))

    def strip(self) -> "Excerpt":
        start = len(self.text) - len(self.text.lstrip())
        return self.part(start, max(start, len(self.text.rstrip())))

    def lines(self) -> list["Excerpt"]:
        return [self.part(*found.span()) for found in re.finditer(r"(?m)^.*$", self.text)]

    def substituted(self, changes: Iterable[Substitution]) -> "Excerpt":
        """Returns it with these changes made. One that overlaps an earlier one is passed over."""
        pieces, done = list[Excerpt](), 0
        for start, end, text in sorted(changes):
            if start >= done:
                pieces += (self.part(done, start), standing_at(self.span_at(start), text))
                done = end
        return joined([*pieces, self.part(done)]) if pieces else self


def whole_file(text: str, file: str, first_line: int) -> Excerpt:
    starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def span_at(at: int) -> Span:
        line = bisect_right(starts, at) - 1
        return Span(file, first_line + line, at - starts[line] + 1)

    return Excerpt(text, span_at)


def standing_at(span: Span, text: str) -> Excerpt:
    """Returns text that is not in the file letter for letter, and so has one place."""
    return Excerpt(text, lambda _: span)


def joined(pieces: Sequence[Excerpt], between: str = "") -> Excerpt:
    if len(pieces) == 1:
        return pieces[0]
    starts = [0, *accumulate(len(piece.text) + len(between) for piece in pieces[:-1])]

    def span_at(at: int) -> Span:
        number = bisect_right(starts, at) - 1
        return pieces[number].span_at(at - starts[number])

    return Excerpt(between.join(piece.text for piece in pieces), span_at)
