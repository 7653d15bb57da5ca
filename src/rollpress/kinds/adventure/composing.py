"""An adventure to roll at the table, and its ready-rolled handouts."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rollpress.book.book import ArticleSection
from rollpress.book.parts import Embed, Figures, KindPart, OnSite, Part, Prose
from rollpress.immutable import immutable
from rollpress.kinds.adventure.model import (
    Adventure,
    AdventureOdds,
    Hero,
    Slot,
    SlotOdds,
    StoryPassage,
)
from rollpress.kinds.adventure.odds import adventure_odds
from rollpress.kinds.adventure.on_site import handout_play, whole_play
from rollpress.kinds.adventure.placeholders import anyone, as_printed
from rollpress.kinds.adventure.telling import Teller, roll_of, signed
from rollpress.kinds.kind import BookTables, Composed
from rollpress.kinds.playing import Play, PlayedArticle
from rollpress.model.document import Heading
from rollpress.model.problem import Mistake, Report, Stopped, has_errors
from rollpress.model.table import Entry, Table, TableSettings
from rollpress.printings.history import rolls_of
from rollpress.tables.layout.composing import compose_table
from rollpress.tables.layout.section import TableSection
from rollpress.text.plain import literal
from rollpress.text.words import in_turn, say, say_count

HOME = "adventures"

# For each handout, the encounters that each slot gave.
Handouts = tuple[tuple[tuple[int, ...], ...], ...]


@immutable
class Briefing(KindPart):
    """How to play, in Markdown, with a box for each point of bonus."""

    searched = ("text",)
    family = "adventures"
    shape = "briefing"
    text: str
    boxes: int
    # The section that holds it has its pages to itself.
    handout: bool


def compose(
    adventure: Adventure, odds: AdventureOdds, book: BookTables, report: Report
) -> Composed:
    adventure = replace(adventure, heroes=tuple(map(as_printed, adventure.heroes)))
    teller = Teller(adventure, anyone(), book)
    sections = [at_the_table(adventure, odds, teller, whole_play(adventure, book))]
    problems = teller.report.problems + teller.unrollable()
    # A reference that cannot be rolled has been reported by now.
    handouts = () if has_errors(problems) else _dealt(adventure, odds, book)
    for place, dealt in enumerate(handouts):
        hero = adventure.heroes[place % len(adventure.heroes)]
        teller = Teller(adventure, hero, book, handout=place + 1)
        play = handout_play(adventure, hero, dealt, book)
        sections.append(handout(adventure, place + 1, dealt, teller, play))
        problems += teller.report.problems
    report.problems += dict.fromkeys(problems)
    return Composed(sections, tuple(adventure_odds(adventure, odds)))


def _dealt(adventure: Adventure, odds: AdventureOdds, book: BookTables) -> Handouts:
    """Returns the encounters of each handout, as the lock has them if it does."""

    def fits(handouts: Handouts) -> bool:
        met = {place for handout in handouts for slot in handout for place in slot}
        shaped = [len(handout) for handout in handouts] == [len(h) for h in odds.handouts]
        return shaped and met <= set(range(len(adventure.encounters)))

    name = f"{adventure.id}: handouts"
    if not odds.handouts:
        return ()
    return book.history.kept(name, adventure.source, Handouts, odds.handouts, fits=fits)


def at_the_table(
    adventure: Adventure, figures: AdventureOdds, teller: Teller, play: Play
) -> ArticleSection:
    """Raises Stopped where the book's dice cannot roll a pool."""
    parts: list[Part] = [Prose(teller.tell(adventure.intro))] if adventure.intro.text else []
    parts.append(OnSite((play,)))
    rules = f"{_no_repeats()}\n\n{_checks(adventure)}"
    leads = {}
    parts += [Briefing(rules, adventure.top_bonus, handout=False), _heroes(adventure)]
    parts.append(Heading(say("The story")))
    slots = iter(figures.slots)
    for step in adventure.story:
        if isinstance(step, StoryPassage):
            parts.append(Prose(teller.tell(step)))
        else:
            table = _slot_table(adventure, step, next(slots), teller)
            teller.history.watch(table.id, rolls_of(table.blocks))
            leads[table.id] = [f"encounter-{place + 1}" for place in step.pool]
            parts.append(Embed(table))
    parts.append(Heading(say("The encounters")))
    parts += map(teller.scene, range(len(adventure.encounters)))
    return PlayedArticle(
        adventure.id, adventure.title, adventure.file, tuple(parts), HOME, play, leads
    )


def handout(
    adventure: Adventure, number: int, dealt: Sequence[Sequence[int]], teller: Teller, play: Play
) -> ArticleSection:
    hero = teller.hero
    stats = ", ".join(f"{literal(stat)} {signed(value)}" for stat, value in hero.stats.items())
    who = f"**{literal(hero.name)}** ({literal(_pronouns(hero))}): {stats}."
    parts: list[Part] = [Prose(teller.tell(adventure.intro))] if adventure.intro.text else []
    parts.append(Briefing(f"{who} {_checks(adventure)}", adventure.top_bonus, handout=True))
    slots = iter(dealt)
    for step in adventure.story:
        if isinstance(step, StoryPassage):
            parts.append(Prose(teller.tell(step)))
        else:
            parts += map(teller.scene, next(slots))
    title = f"{adventure.title}: {hero.name}"
    if adventure.handouts > len(adventure.heroes):
        title += f" ({(number - 1) // len(adventure.heroes) + 1})"
    id = f"{adventure.id}-handout-{number}"
    return PlayedArticle(id, title, adventure.file, (*parts, OnSite((play,))), HOME, play)


def _no_repeats() -> str:
    order = say(
        "Read the story in order. At each table, roll for an encounter, turn to its number and "
        "tick its box."
    )
    again = say(
        "**If it is already ticked, throw all that table’s dice again**, so that nothing is met "
        "twice."
    )
    return in_turn([order, again, say("Rub out the ticks before the next play.")])


def _checks(adventure: Adventure) -> str:
    roll = roll_of(adventure)
    success = say(
        "If the total is at least the number it is against, you succeed and take any reward."
    )
    if not adventure.top_bonus:
        return in_turn([say("For a check, roll {dice} and add the stat.", dice=roll), success])
    cap = say("Your bonus starts at 0 and never goes above {cap}.", cap=signed(adventure.top_bonus))
    check = say("For a check, roll {dice} and add the stat and your bonus.", dice=roll)
    return in_turn([check, success, cap])


def _heroes(adventure: Adventure) -> Figures:
    stats = dict.fromkeys(stat for hero in adventure.heroes for stat in hero.stats)
    rows = tuple(
        (
            f"**{literal(hero.name)}** ({literal(_pronouns(hero))})",
            literal(hero.weapon),
            *(signed(hero.stats[stat]) if stat in hero.stats else "" for stat in stats),
        )
        for hero in adventure.heroes
    )
    headings = (say("Hero"), say("Weapon"), *(literal(stat.capitalize()) for stat in stats))
    return Figures(headings, rows, words=2)


def _named(title: str, number: int) -> str:
    place = say("no. {number}", number=number).replace(" ", "&nbsp;")
    return f"{literal(title)} *({place})*"


def _slot_table(adventure: Adventure, slot: Slot, odds: SlotOdds, teller: Teller) -> TableSection:
    encounters = {place + 1: adventure.encounters[place] for place in slot.pool}
    total = sum(encounter.weight for encounter in encounters.values())
    entries = tuple(
        Entry((_named(each.title, n),), each.line, Fraction(each.weight, total))
        for n, each in encounters.items()
    )
    several = say_count(
        "Play {count} encounter from this table.",
        "Play {count} encounters from this table.",
        slot.times,
    )
    notes = [several] if slot.times > 1 else []
    if len(slot.pool) < odds.needs:
        notes.append(say("Once all of these are ticked, go on with the story."))
    id = f"{adventure.id}-slot-{adventure.story.index(slot) + 1}"
    table = Table(id, slot.title, adventure.file, slot.line, entries, intro=in_turn(notes))
    table = table.with_growth(teller.settings.tables.get(adventure.id, TableSettings()))
    try:
        teller.history.recognise([table])
        table = teller.history.numbered(table, teller.settings, teller.report)
        return replace(compose_table(table, teller.settings), embedded=True, copy=True)
    except Mistake as mistake:
        raise Stopped(mistake.at(adventure.file, slot.line)) from None


def _pronouns(hero: Hero) -> str:
    return "/".join(dict.fromkeys(hero.pronouns[:2]))
