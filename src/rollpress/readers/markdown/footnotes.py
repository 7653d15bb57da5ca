"""Footnotes that are written apart from their calls: `[^1]`, and `[^1]: the note`."""

from dataclasses import replace

from rollpress.model.document import Flow, all_reworded
from rollpress.model.inlines import Inline, Note, Text, Words, rewritten
from rollpress.model.problem import Report, Span
from rollpress.readers.markdown.nesting import words_in


class FootnoteTexts:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.is_called = False
        self._written: dict[str, tuple[Words, Span]] = {}

    def define(self, label: str, flow: Flow, span: Span) -> None:
        if label.lower() in self._written:
            message = f"the footnote `[^{label}]` is written twice, and only the first prints"
            self.report.warning(span, message, "give this one another label", code="footnote-twice")
        self._written.setdefault(label.lower(), (words_in(flow), span))

    def filled_in(self, flow: Flow) -> Flow:
        """Returns the flow with each note's words at its first call."""
        waiting = dict(self._written)

        def filled(call: Inline) -> list[Inline]:
            if not isinstance(call, Note) or not call.label:
                return [call]
            if call.label in self._written:
                return [replace(call, words=waiting.pop(call.label, ((),))[0])]
            hint = f"write it on a line of its own: `{call.typed}: the note`"
            message = f"there is no footnote `{call.typed}`"
            self.report.warning(call.span, message, hint, code="unknown-footnote")
            return [Text(call.typed or "", typed=call.typed, span=call.span)]

        if self.is_called:
            flow = all_reworded(flow, lambda words: rewritten(words, filled))
        for label, (_, span) in waiting.items():
            message = f"nothing calls the footnote `[^{label}]`, so it does not print"
            hint = f"put `[^{label}]` in the text that it is about"
            self.report.warning(span, message, hint, code="unused-footnote")
        return flow
