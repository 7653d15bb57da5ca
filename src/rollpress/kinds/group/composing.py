"""A group's table, and the account of how near it comes to the whole procedure."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from rollpress.book.parts import Figures, OnSite, Prose
from rollpress.kinds.derived.kind import sealed
from rollpress.kinds.group.model import Group, GroupFigures, Member, Members
from rollpress.kinds.kind import Composed
from rollpress.model.table import Entry, Table
from rollpress.text.numbers import number, percent
from rollpress.text.plain import literal, spoken
from rollpress.text.words import in_turn, say


def group_table(group: Group, figures: GroupFigures, *_: object) -> Table:
    line = group.lines["members",]
    entries = tuple(
        Entry((row_text(group, row),), line, Fraction(1, group.rows)) for row in figures.rows
    )
    # One paragraph where the author has one, so that a page does not end between the two.
    gap = "\n\n" if "\n" in group.intro.strip() else " "
    intro = f"{group.intro.strip()}{gap}{in_turn([_how_to_read(group), _verdict(figures)])}".strip()
    top = group.lines.get(("rows",), 1)
    return Table(
        group.id,
        group.title,
        group.file,
        top,
        entries,
        dice=group.dice,
        intro=intro,
        rolled_ahead=True,
    )


def row_text(group: Group, row: Sequence[Sequence[Member]]) -> str:
    """Such as "**2 mates** pike 9; axe 12. **3 hands** pike 4, 2; axe 5."."""
    present = [(sort, members) for sort, members in zip(group.members, row, strict=True) if members]
    if not any(sort.each or sort.one_of for sort in group.members):
        return ", ".join(_counted(sort, len(members)) for sort, members in present) or say("None")
    return " ".join(_sort(sort, members) for sort, members in present) or say("None.")


def _counted(sort: Members, count: int) -> str:
    if count == 1:
        return f"1\xa0{sealed(sort.name)}"
    return (
        f"{count}\xa0{sealed(sort.plural)}"
        if sort.plural
        else f"{count}\xa0×\xa0{sealed(sort.name)}"
    )


def _sort(sort: Members, members: Sequence[Member]) -> str:
    lots = []
    for word, run in groupby(members, lambda member: member.word):
        stats = ["/".join(str(stat).replace("-", "−") for stat in member.stats) for member in run]
        many = f"×{len(stats)}" if word and len(stats) > 1 else ""
        lots.append(
            "\xa0".join(filter(None, [sealed(word), ", ".join(stats) if sort.each else many]))
        )
    title = f"**{_counted(sort, len(members))}**"
    return f"{title} {'; '.join(lots)}." if any(lots) else f"{title}."


def _how_to_read(group: Group) -> str:
    forms = {
        sort.plural or sort.name: literal(spoken("/".join(sort.each)))
        for sort in group.members
        if sort.each
    }
    if len(set(forms.values())) == 1:
        return say("The figures are each one’s {stats}.", stats=next(iter(forms.values())))
    said = [say("{stats} for {members}", stats=form, members=name) for name, form in forms.items()]
    return say("The figures are {stats}.", stats="; ".join(said)) if forms else ""


def _verdict(figures: GroupFigures) -> str:
    gap = percent(max(distance.gap for distance in figures.distances), figures.margin)
    if figures.method == "sampled":
        return say(
            "Measure by measure, the largest gap between these rows’ odds and those of rolling it "
            "all out is {gap} (judged by sampling).",
            gap=gap,
        )
    return say(
        "Measure by measure, the largest gap between these rows’ odds and those of rolling it "
        "all out is {gap}.",
        gap=gap,
    )


def basis(figures: GroupFigures) -> str:
    if figures.method == "exact":
        return say("The true odds are worked out exactly.")
    return say(
        "The true odds are too many to work out, so they are sampled from {groups} groups. For "
        "counts and totals, a gap may be out by {margin} (95% confidence).",
        groups=number(figures.sampled, 0),
        margin=percent(figures.margin),
    )


def distances(figures: GroupFigures) -> Figures:
    return Figures(
        (say("Measure"), say("True mean"), say("Table’s mean"), say("Gap"), say("Variation")),
        tuple(
            (
                sealed(distance.measure),
                *(number(mean, 2) for mean in (distance.true_mean, distance.table_mean)),
                *map(percent, (distance.gap, distance.variation)),
            )
            for distance in figures.distances
        ),
        say(
            "The gap is the most by which the table misses any chance of “at most so many”. The "
            "variation is the most by which it misses the chance of any set of values, and is "
            "large wherever there are more values than rows."
        ),
    )


def compose(group: Group, figures: GroupFigures, *_: object) -> Composed:
    picked = say(
        "The {rows} rows of {table} were picked from {groups} rolled groups: one from each equally "
        "likely slice by size, and so as to keep every measure below near its true odds.",
        rows=number(group.rows, 0),
        table=f"[{literal(group.title)}]({group.id})",
        groups=number(figures.sampled, 0),
    )
    return Composed(odds=[OnSite((Prose(in_turn([picked, basis(figures)])), distances(figures)))])
