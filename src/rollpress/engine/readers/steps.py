"""The steps of a turn: `name = value`, `end NAME`, `if`, `repeat`, `choose` and `shuffle`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from rollpress.dice.parser import parse
from rollpress.dice.syntax import ARITHMETIC, Name
from rollpress.engine import limits
from rollpress.engine.steps import (
    TURN,
    UNFINISHED,
    Assign,
    Choose,
    Discard,
    End,
    GameStep,
    If,
    Option,
    RepeatStep,
    Shuffle,
    Step,
)
from rollpress.model.problem import Mistake, Report, did_you_mean, quoted
from rollpress.regex import regex
from rollpress.sources.records import KeyPath

SIGN = regex(r"(//|[-+*/%])?=")
TYPOGRAPHY = str.maketrans("−–×", "--*")
FORMS = "a step is like `gold += d6` or `end won`, or is an `if:` with `then:` on the line below"
OPTIONS = "begin each option with `- name:`, and line up its `do:`, and any `if:`, under `name`"
UNTIL = "give `repeat` the most rounds there can be, and put its steps inside an `if`"
KEY_HINTS = {
    ("if", "elif"): "put another `if` inside `else`",
    ("if", "do"): "an `if` takes `then`",
    ("name", "then"): "an option's steps go under `do`",
    ("repeat", "then"): "the steps to repeat go under `do`",
    ("repeat", "until"): UNTIL,
    ("repeat", "while"): UNTIL,
}


def check_name(name: str) -> None:
    if name == TURN:
        raise Mistake(
            f"`{TURN}` counts the turns by itself", "use another name", code="reserved-name"
        )
    with suppress(Mistake):
        if parse(name) == Name(name):
            return
    raise Mistake(
        f"{quoted(name)} cannot be a name",
        "rename it wherever it is used, as one word that is not a die, such as `hit_points`",
        code="bad-name",
    )


def read_steps(
    written: object, path: KeyPath, lines: dict[KeyPath, int], report: Report
) -> tuple[Step, ...]:
    """For a kind of file that has no decks, repeats or choices."""
    return cast(tuple[Step, ...], StepReader(lines, report, in_game=False).steps(written, path))


def _rejoined(written: Sequence[object]) -> list[tuple[int, object]]:
    """Returns the steps with their places. YAML cuts `[x = min(a, b)]` in two at its comma."""
    steps: list[tuple[int, object]] = []
    for place, item in enumerate(written):
        first, last = steps[-1] if steps else (0, None)
        is_open = isinstance(last, str) and last.count("(") > last.count(")")
        if (
            is_open
            and isinstance(item, str)
            and not re.match(r"\s*(end |\w+ *[-+*/%]*=[^=])", item)
        ):
            steps[-1] = first, f"{last}, {item}"
        else:
            steps.append((place, item))
    return steps


class StepReader:
    def __init__(self, lines: dict[KeyPath, int], report: Report, in_game: bool = True) -> None:
        self.lines, self.report, self.in_game = lines, report, in_game
        self.repeats = 0

    def steps(self, written: object, path: KeyPath) -> tuple[GameStep, ...]:
        """One step or a list of them. Bad steps are reported and left out."""
        items = {path: written}
        if isinstance(written, list | tuple):
            items = {(*path, place): item for place, item in _rejoined(written)}
        steps: list[GameStep] = []
        for place, item in items.items():
            if steps and isinstance(steps[-1], End):
                hint = "`end` stops the game at once, so move this above it"
                self.report.warning(
                    self.lines[place], "this step is never reached", hint, code="unreachable-step"
                )
            try:
                step = (
                    self._block(item, place)
                    if isinstance(item, dict)
                    else _read_line(item, self.lines[place])
                )
                if not self.in_game and not isinstance(step, Assign | End | If):
                    raise Mistake(
                        "only a plain game has decks, `repeat` and `choose`", FORMS, code="bad-step"
                    )
                steps.append(step)
            except Mistake as mistake:
                self.report.add(mistake, self.lines[place])
        return tuple(steps)

    def _block(self, step: dict[str, object], path: KeyPath) -> GameStep:
        if "repeat" in step:
            return self._repeat(step, path)
        if "choose" in step:
            return self._choose(step, path)
        if "if" in step:
            return self._if(step, path)
        key = next(iter(step), "")
        if key == "shuffle" and len(step) == 1 and isinstance(deck := step[key], str):
            return Shuffle(deck.strip(), self.lines[path])
        if owner := {"then": "if", "else": "if", "do": "repeat"}.get(key):
            hint = f"line it up under the `{owner}`, with no `-` before it"
            raise Mistake(f"`{key}` has no `{owner}`", hint, code="bad-step")
        hint = did_you_mean(key, ("repeat", "choose"))
        raise Mistake(
            f"cannot read the step {quoted(key + ': ...')}",
            hint if hint.endswith("?") else FORMS,
            code="bad-step",
        )

    def _check_keys(self, step: dict[str, object], path: KeyPath, known: tuple[str, ...]) -> None:
        for key in step:
            if key not in known:
                hint = KEY_HINTS.get((known[0], key)) or did_you_mean(key, known)
                self.report.error(
                    self.lines[*path, key], f"unknown key {quoted(key)}", hint, code="unknown-key"
                )

    def _condition(self, step: dict[str, object], path: KeyPath) -> str:
        if isinstance(condition := step.get("if", "1"), str):
            return condition
        hint = "join several with `and` or `or`"
        self.report.error(
            self.lines[*path, "if"], "`if` takes one condition", hint, code="bad-step"
        )
        return "0"

    def _if(self, step: dict[str, object], path: KeyPath) -> If[GameStep]:
        self._check_keys(step, path, ("if", "then", "else"))
        condition, line = self._condition(step, path), self.lines[*path, "if"]
        if "then" not in step:
            hint = "add `then:` below it, lined up with `if`"
            self.report.error(line, "this `if` has no `then`", hint, code="bad-step")
        then, otherwise = (self.steps(step.get(key, []), (*path, key)) for key in ("then", "else"))
        return If(condition, then, otherwise, line)

    def _repeat(self, step: dict[str, object], path: KeyPath) -> RepeatStep:
        self._check_keys(step, path, ("repeat", "do"))
        if not isinstance(count := step["repeat"], str) or not step.get("do"):
            hint = "write `repeat: d6`, and `do:` with its steps below it, lined up with `repeat`"
            raise Mistake("`repeat` needs a count, and steps to `do`", hint, code="bad-step")
        if self.repeats == limits.MAX_NESTED_REPEATS:
            hint = f"the limit is {limits.MAX_NESTED_REPEATS} inside one another"
            raise Mistake("this `repeat` is too deeply nested", hint, code="over-limit")
        self.repeats += 1
        steps = self.steps(step["do"], (*path, "do"))
        self.repeats -= 1
        return RepeatStep(count, steps, self.lines[*path, "repeat"])

    def _choose(self, step: dict[str, object], path: KeyPath) -> Choose:
        self._check_keys(step, path, ("choose",))
        written, options = step["choose"], dict[str, Option]()
        if not isinstance(written, list) or not 1 <= len(written) <= limits.MAX_OPTIONS:
            raise Mistake(
                f"`choose` takes a list of 1 to {limits.MAX_OPTIONS} options",
                OPTIONS,
                code="bad-choice",
            )
        for number, option in enumerate(written):
            place = (*path, "choose", number)
            name = option.get("name") if isinstance(option, dict) else None
            if not isinstance(name, str) or not (name := " ".join(name.split())):
                self.report.error(
                    self.lines[place], "this option has no `name`", OPTIONS, code="bad-choice"
                )
                continue
            self._check_keys(option, place, ("name", "if", "do"))
            if name in options:
                message = f"this choice has two options called {quoted(name)}"
                self.report.error(self.lines[place], message, "rename one", code="bad-choice")
            steps = self.steps(option.get("do") or [], (*place, "do"))
            line = self.lines.get((*place, "if"), self.lines[place])
            options[name] = Option(name, self._condition(option, place), steps, line)
        return Choose(tuple(options.values()), self.lines[*path, "choose"])


def _read_line(text: object, line: int) -> GameStep:
    if not isinstance(text, str):
        raise Mistake("a list cannot be a step", FORMS, code="bad-step")
    words = text.split()
    sign = SIGN.search(text.translate(TYPOGRAPHY))
    if shuffled := re.fullmatch(r"shuffle(?:\s+(\w+)|\s*\(\s*(\w+)\s*\))", text.strip()):
        return Shuffle(shuffled[1] or shuffled[2], line)
    if re.fullmatch(r"draw\(\s*\w+\s*\)", text.strip()):
        return Discard(text.strip(), line)
    # `end = 3` sets a variable of that name.
    if words[:1] == ["end"] and not (sign and text[: sign.start()].strip() == "end"):
        ending = " ".join(words[1:])
        if not ending:
            raise Mistake(
                "`end` needs the name of an ending", "write `end won`, for example", code="bad-step"
            )
        if ending == UNFINISHED:
            hint = "use another name"
            raise Mistake(
                f"`{UNFINISHED}` is kept for games that reach `max_turns`",
                hint,
                code="reserved-name",
            )
        if sign or "if" in words:
            raise Mistake(
                "`end` cannot hold a condition",
                "write `if: ...`, and `then: end won`",
                code="bad-step",
            )
        return End(ending, line)
    name, value = (text[: sign.start()].strip(), text[sign.end() :]) if sign else ("", "")
    if not sign or not name or name[-1] in "<>!" or value.startswith("=") or words[0] == "if":
        raise Mistake(
            f"cannot read the step {quoted(text)}" if words else "a step is empty",
            FORMS,
            code="bad-step",
        )
    if sign[1] and sign[1] not in ARITHMETIC:
        raise Mistake(
            "`/=` would not give a whole number",
            "write `//=`, which rounds down",
            code="bad-division",
        )
    check_name(name)
    return Assign(name, sign[1] or "", value.strip(), line)
