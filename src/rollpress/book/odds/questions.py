"""The odds that an author asks for in zine.yaml."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from math import lcm

from rollpress.book.odds.charts import FULL, bar_chart, bar_lengths
from rollpress.book.odds.tables import by_modifier
from rollpress.book.parts import Charts, Embed, Figures, Part, Prose
from rollpress.book.quoting.quotes import doubt_in
from rollpress.dice.exact import Odds, odds
from rollpress.dice.parser import parse
from rollpress.dice.syntax import Binary, Choice, Count, dice_thrown, has_dice
from rollpress.dice.writing import is_truth
from rollpress.model.document import Heading
from rollpress.model.problem import Mistake, did_you_mean, quoted
from rollpress.model.project import SETTINGS_FILE
from rollpress.model.scheme import COIN
from rollpress.model.settings import Question, Settings
from rollpress.model.table import Entry, RollRange, Table
from rollpress.tables.inference.spans import overlap, parse_spans
from rollpress.tables.layout.composing import compose_table
from rollpress.tables.references.chains import Tables
from rollpress.text.numbers import both_ways, fraction, number, one_in, percent
from rollpress.text.plain import literal, plain
from rollpress.text.words import say, with_die_names

MOST_ROWS = 24
Bands = dict[str, tuple[RollRange, ...]]


def answer(question: Question, settings: Settings, tables: Tables) -> list[Part]:
    """Raises Mistake."""
    if question.table:
        return _of_table(question, tables)
    if not question.roll:
        hint = "write `roll: 2d6`, or `table: ` and a table's id"
        raise Mistake("this question has no `roll`", hint, code="bad-odds-question")
    found = odds(parse(question.roll))
    bands = {name: _spans(text) for name, text in question.bands.items()}
    parts: list[Part] = [Heading(question.title or with_die_names(question.roll))]
    if question.claims and question.modifiers:
        raise Mistake(
            "`claims` and `modifiers` cannot go together",
            "ask them as two questions",
            code="bad-odds-question",
        )
    if question.claims:
        parts += _audit(question, found, bands, settings)
    elif bands:
        parts.append(_by_modifier(question, found, bands))
    elif question.modifiers:
        raise Mistake(
            "`modifiers` needs `bands`",
            "add, for example: bands: {miss: 6-, hit: 7+}",
            code="bad-odds-question",
        )
    else:
        parts += _plain(question.roll, found)
    return parts + ([Prose(literal(found.note))] if found.note else [])


def _of_table(question: Question, tables: Tables) -> list[Part]:
    if question.roll or question.bands or question.claims:
        message = "a question about a `table` takes only a `title` and `modifiers`"
        raise Mistake(message, "ask about the roll apart", code="bad-odds-question")
    section = tables.get(question.table)
    if not section or not section.table.random:
        hint = did_you_mean(question.table, tables)
        raise Mistake(f"no rolled table has the id `{question.table}`", hint, code="unknown-id")
    return [Heading(question.title or section.title), *by_modifier(section, _modifiers(question))]


def _spans(text: str) -> tuple[RollRange, ...]:
    spans = parse_spans(text)
    if not spans or not all(map(overlap, spans)):
        raise Mistake(
            f"`{text}` is not a range",
            "write it as 7-9, -1 to 3, 10+ or 6 or less",
            code="bad-range",
        )
    return spans


def _plain(roll: str, found: Odds) -> list[Part]:
    name = f"**{literal(with_die_names(roll))}**"
    if found.chances.keys() <= {0, 1}:
        share = both_ways(found.mean, doubt_in(found))
        if not 0 < found.mean < 0.01:
            return [Prose(say("The chance of {roll} is {chance}.", roll=name, chance=share))]
        text = say(
            "The chance of {roll} is {chance}, or {odds}.",
            roll=name,
            chance=share,
            odds=one_in(found.mean),
        )
        return [Prose(text)]
    low, high = (number(end(found.chances), 0) for end in (min, max))
    figures = {"roll": name, "low": low, "high": high, "mean": number(found.mean, 2)}
    summary = (
        say("{roll} averages {mean}.", **figures)
        if doubt_in(found)
        else say("{roll} runs from {low} to {high}, and averages {mean}.", **figures)
    )
    chart = bar_chart(say("Chance of each result"), plain(summary), found.chances, FULL)
    parts: list[Part] = [Prose(summary), Charts((chart,))]
    if len(found.chances) <= MOST_ROWS:
        rows, at_least = [], Fraction(1)
        for value, chance in found.chances.items():
            at_most = 1 - at_least + chance
            shares = percent(chance), percent(at_least), percent(at_most, doubt_in(found))
            rows.append((number(value, 0), fraction(chance), *shares))
            at_least -= chance
        headings = say("Result"), say("Exactly"), say("Chance"), say("At least"), say("At most")
        parts.append(Figures(headings, tuple(rows)))
    return parts


def _banded(chances: Mapping[int, Fraction], bands: Bands) -> dict[str, Fraction]:
    totals = dict.fromkeys(bands, Fraction(0))
    for value, chance in chances.items():
        names = [name for name, spans in bands.items() if any(value in s for s in spans)]
        if len(names) != 1:
            where = " and ".join(f"`{name}`" for name in names) or "no band"
            hint = "give each result one band; an end can be open, as in 10+ or 6 or less"
            raise Mistake(f"a result of {value} falls in {where}", hint, code="bands-do-not-cover")
        totals[names[0]] += chance
    return totals


def _modifiers(question: Question) -> list[int]:
    modifiers: list[int] = []
    for span in (span for text in question.modifiers for span in _spans(text)):
        if span.low is None or span.high is None or span.high - span.low >= 4 * MOST_ROWS:
            raise Mistake(
                "too many `modifiers`",
                "give a range with two ends, such as -1 to 3",
                code="over-limit",
            )
        modifiers += range(span.low, span.high + 1)
    return modifiers


def _by_modifier(question: Question, found: Odds, bands: Bands) -> Figures:
    rows = []
    for add in _modifiers(question) or [0]:
        roll, chances = _modified(question.roll, found, add)
        shares = (both_ways(chance, doubt_in(found)) for chance in _banded(chances, bands).values())
        rows.append((literal(with_die_names(roll)), *shares))
    names = (
        literal(f"{name} ({_band(text)})".replace("-", "–"))
        for name, text in question.bands.items()
    )
    return Figures((say("Roll"), *names), tuple(rows))


def _modified(roll: str, found: Odds, add: int) -> tuple[str, Mapping[int, Fraction]]:
    """Returns the roll with a modifier, and its chances. In `d20 >= 15` it goes on the die."""
    if not add:
        return roll, found.chances
    tree, plus = parse(roll), f" {'+' if add > 0 else '−'} {abs(add)}"
    if not is_truth(tree):
        written = f"({roll})" if isinstance(tree, Choice | Count) else roll
        return written + plus, {value + add: chance for value, chance in found.chances.items()}
    for sign in re.finditer("[<>=!]=|[<>≤≥≠]", roll):
        left, right = roll[: sign.start()].strip(), roll[sign.end() :].strip()
        if isinstance(tree, Binary) and _are_sides(left, right, tree):
            sides = (left + plus, right) if has_dice(tree.left) else (left, right + plus)
            written = f" {sign[0]} ".join(sides)
            return written, odds(parse(written)).chances
    raise Mistake(
        f"it is not plain which dice of {quoted(roll)} the `modifiers` are added to",
        "ask about one comparison, such as `d20 >= 15`, or give the dice alone as `roll`",
        code="bad-odds-question",
    )


def _are_sides(left: str, right: str, comparison: Binary) -> bool:
    try:
        return (parse(left), parse(right)) == (comparison.left, comparison.right)
    except Mistake:
        return False


def _audit(question: Question, found: Odds, bands: Bands, settings: Settings) -> list[Part]:
    claimed = odds(parse(question.claims))
    if bands:
        real, fair = _banded(found.chances, bands), _banded(claimed.chances, bands)
    else:
        values = sorted(found.chances.keys() | claimed.chances.keys())
        real, fair = (
            {number(value, 0): each.chances.get(value, Fraction(0)) for value in values}
            for each in (found, claimed)
        )
    recipe = f"**{literal(with_die_names(question.roll))}**"
    die = literal(with_die_names(question.claims))
    if real == fair:
        text = say(
            "{roll} is a fair {die}: every result has the right chance.", roll=recipe, die=die
        )
        return [Prose(text)]
    worst = max(real, key=lambda name: abs(real[name] - fair[name]))
    verdict = say(
        "{roll} is not a fair {die}. It gives {result} with a chance of {chance}, where a {die} "
        "gives {fair}.",
        roll=recipe,
        die=die,
        result=literal(worst),
        chance=percent(real[worst]),
        fair=percent(fair[worst]),
    )
    parts: list[Part] = [Prose(verdict)]
    if len(real) <= MOST_ROWS:
        ways = lcm(*(p.denominator for p in found.chances.values()))
        rows = tuple(
            (literal(name), number(chance * ways, 0), percent(chance), percent(fair[name]))
            for name, chance in real.items()
        )
        bars = bar_lengths(list(real.values()))
        in_all = say("Ways in {all}", all=number(ways, 0))
        parts.append(Figures((say("Result"), in_all, say("Chance"), say("Fair")), rows, bars=bars))
    else:
        chart = bar_chart(say("Chance of each result"), plain(verdict), found.chances, FULL)
        parts.append(Charts((chart,)))

    # The replacement asks for nothing that the recipe did not: coins for coins.
    coins = set(dice_thrown(parse(question.roll))) == {COIN}
    table = Table(
        "fair",
        say("A fair {die}", die=with_die_names(question.claims)),
        SETTINGS_FILE,
        None,
        tuple(Entry((literal(name),), None, chance) for name, chance in fair.items() if chance),
        prefer="fewest-dice" if coins else None,
        bag="coins" if coins else None,
    )
    return [*parts, Embed(replace(compose_table(table, settings), copy=True))]


def _band(typed: str) -> str:
    """An open end is typed in English."""
    if not (end := re.fullmatch(r"(\S+) or (less|more)", typed)):
        return typed
    if end[2] == "less":
        return say("{number} or less", number=end[1])
    return say("{number} or more", number=end[1])
