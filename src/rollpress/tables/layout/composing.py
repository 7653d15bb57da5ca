"""A table gets its dice, its sentence and its shapes."""

from collections.abc import Sequence
from fractions import Fraction

from rollpress.model.paper import SCREEN, Space, paper_for
from rollpress.model.scheme import DECK, RANKS, Scheme
from rollpress.model.script import Scripts, in_print
from rollpress.model.settings import Settings
from rollpress.model.table import Table
from rollpress.schemes.choice import choose
from rollpress.schemes.pins import pinned
from rollpress.schemes.weights import copies_of, slots
from rollpress.tables.layout import decks, own_rolls
from rollpress.tables.layout.grids import grid_shapes
from rollpress.tables.layout.instructions import instruction
from rollpress.tables.layout.labels import NOT_ROLLED
from rollpress.tables.layout.lists import list_shapes
from rollpress.tables.layout.lookup import Lookup, blocks, look_up, settles_early
from rollpress.tables.layout.naming import hand_of, notation_of
from rollpress.tables.layout.section import TableSection
from rollpress.tables.layout.shapes import Block, Grid, Result, Row, Shape

Layout = tuple[tuple[Shape, ...], str]


def compose_table(
    table: Table, settings: Settings, scripts: Scripts | None = None, spaces: Sequence[Space] = ()
) -> TableSection:
    """Without `scripts`, entries are only text. Raises Mistake where no scheme can be had.

    `spaces` is the room on paper and on screen, where that is not the usual.
    """
    scripts = scripts or tuple(tuple((cell,) for cell in entry.cells) for entry in table.entries)
    bag = table.bag or settings.bag
    results = [
        Result(number, tuple(map(in_print, cells))) for number, cells in enumerate(scripts, 1)
    ]
    headings = table.columns if any(table.columns) else ()
    spaces = spaces or (paper_for(settings).space, SCREEN)
    scheme = None
    holders: tuple[int, ...] = ()
    sides: tuple[int, ...] = ()
    notation = hand = ""
    reroll_chance = Fraction(0)
    listed: list[Block] = []

    if table.dealt_with is not None:
        shares = copies_of(table)
        holders = tuple(number for number, share in enumerate(shares, 1) for _ in range(share))
        scheme, names = decks.deck_scheme(len(holders)), decks.card_names(table, len(holders))
        listed = [decks.deck_block(names, holders, results)]
        sentence = decks.deck_instruction(table, names)
        layouts = [(tuple(list_shapes(listed, headings, s, len(RANKS))), sentence) for s in spaces]
        notation = hand = hand_of([DECK] * len(holders))
    elif not table.random:
        block = Block((), "", tuple(Row("", result) for result in results))
        layouts = [(tuple(list_shapes([block], headings, space)), "") for space in spaces]
    elif table.roll and own_rolls.keeps_roll(table, bag):
        block, stride = own_rolls.roll_block(table, table.roll, results)
        sentence = own_rolls.roll_instruction(table.roll, table.modified)
        layouts = [(tuple(list_shapes([block], headings, s, stride)), sentence) for s in spaces]
        listed = [block]
        notation = hand = block.die
        sides = own_rolls.roll_sides(table.roll)
        reroll_chance = own_rolls.reroll_chance(table.roll)
    else:
        shares = slots([entry.chance or Fraction(0) for entry in table.entries])
        holders = tuple(number for number, share in enumerate(shares, 1) for _ in range(share))
        prefer = table.prefer or settings.prefer
        if table.dice:
            scheme = pinned(table.dice, len(holders), prefer, bag)
        else:
            scheme = choose(len(holders), prefer, bag)
        lookup = look_up(scheme, [results[number - 1] for number in holders])
        unrolled = [result for result, share in zip(results, shares, strict=True) if not share]
        listed = blocks(lookup)
        layouts = [_lay_out(scheme, lookup, listed, unrolled, headings, s) for s in spaces]
        notation, reroll_chance = notation_of(scheme), scheme.reroll_chance
        sides = tuple(die.sides for die in scheme.dice)
        hand = lookup.axes[0].name if scheme.percentile or scheme.digits else hand_of(sides)

    only_heading = headings[0] if len(headings) == 1 else ""
    return TableSection(
        table.id,
        table.title,
        table.file,
        table=table,
        scheme=scheme,
        slots=holders,
        notation=notation,
        hand=hand,
        sides=sides if len(sides) <= own_rolls.MOST_DICE_NAMED else (),
        reroll_chance=reroll_chance,
        instruction=layouts[0][1],
        heading="" if table.title.casefold().startswith(only_heading.casefold()) else only_heading,
        blocks=tuple(listed),
        scripts=scripts,
        on_paper=layouts[0][0],
        on_screen=layouts[1][0],
        screen_instruction=layouts[1][1],
    )


def _lay_out(
    scheme: Scheme,
    lookup: Lookup,
    listed: Sequence[Block],
    unrolled: Sequence[Result],
    headings: tuple[str, ...],
    space: Space,
) -> Layout:
    shapes = grid_shapes(lookup, space) or list_shapes(listed, headings, space, lookup.stride)
    last_roles = ["column", "row"] if any(isinstance(s, Grid) for s in shapes) else ["row"]
    roles = (["block"] * len(scheme.dice) + last_roles)[len(last_roles) :]
    sentence = instruction(scheme, roles, settles_early(scheme, listed))
    if unrolled:
        block = Block((), "", tuple(Row(NOT_ROLLED, result) for result in unrolled))
        shapes += list_shapes([block], headings, space)
    return tuple(shapes), sentence
