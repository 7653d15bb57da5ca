"""One pool in dice notation, such as `4d6kh3`, read into the tree."""

import re
from dataclasses import replace
from itertools import product

from rollpress.dice.limits import MAX_SIDES, MAX_SIDES_REROLLED_ONCE, check_pool_size, check_value
from rollpress.dice.spelling import ADVANTAGE, DICE, NUMBER_WORDS, SUFFIX
from rollpress.dice.syntax import COMPARISONS, ONE, Count, Die, Expression, Number, Pool
from rollpress.model.problem import Mistake

COIN = Pool(ONE, Die(range(2), (2,)))
FUDGE = Die(range(-1, 2), (6,))


def read_throw(word: str, size: Expression | None = None) -> Pool | Count:
    """`size` is the bracketed expression before the word, in `(skill)d6`."""
    pool = read_pool(word, size)
    if counted := _only(word, [each for each in _suffixes(word) if each.startswith("c")]):
        sign, target = _test(counted)
        return Count(pool, sign, Number(check_value(target)))
    return pool


def read_pool(word: str, size: Expression | None = None) -> Pool:
    match = re.match(DICE, word.lower())
    assert match, "the grammar finds dice by the same pattern"
    number, sides = match.groups()
    if size and number:
        raise Mistake(
            f"`{word}` has its number of dice already", "to multiply, write `*`", code="bad-dice"
        )
    suffixes = _suffixes(word)
    rerolls = [each for each in suffixes if each.startswith("r")]
    explodes = _only(word, [each for each in suffixes if each.startswith("!")])
    die = replace(_die(word, sides, rerolls, bool(explodes)), compounds=explodes == "!!")
    pool = Pool(size or Number(int(number or 1)), die)
    if isinstance(pool.size, Number):
        check_pool_size(pool.size.value)
    selection = _only(word, [each for each in suffixes if each[0] not in "r!c"])
    return _selected(word, pool, selection) if selection else pool


def _suffixes(word: str) -> list[str]:
    rest = re.sub(f"^{DICE}", "", word.lower())
    return [each.strip(" ,()") for each in re.findall(SUFFIX, rest)] if rest else []


def _only(word: str, suffixes: list[str]) -> str:
    if len(suffixes) > 1:
        message = f"`{word}` has both `{suffixes[0]}` and `{suffixes[1]}`"
        raise Mistake(message, "write only one of them", code="bad-dice")
    return "".join(suffixes)


def _test(suffix: str) -> tuple[str, int]:
    """The comparison that ends `cs>=8` or `ro1`."""
    sign = re.sub("[^<>=]", "", suffix)
    return sign if sign in COMPARISONS else "==", int(re.sub(r"\D", "", suffix))


def _selected(word: str, pool: Pool, suffix: str) -> Pool:
    size = pool.size.value if isinstance(pool.size, Number) else None
    if re.fullmatch(ADVANTAGE, suffix):
        if size != 1 and (size, pool.die.thrown) != (2, (20,)):
            hint = "say what is thrown and kept, as in `3d6kh2`, or write `max(2d6, 2d6)`"
            raise Mistake(f"games differ on what `{word}` means", hint, code="ambiguous-dice")
        return replace(pool, size=Number(2), keep=1, keep_lowest="dis" in suffix)
    few = re.search(rf"\d+|{'|'.join(NUMBER_WORDS)}", suffix)
    keep = (NUMBER_WORDS.get(few[0]) or int(few[0])) if few else 1
    lowest = bool(re.search(r"^[kd]l|^d\d|lowest|worst", suffix))
    if suffix.startswith("d"):
        if size is None:
            hint = "say how many are kept, as in `(skill)d6kh3`"
            raise Mistake(
                f"`{word}` drops dice from a pool whose size is not a number", hint, code="bad-dice"
            )
        keep, lowest = size - keep, not lowest
    if keep <= 0:
        raise Mistake(
            f"`{word}` keeps no dice", "keep at least one, as in `2d20kh1`", code="bad-dice"
        )
    if size is not None and size < keep:
        raise Mistake(
            f"`{word}` keeps more dice than it throws",
            "`4d6kh3` throws 4 and keeps 3",
            code="bad-dice",
        )
    return replace(pool, keep=keep, keep_lowest=lowest)


def _die(word: str, sides: str, rerolls: list[str], explodes: bool) -> Die:
    if sides == "f" or sides in ("66", "666", "6666"):
        if rerolls or explodes:
            raise Mistake(
                f"`{word}` has no single top face to throw again",
                "`r` and `!` go on an ordinary die, as in `d12r` or `d6!`",
                code="bad-dice",
            )
        if sides == "f":
            return FUDGE
        digits = product("123456", repeat=len(sides))
        return Die(tuple(int("".join(face)) for face in digits), (6,) * len(sides))
    number = 100 if sides in ("%", "00") else int(sides)
    if number > MAX_SIDES:
        raise Mistake(
            f"`{word}` has too many sides", f"the limit is {MAX_SIDES:,}", code="over-limit"
        )
    die = _rerolling(word, number, rerolls)
    if not die.faces:
        raise Mistake(
            f"`{word}` has no face to land on", "give it more sides, as in `d6`", code="bad-dice"
        )
    if explodes and len(die.faces) == 1:
        raise Mistake(
            f"`{word}` would explode for ever", "give it more sides, as in `d6!`", code="bad-dice"
        )
    if explodes and not isinstance(die.faces, range):
        raise Mistake(
            f"`{word}` both rerolls and explodes", "write only one of them", code="bad-dice"
        )
    return replace(die, explodes=explodes)


def _rerolling(word: str, sides: int, rerolls: list[str]) -> Die:
    every = range(1, sides + 1)
    again = {face for suffix in rerolls for face in _faces_named(suffix, every)}
    if not again:
        return Die(every, (sides,))
    once = {suffix.startswith("ro") or suffix.endswith("once") for suffix in rerolls}
    if len(once) > 1:
        raise Mistake(f"`{word}` rerolls in two ways", "write either `r` or `ro`", code="bad-dice")
    rerolled = tuple(sorted(again))
    if once == {False}:
        left = tuple(face for face in every if face not in again)
        return Die(
            every[: len(left)] if left[-1:] == (len(left),) else left, (sides,), rerolled=rerolled
        )
    if sides > MAX_SIDES_REROLLED_ONCE:
        hint = f"the limit is {MAX_SIDES_REROLLED_ONCE}"
        raise Mistake(f"`{word}` has too many sides to be rerolled once", hint, code="over-limit")
    # One value for each way in which a first and a second throw could fall.
    falls = (second if first in again else first for first, second in product(every, every))
    return Die(tuple(sorted(falls)), (sides,), rerolled=rerolled, once=True)


def _faces_named(suffix: str, faces: range) -> list[int]:
    if suffix == "r":
        return list(faces[-1:])
    if suffix.startswith("re"):
        named = [int(digits) for digits in re.findall(r"\d+", suffix.replace("ones", "1"))]
        return [face for face in named if face in faces]
    sign, target = _test(suffix)
    return [face for face in faces if COMPARISONS[sign](face, target)]
