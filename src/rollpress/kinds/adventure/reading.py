"""An adventure's file, with everything that is wrong with it."""

from dataclasses import field

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.dice.syntax import names_used
from rollpress.immutable import immutable
from rollpress.kinds.adventure.coverage import WrittenCoverage, read_coverage
from rollpress.kinds.adventure.heroes import WrittenHero, read_hero
from rollpress.kinds.adventure.model import STAT, Adventure, Encounter
from rollpress.kinds.adventure.story import (
    Lines,
    WrittenSlot,
    is_sound,
    read_passage,
    read_step,
    read_title,
)
from rollpress.kinds.kind import named
from rollpress.kinds.tags import Tags, folded, folded_tags
from rollpress.model.problem import Mistake, Report, did_you_mean, has_errors, quoted
from rollpress.sources.nodes import Node
from rollpress.sources.records import KeyPath, check_record

MOST_ENCOUNTERS = 500
# With that many encounters, no pool needs more slots than a scheme can have.
MOST_WEIGHT = 20
MOST_DRAWS = 30
MOST_HEROES = 12
MOST_BONUS = 20
MOST_HANDOUTS = 50


@immutable
class WrittenEncounter:
    title: str
    text: str
    stat: str
    difficulty: int
    success: str
    failure: str
    reward: str = ""
    bonus: int = 0
    weight: int = 1
    tags: Tags = field(default_factory=dict)


@immutable
class AdventureFile:
    heroes: tuple[WrittenHero, ...]
    story: tuple[WrittenSlot | str, ...]
    encounters: tuple[WrittenEncounter, ...]
    title: str = ""
    intro: str = ""
    roll: str = "d20"
    max_bonus: int = 3
    coverage: WrittenCoverage = field(default_factory=WrittenCoverage)
    handouts: int | None = None
    seed: int = 0


def read_adventure(node: Node, report: Report) -> Adventure | None:
    sound = [is_sound(step, report) for step in node.items("story")]
    if not all(sound):
        return None
    checked = check_record(AdventureFile, node, report)
    written, lines = checked.value, checked.lines
    if written is None or not _within_limits(written, lines, report):
        return None
    encounters = tuple(
        _encounter(each, _under(lines, "encounters", place), report)
        for place, each in enumerate(written.encounters)
    )
    stats = _known_stats(written, lines, report)
    tagged = [encounter.tags for encounter in encounters]
    adventure = Adventure(
        *named(report.file, written.title),
        intro=read_passage(written.intro, lines.get(("intro",), 1), report),
        roll=_roll(written.roll, lines.get(("roll",), 1), report),
        max_bonus=written.max_bonus,
        heroes=tuple(
            read_hero(hero, stats, _under(lines, "heroes", place), report)
            for place, hero in enumerate(written.heroes)
        ),
        story=tuple(
            read_step(step, tagged, _under(lines, "story", place), report)
            for place, step in enumerate(written.story)
        ),
        encounters=encounters,
        coverage=read_coverage(written.coverage, tagged, _under(lines, "coverage"), report),
        handouts=len(written.heroes) if written.handouts is None else written.handouts,
        seed=written.seed,
    )
    if not has_errors(report.problems):
        drawn = {place for pool in adventure.draws for place in pool}
        for encounter in (each for place, each in enumerate(encounters) if place not in drawn):
            message = f"no slot can give {quoted(encounter.title)}"
            report.warning(
                encounter.line,
                message,
                "check its tags against each slot's `where`",
                code="unused-encounter",
            )
    return adventure


def _under(lines: Lines, *path: str | int) -> Lines:
    return {key[len(path) :]: line for key, line in lines.items() if key[: len(path)] == path}


def _within_limits(written: AdventureFile, lines: Lines, report: Report) -> bool:
    slots = {n: step for n, step in enumerate(written.story) if isinstance(step, WrittenSlot)}
    counts = (
        ("encounters", "encounters", len(written.encounters), MOST_ENCOUNTERS),
        ("heroes", "heroes", len(written.heroes), MOST_HEROES),
        ("story", "slots", sum(max(slot.times, 1) for slot in slots.values()), MOST_DRAWS),
    )
    before = len(report.problems)
    for key, things, count, most in counts:
        if not 1 <= count <= most:
            report.error(
                lines[key,],
                f"there are {count:,} {things}",
                f"write 1 to {most}",
                code="over-limit",
            )
    numbers: list[tuple[KeyPath, int, int, int]] = [
        (("max_bonus",), written.max_bonus, 0, MOST_BONUS),
        (("handouts",), written.handouts or 0, 0, MOST_HANDOUTS),
        (("seed",), written.seed, 0, 10**18),
    ]
    numbers += [(("story", n, "times"), slot.times, 1, MOST_DRAWS) for n, slot in slots.items()]
    for place, encounter in enumerate(written.encounters):
        numbers.append((("encounters", place, "weight"), encounter.weight, 1, MOST_WEIGHT))
        numbers.append((("encounters", place, "bonus"), encounter.bonus, 0, MOST_BONUS))
    for path, value, least, most in numbers:
        if not least <= value <= most:
            report.error(
                lines[path], f"`{path[-1]}` must be {least} to {most:,}", code="out-of-range"
            )
    return len(report.problems) == before


def _roll(text: str, line: int, report: Report) -> str:
    try:
        if names_used(parse(text)):
            hint = "write just `d20` or `2d6`: the stat and the bonus are added to it"
            raise Mistake("`roll` holds only dice and numbers", hint, code="bad-roll")
        odds(parse(text))
    except Mistake as mistake:
        report.add(mistake, line)
    return text.strip()


def _encounter(written: WrittenEncounter, lines: Lines, report: Report) -> Encounter:
    tags, stat = folded_tags(written.tags), folded(written.stat)
    if tags.setdefault(STAT, (stat,)) != (stat,):
        hint = "remove the tag: an encounter's `stat` is one already"
        report.error(
            lines["tags",], f"the tag `{STAT}` differs from the check's", hint, code="tag-differs"
        )
    text, success, failure, reward = (
        read_passage(getattr(written, key), lines.get((key,), lines[()]), report)
        for key in ("text", "success", "failure", "reward")
    )
    return Encounter(
        title=read_title(written.title, lines["title",], report),
        line=lines[()],
        tags=tags,
        weight=written.weight,
        text=text,
        stat=stat,
        difficulty=written.difficulty,
        success=success,
        failure=failure,
        reward=reward,
        bonus=written.bonus,
    )


def _known_stats(written: AdventureFile, lines: Lines, report: Report) -> list[str]:
    """The stats that checks use. One that no hero has is the encounter's slip, not theirs."""
    known = {folded(stat) for hero in written.heroes for stat in hero.stats}
    used = [folded(encounter.stat) for encounter in written.encounters]
    for place, stat in enumerate(used):
        if known and stat not in known:
            message = f"no hero has the stat {quoted(stat)}"
            report.error(
                lines["encounters", place, "stat"],
                message,
                did_you_mean(stat, known),
                code="missing-stat",
            )
    return [stat for stat in dict.fromkeys(used) if stat in known or not known]
