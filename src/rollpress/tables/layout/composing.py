"""A table gets its dice, its sentence and its shapes."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from rollpress.model.numbering import Numbering
from rollpress.model.paper import SCREEN, Space, paper_for
from rollpress.model.scheme import DECK, RANKS
from rollpress.model.script import Scripts, in_print
from rollpress.model.settings import Settings
from rollpress.model.table import Table
from rollpress.tables.layout import decks, own_rolls, parts
from rollpress.tables.layout.labels import NOT_ROLLED
from rollpress.tables.layout.lists import list_shapes
from rollpress.tables.layout.naming import hand_of
from rollpress.tables.layout.numbering import fresh_numbering
from rollpress.tables.layout.rare_dice import substitute_dice
from rollpress.tables.layout.section import TableLayout, TableSection
from rollpress.tables.layout.shapes import Block, Result, Row, Shape
from rollpress.text.words import in_turn, say


def compose_table(
    table: Table, settings: Settings, scripts: Scripts | None = None, spaces: Sequence[Space] = ()
) -> TableSection:
    """Without `scripts`, entries are only text. Raises Mistake where no scheme can be had.

    `spaces` is the room on paper and on screen, where that is not the usual.
    """
    scripts = scripts or tuple(tuple((cell,) for cell in entry.cells) for entry in table.entries)
    results = [
        Result(number, tuple(map(in_print, cells))) for number, cells in enumerate(scripts, 1)
    ]
    headings = table.columns if any(table.columns) else ()
    scheme = numbering = None
    sides: tuple[int, ...] = ()
    notation = hand = on_brackets = ""
    bracketed: dict[int, str] = {}
    reroll_chance = Fraction(0)
    listed: list[Block] = []

    if table.dealt_with is not None:
        numbering = table.numbering or fresh_numbering(table, settings)
        scheme, names = decks.deck_scheme(numbering), decks.card_names(table, len(numbering.faces))
        listed = [decks.deck_block(names, numbering.faces, results)]
        sentence = decks.deck_instruction(table, names, numbering.faces)
        lay_out = partial(_as_lists, listed, headings, len(RANKS), sentence)
        notation = hand = hand_of([DECK] * len(numbering.holders))
    elif not table.random:
        block = Block((), "", tuple(Row("", result) for result in results))
        lay_out = partial(_as_lists, [block], headings, 1, "")
    elif table.roll and own_rolls.keeps_roll(table, settings):
        block, stride = own_rolls.roll_block(table, table.roll, results)
        sides, sentence = substitute_dice(table, settings) or (
            own_rolls.roll_sides(table.roll),
            own_rolls.roll_instruction(table.roll, table.modified, table.modifier_name),
        )
        named = replace(block, die=block.die + table.modifier_name) if table.modified else block
        lay_out = partial(_as_lists, [named], headings, stride, sentence)
        listed = [block]
        notation, hand = block.die, named.die
        reroll_chance = own_rolls.reroll_chance(table.roll)
    else:
        numbering = table.numbering or fresh_numbering(table, settings)
        if own := _own_numbers(table, numbering, results):
            bracketed = {number: f"({row.label}) " for number, row in enumerate(own.rows, 1)}
            on_brackets = say("The numbers in brackets are for {dice}.", dice=own.die)
            results = [
                replace(result, cells=(mark + result.cells[0], *result.cells[1:]))
                for result, mark in zip(results, bracketed.values(), strict=True)
            ]
        scheme, listed_parts = numbering.scheme, parts.listed_parts(numbering, results)
        listed = parts.blocks_of(numbering, listed_parts)
        pairs = zip(results, table.entries, strict=True)
        unrolled = tuple(Row(NOT_ROLLED, result) for result, entry in pairs if not entry.chance)
        lay_out = partial(_on_dice, numbering, listed_parts, unrolled, headings, on_brackets)
        notation, hand, sides = parts.dice_of(numbering, listed_parts)
        reroll_chance = numbering.reroll_chance

    only_heading = headings[0] if len(headings) == 1 else ""
    return TableSection(
        table.id,
        table.title,
        table.file,
        table=table,
        scheme=scheme,
        slots=numbering.holders if numbering else (),
        numbering=numbering,
        notation=notation,
        hand=hand,
        sides=sides if len(sides) <= own_rolls.MOST_DICE_NAMED else (),
        reroll_chance=reroll_chance,
        heading="" if table.title.casefold().startswith(only_heading.casefold()) else only_heading,
        blocks=tuple(listed),
        scripts=scripts,
        paper=TableLayout(lambda: lay_out(spaces[0] if spaces else paper_for(settings).space)),
        screen=TableLayout(lambda: lay_out(spaces[1] if spaces else SCREEN)),
        bracketed=bracketed,
    )


def _as_lists(
    blocks: list[Block], headings: tuple[str, ...], stride: int, sentence: str, space: Space
) -> tuple[list[Shape], str]:
    return list_shapes(blocks, headings, space, stride), sentence


def _on_dice(
    numbering: Numbering,
    listed: list[parts.ListedPart],
    unrolled: tuple[Row, ...],
    headings: tuple[str, ...],
    last_sentence: str,
    space: Space,
) -> tuple[list[Shape], str]:
    shapes, sentence = parts.lay_out(numbering, listed, headings, space)
    shapes += list_shapes([Block((), "", unrolled)], headings, space) if unrolled else []
    return shapes, in_turn([sentence, last_sentence])


def _own_numbers(table: Table, numbering: Numbering, results: list[Result]) -> Block | None:
    """Returns the author's rows for a table in a page, whose text may speak of their numbers.

    None where the labels of the numbering are those numbers.
    """
    if not table.in_manuscript or not table.roll:
        return None
    own, _ = own_rolls.roll_block(table, table.roll, results)
    first, *others = parts.blocks_of(numbering, parts.listed_parts(numbering, results))
    return own if others or first.rows[: len(own.rows)] != own.rows else None
