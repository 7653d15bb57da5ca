"""The results of a reference, as part of the sentence that it stood in.

templates/site/scripts/rolling/resolving.js does the same to HTML.
"""

import re
from collections.abc import Sequence

from rollpress.model.script import Reference
from rollpress.regex import regex
from rollpress.tables.references.agreement import END, as_result
from rollpress.text.plain import plain
from rollpress.text.words import say

_FULL_STOP = regex(rf"(?<!\.)\.(?=[*_{END}]*$)")
_ENDED = regex(rf"[.!?…。][{END}*_\"'”’)]*$")


def ends_sentence(text: str) -> bool:
    return bool(_ENDED.search(text))


def with_headings(cells: Sequence[str], headings: Sequence[str]) -> list[str]:
    """Each cell of a row of several, after the name of its column."""
    if len(cells) < 2 or not any(headings):
        return list(cells)
    pairs = zip(headings, cells, strict=True)
    return [f"{heading}: {cell}" if heading and cell else cell for heading, cell in pairs]


def phrased(reference: Reference, rows: Sequence[Sequence[str]], headings: Sequence[str]) -> str:
    if reference.opens and reference.closes:
        results = [_listed(with_headings(cells, headings), ", ") for cells in rows]
    else:
        results = [_in_sentence(cells, headings) for cells in rows]
    if reference.opens and reference.closes and len(rows) > 1 and any(map(ends_sentence, results)):
        return " ".join(as_result(_ended(result)) for result in results)
    text = _listed(results, "; ") or say("nothing")
    if not reference.closes:
        return _FULL_STOP.sub("", text)
    return _ended(text) if reference.stop else text


def _in_sentence(cells: Sequence[str], headings: Sequence[str]) -> str:
    """A row's first cell, then the others in brackets. Only figures keep their headings."""
    pairs = zip(cells, with_headings(cells, headings), strict=True)
    kept = [named if re.search(r"\d", plain(cell)) else cell for cell, named in pairs if cell]
    if len(kept) < 2:
        return "".join(kept)
    lead, others = (_FULL_STOP.sub("", text) for text in (kept[0], _listed(kept[1:], ", ")))
    return f"{lead} ({others})"


def _listed(items: Sequence[str], between: str) -> str:
    kept = list(filter(None, items))
    return between.join([_FULL_STOP.sub("", item) for item in kept[:-1]] + kept[-1:])


def _ended(text: str) -> str:
    return text if ends_sentence(text) else f"{text}."
