"""A file of the kind `process`, with everything that is wrong with it."""

from dataclasses import field

from rollpress.immutable import immutable
from rollpress.kinds.derived.model import Formula
from rollpress.kinds.derived.reading import DerivedReader, WrittenDerived, WrittenResult
from rollpress.kinds.process.model import Process

MAX_MEMORY = 4
MAX_DAYS = 1_000
MAX_WEEK = 10


@immutable
class WrittenCalendar:
    days: int = 28
    week: tuple[str, ...] = ()


@immutable(kw_only=True)
class ProcessFile(WrittenDerived):
    memory: dict[str, str]
    roll: str
    results: dict[str, str | WrittenResult] = field(default_factory=dict)
    calendar: WrittenCalendar = field(default_factory=WrittenCalendar)


def read_process(written: ProcessFile, reading: DerivedReader) -> Process:
    calendar = written.calendar
    reading.within(("memory",), "the names in `memory`", len(written.memory), 1, MAX_MEMORY)
    reading.within(("calendar", "days"), "`days`", calendar.days, 0, MAX_DAYS)
    week = ("calendar", "week")
    reading.within(week, "the days in a `week`", len(calendar.week), 0, MAX_WEEK)
    if len(calendar.week) == 1:
        reading.error(
            week,
            "`week` names the days of the week",
            "write a list: [Mon, Tue, Wed]",
            code="bad-week",
        )
    for name in written.memory:
        reading.new_name(("memory", name), name, ())
    results = reading.results(written.results)
    for result in results:
        if len(result.spans) > 1 or result.spans[0].low != result.spans[0].high:
            hint = "give each number a line, so that players can tell which to look up"
            reading.report.error(
                result.line, "a result of a process is a single number", hint, code="bad-roll"
            )
    shared = reading.shared(written.memory, [Formula(written.roll, reading.lines["roll",])])
    return Process(**shared, results=results, days=calendar.days, week=calendar.week)
