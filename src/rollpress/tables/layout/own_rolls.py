"""Tables that bring their own roll: whether it can stay, and how to say it."""

import re
from collections.abc import Sequence
from fractions import Fraction

from rollpress.dice.parser import parse
from rollpress.dice.syntax import Number, Pool, dice_thrown, walk
from rollpress.model.scheme import COIN
from rollpress.model.settings import Settings
from rollpress.model.table import Table
from rollpress.schemes.bags import can_throw
from rollpress.schemes.pins import pinned
from rollpress.tables.layout.instructions import instruction
from rollpress.tables.layout.labels import spans_label
from rollpress.tables.layout.rare_dice import substitute_dice
from rollpress.tables.layout.shapes import Block, Result, Row
from rollpress.text.words import die_name, in_turn, say, say_count, with_die_names

MOST_DICE_NAMED = 4


def keeps_roll(table: Table, settings: Settings) -> bool:
    """Whether the author's numbers print. If not, the table gets a scheme with the same chances."""
    bag = table.bag or settings.bag
    return is_read_as_thrown(table, bag) or bool(substitute_dice(table, settings))


def is_read_as_thrown(table: Table, bag: str) -> bool:
    """Whether the reader has its dice, and no face must be converted. A modified roll always is."""
    if table.roll is None:
        return False
    if table.modified:
        return True
    as_they_fall = "/" not in table.roll and "coin" not in table.roll
    thrown = dice_thrown(parse(table.roll))
    return as_they_fall and all(sides != COIN and can_throw(sides, bag) for sides in thrown)


def _tidy(roll: str) -> str:
    return re.sub(r"^1(?=d)", "", roll.replace("D", "d")).replace("d%", "d100")


def _percentile_digits(roll: str) -> int:
    return len(roll) - 2 if re.fullmatch(r"d100+", roll) else 0


def roll_sides(roll: str) -> tuple[int, ...]:
    if digits := _percentile_digits(_tidy(roll)):
        return (10,) * digits
    thrown = dice_thrown(parse(roll))
    return thrown if len(thrown) <= MOST_DICE_NAMED and "dF" not in roll else ()


def reroll_chance(roll: str) -> Fraction:
    """Only dice such as d12r are ever thrown again."""
    kept = Fraction(1)
    for part in walk(parse(roll)):
        if isinstance(part, Pool) and isinstance(part.size, Number):
            kept *= (1 - Fraction(len(part.die.rerolled), part.die.thrown[0])) ** part.size.value
    return 1 - kept


def roll_name(roll: str, modified: bool) -> str:
    return _tidy(roll) + ("+" if modified else "")


def roll_block(table: Table, roll: str, results: Sequence[Result]) -> tuple[Block, int]:
    """The author's rows under the author's labels, and the stride at which to cut the list."""
    name = roll_name(roll, table.modified)
    digits = _percentile_digits(name)
    rows = tuple(
        Row(spans_label(entry.spans, digits), result)
        for entry, result in zip(table.entries, results, strict=True)
    )
    stride = 10 if digits else 6 if re.fullmatch("d66+", name) else 1
    return Block((), with_die_names(name), rows), stride


def roll_instruction(roll: str, modified: bool, modifier_name: str = "") -> str:
    roll = _tidy(roll)
    if not modified and (familiar := re.fullmatch(r"d(100+|66+)", roll)):
        count = 6 ** len(familiar[1]) if familiar[1][0] == "6" else int(familiar[1])
        return instruction(pinned(roll, count))
    zero = (
        say("Read a {die}’s 0 as 10.", die=die_name(10)) if 10 in dice_thrown(parse(roll)) else ""
    )
    if top := re.fullmatch(r"d(\d+)r", roll):
        throw = say("Throw a {die}.", die=die_name(top[1]))
        return in_turn([throw, say("Throw again on {number}.", number=top[1]), zero])
    if modified and modifier_name and re.fullmatch(r"\d*d\d{1,2}(?<!66)", roll):
        return in_turn(
            [say("Roll {dice}.", dice=f"{with_die_names(roll)} + {modifier_name}"), zero]
        )
    added = say("Then add {name}.", name=modifier_name) if modifier_name else ""
    return in_turn([_throw(roll), (added or say("Then add your modifier.")) * modified, zero])


def _throw(roll: str) -> str:
    dice, end, count = roll, "", "1"
    if kept := re.fullmatch(r"(\d+d\d+)k([hl])(\d+)", roll):
        dice, end, count = kept.groups()
    elif picked := re.fullmatch(r"(highest|lowest)\((\d+d\d+)\)", roll):
        dice, end = picked[2], picked[1][0]
    dice = with_die_names(dice)
    if end == "h":
        return say_count(
            "Throw {dice} and take the highest.",
            "Throw {dice} and add up the highest {count}.",
            int(count),
            dice=dice,
        )
    if end == "l":
        return say_count(
            "Throw {dice} and take the lowest.",
            "Throw {dice} and add up the lowest {count}.",
            int(count),
            dice=dice,
        )
    if re.fullmatch(r"\d+d(\d+|F)", roll):
        return say("Throw {dice} and add them up.", dice=dice)
    if re.fullmatch(r"d\d+", roll):
        return say("Throw a {die}.", die=dice)
    return say("Throw {dice}.", dice=dice)
