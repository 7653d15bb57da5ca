"""The storylets themselves, with their choices and targets."""

import re
from typing import Any

from rollpress.engine.readers.steps import read_steps
from rollpress.immutable import immutable
from rollpress.kinds.storylets.deck import NUMBER
from rollpress.kinds.storylets.model import Requirement, Storylet, StoryletChoice, Target
from rollpress.model.problem import Mistake, Report, did_you_mean, quoted
from rollpress.sources.records import KeyPath

NO_TARGET = "none"
USUAL_TARGETS = {"common": Target(1, 2), "late": Target(0.2, 0.4), "rare": Target(0.07, 0.15)}
BANDS = f"write the hits per playthrough from low to high, as in `0.5-1`, or `{NO_TARGET}`"


@immutable
class WrittenChoice:
    text: str
    requires: tuple[str, ...] = ()
    effects: Any = ()


@immutable
class WrittenStorylet:
    title: str
    text: str = ""
    requires: tuple[str, ...] = ()
    frequency: str = "common"
    target: str | None = None
    once: bool = False
    effects: Any = ()
    choices: tuple[WrittenChoice, ...] = ()


def read_storylets(
    written: tuple[WrittenStorylet, ...],
    targets: dict[str, str],
    lines: dict[KeyPath, int],
    report: Report,
) -> tuple[Storylet, ...]:
    bands: dict[str, Target | None] = dict(USUAL_TARGETS)

    def band(text: str, path: KeyPath, hint: str = "") -> Target | None:
        try:
            return _band(text.strip())
        except Mistake as mistake:
            report.error(lines[path], mistake.message, mistake.hint + hint, code=mistake.code)
            return None

    def requires(texts: tuple[str, ...], path: KeyPath) -> tuple[Requirement, ...]:
        return tuple(Requirement(text, lines[*path, "requires", n]) for n, text in enumerate(texts))

    def option(choice: WrittenChoice, path: KeyPath) -> StoryletChoice:
        effects = read_steps(choice.effects, (*path, "effects"), lines, report)
        return StoryletChoice(
            choice.text.strip(), requires(choice.requires, path), effects, lines[path]
        )

    bands |= {name: band(text, ("targets", name)) for name, text in targets.items()}
    storylets: dict[str, Storylet] = {}
    for place, each in enumerate(written):
        path: KeyPath = ("storylets", place)
        title, frequency = " ".join(each.title.split()), each.frequency.strip()
        if title in storylets:
            message = f"{quoted(title)} is given twice, first on line {storylets[title].line}"
            report.error(
                lines[path], message, "give each storylet a title of its own", code="given-twice"
            )
        if each.choices and each.effects:
            message = "a storylet has `effects` or `choices`, not both"
            report.error(
                lines[*path, "effects"],
                message,
                "move the effects into each choice",
                code="bad-storylet",
            )
        options = [option(choice, (*path, "choices", n)) for n, choice in enumerate(each.choices)]
        target = bands.get(each.target or frequency)
        if each.target and each.target not in bands:
            named = f"; or name a band in `targets`: {did_you_mean(each.target, bands)}"
            target = band(each.target, (*path, "target"), named)
        storylets[title] = Storylet(
            title,
            each.text.strip(),
            requires(each.requires, path),
            frequency,
            target,
            each.once,
            tuple(options or [option(WrittenChoice("", (), each.effects), path)]),
            lines[path],
        )
    return tuple(storylets.values())


def _band(text: str) -> Target | None:
    if text == NO_TARGET:
        return None
    ends = re.split(r"\s*(?:-|–|to)\s*", text)
    if len(ends) != 2 or not all(map(NUMBER.fullmatch, ends)) or float(ends[0]) > float(ends[1]):
        raise Mistake(f"{quoted(text)} cannot be a target", BANDS, code="bad-target")
    return Target(*map(float, ends))
