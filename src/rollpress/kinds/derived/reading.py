"""The keys that groups, processes and maps share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field
from typing import Any

from rollpress.engine import limits as game_limits
from rollpress.engine.readers.steps import check_name, read_steps
from rollpress.engine.steps import Assign, End, every_step
from rollpress.immutable import immutable
from rollpress.kinds.derived.model import Formula, Meaning
from rollpress.kinds.kind import named
from rollpress.model.problem import Mistake, Report, did_you_mean, quoted
from rollpress.sources.records import KeyPath
from rollpress.tables.inference.spans import overlap, parse_spans, spell

MAX_RESULTS = 100


@immutable(kw_only=True)
class WrittenDerived:
    title: str = ""
    intro: str = ""
    params: dict[str, str] = field(default_factory=dict)
    steps: tuple[Any, ...] = ()
    seed: int = 0


@immutable
class WrittenResult:
    name: str
    text: str = ""


class DerivedReader:
    """One file's values, checked with their lines at hand."""

    def __init__(
        self, kind: str, written: WrittenDerived, lines: dict[KeyPath, int], report: Report
    ) -> None:
        self.kind, self.written, self.lines, self.report = kind, written, lines, report
        self.steps = read_steps(written.steps, ("steps",), lines, report)
        self.assigned = [step for step in every_step(self.steps) if isinstance(step, Assign)]

    def error(self, path: KeyPath, message: str, hint: str = "", *, code: str) -> None:
        self.report.error(self.lines.get(path, 1), message, hint, code=code)

    def within(self, path: KeyPath, what: str, number: int, least: int, most: int) -> None:
        if not least <= number <= most:
            self.error(
                path, f"{what} must be {least:,} to {most:,}, not {number:,}", code="out-of-range"
            )

    def new_name(self, path: KeyPath, name: str, taken: Iterable[str]) -> None:
        try:
            check_name(name)
        except Mistake as mistake:
            self.report.add(mistake, self.lines[path])
        if name in taken:
            self.error(
                path,
                f"`{name}` already means something else here",
                "use another name",
                code="name-clash",
            )

    def shared(
        self, given: dict[str, str], asked: list[Formula], each: Sequence[dict[str, Formula]] = ()
    ) -> dict[str, Any]:
        """The fields of every Derived."""
        written, formulas = self.written, [*asked, *(f for rolls in each for f in rolls.values())]
        steps = list(every_step(self.steps))
        self.within(("steps",), "the number of steps", len(steps), 0, game_limits.MAX_STEPS)
        params = len(written.params)
        self.within(("params",), "the number of params", params, 0, game_limits.MAX_NAMES)
        self.within(("seed",), "`seed`", written.seed, 0, 2**63 - 1)
        for name in written.params:
            self.new_name(("params", name), name, given)
        texts = [*(formula.text for formula in formulas), *written.params.values()]
        for step in steps:
            if isinstance(step, End):
                message = f"a {self.kind} has no endings"
                self.report.error(
                    step.line, message, "put the later steps under `else:`", code="bad-step"
                )
            else:
                texts.append(step.expression if isinstance(step, Assign) else step.condition)
        read = set(re.findall(r"[^\W\d]\w*", " ".join(texts)))
        for step in self.assigned:
            if step.name in given or step.name in written.params:
                message = f"a step cannot change `{step.name}`"
                self.report.error(
                    step.line, message, "give the new value a name of its own", code="bad-step"
                )
            elif step.name not in read:
                message = f"`{step.name}` is never read, so this does nothing"
                others = {other.name for other in self.assigned} - {step.name}
                self.report.warning(
                    step.line, message, did_you_mean(step.name, others), code="unused-variable"
                )
        id, title, file = named(self.report.file, written.title)
        return {
            "id": id,
            "title": title,
            "file": file,
            "intro": written.intro,
            "params": written.params,
            "steps": self.steps,
            "seed": written.seed,
            "lines": self.lines,
            "given": given,
            "asked": tuple(asked),
            "each": tuple(each),
        }

    def results(self, written: Mapping[str, str | WrittenResult]) -> tuple[Meaning, ...]:
        self.within(("results",), "the number of results", len(written), 0, MAX_RESULTS)
        found: list[Meaning] = []
        for rolls, value in list(written.items())[:MAX_RESULTS]:
            path = ("results", rolls)
            result = WrittenResult(value) if isinstance(value, str) else value
            spans = parse_spans(rolls)
            if not spans or not all(map(overlap, spans)):
                hint = "write a number or a range, such as `3`, `4-6` or `7+`"
                self.error(path, f"{quoted(rolls)} is not a roll", hint, code="bad-roll")
                continue
            if not result.name.strip():
                self.error(
                    path,
                    f"{quoted(rolls)} has no name",
                    f"write `{rolls}: Its name`",
                    code="unnamed-result",
                )
            for other in found:
                if shared := [a for a in other.spans for b in spans if overlap(a, b)]:
                    message = f"{quoted(rolls)} overlaps {spell(shared[0])} on line {other.line}"
                    self.error(path, message, "give each roll one result", code="overlapping-rolls")
                elif other.name == result.name:
                    message = f"{quoted(result.name)} is also the name on line {other.line}"
                    self.error(
                        path, message, "give each result a name of its own", code="name-clash"
                    )
            symbol = getattr(result, "symbol", "")
            found.append(Meaning(spans, result.name, result.text, self.lines[path], symbol))
        return tuple(found)
