"""The rows of a grid that stand above its header."""

from itertools import pairwise

from rollpress.model.problem import Report, quoted
from rollpress.tables.draft import RawRow
from rollpress.tables.inference.headings import is_known, names_index, names_weight
from rollpress.tables.inference.spans import bare, parse_spans
from rollpress.tables.inference.weights import is_weight

MAX_TITLE_ROWS = 6


def filled_cells(line: RawRow) -> list[str]:
    return [cell for cell in line.cells if cell]


def is_number(cell: str) -> bool:
    return parse_spans(cell) is not None or is_weight(cell)


def title_rows(lines: list[RawRow], headed: bool, report: Report) -> tuple[list[str], list[RawRow]]:
    """Lone cells above the table, and the lines that are left, less the empty ones."""
    places = [place for place, line in enumerate(lines) if any(line.cells)]
    full = [lines[place] for place in places]
    if not headed and (above := _rows_above_header(full)):
        return [" ".join(filled_cells(line)) for line in full[:above]], full[above:]
    lone = 0
    while lone < min(len(full) - 1, MAX_TITLE_ROWS) and len(filled_cells(full[lone])) == 1:
        lone += 1
    if 2 * sum(len(filled_cells(line)) > 1 for line in full[lone:]) > len(full) - lone:
        words = [filled_cells(line)[0] for line in full[:lone]]
        below = full[lone]
        # Over numbered rows, a lone cell is a header whose neighbours were left blank.
        if lone and any(map(is_number, below.cells)):
            is_heading = names_index(words[-1]) or not full[lone - 1].cells[0]
            lone -= is_heading or is_number(words[-1])
        elif headed and not any(map(is_known, below.cells)):
            lone = 0
    elif headed:
        lone = 0
    else:
        lone = _title_of_column(full, places, report)
    return [bare(filled_cells(line)[0]) for line in full[:lone]], full[lone:]


def _title_of_column(full: list[RawRow], places: list[int], report: Report) -> int:
    """How many lines stand over a single column. `places` shows where empty lines fell."""
    words = [filled_cells(line)[0] for line in full[: MAX_TITLE_ROWS + 1]]
    breaks = [n for n in range(1, len(places)) if places[n] > places[n - 1] + 1]
    known = next((n for n, cell in enumerate(words[: len(full) - 1]) if is_known(cell)), None)
    if known is not None:
        return known if known in breaks or all(w.startswith("#") for w in words[:known]) else 0
    if breaks != [1] or len(full) < 4:
        return 0
    hint = "if it is an entry, remove the empty row below it"
    report.note(
        full[0].number,
        f"the first row, {quoted(words[0])}, is read as the title",
        hint,
        code="title-assumed",
    )
    return 1


def _rows_above_header(lines: list[RawRow]) -> int:
    """How many rows stand over an unmistakable header: a die or Weight, with a number below it."""
    for count, (line, below) in enumerate(pairwise(lines[: MAX_TITLE_ROWS + 2])):
        for heading, cell in zip(line.cells, below.cells, strict=False):
            if (names_index(heading) or names_weight(heading)) and is_number(cell):
                return count if len(filled_cells(line)) > 1 else 0
        if len(filled_cells(line)) > 1 and any(map(is_number, line.cells)):
            break
    return 0
