"""A hero's pronouns, weapon and stats."""

import re
from collections.abc import Collection, Mapping
from dataclasses import field

from rollpress.immutable import immutable
from rollpress.kinds.adventure.model import Hero
from rollpress.kinds.adventure.placeholders import ANYONE, PRONOUNS
from rollpress.kinds.tags import folded
from rollpress.model.problem import Report, quoted
from rollpress.sources.records import KeyPath


@immutable
class WrittenHero:
    name: str
    pronouns: str = "they"
    weapon: str = ANYONE.weapon
    verb: str = ANYONE.verb[1]
    stats: dict[str, int] = field(default_factory=dict)


def read_hero(
    written: WrittenHero, stats: Collection[str], lines: Mapping[KeyPath, int], report: Report
) -> Hero:
    """`lines` are by paths from the hero; `stats` are those that the checks use."""
    forms = tuple(form.strip() for form in written.pronouns.split("/"))
    usual = PRONOUNS.get(forms[0].lower(), ())
    if usual and len(forms) < len(usual) and all(form.lower() in usual for form in forms):
        forms = usual
    elif len(forms) != len(ANYONE.pronouns) or not all(forms):
        hint = "write she, he, they or it; or all five forms, as in xe/xem/xyr/xyrs/xemself"
        report.error(
            lines["pronouns",],
            f"unknown pronouns {quoted(written.pronouns)}",
            hint,
            code="unknown-pronouns",
        )
    verbs = [form.strip() for form in written.verb.split("|")]
    if len(verbs) > 2 or not all(verbs):
        hint = "write `jab`, or both forms: `has at|have at`"
        report.error(
            lines["verb",], f"cannot read the verb {quoted(written.verb)}", hint, code="bad-verb"
        )
    elif len(verbs) == 1 and re.match(r"\S*[^\ssu]s\b", verbs[0]):
        hint = "write `jab`, not `jabs`; or both forms: `jabs|jab`"
        report.error(
            lines["verb",],
            f"{quoted(written.verb)} is not the verb's plain form",
            hint,
            code="bad-verb",
        )
    own = {folded(stat): value for stat, value in written.stats.items()}
    for stat in stats:
        if stat not in own:
            message = f"{quoted(written.name)} has no {quoted(stat)}, which a check needs"
            hint = f"add it to the hero's `stats`, as in `{{{stat}: 0}}`"
            report.error(lines.get(("stats",), lines[()]), message, hint, code="missing-stat")
    singular = verbs[0] if len(verbs) > 1 else _with_s(verbs[0])
    return Hero(written.name.strip(), forms, written.weapon.strip(), (singular, verbs[-1]), own)


def _with_s(verb: str) -> str:
    """Jabs, slashes, parries, lashes out."""
    word, space, rest = verb.partition(" ")
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies{space}{rest}"
    return word + ("es" if re.search(r"(?:[sxz]|[cs]h|[^o]o)$", word) else "s") + space + rest
