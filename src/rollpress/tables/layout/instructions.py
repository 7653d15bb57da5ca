"""How to roll on a scheme, in the sentences printed above its table."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from rollpress.model.scheme import Scheme, SchemeDie
from rollpress.tables.layout.naming import coin_sides, die_names, one_die, several_dice
from rollpress.text.numbers import ordinal, spelled
from rollpress.text.words import die_name, in_turn, listed, say, say_count


def instruction(scheme: Scheme, roles: Sequence[str] | None = None, early: bool = False) -> str:
    """What to throw, which die is which, how to read a 0 and what to reroll.

    `early` says that the list has runs of flips that stop short.
    """
    thrown = len(scheme.dice)
    if thrown == 0:
        return say("There is only one result, so no roll is needed.")
    if scheme.coins:
        sentences = [_flips(thrown, early)]
    elif scheme.cards:
        sentences = _draws(scheme.dice)
    else:
        sentences = _throws(scheme, roles or (*["block"] * thrown, "column", "row")[-thrown:])
    return in_turn([*sentences, _on_spare(scheme) if scheme.spare else ""])


def _on_spare(scheme: Scheme) -> str:
    again, thrown = say("roll again"), len(scheme.dice)
    if (scheme.coins or scheme.cards) and thrown > 1:
        return say("On “{again}”, start over.", again=again)
    if scheme.coins:
        return say("On “{again}”, flip again.", again=again)
    if scheme.cards:
        return say("On “{again}”, draw again.", again=again)
    if thrown == 1:
        return say("On “{again}”, throw it again.", again=again)
    if thrown == 2:
        return say("On “{again}”, throw both dice again.", again=again)
    return say("On “{again}”, throw all the dice again.", again=again)


def _throws(scheme: Scheme, roles: Sequence[str]) -> list[str]:
    thrown = len(scheme.dice)
    if scheme.percentile:
        places = ["ten thousands", "thousands", "hundreds", "tens", "units"][-thrown:]
        jobs = [_job(_the(ordinal(n)), place) for n, place in enumerate(places, 1)]
        dice, whole = several_dice(thrown, 10), die_name(10**thrown)
        return [
            say("Throw {dice} as a {die}, {jobs}.", dice=dice, die=whole, jobs=listed(jobs)),
            say("Read {zeros} as {top}, the last on the list.", zeros="0" * thrown, top=10**thrown),
        ]
    if scheme.digits:
        example = "352641352"[:thrown]
        sentence = say(
            "Throw {dice} as a {die}, reading them in order as digits "
            "({first} then {last} is {number}).",
            dice=several_dice(thrown, 6),
            die=die_name("6" * thrown),
            first=", ".join(example[:-1]),
            last=example[-1],
            number=example,
        )
        return [sentence]
    names = die_names(scheme)
    opening = say("Throw a {die}.", die=names[0]) if thrown == 1 else _handful(scheme, names, roles)
    return [opening, _zeros(scheme.dice), *_rerolls(scheme.dice, names)]


def _handful(scheme: Scheme, names: Sequence[str], roles: Sequence[str]) -> str:
    def jobs(called: Sequence[str]) -> str:
        groups = groupby(zip(called, roles, strict=True), key=lambda job: job[1])
        return listed(_job(listed(name for name, _ in group), role) for role, group in groups)

    kinds = Counter(die.sides for die in scheme.dice)
    if len(kinds) == len(names):
        return say("Throw {jobs}.", jobs=jobs(list(map(one_die, kinds))))
    dice = listed(several_dice(n, sides) if n > 1 else one_die(sides) for sides, n in kinds.items())
    if len(kinds) == 1:
        called = [_the(ordinal(place)) for place in range(1, len(names) + 1)]
        return say("Throw {dice} in turn, {jobs}.", dice=dice, jobs=jobs(called))
    return say("Throw {dice}: {jobs}.", dice=dice, jobs=jobs(list(map(_the, names))))


def _the(die: str) -> str:
    return say("the {die}", die=die)


def _job(dice: str, role: str) -> str:
    return {
        "block": lambda: say("{dice} for the block", dice=dice),
        "column": lambda: say("{dice} for the column", dice=dice),
        "row": lambda: say("{dice} for the row", dice=dice),
        "line": lambda: say("{dice} for the line", dice=dice),
        "result": lambda: say("{dice} for the result", dice=dice),
        "ten thousands": lambda: say("{dice} for ten thousands", dice=dice),
        "thousands": lambda: say("{dice} for thousands", dice=dice),
        "hundreds": lambda: say("{dice} for hundreds", dice=dice),
        "tens": lambda: say("{dice} for tens", dice=dice),
        "units": lambda: say("{dice} for units", dice=dice),
    }[role]()


def _zeros(dice: Sequence[SchemeDie]) -> str:
    tens = [die for die in dice if die.sides == 10]
    if all(None in die.faces for die in tens):
        return ""
    if len(dice) == 1:
        return say("Read its 0 as 10.")
    if len(tens) == 1:
        return say("Read the {die}’s 0 as 10.", die=die_name(10))
    return say("Read a {die}’s 0 as 10.", die=die_name(10))


def _rerolls(dice: Sequence[SchemeDie], names: Sequence[str]) -> list[str]:
    sentences = []
    for die, name in zip(dice, names, strict=True):
        if None not in die.faces:
            continue
        alike = [other for other in dice if other.sides == die.sides]
        face, kind = _top_face(die.sides), die_name(die.sides)
        if len(dice) == 1:
            sentences.append(say("Throw it again on {face}.", face=face))
        elif len(alike) == 1 or set(alike) != {die}:
            sentences.append(say("Throw the {die} again on {face}.", die=name, face=face))
        elif len(alike) == 2:
            sentences.append(say("Throw either {die} again on {face}.", die=kind, face=face))
        else:
            sentences.append(say("Throw any {die} again on {face}.", die=kind, face=face))
    return list(dict.fromkeys(sentences))


def _top_face(sides: int) -> str:
    if sides == 10:
        return say("a 0 (or 10)")
    if sides in (8, 11, 18):
        return say("an {number}", number=sides)
    return say("a {number}", number=sides)


def _flips(flips: int, early: bool) -> str:
    heads, tails = coin_sides()
    if flips == 1:
        return say("Flip a coin: {heads} is heads and {tails} is tails.", heads=heads, tails=tails)
    if early:
        return say(
            "Flip a coin until your flips, in order, match a run in the list: "
            "{heads} is heads and {tails} is tails.",
            heads=heads,
            tails=tails,
        )
    return say(
        "Flip a coin {times} and read the flips in order, {heads} for heads and {tails} for tails.",
        times=say("twice") if flips == 2 else say("{number} times", number=spelled(flips)),
        heads=heads,
        tails=tails,
    )


def _draws(draws: Sequence[SchemeDie]) -> list[str]:
    known = {
        "colour": say("its colour"),
        "suit": say("its suit"),
        "rank": say("its rank"),
        "colour-rank": say("its colour and rank"),
        "card": say("its suit and rank"),
    }
    parts = [known[draw.notation] for draw in draws]
    if len(draws) == 1:
        return [
            say("Draw a card from a shuffled deck with no jokers and read {part}.", part=parts[0])
        ]
    drawing = say_count(
        "Draw {count} card from a shuffled deck with no jokers.",
        "Draw {count} cards from a shuffled deck with no jokers, putting each back and shuffling "
        "before the next.",
        len(draws),
        count=spelled(len(draws)),
    )
    if len(set(draws)) == 1:
        return [drawing, say("Of each card in order, read {part}.", part=parts[0])]
    return [drawing] + [
        say("Of the {ordinal} card, read {part}.", ordinal=ordinal(place), part=part)
        for place, part in enumerate(parts, 1)
    ]
