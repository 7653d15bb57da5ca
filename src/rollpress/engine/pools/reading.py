"""The `dice` of a rules file: dice with listed faces."""

from collections import Counter
from collections.abc import Container, Mapping

from rollpress.dice.syntax import Die, Symbols
from rollpress.engine.cards.deck import WHOLE, tag
from rollpress.engine.limits import MAX_FACE, MAX_FACES
from rollpress.engine.readers.steps import check_name
from rollpress.model.problem import Mistake, Report, quoted
from rollpress.sources.records import KeyPath

FORMS = "list its faces, as in `[2, 3, 3, 4, 4, 5]` or `[{}, {hit: 1}, {hit: 1, edge: 2}]`"
BLANKS = ("", "blank", "_")


def read_dice(
    written: Mapping[str, object],
    taken: Container[str],
    lines: Mapping[KeyPath, int],
    report: Report,
) -> dict[str, Die]:
    """`taken` has the names of the params and the variables."""
    dice = {}
    for name, listed in written.items():
        try:
            check_name(name)
            if name in taken:
                message = f"`{name}` names a die, and a param or a variable too"
                raise Mistake(message, "rename one of them", code="name-clash")
            listed = listed.split(",") if isinstance(listed, str) else listed
            if not isinstance(listed, list) or not 2 <= len(listed) <= MAX_FACES:
                raise Mistake(f"`{name}` needs 2 to {MAX_FACES} faces", FORMS, code="bad-dice")
            values, symbols = zip(*sorted(map(_face, listed)), strict=True)
            dice[name] = Die(values, (len(values),), name=name, symbols=symbols * any(symbols))
        except Mistake as mistake:
            report.add(mistake, lines["dice", name])
    return dice


def _face(written: object) -> tuple[int, Symbols]:
    """Returns its number and its symbols. `[hit, hit]` stands for `{hit: 2}`."""
    if isinstance(written, str) and WHOLE.fullmatch(tag(written)):
        return _number(written), ()
    counts: Counter[str] = Counter()
    if isinstance(written, dict):
        for symbol, count in written.items():
            counts[_symbol(symbol)] += _number(count or "1")
    else:
        words = written if isinstance(written, list) else [written or ""]
        counts.update(_symbol(word) for word in words if tag(str(word)) not in BLANKS)
    return 0, tuple(sorted(pair for pair in counts.items() if pair[1]))


def _number(written: object) -> int:
    word = tag(str(written))
    if not WHOLE.fullmatch(word) or abs(int(word)) > MAX_FACE:
        message = f"a face cannot count {quoted(str(written))}"
        raise Mistake(message, f"use whole numbers up to {MAX_FACE:,}", code="bad-dice")
    return int(word)


def _symbol(written: object) -> str:
    if not isinstance(written, str) or not written.strip().replace("-", "_").isidentifier():
        hint = f"a symbol is one word; {FORMS}"
        raise Mistake(f"{quoted(str(written))} cannot be on a face", hint, code="bad-dice")
    return tag(written)
