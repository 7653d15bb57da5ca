"""A die that readers lack, such as a d3 or a d30, and how they throw it with the dice they have."""

import re

from rollpress.model.scheme import Scheme
from rollpress.model.settings import Settings
from rollpress.model.table import Table
from rollpress.schemes.bags import can_throw, dice_of_bag
from rollpress.schemes.choice import choose
from rollpress.schemes.growth import faces_of
from rollpress.schemes.weights import copies_of
from rollpress.tables.layout.instructions import instruction
from rollpress.tables.layout.labels import axes
from rollpress.text.words import die_name, in_turn, listed, say

_LARGER = {2: 6, 3: 6, 5: 10}
# A sentence with more amounts to add is slower to read than the table is on other dice.
MOST_GROUPS = 6


def substitute_dice(table: Table, settings: Settings) -> tuple[tuple[int, ...], str] | None:
    """Returns the sides of the dice to throw for the table's one die, and how to read them.

    None if the bag has that die, or if no short sentence says it. Each throw gives the entry that
    it would give if the table had no numbers.
    """
    die, bag = re.fullmatch(r"1?[dD](\d\d?)", table.roll or ""), table.bag or settings.bag
    if not die or table.modified or table.roll in ("d66", "1d66"):
        return None
    if (sides := int(die[1])) != 2 and can_throw(sides, bag):
        return None
    if (larger := _LARGER.get(sides, 0)) in dice_of_bag(bag):
        return (larger,), _halved(sides, larger)
    by_face = tuple(
        number
        for face in range(1, sides + 1)
        for number, entry in enumerate(table.entries, 1)
        if any(face in span for span in entry.spans)
    )
    if by_face != faces_of(copies_of(table)):
        return None
    scheme = choose(sides, table.prefer or settings.prefer, bag)
    return (tuple(d.sides for d in scheme.dice), _added(scheme)) if _adds_up(scheme) else None


def halving_advice(rolls: str, settings: Settings) -> list[str]:
    """Returns how to throw each d2, d3 and d5 that these rolls name."""
    named = {int(sides) for sides in re.findall(r"(?<![^\W\d])[dD](\d+)", rolls)}
    owned = dice_of_bag(settings.bag)
    lacked = sorted(named.intersection(_LARGER).difference(owned))
    return [_halved(sides, _LARGER[sides]) for sides in lacked if _LARGER[sides] in owned]


def _halved(sides: int, larger: int) -> str:
    dice = {"die": die_name(sides), "larger": die_name(larger)}
    if sides == 2:
        return say("For a {die}, throw a {larger}: 1–3 is 1, and 4–6 is 2.", **dice)
    halving = say("For a {die}, throw a {larger} and halve it, rounding up.", **dice)
    return in_turn([halving, say("Read its 0 as 10.") if larger == 10 else ""])


def _adds_up(scheme: Scheme) -> bool:
    """Whether it has two dice, of which the second is read as it falls and the first adds to it."""
    if len(scheme.dice) != 2 or scheme.coins or scheme.cards:
        return False
    groups, units = scheme.dice
    return (
        scheme.cells == tuple(range(1, scheme.entries + 1))
        and groups.positions <= MOST_GROUPS
        and None not in groups.faces
        and units.positions == units.sides - units.faces.count(None)
    )


def _added(scheme: Scheme) -> str:
    groups, units = scheme.dice
    label, count = axes(scheme)[0].label, units.positions
    amounts = listed(
        say("{amount} on {faces}", amount=group * count, faces=label(group, group))
        for group in range(1, groups.positions)
    )
    return in_turn(
        [
            say("Two dice make a {die}.", die=die_name(scheme.entries)),
            instruction(Scheme(count, (units,), scheme.cells[:count])),
            say(
                "Then throw a {die}, and add {amounts}.",
                die=die_name(groups.sides),
                amounts=amounts,
            ),
            say("Read its 0 as 10.") if groups.sides == 10 else "",
        ]
    )
