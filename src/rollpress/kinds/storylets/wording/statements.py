"""The statements that a requirement can make."""

from collections.abc import Sequence
from functools import reduce

from rollpress.engine.steps import TURN
from rollpress.kinds.storylets.model import DEAD_END, FINISHED
from rollpress.text.numbers import number
from rollpress.text.plain import spoken
from rollpress.text.words import any_word, say


def ending_name(name: str) -> str:
    return {FINISHED: say("finished"), DEAD_END: say("dead end")}.get(name) or spoken(name)


def all_of(said: Sequence[str]) -> str:
    return reduce(lambda a, b: say("{one} and {other}", one=a, other=b), said) if said else ""


def any_of(said: Sequence[str]) -> str:
    return reduce(lambda a, b: say("{one}, or {other}", one=a, other=b), said)


def in_season(seasons: Sequence[str], holds: bool = True) -> str:
    season = any_word([spoken(name) for name in seasons])
    return (
        say("it is {season}", season=season) if holds else say("it is not {season}", season=season)
    )


def marked(name: str, holds: bool) -> str:
    stat = spoken(name)
    return say("{stat} is marked", stat=stat) if holds else say("{stat} is not marked", stat=stat)


def between(name: str, low: int, high: int) -> str:
    ends = {"low": number(low, 0), "high": number(high, 0)}
    if name == TURN:
        return say("it is turn {low} to {high}", **ends)
    return say("{stat} is {low} to {high}", stat=spoken(name), **ends)


def turn_bound(side: str, limit: int) -> str:
    if side == ">=":
        return say("it is turn {turn} or later", turn=number(limit, 0))
    return say("it is turn {turn} or earlier", turn=number(limit, 0))


def bound(value: str, side: str, limit: int) -> str:
    if side == ">=":
        return say("{value} is {limit} or more", value=value, limit=number(limit, 0))
    return say("{value} is {limit} or less", value=value, limit=number(limit, 0))


def comparison(value: str, sign: str, other: str) -> str:
    both = {"value": value, "other": other}
    return {
        "==": say("{value} is {other}", **both),
        "!=": say("{value} is not {other}", **both),
        "<": say("{value} is less than {other}", **both),
        "<=": say("{value} is at most {other}", **both),
        ">": say("{value} is more than {other}", **both),
        ">=": say("{value} is at least {other}", **both),
    }[sign]
