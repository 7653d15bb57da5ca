"""What an owner of a printing must correct in one table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from rollpress.immutable import immutable
from rollpress.model.numbering import Numbering
from rollpress.model.script import in_print
from rollpress.printings.following import in_place
from rollpress.printings.history import rolls_of
from rollpress.printings.record import FrozenTable, PrintedTable
from rollpress.schemes.growth import on_dice
from rollpress.tables.layout import decks, parts
from rollpress.tables.layout.section import TableSection
from rollpress.tables.layout.shapes import Block, Result, Step
from rollpress.text.gist import reads_alike, written
from rollpress.text.plain import literal, plain
from rollpress.text.words import say

# An entry's number in the printing, and now. None is no entry.
Pair = tuple[int | None, int | None]


@immutable
class Corrections:
    # The dice whose faces name a roll; and in Markdown each changed roll, with its words as they
    # were printed and as they are.
    dice: str
    rows: tuple[tuple[str, str, str], ...]
    # How many of the table's parts still serve. With none, the whole table is printed again.
    parts_kept: int
    # Whether the sentence above the table has changed.
    new_instruction: bool = False
    # Whether a die's top face now counts, though not every roll with it has an entry.
    has_unlisted_rolls: bool = False


def corrections(
    old: FrozenTable,
    rolls: PrintedTable | None,
    english: TableSection,
    now: TableSection,
    kept: bool,
) -> Corrections | None:
    """Returns None if the printed table is still right. `kept` says that its rolls were kept."""

    def differs(pair: Pair) -> bool:
        was, number = pair
        if was is None or number is None:
            return was != number
        texts = old.entries[was - 1].text, written(english.table.entries[number - 1].cells)
        return not reads_alike(*texts)

    def row(label: str, pair: Pair, nothing: str) -> tuple[str, str, str]:
        was, number = pair
        cells = (old.entries[was - 1].printed or old.entries[was - 1].text) if was else ""
        before = " · ".join(literal(plain(cell)) for cell in cells.split(" | ") if cell)
        after = number and " · ".join(filter(None, map(in_print, now.scripts[number - 1])))
        return literal(label), before or nothing, after or nothing

    if kept and old.numbering and now.numbering:
        printed, numbering = old.numbering, now.numbering
        if printed == numbering and not any(differs((n, n)) for n in numbering.holders):
            return None
        pairs, blocks = _side_by_side(printed, numbering, now)
        nothing = f"*{say('roll again') if printed.parts else say('left out')}*"
        labelled = [(block, each) for block in blocks for each in block.rows if each.result.number]
        rows = tuple(
            row(_label(block, each.label), pair, nothing)
            for block, each in labelled
            if differs(pair := pairs[(each.result.number or 0) - 1])
        )
        kinds = [[part.dice for part in each.parts] for each in (printed, numbering)]
        is_new = kinds[0] != kinds[1] or (
            not printed.parts and printed.holders != numbering.holders
        )
        dice = {_dice(block) for block in blocks}
        heading = dice.pop() if len(dice) == 1 and len(printed.parts) < 2 else ""
        is_opened = kinds[0][:1] != kinds[1][:1] and (None, None) in pairs
        found = Corrections(heading, rows, len(printed.parts) or 1, is_new, is_opened)
        return found if rows or is_new else None

    labels = {each.result.number: _label(b, each.label) for b in now.blocks for each in b.rows}
    changed = [pair for pair in _by_key(old, english) if differs(pair)]
    rows = tuple(row(labels.get(pair[1], "") if pair[1] else "", pair, "—") for pair in changed)
    if not now.table.random and not old.rolled:
        return Corrections("", rows, 1) if rows else None
    current = rolls_of(english.blocks, [entry.cells for entry in english.table.entries])
    if rolls and rolls.dice == english.notation and rolls.rolls.keys() == current.keys():
        moved = [roll for roll, text in current.items() if not reads_alike(rolls.rolls[roll], text)]
        if not moved:
            return None
        if not now.numbering:
            numbers = {entry.text: number for number, entry in enumerate(old.entries, 1)}
            both = zip(english.blocks[0].rows, now.blocks[0].rows, strict=True)
            rows = tuple(
                row(own.label, (numbers.get(rolls.rolls[each.label]), own.result.number), "—")
                for each, own in both
                if each.label in moved
            )
            return Corrections(now.blocks[0].die, rows, 1)
    # The table is printed whole, so only what has gone or changed needs its old words.
    told = tuple(each for each, pair in zip(rows, changed, strict=True) if pair[0])
    return Corrections("", () if now.table.rolled_ahead else told, 0)


def _side_by_side(
    printed: Numbering, numbering: Numbering, now: TableSection
) -> tuple[list[Pair], list[Block]]:
    """Returns what each printed roll gave and gives, and blocks whose results are those pairs."""
    pairs: dict[Pair, int] = {}

    def paired(olds: Sequence[int | None], news: Sequence[int | None]) -> tuple[int, ...]:
        return tuple(pairs.setdefault(pair, len(pairs) + 1) for pair in zip_longest(olds, news))

    if not printed.parts:
        cards = paired(printed.faces, numbering.faces)
        results = [Result(number) for number in pairs.values()]
        names = decks.card_names(now.table, len(cards))
        return list(pairs), [decks.deck_block(names, cards, results)]
    both = tuple(
        replace(part, cells=paired(on_dice(old, part.dice).cells, part.cells))
        for old, part in zip(printed.parts, numbering.parts, strict=False)
    )
    listed = parts.listed_parts(Numbering(both, ()), [Result(n) for n in pairs.values()])
    blocks = [
        replace(block, steps=(Step("", say("Part {number}", number=number)), *block.steps))
        if both[1:]
        else block
        for number, part in enumerate(listed, 1)
        for block in part.blocks
    ]
    return list(pairs), blocks


def _label(block: Block, label: str) -> str:
    """Returns the faces that lead to a row, after its part if it has one: "Part 1: 3, 11"."""
    faces = ", ".join(filter(None, [*(step.faces for step in block.steps if step.die), label]))
    return ": ".join(filter(None, [*(step.faces for step in block.steps if not step.die), faces]))


def _dice(block: Block) -> str:
    return ", ".join(filter(None, [*(step.die for step in block.steps), block.die]))


def _by_key(old: FrozenTable, now: TableSection) -> Iterator[Pair]:
    """Yields each entry with the printed one that it is or replaces, and then those that went."""
    keys = [entry.key for entry in old.entries]
    places = {key: number for number, key in enumerate(now.entry_keys, 1)}
    same = {was: places[key] for was, key in enumerate(keys, 1) if key in places}
    same |= in_place(same, len(keys), len(places))
    olds = {number: was for was, number in same.items()}
    yield from ((olds.get(number), number) for number in places.values())
    yield from ((was, None) for was in range(1, len(keys) + 1) if was not in same)
