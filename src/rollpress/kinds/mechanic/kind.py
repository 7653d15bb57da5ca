"""A mechanic in the book and in the terminal."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from rollpress.book.mechanics import MechanicSection, OddsAxis
from rollpress.dice.limits import EXPLOSION_RARITY
from rollpress.engine.cards.deck import WHOLE
from rollpress.kinds.kind import BookTables, Composed, Kind
from rollpress.kinds.mechanic.model import Mechanic, MechanicOdds, Varied
from rollpress.kinds.mechanic.on_site import steps_for_scripts
from rollpress.kinds.mechanic.reading import problems_in, read_mechanic
from rollpress.kinds.printout import Call, Printout, TextTable, WrongCall, WrongOption
from rollpress.model.problem import Problem, Report, Stopped
from rollpress.text.numbers import number, percent
from rollpress.text.plain import capital, spoken
from rollpress.text.quotation import curled_text
from rollpress.text.words import spoken_now, with_die_names


def solve(mechanic: Mechanic) -> tuple[MechanicOdds | None, list[Problem]]:
    # This brings in numpy, which a build that has its figures already does without.
    from rollpress.kinds.mechanic.solving import solve_mechanic

    return solve_mechanic(mechanic)


def compose(mechanic: Mechanic, odds: MechanicOdds, book: BookTables, report: Report) -> Composed:
    curled = partial(curled_text, marks=spoken_now().marks)
    section = _section(mechanic, odds)
    axes = (
        replace(a, label=curled(a.label), words=tuple(map(curled, a.words))) for a in section.axes
    )
    section = replace(
        section,
        axes=tuple(axes),
        outcomes=tuple(map(curled, section.outcomes)),
        intro=book.resolve(mechanic.intro, mechanic.lines.get(("intro",)), report),
        steps=tuple(steps_for_scripts(mechanic, c, book.for_scripts) for c in mechanic.cases()),
    )
    return Composed([section])


def _section(mechanic: Mechanic, odds: MechanicOdds) -> MechanicSection:
    return MechanicSection(
        mechanic.id,
        mechanic.title,
        mechanic.file,
        axes=tuple(_axis(each, mechanic.labels.get(each.name)) for each in mechanic.over),
        outcomes=mechanic.outcomes,
        chances=tuple(tuple(map(Fraction, case)) for case in odds.chances),
        doubt=1 / EXPLOSION_RARITY if odds.note else 0,
    )


def _axis(varied: Varied, label: str | None) -> OddsAxis:
    """Where some numbers have a sign, they are modifiers, and all get one."""
    is_signed = any(value.startswith(("-", "+")) for value in varied.values)

    def shown(value: str) -> str:
        if not WHOLE.fullmatch(value):
            return with_die_names(value)
        return ("+" if is_signed and int(value) >= 0 else "") + number(int(value), 0)

    words = (word or shown(value) for word, value in zip(varied.words, varied.values, strict=True))
    values = (str(_as_json(value)) for value in varied.values)
    return OddsAxis(varied.name, label or capital(spoken(varied.name)), tuple(values), tuple(words))


def _as_json(value: str) -> int | str:
    return int(value) if WHOLE.fullmatch(value) else value


def simulate(mechanic: Mechanic, call: Call) -> Printout:
    if call.games:
        raise WrongOption("--games", "a mechanic's odds are exact, and are never sampled")
    if call.overrides:
        mechanic = replace(mechanic, lines={**mechanic.lines, ("over",): 0})
        if wrong := problems_in(mechanic, call.overrides):
            raise WrongCall(*wrong)
        fixed = {name: Varied(name, (value,), ("",)) for name, value in call.overrides.items()}
        over = tuple(fixed.get(each.name, each) for each in mechanic.over)
        mechanic = replace(mechanic, params=mechanic.params | call.overrides, over=over)
    odds, problems = solve(mechanic)
    if odds is None:
        raise Stopped(problems[0])
    rows = [
        {
            "params": {name: _as_json(value) for name, value in case.items()},
            "outcomes": dict(zip(mechanic.outcomes, chances, strict=True)),
        }
        for case, chances in zip(mechanic.cases(), odds.chances, strict=True)
    ]
    section, notes = _section(mechanic, odds), [odds.note] if odds.note else []
    lines = [
        [*words, *(percent(chance, section.doubt) for chance in chances)]
        for words, chances in zip(section.case_words(), section.chances, strict=True)
    ]
    headings = [*(axis.label for axis in section.axes), *mechanic.outcomes]
    table = TextTable([headings, *lines], range(len(section.axes)))
    text: list[str | TextTable] = [call.heading(mechanic.title), *notes, table]
    return Printout({"rows": rows, "notes": notes}, text, [] if call.overrides else problems)


def headlines(mechanic: Mechanic, odds: MechanicOdds) -> dict[str, str]:
    section = _section(mechanic, odds)
    return {
        ", ".join(f"{name} {value}" for name, value in case.items()) or "odds": ", ".join(
            f"{name} {percent(chance)}" for name, chance in zip(mechanic.outcomes, own, strict=True)
        )
        for case, own in zip(mechanic.cases(), section.chances, strict=True)
    }


KIND = Kind(read_mechanic, MechanicOdds, solve, simulate, compose, headlines=headlines)
