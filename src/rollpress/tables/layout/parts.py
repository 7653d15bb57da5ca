"""A table on dice: one part as a rule, and more once it has outgrown the dice it was printed on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from rollpress.immutable import immutable
from rollpress.model.numbering import FirstThrow, Numbering
from rollpress.model.paper import Space
from rollpress.model.scheme import Scheme
from rollpress.schemes.grids import laid_out, size
from rollpress.tables.layout.grids import grid_shapes
from rollpress.tables.layout.instructions import instruction
from rollpress.tables.layout.lists import list_shapes
from rollpress.tables.layout.lookup import Lookup, blocks, look_up, settles_early
from rollpress.tables.layout.naming import hand_of, notation_of
from rollpress.tables.layout.shapes import Block, Grid, PartTitle, Result, Shape, Step
from rollpress.text.words import any_word, die_name, in_turn, say


@immutable
class ListedPart:
    scheme: Scheme
    lookup: Lookup
    blocks: list[Block]


def listed_parts(numbering: Numbering, results: Sequence[Result]) -> list[ListedPart]:
    """Returns each part under its labels. Links lead to the first part that has an entry."""
    parts = []
    for part in numbering.parts:
        lookup = look_up(part.scheme, results)
        parts.append(ListedPart(part.scheme, lookup, blocks(lookup)))
        if numbering.parts[1:]:
            held = set(part.cells)
            results = [replace(r, first=False) if r.number in held else r for r in results]
    return parts


def blocks_of(numbering: Numbering, parts: Sequence[ListedPart]) -> list[Block]:
    """Returns every roll under its labels, with the first throws as the outer steps."""
    found: list[Block] = []
    for part, listed in zip(numbering.parts, parts, strict=True):
        if part.throw is None:
            found = listed.blocks
        else:
            earlier, own = _steps(part.throw)
            found = [replace(block, steps=(earlier, *block.steps)) for block in found]
            found += [replace(block, steps=(own, *block.steps)) for block in listed.blocks]
    return found


def lay_out(
    numbering: Numbering, parts: Sequence[ListedPart], headings: tuple[str, ...], space: Space
) -> tuple[list[Shape], str]:
    """Returns the table's shapes, and the sentences that say what to throw."""
    if len(parts) == 1:
        return _shapes(parts[0], parts[0].scheme, headings, space)
    shapes: list[Shape] = []
    for number, part in enumerate(parts, 1):
        # What "roll again" means is said once, for the whole table.
        own, sentence = _shapes(part, replace(part.scheme, cells=()), headings, space)
        shapes += [PartTitle(say("Part {number}", number=number), sentence), *own]
    return shapes, first_throws(numbering)


def _shapes(
    part: ListedPart, described: Scheme, headings: tuple[str, ...], space: Space
) -> tuple[list[Shape], str]:
    lookup = part.lookup
    shapes = grid_shapes(lookup, space) or list_shapes(part.blocks, headings, space, lookup.stride)
    last_roles = ["column", "row"] if any(isinstance(s, Grid) for s in shapes) else ["row"]
    roles = (["block"] * len(described.dice) + last_roles)[len(last_roles) :]
    return shapes, instruction(described, roles, settles_early(part.scheme, part.blocks))


def throw_scheme(throw: FirstThrow) -> Scheme:
    """Returns the throw as a scheme whose slot 1 is the earlier parts, and slot 2 its own."""
    cells = size(throw.dice)
    places = laid_out(cells, throw.dice).cells
    return Scheme(2, throw.dice, tuple(1 + ((n or 0) > cells - throw.last) for n in places))


def _steps(throw: FirstThrow) -> list[Step]:
    """Returns the faces that lead to the earlier parts, and those that lead to its own."""
    (block,) = blocks(look_up(throw_scheme(throw), [Result(1), Result(2)]))
    return [Step(block.die, row.label) for row in block.rows]


def first_throws(numbering: Numbering) -> str:
    throws = [(n, part.throw) for n, part in enumerate(numbering.parts, 1) if part.throw][::-1]
    sentences: list[str] = []
    for number, throw in throws:
        scheme, (earlier, own), opens = throw_scheme(throw), _steps(throw), not sentences
        words = {"die": own.die, "old": earlier.faces, "new": own.faces, "number": number}
        if scheme.coins or scheme.cards:
            sentences += [
                instruction(scheme),
                say("If your flips begin {new}, use part {number}.", **words)
                if scheme.coins
                else say("On {new}, use part {number}.", **words),
                say("Otherwise use part 1.") if number == 2 else say("Otherwise go on."),
            ]
        elif number > 2 and opens:
            sentences.append(say("First throw a {die}: on {new} use part {number}.", **words))
        elif number > 2:
            sentences.append(say("Otherwise throw a {die}: on {new} use part {number}.", **words))
        elif opens:
            sentences.append(
                say("First throw a {die}: on {old} use part 1, and on {new} use part 2.", **words)
            )
        else:
            sentences.append(
                say(
                    "Otherwise throw a {die}: on {old} use part 1, and on {new} use part 2.",
                    **words,
                )
            )
    if any([die.sides for die in throw.dice] == [10] for _, throw in throws):
        sentences.append(say("Read a {die}’s 0 as 10.", die=die_name(10)))
    if any(None in part.cells for part in numbering.parts):
        sentences.append(
            say("On “{again}”, start over from the very first step.", again=say("roll again"))
        )
    return in_turn(sentences)


def dice_of(numbering: Numbering, parts: Sequence[ListedPart]) -> tuple[str, str, tuple[int, ...]]:
    """Returns the notation, what to pick up, and the sides of those dice."""
    scheme = parts[0].scheme
    notation, sides = notation_of(scheme), tuple(die.sides for die in scheme.dice)
    if len(parts) == 1:
        is_number = scheme.percentile or scheme.digits
        return notation, parts[0].lookup.axes[0].name if is_number else hand_of(sides), sides
    handfuls = [scheme.dice]
    for number, part in enumerate(numbering.parts[1:], 2):
        assert part.throw
        either = any_word([f"({notation})" if number > 2 else notation, notation_of(part.scheme)])
        first = notation_of(throw_scheme(part.throw))
        notation = say("{first}, then {either}", first=first, either=either)
        handfuls = [part.throw.dice, *handfuls, part.dice]
    sides = tuple(reduce(or_, (Counter(d.sides for d in dice) for dice in handfuls)).elements())
    return notation, hand_of(sides), sides
