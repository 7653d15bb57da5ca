"""The appendix on an adventure: coverage, pools, heroes and repeats."""

from collections.abc import Iterator, Sequence

from rollpress.book.parts import Figures, OnSite, Part, Prose
from rollpress.kinds.adventure.model import (
    STAT,
    Adventure,
    AdventureOdds,
    CoverageCell,
    HeroOdds,
    Variety,
)
from rollpress.kinds.adventure.telling import signed
from rollpress.kinds.tags import in_words
from rollpress.model.document import Heading
from rollpress.text.numbers import number, percent, uncertain
from rollpress.text.plain import literal
from rollpress.text.words import in_turn, say, say_count

Parts = Iterator[Heading | Prose | Figures]

# As many as fit across the narrowest page.
HEROES_ABREAST = 4
ABOUT = "≈"


def adventure_odds(adventure: Adventure, figures: AdventureOdds) -> list[Part]:
    """A player is told how each hero is likely to fare."""
    abreast = [
        (
            [literal(hero.name) for hero in adventure.heroes[start : start + HEROES_ABREAST]],
            figures.heroes[start : start + HEROES_ABREAST],
        )
        for start in range(0, len(adventure.heroes), HEROES_ABREAST)
    ]
    parts: list[Part] = [
        Prose(say("This is how often each hero succeeds in each part of the story."))
    ]
    parts += [_in_slots(adventure, *each, figures.plays) for each in abreast]
    more: list[Part] = [Heading(say("The checks"))]
    more += [_at_checks(adventure, *each) for each in abreast]
    more += [*_coverage(adventure), *_pools(adventure, figures), *_repeats(adventure, figures)]
    varieties = [v for d in figures.doublings for v in (d.twice_the_weight, d.twice_the_entries)]
    text = say("These are the odds of the adventure as it is rolled at the table.")
    if figures.exact and all(h.exact for h in figures.heroes) and all(v.exact for v in varieties):
        more.append(Prose(f"{text} {say('All are exact.')}"))
    else:
        more.append(Prose(f"{text} {_sampled(figures.plays)}"))
    return [*parts, OnSite(tuple(more))]


def _sampled(plays: int) -> str:
    return say("Those marked ≈ are from {plays} sampled plays.", plays=number(plays, 0))


def _tag(name: str) -> str:
    return say("stat") if name == STAT else name


def _about(exact: bool) -> str:
    return "" if exact else ABOUT


def _coverage(adventure: Adventure) -> Parts:
    def shown(cell: CoverageCell) -> str:
        text = str(cell.written)
        if cell.target:
            text = say("{written} of {target}", written=cell.written, target=cell.target)
        return f"**{text}** !" if cell.written < cell.target else text

    grid = adventure.coverage
    cells = [cell for row in grid.rows.values() for cell in row]
    short = sum(cell.written < cell.target for cell in cells)
    caption = say("Encounters written.")
    if short:
        caption = say_count(
            "Encounters written, of the target: {count} cell is short, marked !",
            "Encounters written, of the target: {count} cells are short, marked !",
            short,
        )
    elif any(cell.target for cell in cells):
        caption = say("Encounters written, of the target: none is short.")
    yield Heading(say("Coverage"))
    yield Figures(
        tuple(literal(name.capitalize()) for name in (_tag(grid.row_tag), *grid.columns)),
        tuple((literal(name) or say("all"), *map(shown, row)) for name, row in grid.rows.items()),
        caption,
    )


def _pools(adventure: Adventure, figures: AdventureOdds) -> Parts:
    rows = []
    for slot, odds in zip(adventure.slots, figures.slots, strict=True):
        # A sample can miss a rare run of draws which the matching shows to be possible.
        chance = _share(odds.runs_out, figures.exact) if odds.runs_out else say("rarely")
        if len(slot.pool) < slot.times or (figures.exact and odds.runs_out == 1):
            chance = percent(1)
        verdict = say("**too small:** {chance}", chance=_about(figures.exact) + chance)
        has = len(slot.pool)
        sizes = str(has), str(odds.needs), verdict if has < odds.needs else say("never")
        rows.append((literal(slot.title), literal(in_words(slot.where)) or say("any"), *sizes))
    caption = say("A slot needs its own encounters, and as many as earlier slots can take from it.")
    yield Heading(say("Pools"))
    yield Figures(
        (say("Slot"), say("Pool"), say("Has"), say("Needs"), say("Runs out")),
        tuple(rows),
        caption,
        words=2,
    )


def _in_slots(
    adventure: Adventure, names: Sequence[str], heroes: Sequence[HeroOdds], plays: int
) -> Figures:
    def at_slot(hero: HeroOdds, place: int) -> str:
        if (chance := hero.slots[place]) is None:
            return "–"
        # It is certain only if every check that the slot can give is, whatever the bonus.
        ends = {end for encounter in adventure.slots[place].pool for end in hero.checks[encounter]}
        if ends in ({0}, {1}):
            return percent(ends.pop())
        return _about(hero.exact) + _share(chance, hero.exact)

    rows = [
        (literal(slot.title), *(at_slot(hero, place) for hero in heroes))
        for place, slot in enumerate(adventure.slots)
    ]
    means = {say("Successes in a play, on average"): [hero.successes for hero in heroes]}
    if adventure.top_bonus:
        means[say("Bonus at the end, on average")] = [hero.bonus for hero in heroes]
    for label, values in means.items():
        cells = (
            _about(h.exact) + number(value, 2) for h, value in zip(heroes, values, strict=True)
        )
        rows.append((f"*{label}*", *cells))
    notes = [say("Any bonus won by then is counted.")] if adventure.top_bonus else []
    notes += [_sampled(plays)] if not all(hero.exact for hero in heroes) else []
    return Figures((say("Success in"), *names), tuple(rows), in_turn(notes))


def _share(share: float, exact: bool) -> str:
    """Of something that is not known to be certain or impossible. A sample's is marked as such."""
    return percent(uncertain(share) if exact else round(share, 12))


def _at_checks(adventure: Adventure, names: Sequence[str], heroes: Sequence[HeroOdds]) -> Figures:
    def at_check(hero: HeroOdds, place: int) -> str:
        least, most = map(percent, hero.checks[place])
        return least if least == most else f"{least.removesuffix('%').rstrip()}–{most}"

    checks = {(each.stat, each.difficulty): n for n, each in enumerate(adventure.encounters)}
    rows = [
        (f"{literal(stat)} {difficulty}", *(at_check(hero, place) for hero in heroes))
        for (stat, difficulty), place in sorted(checks.items())
    ]
    caption = say("From no bonus to {cap}.", cap=signed(adventure.top_bonus))
    caption *= bool(adventure.top_bonus)
    return Figures((say("Success against"), *names), tuple(rows), caption)


def _repeats(adventure: Adventure, figures: AdventureOdds) -> Parts:
    def repeated(share: float, exact: bool) -> str:
        # Every play meets every encounter only if there are rolls enough for them all.
        pooled = {encounter for pool in adventure.draws for encounter in pool}
        is_sure = len(pooled) <= len(adventure.draws) and share > 1 - 1e-12
        return percent(1) if is_sure else _share(share, exact)

    def shown(variety: Variety) -> str:
        share = repeated(variety.repeated / variety.met, variety.exact) if variety.met else "–"
        return f"{_about(variety.exact)}{number(variety.met, 2)} ({share})"

    about, length = _about(figures.exact), sum(figures.met)
    yield Heading(say("Repeats"))
    yield Figures(
        (
            say("Met in an earlier play"),
            *(say("Play {number}", number=play) for play in figures.repeats),
        ),
        (
            (
                say("Encounters, on average"),
                *(about + number(n, 2) for n in figures.repeats.values()),
            ),
            (
                say("Share of the play"),
                *(about + repeated(n / length, figures.exact) for n in figures.repeats.values()),
            ),
        ),
    )
    yield Heading(say("More weight, or more writing?"))
    yield Prose(
        say(
            "To make one kind of encounter commoner, double its weight or write twice as many. "
            "Here is how many of that kind a play would meet, and in brackets the share of them "
            "that the play before also met."
        )
    )
    tag = _tag(adventure.coverage.column_tag)
    yield Figures(
        (
            literal(tag.capitalize()),
            say("As written"),
            say("Twice the weight"),
            say("Twice as many"),
        ),
        tuple(
            (
                literal(each.group) or f"*{say('all')}*",
                *map(shown, (each.as_written, each.twice_the_weight, each.twice_the_entries)),
            )
            for each in figures.doublings
        ),
    )
