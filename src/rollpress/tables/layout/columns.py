"""How wide each column of a table is. Lengths are in ems."""

from collections.abc import Sequence

from rollpress.immutable import immutable
from rollpress.tables.layout.fit import GUTTER

# A column whose cells are no longer than this holds names or figures, and is not meant to wrap.
SHORT = 10.0
# What a column of sentences is left with before any name is kept on one line.
READABLE = 11.0
# A longer word does not widen its column any further.
WIDEST_WORD = 10.0


@immutable
class ColumnNeeds:
    """The widths, with the gutter, of its longest word, of most cells, and of its longest cell."""

    least: float
    usual: float
    most: float


def column_widths(columns: Sequence[ColumnNeeds], room: float) -> list[float]:
    """Widths that fill the room, or the least ones if those need more.

    Names and figures stay on one line where there is room. Columns of sentences share the rest
    by their length, so that the cells of a row take about as many lines as each other.
    """
    if (wanted := sum(column.most for column in columns)) <= room:
        return [column.most * room / wanted for column in columns]
    floors = [column.least for column in columns]
    longer = [column for column in columns if column.usual > SHORT + GUTTER]
    spare = room - sum(floors) - sum(max(READABLE - column.least, 0) for column in longer)
    for place in sorted(range(len(columns)), key=lambda place: columns[place].most):
        column = columns[place]
        short = column.most if column.most <= SHORT + GUTTER else column.usual
        if short <= SHORT + GUTTER and short - floors[place] <= spare:
            spare, floors[place] = spare - (short - floors[place]), max(short, floors[place])

    def widths(scale: float) -> list[float]:
        pairs = zip(columns, floors, strict=True)
        return [max(min(scale * each.usual**0.75, each.most), floor) for each, floor in pairs]

    low, high = 0.0, room
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (middle, high) if sum(widths(middle)) < room else (low, middle)
    return widths(low)
