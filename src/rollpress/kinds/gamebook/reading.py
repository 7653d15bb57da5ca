"""A manuscript's passages, their steps and its `gamebook` settings."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import field, replace
from difflib import get_close_matches
from typing import Any

from rollpress.engine import limits
from rollpress.engine.passages.links import GO, always_leaves, exits, go_to, targets
from rollpress.engine.passages.rules import prepare_passages
from rollpress.engine.readers.aims import read_aim
from rollpress.engine.readers.names import check_names, note_other_readings, warn_of_unread_names
from rollpress.engine.readers.steps import SIGN, StepReader
from rollpress.engine.steps import TURN, Choose, End, GameStep, Option
from rollpress.immutable import immutable
from rollpress.kinds.game.sweeps.reading import read_over
from rollpress.kinds.gamebook.model import (
    DEAD_END,
    FINISHED,
    Gamebook,
    GamebookPassage,
    PassageNames,
)
from rollpress.model.document import (
    Code,
    Element,
    Flow,
    Heading,
    identified,
    inlines_of_flow,
    rebuilt,
    walk,
)
from rollpress.model.problem import Mistake, Report, did_you_mean, has_errors, quoted
from rollpress.model.project import Manuscript
from rollpress.printings.record import digest_of
from rollpress.regex import regex
from rollpress.sources.nodes import Node
from rollpress.sources.records import Checked, KeyPath, check_record
from rollpress.sources.yaml_nodes import parse_yaml

MOST_PASSAGES, MOST_LINKS = 2_000, 100
# The languages of the blocks that never print. The second is also a paragraph style in Word.
STEPS, GAMEBOOK = "steps", "gamebook"
GOES = regex(r"(?i)go(?:to)?\s+(.+)", re.S)
Steps = tuple[GameStep, ...]


@immutable
class GamebookSettings:
    params: dict[str, str] = field(default_factory=dict)
    state: dict[str, str] = field(default_factory=dict)
    hidden: tuple[str, ...] = ()
    aim: str = ""
    over: dict[str, tuple[str, ...]] = field(default_factory=dict)
    seed: int = 0
    route: bool = False


@immutable
class _WrittenSteps:
    steps: Any = None


def as_gamebook(page: Manuscript, asked: Node | None, report: Report) -> Manuscript:
    """Returns the page with its passages moved from its flow into its `gamebook`.

    `asked` is that key of its front matter.
    """
    if page.heading and page.heading.level == 2:  # It has the title's words, but is a passage.
        page = replace(page, flow=identified((page.heading, *page.flow), page.file), heading=None)
    before, written, after = _cut(page.flow, report)
    own = Report(report.file)
    nodes = [node for code in _unprinted(before + after) if (node := _yaml(code, own))]
    settings = _settings([*filter(None, [asked]), *nodes], own)
    if not 1 <= len(written) <= MOST_PASSAGES:
        hint = f"begin each of up to {MOST_PASSAGES:,} with a second-level heading, like `## Gate`"
        message = f"this gamebook has {len(written) or 'no'} passages"
        report.error(asked.line if asked else 1, message, hint, code="bad-gamebook")
        return replace(page, flow=_printed(before + after))
    passages = tuple(replace(each, flow=_printed(each.flow)) for each in written)
    names = PassageNames(passages)
    _check_twins(passages, names, own)
    links = tuple(_links(each.flow, names) for each in passages)
    steps = [_steps(each, passages, names, own) for each in written]
    has_endings = any(to is None and end.ending != DEAD_END for s in steps for end, to in exits(s))
    last = DEAD_END if has_endings else FINISHED
    steps = [
        each + _last_step(each, linked, passage, passages, last, own)
        for each, linked, passage in zip(steps, links, passages, strict=True)
    ]
    values, before = settings.value or GamebookSettings(), _printed(before)
    gamebook = Gamebook(
        id=page.id,
        title=page.title,
        file=page.file,
        source=digest_of([each.name for each in passages]),
        params=values.params,
        state=values.state,
        hidden=values.hidden,
        turn=tuple(step for each in steps for step in each),
        lines=settings.lines,
        steps=tuple(steps),
        over={},
        passages=passages,
        printed_links=links,
        place=len(before),
        seed=values.seed,
        prints_route=values.route,
        has_endings=has_endings,
    )
    if settings.value:
        gamebook = _checked(gamebook, values, own)
    report.problems += own.problems
    gamebook = replace(gamebook, is_sound=not has_errors(own.problems))
    return replace(page, flow=before + _printed(after), gamebook=gamebook)


def _cut(flow: Flow, report: Report) -> tuple[Flow, list[GamebookPassage], Flow]:
    """Returns what stands before the passages, the passages, and what is under a later `#`."""
    stretches: list[list[Element]] = [[]]
    is_begun = False
    for each in flow:
        if isinstance(each, Heading) and each.text and each.level <= 2:
            is_begun |= each.level == 2
            stretches += [[]] if is_begun else []
        stretches[-1].append(each)
    passages, after = [], list[Element]()
    for heading, *own in stretches[1:]:
        assert isinstance(heading, Heading)
        if heading.level == 2:
            passages.append(GamebookPassage(heading.text, heading.span.line, heading, tuple(own)))
        elif own:
            after += (heading, *own)
        else:
            message = "this heading does not print, since the passages under it are shuffled"
            report.note(heading.span, message, code="heading-among-passages")
    return tuple(stretches[0]), passages, tuple(after)


def _unprinted(flow: Flow) -> Iterator[Code]:
    codes = (each for each in walk(flow) if isinstance(each, Code))
    return (code for code in codes if code.language.lower() in (STEPS, GAMEBOOK))


def _printed(flow: Flow) -> Flow:
    gone = {code.id for code in _unprinted(flow)}
    return rebuilt(flow, lambda each: [] if each.id in gone else [each]) if gone else flow


def _yaml(code: Code, report: Report) -> Node | None:
    """A fence takes a line of its own, which a paragraph in Word does not."""
    is_fenced = report.file.lower().endswith((".md", ".markdown", ".mdx"))
    try:
        return parse_yaml(code.text, report, (code.span.line or 0) + is_fenced)
    except Mistake as mistake:
        report.add(mistake, code.span)
        return None


def _settings(nodes: list[Node], report: Report) -> Checked[GamebookSettings]:
    """A word on its own, such as `true`, says only that this is a gamebook."""
    keys: dict[str, Node] = {}
    for node in nodes:
        keys |= node.keys.get(GAMEBOOK, node).keys
        if isinstance(node.value, list):
            hint = "move them under a passage's heading; start values go in `state`"
            report.error(node.line, "these steps are in no passage", hint, code="bad-gamebook")
    return check_record(GamebookSettings, Node(keys, nodes[0].line if nodes else 1), report)


def _check_twins(
    passages: tuple[GamebookPassage, ...], names: PassageNames, report: Report
) -> None:
    for place, passage in enumerate(passages):
        if (first := names.named(passage.name)) != place:
            message = f"two passages are called {quoted(passage.name)}"
            hint = f"rename this one, or the one on line {passages[first or 0].line}"
            report.error(passage.heading.span, message, hint, code="passage-name-clash")


def _links(flow: Flow, names: PassageNames) -> tuple[int, ...]:
    found = dict.fromkeys(map(names.linked, inlines_of_flow(flow)))
    return tuple(place for place in found if place is not None)


def _steps(
    passage: GamebookPassage,
    passages: tuple[GamebookPassage, ...],
    names: PassageNames,
    report: Report,
) -> Steps:
    steps: Steps = ()
    for code in _unprinted(passage.flow):
        if (node := _yaml(code, report)) and node.value:
            checked = check_record(_WrittenSteps, Node({STEPS: node}, node.line), report)
            reader = _PassageStepReader(checked.lines, report, passages, names)
            steps += reader.steps(checked.value.steps, (STEPS,)) if checked.value else ()
    return steps


class _PassageStepReader(StepReader):
    """Also reads `go NAME`; and an option that has a passage's name goes there."""

    def __init__(
        self,
        lines: dict[KeyPath, int],
        report: Report,
        passages: tuple[GamebookPassage, ...],
        names: PassageNames,
    ) -> None:
        super().__init__(lines, report)
        self.passages, self.names = passages, names

    def steps(self, written: object, path: KeyPath) -> Steps:
        if isinstance(written, list):
            written = [self._as_end(item, (*path, n)) for n, item in enumerate(written)]
        steps = super().steps(self._as_end(written, path), path)
        return tuple(self._leading_on(s) if isinstance(s, Choose) else s for s in steps)

    def _as_end(self, step: object, path: KeyPath) -> object:
        text = f"go {step['go']}" if isinstance(step, dict) and list(step) == ["go"] else step
        if not isinstance(text, str) or not (goes := GOES.fullmatch(text.strip())):
            return step
        if SIGN.match(name := goes[1].strip()):  # A variable is called `go`.
            return step
        for each in (name, name.removeprefix("to ")):
            if (place := self.names.named(each)) is not None:
                return f"end {GO}{place}"
        hint = no_such_passage(name, self.passages)
        message = f"no passage is called {quoted(name)}"
        self.report.error(self.lines[path], message, hint, code="dead-link")
        return f"end {DEAD_END}"

    def _leading_on(self, choice: Choose) -> Choose:
        def led(option: Option) -> Option:
            if (place := self.names.named(option.name)) is None or always_leaves(option.steps):
                return option
            return replace(option, steps=(*option.steps, go_to(place, option.line)))

        return replace(choice, options=tuple(map(led, choice.options)))


def no_such_passage(name: str, passages: tuple[GamebookPassage, ...]) -> str:
    """Returns the hint."""
    names = {each.name.lower(): each.name for each in passages}
    if near := get_close_matches(name.lower(), names, n=1):
        return f"did you mean `{names[near[0]]}`?"
    return f"add a passage `## {name}`, outside any box; or name one that there is"


def _last_step(
    steps: Steps,
    links: tuple[int, ...],
    passage: GamebookPassage,
    passages: tuple[GamebookPassage, ...],
    ending: str,
    report: Report,
) -> Steps:
    """Returns the choice among the links that the steps do not decide, if play can come to it."""
    if always_leaves(steps):
        return ()
    line, free = passage.line, [place for place in links if place not in targets(steps)]
    if len(free) > MOST_LINKS:
        hint = f"the limit is {MOST_LINKS}"
        report.error(line, f"this passage has {len(free)} links", hint, code="over-limit")
    if len(free) < 2:
        return (go_to(free[0], line) if free else End(ending, line),)
    options = (Option(passages[to].name, "1", (go_to(to, line),), line) for to in free)
    return (Choose(tuple(options), line),)


def _checked(gamebook: Gamebook, written: GamebookSettings, report: Report) -> Gamebook:
    """Returns it with its `aim` and its `over`."""
    lines = gamebook.lines
    ends = {end.ending for end, to in exits(gamebook.turn) if to is None}
    text = written.aim or ("chance of won" if "won" in ends else "")
    aim = read_aim(text, ends, gamebook.state, lines.get(("aim",)), report)
    if aim and aim.of == TURN:
        hint = "count what matters in a variable, such as `hours`"
        report.error(lines["aim",], "a gamebook has no turns", hint, code="bad-aim")
    if not text and (written.over or written.route):
        key = "over" if written.over else "route"
        hint = "add one, as in `aim: chance of escaped`, or call the good ending `won`"
        report.error(lines[key,], f"`{key}` needs an `aim`", hint, code="missing-aim")
    for key, names in (("params", gamebook.params), ("state", gamebook.state)):
        if len(names) > limits.MAX_NAMES:
            hint = f"the limit is {limits.MAX_NAMES}"
            report.error(lines[key,], f"`{key}` has {len(names)} names", hint, code="over-limit")
    gamebook = replace(gamebook, aim=aim, over=_over(gamebook, written.over, report))
    check_names(gamebook, report)
    report.problems += prepare_passages(gamebook)[1]
    if not has_errors(report.problems):
        warn_of_unread_names(gamebook, report)
        note_other_readings(gamebook, report)
    return gamebook


def _over(
    gamebook: Gamebook, written: Mapping[str, tuple[str, ...]], report: Report
) -> dict[str, tuple[str, ...]]:
    known = [*gamebook.params, *gamebook.state]
    for name in (name for name in written if name not in known):
        hint = did_you_mean(name, known) or "give it a value in `params` or `state`"
        line = gamebook.lines["over", name]
        report.error(line, f"unknown param `{name}`", hint, code="unknown-param")
    try:
        return read_over(dict(written)) if written else {}
    except Mistake as mistake:
        report.add(mistake, gamebook.lines["over",])
        return {}
