"""What groups, processes and maps do alike when they are read, solved, composed and simulated."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from rollpress.book.book import ArticleSection
from rollpress.book.parts import Part, Prose
from rollpress.kinds.derived.model import Derived, Meaning
from rollpress.kinds.derived.reading import DerivedReader, WrittenDerived
from rollpress.kinds.derived.steps import CompiledSteps, compile_steps
from rollpress.kinds.kind import BookTables, Composed, Kind, MakeTable, Solved
from rollpress.kinds.printout import Call, Printout, TextTable, WrongCall
from rollpress.model.problem import Mistake, Problem, Report, Stopped, did_you_mean, has_errors
from rollpress.sources.nodes import Node
from rollpress.sources.records import check_record
from rollpress.text.inline import with_products
from rollpress.text.plain import plain

Model = TypeVar("Model", bound=Derived)
Written = TypeVar("Written", bound=WrittenDerived)
# As JSON, and as text.
Shown = tuple[dict[str, object], Iterable[str | TextTable]]


def derived_kind(
    model: type[Model],
    keys: type[Written],
    read_keys: Callable[[Written, DerivedReader], Model],
    figures: type[Solved],
    solve_steps: Callable[[Model, CompiledSteps], tuple[Solved, list[Problem]]],
    show: Callable[[Model, Solved], Shown],
    compose_parts: Callable[[Model, Solved, BookTables, Report], Composed],
    table: MakeTable[Model, Solved] = lambda *_: None,
) -> Kind[Model, Solved]:
    def read(node: Node, report: Report) -> Model | None:
        checked = check_record(keys, node, report)
        if (written := checked.value) is None:
            return None
        derived = read_keys(written, DerivedReader(model.kind, written, checked.lines, report))
        # With a step or a name left out, every use of it would be reported too.
        if not has_errors(report.problems):
            report.problems += compile_steps(derived)[1]
        return derived

    def solve(derived: Model) -> tuple[Solved | None, list[Problem]]:
        try:
            return solve_steps(derived, compile_steps(derived)[0])
        except Mistake as mistake:
            return None, [mistake.at(derived.file, derived.lines.get(("roll",)))]
        except Stopped as stop:
            return None, [stop.problem]

    def compose(derived: Model, solved: Solved, book: BookTables, report: Report) -> Composed:
        try:
            return compose_parts(derived, solved, book, report)
        except Mistake as mistake:
            raise Stopped(mistake.at(derived.file, derived.lines.get(("roll",)))) from None

    def simulate(derived: Model, call: Call) -> Printout:
        derived = _as_called(derived, call)
        solved, problems = solve(derived)
        if solved is None:
            raise Stopped(problems[0])
        data, lines = show(derived, solved)
        data = {"kind": derived.kind, "method": "exact", "seed": derived.seed} | data
        return Printout(data, [call.heading(derived.title), *lines], problems)

    return Kind(read, figures, solve, simulate, compose, table)


def _as_called(derived: Model, call: Call) -> Model:
    if call.games is not None:
        message = f"a {derived.kind} is not played in games"
        raise WrongCall(Mistake(message, "leave out `--games`", code="wrong-kind").at(derived.file))
    for name in call.overrides:
        if name not in derived.params:
            hint = did_you_mean(name, derived.params) or "this file has no `params`"
            raise WrongCall(
                Mistake(f"unknown param `{name}`", hint, code="unknown-param").at(derived.file)
            )
    seed = derived.seed if call.given_seed is None else call.seed
    derived = replace(derived, params=derived.params | call.overrides, seed=seed)
    if wrong := compile_steps(derived)[1]:
        raise WrongCall(*wrong)
    return derived


def sealed(markdown: str) -> str:
    """An author's text, fit to be joined to others: the star of `d6*10` pairs with no other."""
    text = with_products(markdown)
    if "`" in text or plain(text).count("*") < text.count("*"):
        return text
    return re.sub(r"(?<!\\)\*", r"\\*", text)


def resolved(results: Iterable[Meaning], book: BookTables, report: Report) -> tuple[Meaning, ...]:
    resolve = partial(book.resolve, report=report)
    return tuple(
        replace(r, name=sealed(resolve(r.name, r.line)), text=sealed(resolve(r.text, r.line)))
        for r in results
    )


def article(derived: Derived, parts: list[Part], book: BookTables, report: Report) -> Composed:
    intro = book.resolve(derived.intro, derived.lines.get(("intro",)), report)
    whole = (Prose(intro), *parts) if intro else tuple(parts)
    return Composed([ArticleSection(derived.id, derived.title, derived.file, whole, "derived")])
