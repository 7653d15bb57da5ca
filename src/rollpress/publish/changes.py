"""What a reader's printed copy says, and how a new build differs from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from rollpress.book.book import Book
from rollpress.model.problem import Problem
from rollpress.tables.layout.section import TableSection
from rollpress.text.numbers import counted

# An edit that keeps this much of an entry's text is a rewording of the same entry.
SAME_ENTRY = 0.6
LONGEST_COMPARED = 300
LONGEST_QUOTED = 40


@dataclass(frozen=True)
class PrintedTable:
    dice: str
    # The text that each roll gives, by its printed labels: "3, 1–2, 11".
    rolls: dict[str, str]


@dataclass(frozen=True)
class Printed:
    tables: dict[str, PrintedTable]
    # For each game, the boxes of each track by its label.
    tracks: dict[str, dict[str, int]]
    # For each game, its headline figures by name. None in a lock that was written without them.
    figures: dict[str, dict[str, str]] | None = None


def printed(book: Book) -> Printed:
    return Printed(
        {table.id: _printed_table(table) for table in book.tables if table.table.random},
        {section.id: section.sizes for section in book.sections if section.sizes},
        book.headlines,
    )


def _printed_table(section: TableSection) -> PrintedTable:
    def written(number: int | None) -> str:
        entries = section.table.entries
        return "(roll again)" if number is None else " | ".join(entries[number - 1].cells)

    def locked(label: str) -> str:
        """The lock has each run of flips at full length, with a ? for a flip that is not needed."""
        if not (section.scheme and section.scheme.coins):
            return label
        runs = label.replace("any", "").split(", ")
        return ", ".join(sorted(run.ljust(len(section.scheme.dice), "?") for run in runs))

    rolls = {
        ", ".join([*(s.faces for s in block.steps), locked(row.label)]): written(row.result.number)
        for block in section.blocks
        for row in block.rows
    }
    return PrintedTable(section.notation, rolls)


def differences(before: Printed, now: Printed, book: Book) -> tuple[list[str], list[Problem]]:
    """A line for each change, and a warning for each table whose printed copies now disagree."""
    changes, warnings = [], []
    for section in book.tables:
        old, new = before.tables.get(section.id), now.tables.get(section.id)
        if new is None or old == new:
            continue
        if old is None:
            changes.append(f"{section.id}: new table, {new.dice}")
            continue
        change, example = _table_change(old, new)
        changes.append(f"{section.id}: {change}")
        if example:
            message = f"printed copies of `{section.id}` will disagree with this one: {example}"
            hint = "if it is in print, mark this as a new edition, or keep entries in their places"
            warnings.append(
                Problem(
                    section.file, section.table.line, "warning", message, hint, code="rolls-moved"
                )
            )
    changes += [f"{id}: table removed" for id in before.tables if id not in now.tables]

    for game in now.tracks | before.tracks:
        was, becomes = before.tracks.get(game, {}), now.tracks.get(game, {})
        for label in becomes | was:
            if label not in was:
                changes.append(f"{label}: new, {becomes[label]} boxes ({game})")
            elif label not in becomes:
                changes.append(f"{label}: removed ({game})")
            elif was[label] != becomes[label]:
                changes.append(f"{label}: {was[label]} -> {becomes[label]} boxes ({game})")
    if before.figures is not None:
        changes += _moved_figures(before.figures, now.figures or {})
    return changes, warnings


def _moved_figures(
    before: dict[str, dict[str, str]], now: dict[str, dict[str, str]]
) -> Iterator[str]:
    for game in now | before:
        if game not in before or game not in now:
            yield f"{game}: new game" if game in now else f"{game}: game removed"
            continue
        for name in now[game] | before[game]:
            was, becomes = before[game].get(name, "none"), now[game].get(name, "none")
            if was != becomes:
                yield f"{name}: {was} -> {becomes} ({game})"


def _table_change(old: PrintedTable, new: PrintedTable) -> tuple[str, str]:
    """The change, and an example if some roll now gives another entry."""
    if old.dice != new.dice:
        return f"{old.dice} -> {new.dice}", "its dice have changed"
    if old.rolls.keys() != new.rolls.keys():
        return "the ranges have changed", "its ranges have changed"
    edited = [roll for roll, text in new.rolls.items() if old.rolls[roll] != text]
    old_texts, new_texts = set(old.rolls.values()), set(new.rolls.values())

    def reworded(was: str, becomes: str) -> bool:
        if was in new_texts or becomes in old_texts:
            return False
        likeness = SequenceMatcher(None, was[:LONGEST_COMPARED], becomes[:LONGEST_COMPARED], False)
        return likeness.ratio() >= SAME_ENTRY

    moved = [roll for roll in edited if not reworded(old.rolls[roll], new.rolls[roll])]
    if not moved:
        return f"{counted(len({new.rolls[r] for r in edited}), 'entry', 'entries')} reworded", ""
    was, becomes = (table.rolls[moved[0]][:LONGEST_QUOTED] for table in (old, new))
    change = f"{counted(len(moved), 'roll gives', 'rolls give')} another entry"
    return change, f"roll {moved[0]} gave `{was}` and now gives `{becomes}`"
