"""Footnotes, numbered in the order in which they are first called."""

import re
from collections.abc import Iterator

from rollpress.model.document import (
    CALL,
    Element,
    Flow,
    Paragraph,
    rebuilt,
    reworded,
    walk,
)
from rollpress.model.problem import Report
from rollpress.text.markup import outside_code

# `[^label]`, or Obsidian's `^[a note in place]`.
_CALL = r"\[\^([^\s\[\]]+)\]|\^\[((?:[^\[\]]|\[[^\[\]]*\])+)\]"


class Footnotes:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.notes: list[str] = []
        self._written: dict[str, tuple[str, int]] = {}
        self._numbers: dict[str, int] = {}

    def define(self, label: str, flow: Flow, line: int) -> None:
        if label.lower() in self._written:
            message = f"the footnote `[^{label}]` is written twice, and only the first prints"
            self.report.warning(line, message, "give this one another label", code="footnote-twice")
        lines = (" ".join(each.texts()) for each in walk(flow))
        self._written.setdefault(label.lower(), ("<br>".join(filter(None, lines)), line))

    def called_in(self, flow: Flow) -> Flow:
        flow = rebuilt(flow, self._calls)
        for label, (_, line) in self._written.items():
            if label not in self._numbers:
                message = f"nothing calls the footnote `[^{label}]`, so it does not print"
                self.report.warning(
                    line,
                    message,
                    f"put `[^{label}]` in the text that it is about",
                    code="unused-footnote",
                )
        return flow

    def _calls(self, element: Element) -> Iterator[Element]:
        """A paragraph's notes go to the foot of the page. Those of a table or title follow it."""
        first, at_foot = len(self.notes), isinstance(element, Paragraph)
        yield reworded(element, lambda text, line: self._numbered(text, line, at_foot))
        for number in range(first + 1, len(self.notes) + 1) if not at_foot else ():
            yield Paragraph(f"<sup>{number}</sup> {self.notes[number - 1]}", role="note")
            self.notes[number - 1] = ""

    def _numbered(self, text: str, line: int, at_foot: bool) -> str:
        def call(found: re.Match[str]) -> str:
            label = (found[1] or found[0]).lower()
            if label in self._numbers:
                return f"<sup>{self._numbers[label]}</sup>"
            if found[1] and label not in self._written:
                hint = f"write it on a line of its own: `{found[0]}: the note`"
                self.report.warning(
                    line, f"there is no footnote `{found[0]}`", hint, code="unknown-footnote"
                )
                return found[0]
            self.notes.append("")
            number = self._numbers[label] = len(self.notes)
            # A note that calls another has that one after it, in brackets.
            note = self._numbered(found[2] or self._written[label][0], line, at_foot=False)
            inner = [f"(<sup>{n}</sup> {own})" for n, own in enumerate(self.notes, 1) if n > number]
            self.notes[number - 1 :] = [" ".join([note, *inner]), *[""] * len(inner)]
            return f"{CALL}{number}{CALL}" if at_foot else f"<sup>{number}</sup>"

        return outside_code(_CALL, call, text) if "^" in text else text
