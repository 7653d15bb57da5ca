"""A file of the kind `map`, with everything that is wrong with it."""

from dataclasses import replace
from typing import Literal

from rollpress.immutable import immutable
from rollpress.kinds.derived.model import Formula
from rollpress.kinds.derived.reading import DerivedReader, WrittenDerived, WrittenResult
from rollpress.kinds.map.model import BLANK, COLUMN, ROW, SYMBOLS, Map
from rollpress.model.problem import did_you_mean, quoted

MAX_SIDE = 40  # of a map, in cells


@immutable
class WrittenPlace(WrittenResult):
    symbol: str = ""


@immutable(kw_only=True)
class MapFile(WrittenDerived):
    roll: str
    results: dict[str, str | WrittenPlace]
    grid: Literal["square", "hex"] = "square"
    columns: int = 10
    rows: int = 10
    no_repeats: bool = False


def read_map(written: MapFile, reading: DerivedReader) -> Map:
    reading.within(("columns",), "`columns`", written.columns, 1, MAX_SIDE)
    reading.within(("rows",), "`rows`", written.rows, 1, MAX_SIDE)
    results = [replace(r, symbol=r.symbol.lower()) for r in reading.results(written.results)]
    taken: set[str] = set()
    for result in results:
        if result.symbol in taken:
            message = f"two results have the symbol `{result.symbol}`"
            reading.report.error(
                result.line, message, "a reader could not tell them apart", code="symbol-twice"
            )
        elif result.symbol not in ("", BLANK, *SYMBOLS):
            hint = did_you_mean(result.symbol, (BLANK, *SYMBOLS))
            reading.report.error(
                result.line,
                f"there is no symbol {quoted(result.symbol)}",
                hint,
                code="unknown-symbol",
            )
        taken |= {result.symbol} - {"", BLANK}
    marked = sum(result.symbol != BLANK for result in results)
    # Unless the author leaves some result blank, the commonest is.
    if marked - (marked == len(results)) > len(SYMBOLS):
        message = f"there are only {len(SYMBOLS)} symbols for these {len(results)} results"
        reading.error(
            ("results",), message, f"give some of them `symbol: {BLANK}`", code="too-few-symbols"
        )
    return Map(
        **reading.shared({COLUMN: "1", ROW: "1"}, [Formula(written.roll, reading.lines["roll",])]),
        hexes=written.grid == "hex",
        columns=written.columns,
        rows=written.rows,
        results=tuple(results),
        no_repeats=written.no_repeats,
    )
