"""A column of index cells as rolls, and what is wrong with those that hold none."""

import re
from collections.abc import Sequence

from rollpress.model.problem import Report, quoted
from rollpress.regex import regex
from rollpress.tables.inference.rolls import Index
from rollpress.tables.inference.spans import ends, is_unrollable, parse_spans

# What a spreadsheet makes of 1-2: "2-Jan", "Jan-02", "01/02/2024", "2024-01-02", "01.Feb".
_MONTH = (
    r"(?:jan(?:uary?|v)?|f[eé][bv](?:ruary?|r)?|m[aä]r(?:ch|z|s)?|mrz|a[pvb]r(?:il)?|ma[yi]|june?"
    r"|july?|aug(?:ust)?|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|d[eé][cz](?:ember)?)\b\.?"
)
DATE = regex(
    rf"\d+[-./ ]+{_MONTH}[-./ \d]*|{_MONTH}[-./ ]+\d+|\d{{4}}-\d\d-\d\d.*"
    r"|\d\d?[-./]\d\d?[-./]\d{4}(?: [\d:]+)?",
    re.IGNORECASE,
)


def read_index(cells: Sequence[tuple[str, int | None]], report: Report) -> Index:
    index: Index = []
    # A date that is shown as a number counts the days since 1900.
    small = any(re.fullmatch(r"\d\d?(?:\D\d\d?)?", cell) for cell, _ in cells)
    for cell, line in cells:
        spans = parse_spans(cell)
        if DATE.fullmatch(cell) or (small and re.fullmatch(r"4\d{4}", cell)):
            report.error(
                line,
                f"{quoted(cell)} looks like a range that a spreadsheet turned into a date",
                "format the column as text, and type the range again",
                code="range-became-date",
            )
        elif not cell:
            report.error(
                line,
                "this row has no roll",
                "give it a number, or `-` if it cannot be rolled",
                code="missing-roll",
            )
        elif spans is None and not is_unrollable(cell):
            report.error(
                line,
                f"{quoted(cell)} is not a roll",
                "write it like `4`, `2-5`, `1, 3` or `10+`",
                code="bad-roll",
            )
        elif any(ends([span]) != sorted(ends([span])) for span in spans or ()):
            report.error(
                line,
                f"the range {quoted(cell)} runs backwards",
                "put the low end first",
                code="bad-range",
            )
        index.append(spans or ())
    return index
