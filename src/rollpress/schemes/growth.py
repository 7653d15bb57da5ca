"""A printed table takes new entries and weights, and every entry keeps the rolls that it had."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import ceil, gcd, lcm

from rollpress.model.numbering import Cells, Numbering, TablePart
from rollpress.model.problem import Mistake
from rollpress.model.scheme import Scheme
from rollpress.schemes.grids import Handful, reading_order
from rollpress.schemes.new_parts import new_part
from rollpress.schemes.readings import whole

# A cell, by its part and its place in that part.
Place = tuple[int, int]


def faces_of(shares: Sequence[int]) -> tuple[int, ...]:
    """Returns each entry's number as many times as it has shares."""
    return tuple(number for number, share in enumerate(shares, 1) for _ in range(share))


def first_numbering(scheme: Scheme, shares: Sequence[int]) -> Numbering:
    """Returns the entries in order on the scheme. Slots past the last entry's say "roll again"."""
    faces = faces_of(shares)
    cells = (faces[slot - 1] if slot and slot <= len(faces) else None for slot in scheme.cells)
    return Numbering((TablePart(scheme.dice, tuple(cells)),), faces)


def grown(
    printed: Numbering,
    same: Mapping[int, int],
    shares: Sequence[int],
    bag: str,
    successors: Mapping[int, int],
    room: int = 0,
) -> Numbering:
    """Returns a numbering with the odds of `shares`, in which printed entries keep their rolls.

    `same` gives the new number of each printed entry that can still be rolled, and must not be
    empty. `successors` gives a printed entry's rolls to another, if they suit its weight. A new
    part leaves `room` for so many more shares. Raises Mistake if no dice can do it.
    """
    for roomier in _with_rerolled_faces_opened(printed):
        held = _held(roomier, same)
        # No entry gives up a roll. So the one that holds the most for its weight sets what a share
        # is worth, and the rest are made up to that.
        least = max(chance / shares[number - 1] for number, chance in held.items())
        parts, heirs, owed = _filled(roomier, same, successors, _owed(least, shares, held))
        if not owed:
            return Numbering(parts, _faces(printed.faces, same, shares, heirs))
    # Where a weight such as 23 divides no die, a share is rounded up to what the dice can give.
    step = _common_unit(held.values())
    for worth in (least, step * ceil(least / step)):
        parts, heirs, owed = _filled(roomier, same, successors, _owed(worth, shares, held))
        if owed:
            unit = _common_unit(owed.values())
            wanted = {number: int(chance / unit) for number, chance in owed.items()}
            spare = ceil(room * worth / unit)
            if not (part := new_part(wanted, unit, bag, spare, len(parts[0].dice))):
                continue
            parts += (part,)
        return Numbering(parts, _faces(printed.faces, same, shares, heirs))
    raise Mistake(
        "no dice can give this table its new odds and keep the rolls that are in print",
        "use simpler weights, or set `renumber: true` to number it afresh",
        code="cannot-grow",
    )


def grown_deck(
    printed: Numbering,
    same: Mapping[int, int],
    shares: Sequence[int],
    successors: Mapping[int, int],
) -> Numbering:
    """Returns a deck in which each entry keeps its cards, as far as it still has so many copies."""
    owed = dict(enumerate(shares, 1))
    cards: list[int | None] = [None] * len(printed.faces)
    for claims in (same, successors):
        for place, old in enumerate(printed.faces):
            if not cards[place] and owed.get(new := claims.get(old or 0, 0)):
                cards[place] = new
                owed[new] -= 1
    cards += [number for number, copies in owed.items() for _ in range(copies)]
    while cards[-1] is None:
        cards.pop()
    return Numbering((), tuple(cards))


def _with_rerolled_faces_opened(numbering: Numbering) -> Iterator[Numbering]:
    """Yields it as it is, and then as each die such as d12r becomes a whole one, the last first.

    That makes all the part's cells less likely alike, so it is done before there is a second part.
    """
    yield numbering
    part = numbering.parts[0]
    for place, die in reversed(list(enumerate(part.dice))):
        if None in die.faces:
            part = on_dice(part, (*part.dice[:place], whole(die.sides), *part.dice[place + 1 :]))
            yield replace(numbering, parts=(part,))


def on_dice(part: TablePart, dice: Handful) -> TablePart:
    """Returns the part on the same dice, of which some have gained their rerolled top face."""
    cells = dict(zip(product(*(range(d.positions) for d in part.dice)), part.cells, strict=True))
    wider = product(*(range(die.positions) for die in dice))
    return replace(part, dice=dice, cells=tuple(map(cells.get, wider)))


def _held(printed: Numbering, same: Mapping[int, int]) -> dict[int, Fraction]:
    """Returns the chance that one try gives each entry that is still there, by its new number."""
    held: dict[int, Fraction] = defaultdict(Fraction)
    for share, part in zip(printed.shares, printed.parts, strict=True):
        for number, cells in Counter(part.cells).items():
            if number and number in same:
                held[same[number]] += share * cells / len(part.cells)
    return held


def _owed(
    worth: Fraction, shares: Sequence[int], held: Mapping[int, Fraction]
) -> dict[int, Fraction]:
    lacking = {
        number: worth * share - held.get(number, 0) for number, share in enumerate(shares, 1)
    }
    return {number: chance for number, chance in lacking.items() if chance}


def _common_unit(chances: Iterable[Fraction]) -> Fraction:
    """Returns the largest fraction of which each is a whole multiple."""
    different = set(chances)
    tops, bottoms = [c.numerator for c in different], [c.denominator for c in different]
    return Fraction(gcd(*tops), lcm(*bottoms))


def _filled(
    printed: Numbering,
    same: Mapping[int, int],
    successors: Mapping[int, int],
    owed: dict[int, Fraction],
) -> tuple[tuple[TablePart, ...], dict[int, int], dict[int, Fraction]]:
    """Gives free cells to the entries that are `owed` some chance.

    Returns the parts, the entry that took the rolls of each removed one, and what is still owed.
    """
    worths = [s / len(part.cells) for s, part in zip(printed.shares, printed.parts, strict=True)]
    cells = [[same.get(number or 0) for number in part.cells] for part in printed.parts]
    vacated: dict[int, list[Place]] = defaultdict(list)
    for index, part in enumerate(printed.parts):
        for place, number in enumerate(part.cells):
            if number and number not in same:
                vacated[number].append((index, place))
    for old, new in successors.items():
        if new in owed and owed[new] == sum(worths[index] for index, _ in vacated[old]):
            del owed[new]
            for index, place in vacated[old]:
                cells[index][place] = new

    # Rolls that said "roll again" go first, since no copy in print is then wrong about an entry.
    for only_spare, (index, part) in product((True, False), enumerate(printed.parts)):
        free = [
            place
            for place in (reversed(reading_order(part.dice)) if owed else ())
            if not cells[index][place] and not (only_spare and part.cells[place])
        ]
        for entry in list(owed) if free else ():
            count = owed[entry] / worths[index]
            if count.denominator == 1 and count <= len(free):
                del owed[entry]
                for _ in range(count.numerator):
                    cells[index][free.pop()] = entry
    heirs = {old: to for old, at in vacated.items() for i, place in at if (to := cells[i][place])}
    pairs = zip(printed.parts, cells, strict=True)
    return tuple(replace(part, cells=tuple(given)) for part, given in pairs), heirs, owed


def _faces(
    printed: Cells, same: Mapping[int, int], shares: Sequence[int], heirs: Mapping[int, int]
) -> Cells:
    """Returns the exported die, which can have any number of faces and so grows at its end."""
    held = Counter(same[number] for number in printed if number and number in same)
    worth = max((-(-count // shares[number - 1]) for number, count in held.items()), default=1)
    owed = {number: worth * share - held[number] for number, share in enumerate(shares, 1)}
    faces: list[int | None] = []
    for old in printed:
        if owed.get(heir := heirs.get(old or 0, 0)):
            owed[heir] -= 1
            faces.append(heir)
        else:
            faces.append(same.get(old or 0))
    faces += [number for number, count in owed.items() for _ in range(count)]
    while faces[-1] is None:
        faces.pop()
    return tuple(faces)
