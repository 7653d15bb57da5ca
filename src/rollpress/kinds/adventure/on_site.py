"""An adventure as the data that scripts/games/adventure.js plays."""

from collections import Counter
from collections.abc import Sequence

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.kinds.adventure.model import Adventure, Hero, StoryPassage
from rollpress.kinds.adventure.telling import filled
from rollpress.kinds.kind import BookTables
from rollpress.kinds.playing import Play, Texts
from rollpress.text.words import with_die_names


def whole_play(adventure: Adventure, book: BookTables) -> Play:
    """Each text is given as a number for each hero. The story has a step for each roll."""
    texts = Texts(book, adventure.file)

    def told(passage: StoryPassage, paragraphs: bool = False) -> list[int]:
        return [texts.number(filled(passage, hero), paragraphs) for hero in adventure.heroes]

    story: list[object] = []
    slots = iter(range(len(adventure.slots)))
    for step in adventure.story:
        if isinstance(step, StoryPassage):
            story.append({"passage": told(step, paragraphs=True)})
        else:
            story += [{"slot": next(slots)}] * step.times
    tellings = [
        {"text": told(each.text, paragraphs=True), "reward": told(each.reward)}
        | {"success": told(each.success), "failure": told(each.failure)}
        for each in adventure.encounters
    ]
    rules = _checks(adventure, adventure.heroes, range(len(adventure.encounters)), book)
    rules |= {"story": story, "tellings": tellings}
    rules["slots"] = [{"title": slot.title, "pool": slot.pool} for slot in adventure.slots]
    return Play("adventure", rules, tuple(texts.scripts))


def handout_play(
    adventure: Adventure, hero: Hero, dealt: Sequence[Sequence[int]], book: BookTables
) -> Play:
    """Only the checks are left to roll."""
    places = [place for slot in dealt for place in slot]
    return Play("adventure", _checks(adventure, [hero], places, book))


def _checks(
    adventure: Adventure, heroes: Sequence[Hero], places: Sequence[int], book: BookTables
) -> dict[str, object]:
    """Marks are kept under a `key` made of the title, so that they outlast a new encounter."""
    roll, seen = parse(adventure.roll), Counter[str]()
    totals = odds(roll).chances
    encounters = []
    for each in (adventure.encounters[place] for place in places):
        seen[each.title] += 1
        check = {"stat": each.stat, "difficulty": each.difficulty, "bonus": each.bonus}
        encounters.append({"key": f"{seen[each.title]} {each.title}", "title": each.title, **check})
    return {
        "roll": book.for_scripts(roll),
        "dice": {"name": with_die_names(adventure.roll), "min": min(totals), "max": max(totals)},
        "cap": adventure.top_bonus,
        "heroes": [{"name": hero.name, "stats": hero.stats} for hero in heroes],
        "encounters": encounters,
    }
