"""The pass that fills in `{{ figures }}`, and obeys `{% set %}` and `{% if %}`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import groupby

from rollpress.book.parts import Embed
from rollpress.book.quoting.sandbox import AS_TYPED, Named, evaluate, printed
from rollpress.immutable import immutable
from rollpress.model.document import Cells, Element, Flow, Items, Paragraph, inlines_of_flow
from rollpress.model.inlines import Braces, Container, Inline, Text, Words, stripped
from rollpress.model.problem import Mistake, Report, Stopped, did_you_mean, quoted
from rollpress.model.section import Section
from rollpress.regex import regex

_STATEMENT = regex(r"\{%[-+]?\s*(\w*)\s*(.*?)\s*[-+]?%\}", re.DOTALL)
_SET = regex(r"([^\W\d]\w*)\s*=(?!=)(.+)", re.DOTALL)
# What a name is called with is left out, and so are filters and parts after a dot.
_NAME = regex(r"""(?:"[^"]*"|'[^']*'|[|.]\s*\w+)|\b([^\W\d]\w*)\b( *\()?""")
_ONLY_A_SUM = regex(
    r"""(?=\s*(?:[-("'\d]|not|[tT]rue|[fF]alse))(?>(?:\d+\b|"[^"]*"|'[^']*'|[|.]\s*\w+|[-+*/%().,<>=!\s]"""
    r"|\b(?:and|or|not|if|else|[tT]rue|[fF]alse)\b)+)",
    re.DOTALL,
)
_KEYWORDS = {"and", "or", "not", "if", "else", "true", "false", "True", "False"}


def with_figures(flow: Flow, values: Mapping[str, object], report: Report) -> Flow:
    """Returns the flow with no `Braces` left. Raises Stopped, from the Mistake that caused it."""
    if not any(isinstance(each, Braces) for each in inlines_of_flow(flow)):
        return flow
    filler = _Filler(dict(values), report)
    flow = filler.flow(flow)
    if unclosed := next((each for each in filler.conditions if not each.is_foreign), None):
        message, hint = "this `if` never ends", "put `{% endif %}` after the words that it is for"
        raise Stopped(unclosed.tag.span.problem("error", message, hint, code="bad-braces"))
    return flow


@immutable
class _Placed(Inline):
    """A table or a sheet among words, until their block is parted around it."""

    section: Section


@dataclass
class _Condition:
    tag: Braces
    is_foreign: bool = False
    holds: bool = True
    # One of its branches has been taken.
    is_met: bool = False


class _Filler:
    def __init__(self, values: dict[str, object], report: Report) -> None:
        self.values, self.report = values, report
        self.functions = [name for name, value in values.items() if callable(value)]
        self.conditions: list[_Condition] = []
        self._placed: list[_Placed] = []

    @property
    def prints(self) -> bool:
        return all(each.holds for each in self.conditions)

    def flow(self, flow: Flow) -> Flow:
        return tuple(new for element in flow for new in self._element(element))

    def _element(self, element: Element) -> Iterator[Element]:
        printed_at_first, before = self.prints, element
        if isinstance(element, Paragraph):
            yield from self._paragraph(element)
            return
        element = element.saying(tuple(self._words(own, True) for own in element.phrases()))
        placed, self._placed = self._placed, []
        inside = [(own, self.flow(own)) for own in element.inside()]
        element = element.holding(tuple(new for _, new in inside))
        if isinstance(element, Items):
            kept = [n for n, (old, new) in enumerate(inside) if new or (not old and self.prints)]
            items, numbers, ticks = element.items, element.numbers, element.ticks
            element = replace(
                element,
                items=tuple(items[n] for n in kept),
                numbers=tuple(numbers[n] for n in kept if numbers),
                ticks=tuple(ticks[n] for n in kept if ticks),
            )
        elif isinstance(element, Cells) and isinstance(before, Cells):
            rows = enumerate(zip(before.rows, element.rows, strict=True))
            left = (
                new for n, (old, new) in rows if not n or old == new or any(c.words for c in new)
            )
            element = replace(element, rows=tuple(left))
        if any(element.phrases()) or any(element.inside()) or (printed_at_first and not inside):
            yield element
        yield from map(_embed, placed)

    def _paragraph(self, paragraph: Paragraph) -> Iterator[Element]:
        words = self._words(paragraph.words)
        inner, self._placed = self._placed, []
        for _, group in groupby(words, lambda each: isinstance(each, _Placed)):
            run = stripped(group)
            if run and not isinstance(run[0], _Placed):
                yield replace(paragraph, words=run)
                paragraph = replace(paragraph, id=f"{paragraph.id}+", names=(), anchor="")
            yield from (_embed(each) for each in run if isinstance(each, _Placed))
        yield from map(_embed, inner)

    def _words(self, words: Words, inner: bool = False) -> Words:
        """With `inner`, a table that is named among them is set aside, to follow their block."""
        done: list[Inline] = []
        for inline in words:
            if isinstance(inline, Braces):
                for new in self._braces(inline):
                    is_aside = inner and isinstance(new, _Placed)
                    (self._placed if is_aside else done).append(new)  # type: ignore[arg-type]
            elif isinstance(inline, Container):
                inside = self._words(inline.words, inner=True)
                done += (
                    [inline.holding(inside)] if inside or (not inline.words and self.prints) else []
                )
            elif self.prints:
                done.append(inline)
        return tuple(done)

    def _braces(self, tag: Braces) -> list[Inline]:
        try:
            if statement := _STATEMENT.fullmatch(tag.source):
                return (
                    []
                    if self._obeyed(statement[1], _as_meant(statement[2]), tag)
                    else self._as_typed(tag)
                )
            expression = re.sub(r"\A\{\{[-+]?(?=\s)|\A\{\{|(?<=\s)-\}\}\Z|\}\}\Z", "", tag.source)
            expression = _as_meant(expression)
            if not self.prints or not self._is_ours(expression):
                return self._as_typed(tag)
            if not tag.source.endswith("}}"):
                raise Mistake("this figure does not end in `}}`", AS_TYPED, code="bad-braces")
            value = evaluate(expression, self.values)
            if isinstance(value, Named) and value.section:
                return [_Placed(value.section, id=tag.id, span=tag.span)]
            if hasattr(value, "words"):
                return list(value.words)
            return [Text(printed(value), id=tag.id, span=tag.span)]
        except Mistake as mistake:
            raise Stopped(mistake.at(tag.span.file, tag.span)) from mistake

    def _obeyed(self, word: str, rest: str, tag: Braces) -> bool:
        """Carries a statement out. Returns False if it is another program's."""
        if word == "set" and (assigned := _SET.fullmatch(rest)):
            if self.prints and (is_ours := self._is_ours(assigned[2])):
                self.values[assigned[1]] = evaluate(assigned[2], self.values)
            return not self.prints or is_ours
        if word == "if":
            is_foreign = self.prints and not self._is_ours(rest)
            self.conditions.append(_Condition(tag, is_foreign, is_met=not self.prints))
        elif word not in ("elif", "else", "endif") or not self.conditions:
            if self.prints and any(f"{name}(" in rest for name in self.functions):
                message = "a page can use only figures, `set` and `if`"
                raise Mistake(message, AS_TYPED, code="bad-braces")
            return False
        condition = self.conditions.pop() if word == "endif" else self.conditions[-1]
        if not condition.is_foreign and word != "endif":
            holds = not condition.is_met and (word == "else" or bool(evaluate(rest, self.values)))
            condition.holds, condition.is_met = holds, condition.is_met or holds
        return not condition.is_foreign

    def _is_ours(self, expression: str) -> bool:
        """Whether it names something that a page has, or is only a sum. Raises Mistake."""
        names = names_in(expression)
        for name, call in names:
            is_near = call and get_close_matches(name.lower(), self.functions, cutoff=0.75)
            if is_near and name not in self.values:
                hint = did_you_mean(name, self.functions)
                raise Mistake(f"a page has no `{name}(...)`", hint, code="unknown-figure")
        if not names:
            return bool(_ONLY_A_SUM.fullmatch(expression))
        return any(
            name in self.values and (call or name not in self.functions) for name, call in names
        )

    def _as_typed(self, tag: Braces) -> list[Inline]:
        if not self.prints:
            return []
        message = f"{quoted(tag.source)} is meant for another program, and prints as it is typed"
        self.report.warning(tag.span, message, f"remove it; or {AS_TYPED}", code="typed-markup")
        return [Text(tag.source, id=tag.id, span=tag.span)]


def names_in(expression: str) -> list[tuple[str, str]]:
    """Returns each name that it reads, with the bracket after it if it is called."""
    return [each for each in _NAME.findall(expression) if each[0] and each[0] not in _KEYWORDS]


def _as_meant(expression: str) -> str:
    """Returns it without the curled quotation marks and the backslashes of a word processor."""
    if '"' not in expression:
        expression = re.sub("[“”„]", '"', expression)
        expression = re.sub(r"(?<=[(\[=\s])[‘‚]([^‘’]*)[’‘]", r'"\1"', expression)
    return re.sub(r"\\(?=[-+*<>=_.!()\[\]|])", "", expression)


def _embed(placed: _Placed) -> Embed:
    return Embed(placed.section, id=placed.id, span=placed.span)
