"""Weights as people write them: `3`, `1.5`, `1,5`, `25%`, `1/6`, `1 in 6`."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from rollpress.model.problem import Mistake, Report, quoted
from rollpress.regex import regex
from rollpress.tables.draft import DraftRow
from rollpress.tables.inference.spans import bare, is_unrollable

_WEIGHT = regex(
    r"[x×+]?(?P<number>\d{1,12}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?P<power>e[-+]?\d{1,2})?"
    r"\s*(?:[%x×]|(?:/|in)\s*(?P<whole>[1-9]\d{0,8}))?",
    re.IGNORECASE,
)


def is_weight(cell: str) -> bool:
    return _WEIGHT.fullmatch(unicodedata.normalize("NFKC", bare(cell))) is not None


def parse_weight(cell: str, decimal_commas: bool = False) -> Fraction:
    text = unicodedata.normalize("NFKC", bare(cell))
    if len(text) == 1 and is_unrollable(text):
        return Fraction(0)
    match = _WEIGHT.fullmatch(text)
    if match is None:
        raise Mistake(
            f"{quoted(text)} is not a weight",
            "write a number from 0 up, such as 3, 1.5 or 25%",
            code="bad-weight",
        )
    number = match["number"]
    thousands = r"[1-9]\d{0,2}[.,]\d{3}" if decimal_commas else r"[1-9]\d{0,2},\d{3}"
    if re.fullmatch(thousands, number) and "%" not in text:
        raise Mistake(
            f"the weight {quoted(text)} could be a decimal or a number of thousands",
            "write thousands with no separator, or give the decimal another digit",
            code="ambiguous-weight",
        )
    return Fraction(number.replace(",", ".") + (match["power"] or "")) / int(match["whole"] or 1)


def read_weights(rows: Sequence[DraftRow], line: int | None, report: Report) -> list[Fraction]:
    """One weight for each row; a row without one counts 1."""
    written = [row.weight for row in rows if row.weight]
    percentages = any("%" in weight for weight in written)
    decimal_commas = any("," in weight for weight in written)
    weights = []
    for row in rows:
        weight = Fraction(1)
        try:
            weight = parse_weight(row.weight, decimal_commas) if row.weight else weight
        except Mistake as mistake:
            report.add(mistake, row.line)
        else:
            if percentages and weight and "%" not in (row.weight or ""):
                report.error(
                    row.line,
                    "this row has no percentage, but others have",
                    "give every row a percentage, or use plain weights throughout",
                    code="missing-weight",
                )
            elif row.weight == "":
                report.note(
                    row.line, "this row has no weight, so it counts as 1", code="missing-weight"
                )
        weights.append(weight)
    # Thirds and sixths that were rounded miss 100 by a little.
    if percentages and not 99 <= sum(weights, Fraction(0)) <= 101:
        report.warning(
            line,
            f"the percentages add up to {float(sum(weights)):g}, not 100",
            "they are scaled in proportion; correct them if a row is missing",
            code="percentages-differ",
        )
    return weights
