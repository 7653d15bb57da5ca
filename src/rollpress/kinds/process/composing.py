"""A process in print: its lookup, its long-run shares and its calendar."""

from collections import Counter
from dataclasses import replace

from rollpress.book.parts import Figures, KindPart, OnSite, Part, Prose
from rollpress.immutable import immutable
from rollpress.kinds.derived.cases import cases_of, heading, scheme_of
from rollpress.kinds.derived.kind import article, resolved
from rollpress.kinds.kind import BookTables, Composed
from rollpress.kinds.playing import Play, Texts, playable
from rollpress.kinds.process.model import Process, ProcessFigures
from rollpress.model.document import Heading
from rollpress.model.problem import Report
from rollpress.printings.history import History
from rollpress.tables.layout.fit import in_runs
from rollpress.tables.layout.widths import longest_word
from rollpress.text.numbers import number, percent
from rollpress.text.plain import literal, plain
from rollpress.text.words import grouped, in_turn, listed, say, say_count

USUAL_WEEK = 7


@immutable
class Calendar(KindPart):
    family = "derived"
    shape = "calendar"
    headings: tuple[str, ...]
    # Each day's number and result; None fills out the last week.
    weeks: tuple[tuple[tuple[int, str] | None, ...], ...]
    # The ems that a day needs for its longest word.
    day_width: float


def names_of(process: Process, figures: ProcessFigures) -> dict[int, str]:
    named = {result.spans[0].low: result.name for result in process.results}
    return {value: named.get(value) or number(value, 0) for value in figures.shares}


def compose(
    process: Process, figures: ProcessFigures, book: BookTables, report: Report
) -> Composed:
    figures = _as_recorded(process, figures, book.history)
    play = _play(process, figures, book)
    process = replace(process, results=resolved(process.results, book, report))
    names = names_of(process, figures)
    cases, throw = cases_of(
        figures.lookup,
        names,
        lambda _, run: ", ".join(names[value] for value in run),
        book.settings,
    )
    book.history.watch(process.id, cases.rolls)
    memory = [f"*{literal(heading(name).lower())}*" for name in process.given]
    start = listed(
        say("{memory} as {result}", memory=name, result=names[value])
        for name, value in zip(memory, figures.start, strict=True)
    )
    if len(memory) == 1:
        find = say("Find the row for the last result.")
    else:
        find = say("Find the row for the last results, the latest first.")
    parts: list[Part] = [
        Prose(in_turn([find, throw, say("To begin, take {start}.", start=start)])),
        cases,
        Heading(say("In the long run")),
        shares(process, figures),
    ]
    if figures.calendar:
        parts += [
            Heading(
                say_count("{count} day, ready rolled", "{count} days, ready rolled", process.days)
            ),
            _calendar([names[value] for value in figures.calendar], process.week),
        ]
    return playable(article(process, [OnSite((play,)), *parts], book, report), play)


def _as_recorded(process: Process, figures: ProcessFigures, history: History) -> ProcessFigures:
    fresh, remembered = [*figures.start, *figures.calendar], len(figures.start)
    days = history.kept(
        f"{process.id}: calendar",
        process.source,
        list[int],
        fresh,
        fits=lambda days: len(days) == len(fresh) and set(days) <= set(figures.shares),
    )
    return replace(figures, start=tuple(days[:remembered]), calendar=tuple(days[remembered:]))


def _play(process: Process, figures: ProcessFigures, book: BookTables) -> Play:
    """For scripts/games/process.js: the printed lookup, as each memory's results and their ways."""
    texts, names = Texts(book, process.file), names_of(process, figures)
    said = {result.spans[0].low: result.text for result in process.results}
    results = {
        value: {"name": texts.number(name), "text": texts.number(said.get(value, ""))}
        | {"label": plain(name)}
        for value, name in names.items()
    }
    cases = {",".join(map(str, case)): list(ways.items()) for case, ways in figures.lookup.cases}
    rules: dict[str, object] = {"start": figures.start, "cases": cases, "results": results}
    rules |= {"daily": process.days > 0, "week": list(map(plain, process.week))}
    rules["memories"] = list(map(heading, process.given))
    return Play("process", rules, tuple(texts.scripts), scheme_of(figures.lookup, book.settings))


def shares(process: Process, figures: ProcessFigures) -> Figures:
    names, days = names_of(process, figures), Counter(figures.calendar)
    texts = {result.spans[0].low: result.text for result in process.results}
    rows = [
        (
            f"**{names[value]}.** {texts[value]}" if texts.get(value) else names[value],
            percent(share),
            grouped(days[value]),
        )
        for value, share in figures.shares.items()
    ]
    shown = 3 if figures.calendar else 2
    headings = (say("Result"), say("Share"), say("Calendar days"))[:shown]
    return Figures(headings, tuple(row[:shown] for row in rows), in_turn(figures.notes))


def _calendar(days: list[str], week: tuple[str, ...]) -> Calendar:
    length = len(week) or USUAL_WEEK
    weeks = tuple(
        (*run, *[None] * (length - len(run))) for run in in_runs(list(enumerate(days, 1)), length)
    )
    return Calendar(week, weeks, round(max(map(longest_word, days)) + 0.8, 1))
