"""The grid of one tag against another, and how many encounters the author wants in each cell."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from rollpress.immutable import immutable
from rollpress.kinds.adventure.model import STAT, Coverage, CoverageCell
from rollpress.kinds.tags import Tags, check_tag, folded, values_of
from rollpress.model.problem import Report, quoted
from rollpress.sources.records import KeyPath

MOST_ROWS = 100
MOST_COLUMNS = 12


@immutable
class WrittenCoverage:
    rows: str = ""
    columns: str = STAT
    # For every cell; for every cell of a row; or for each cell.
    target: int | dict[str, int | dict[str, int]] = 0


def read_coverage(
    written: WrittenCoverage, tagged: Sequence[Tags], lines: Mapping[KeyPath, int], report: Report
) -> Coverage:
    """`lines` are by paths from `coverage`. A target may name values that nothing has yet."""
    line, across = lines.get((), 1), folded(written.columns)
    others = (tag for tags in tagged for tag in tags if tag != across and tags[tag])
    down = folded(written.rows) or next(others, "")
    for key, tag in (("rows", down), ("columns", across)):
        if (key,) in lines:
            check_tag(tag, tagged, lines[key,], report)
    rows = values_of(down, tagged) if down else {"": tuple(range(len(tagged)))}
    columns = values_of(across, tagged)

    by_row = written.target if isinstance(written.target, dict) else {}
    # None stands for every row, or every column.
    targets: dict[tuple[str | None, str | None], int] = {}
    targets[None, None] = written.target if isinstance(written.target, int) else 0
    for row, wanted in by_row.items():
        _plan(row, rows, lines["target", row], report)
        if isinstance(wanted, int):
            targets[folded(row), None] = wanted
            continue
        for column, count in wanted.items():
            _plan(column, columns, lines["target", row, column], report)
            targets[folded(row), folded(column)] = count
    if min(targets.values()) < 0:
        report.error(lines["target",], "a target cannot be below 0", code="bad-target")
    for tag, values, most in ((down, rows, MOST_ROWS), (across, columns, MOST_COLUMNS)):
        if len(values) > most:
            hint = f"it holds {MOST_ROWS} rows and {MOST_COLUMNS} columns; set `coverage`"
            report.error(
                line, f"`{tag}` has too many values for the coverage grid", hint, code="over-limit"
            )
            return Coverage(down, across, {}, {})

    def cell(row: str, column: str) -> CoverageCell:
        target = targets.get((row, column), targets.get((row, None), targets[None, None]))
        return CoverageCell(len(set(rows[row]) & set(columns[column])), target)

    grid = {row: tuple(cell(row, column) for column in columns) for row in rows}
    return Coverage(down, across, columns, grid)


def _plan(value: str, values: dict[str, tuple[int, ...]], line: int, report: Report) -> None:
    """A value that nothing has yet gets its row or column, though it may be a slip."""
    if folded(value) not in values:
        written = [known for known, places in values.items() if places]
        if near := get_close_matches(folded(value), written, n=1, cutoff=0.8):
            report.note(
                line,
                f"nothing has {quoted(value)} yet",
                f"did you mean `{near[0]}`?",
                code="coverage-gap",
            )
        values[folded(value)] = ()
