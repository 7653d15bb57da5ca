"""The appendix on the tables: dice, chances, rerolls and repeats."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import comb, isqrt, perm
from operator import mul
from typing import TypeVar

from rollpress.book.odds.charts import bar_lengths
from rollpress.book.parts import Figures, OnSite, Part, Prose
from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.model.document import Heading
from rollpress.model.problem import Mistake
from rollpress.model.scheme import DECK
from rollpress.model.script import in_print
from rollpress.tables.layout.fit import share_out
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references import chains
from rollpress.text.numbers import both_ways, fraction, number, percent
from rollpress.text.plain import literal, opening_words, plain
from rollpress.text.words import grouped, listed, say, say_count

Share = TypeVar("Share", float, Fraction)

MOST_ROWS = 24
# Of odds by modifier: those that are chosen for the author, and those that fit across a page.
USUAL_COLUMNS, MOST_COLUMNS = 7, 9
MOST_CARDS = 5
# Letters of an entry in the summary, and the fewest that will do for its name.
BRIEFLY, TOO_BRIEF = 40, 12


def rolls_to_repeat(chances: Sequence[Fraction]) -> int:
    """The birthday problem, with unequal birthdays.

    `distinct[k]` is the chance that k rolls all differ and stay among the entries so far. With some
    more entries of one chance, any j of the k rolls fall on different ones of those, and the
    others differ as before. Equal chances last longest, about 1.18 × √n rolls, which bounds k.
    """
    distinct = [1.0] + [0.0] * (isqrt(2 * len(chances)) + 2)
    for chance, entries in Counter(map(float, chances)).items():
        left = range(entries, max(entries - len(distinct), 0), -1)
        among = [*accumulate((each * chance for each in left), mul, initial=1.0)]
        distinct = [
            sum(comb(k, j) * own * distinct[k - j] for j, own in enumerate(among[: k + 1]))
            for k in range(len(distinct))
        ]
    return next(rolls for rolls, chance in enumerate(distinct) if chance <= 0.5 + 1e-12)


def _all_equal(chances: list[Fraction]) -> bool:
    return chances == chances[:1] * len(chances)


def chances_of(section: TableSection) -> list[Fraction]:
    return [entry.chance for entry in section.table.entries if entry.chance]


def table_odds(sections: Sequence[TableSection], asked: Container[str] = ()) -> list[Part]:
    """`asked` has the tables whose odds by modifier the author has asked for apart."""
    rolled = [section for section in sections if section.table.random]
    # A deck's odds change with each draw, and are in its game's article.
    rolled = [section for section in rolled if section.table.dealt_with is None]
    if not rolled:
        return []
    uneven = [section for section in rolled if not _all_equal(chances_of(section))]
    # The author's own ranges on a flat die, such as a d100, already show the odds.
    hidden = [section for section in uneven if not _shows_its_odds(section)]
    # A rules file has an article of its own, which knows how its table is used.
    hidden = [section for section in hidden if not section.file.startswith("rules/")]
    fits = sum(len(section.table.entries) for section in hidden) <= MOST_ROWS
    explanation = say(
        "*Reroll* is the chance that the first throw needs any die thrown again. *Repeat* is the "
        "number of rolls after which it is at least as likely as not that some entry has come up "
        "twice."
    )
    headings = (
        *(say("Table"), say("Dice"), say("Entries")),
        *(say("Each entry"), say("Reroll"), say("Repeat")),
    )
    more: list[Part] = [Heading(say("Dice and repeats")), Prose(explanation)]
    more.append(Figures(headings, tuple(map(_row, rolled)), words=2))
    more += _in_full([section for section in uneven if not (fits and section in hidden)])
    if oracles := [s for s in rolled if s.sides == (DECK,) and len(chances_of(s)) == DECK]:
        more += _card_draws(oracles)
    printed = _in_full(hidden) if fits else _extremes(hidden)
    room = MOST_ROWS
    for section in (each for each in rolled if each.table.modified and each.id not in asked):
        with suppress(Mistake):  # Its ranges have a gap, which is reported with the table.
            parts = [Heading(section.title), *by_modifier(section)]
            room -= len(section.table.entries)
            (printed if room >= 0 else more).extend(parts)
    return [*printed, OnSite(tuple(more))]


def by_modifier(section: TableSection, modifiers: Sequence[int] = ()) -> list[Part]:
    """Returns each entry's chance at each modifier, in as many tables as the columns need.

    Without `modifiers`, they run over what is needed to reach every entry. Raises Mistake.
    """
    if not modifiers:
        needed = chains.modifiers_needed(section.table, 0)
        low, high = (needed[0], needed[-1]) if needed[1:] else (-2, 3)
        stride = -((low - high) // (USUAL_COLUMNS - 1))
        modifiers = sorted({*range(low, high, stride), high})
    name = literal(section.table.modifier_name)
    caption = (
        say("The chance of each result, by {name}.", name=name)
        if name
        else say("The chance of each result, by modifier.")
    )
    parts: list[Part] = [Prose(caption)]
    for some in share_out(modifiers, -(-len(modifiers) // MOST_COLUMNS)):
        found = [
            chains.chances(section, chains.Throw(section.id, chains.signed(each))) for each in some
        ]
        rows = tuple(
            (
                _first_clause(_text_of(section, entry)),
                *(percent(own[entry]) if entry in own else "–" for own in found),
            )
            for entry in range(1, len(section.table.entries) + 1)
        )
        headings = (("+" if each >= 0 else "") + number(each, 0) for each in some)
        parts.append(Figures((say("Entry"), *map(literal, headings)), rows))
    return parts


def _in_full(sections: Sequence[TableSection]) -> list[Part]:
    return [part for each in sections for part in (Heading(each.title), _each_entry(each))]


def _shows_its_odds(section: TableSection) -> bool:
    if section.scheme or not section.table.roll:
        return False
    return len(set(odds(parse(section.table.roll)).chances.values())) == 1


def _extremes(sections: Sequence[TableSection]) -> list[Part]:
    """Two lines for each table, however long it is."""

    def having(section: TableSection, chance: Fraction) -> tuple[str, str]:
        numbers = [n for n, entry in enumerate(section.table.entries, 1) if entry.chance == chance]
        name = _first_clause(_text_of(section, numbers[0]))
        if more := len(numbers) - 1:
            name = say_count(
                "{entry} *and {count} more*", "{entry} *and {count} more*", more, entry=name
            )
        return name, percent(chance)

    rows: list[tuple[str, ...]] = []
    for section in sections:
        chances = chances_of(section)
        lines = (having(section, max(chances)), having(section, min(chances)))
        both = "<br>".join(f"**{chance}** {name}" for name, chance in lines)
        rows.append((link_to(section), both))
    if not rows:
        return []
    text = say("On these tables, some results come up more often than others.")
    headings = say("Table"), say("Its likeliest and its rarest result")
    return [Prose(text), Figures(headings, tuple(rows), words=2)]


def _first_clause(markdown: str) -> str:
    words = plain(opening_words(markdown, BRIEFLY))
    clause = re.match(rf"(.{{{TOO_BRIEF},}}?)[.,;:] ", words) if words.endswith("…") else None
    return literal(clause[1] + "…" if clause else words)


def link_to(section: TableSection) -> str:
    return f"[{literal(section.title)}]({section.id})"


def _text_of(section: TableSection, number: int) -> str:
    return next(filter(None, map(in_print, section.scripts[number - 1])), "")


def _row(section: TableSection) -> tuple[str, ...]:
    chances = chances_of(section)
    coins = section.scheme and section.scheme.coins
    start = (literal(section.title), literal(section.hand if coins else section.notation))
    if not chances:
        return (*start, grouped(len(section.table.entries)), say("by modifier"), "", "")
    return (
        *start,
        grouped(len(chances)),
        both_ways(chances[0]) if _all_equal(chances) else say("see below"),
        both_ways(section.reroll_chance) if section.reroll_chance else say("never"),
        str(rolls_to_repeat(chances)),
    )


def entry_rows(
    section: TableSection, chances: Mapping[int, Share], most: int = MOST_ROWS
) -> list[tuple[str, Share]]:
    """A row for each entry that is numbered in `chances`; past `most`, a row for each chance."""
    named = [(_text_of(section, number), chance) for number, chance in chances.items()]
    if len(named) <= most:
        return [(opening_words(text), chance) for text, chance in named]
    groups: dict[Share, list[str]] = {}
    for text, chance in sorted(named, key=lambda pair: -pair[1]):
        groups.setdefault(chance, []).append(opening_words(text, 24))
    usual = max(groups, key=lambda chance: len(groups[chance]))
    if len(groups[usual]) > most // 4:
        count = len(groups.pop(usual))
        rest = (
            say_count("*its other entry*", "*each of the other {count} entries*", count)
            if groups
            else say_count("*its only entry*", "*each of its {count} entries*", count)
        )
        groups[usual] = [rest]
    return [(" · ".join(texts), chance) for chance, texts in groups.items()]


def _each_entry(section: TableSection) -> Figures:
    numbered = enumerate(section.table.entries, 1)
    rows = entry_rows(section, {number: entry.chance for number, entry in numbered if entry.chance})
    return Figures(
        (say("Entry"), say("Exactly"), say("Chance")),
        tuple((text, fraction(chance), percent(chance)) for text, chance in rows),
        bars=bar_lengths([chance for _, chance in rows]),
    )


def _card_draws(oracles: Sequence[TableSection]) -> list[Part]:
    """For tables in which every card of the deck has an entry of its own."""
    titles = listed(literal(section.title) for section in oracles)
    text = say("Different draws from {tables}, when no card is put back.", tables=titles)
    headings = [say("Cards"), say("In order"), say("In any order")]
    rows = [[k, perm(DECK, k), comb(DECK, k)] for k in range(1, MOST_CARDS + 1)]
    if len(oracles) > 1:
        headings += [say("In order, from one of the {count}", count=len(oracles))]
        rows = [[*row, row[1] * len(oracles)] for row in rows]
    cells = tuple(tuple(map(grouped, row)) for row in rows)
    return [Heading(say("Drawing several cards")), Prose(text), Figures(tuple(headings), cells)]
