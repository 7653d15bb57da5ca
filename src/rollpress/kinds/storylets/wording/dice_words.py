"""A pool of dice, as a player would be told to throw it."""

from itertools import count

from rollpress.dice.pools import COIN, FUDGE, read_pool
from rollpress.dice.syntax import Die, Pool
from rollpress.text.words import any_word, say, with_die_names


def pool_words(pool: Pool, size: str) -> str:
    """`size` is the number of dice, already in words."""
    if pool == COIN:
        return say("a coin (heads 1, tails 0)")
    name, notes = _die(pool.die)
    name = with_die_names(name)
    if pool.keep and pool.keep_lowest:
        notes.append(say("keep the lowest {number}", number=pool.keep))
    elif pool.keep:
        notes.append(say("keep the highest {number}", number=pool.keep))
    if size.isdigit():
        dice = name if size == "1" else size + name
    else:
        dice = say("as many {die} as {number}", die=name, number=size)
    if notes:
        return f"{dice} ({'; '.join(notes)})"
    return dice if size.isdigit() else f"({dice})"


def count_words(dice: str, sign: str, target: str) -> str:
    both = {"dice": dice, "target": target}
    return {
        "==": say("1 for each die of {dice} that is {target}", **both),
        "!=": say("1 for each die of {dice} that is not {target}", **both),
        "<": say("1 for each die of {dice} that is less than {target}", **both),
        "<=": say("1 for each die of {dice} that is at most {target}", **both),
        ">": say("1 for each die of {dice} that is more than {target}", **both),
        ">=": say("1 for each die of {dice} that is at least {target}", **both),
    }[sign]


def _die(die: Die) -> tuple[str, list[str]]:
    """The tree keeps a die's faces and not its notation, so that is worked back from them."""
    faces, sides = tuple(die.faces), die.thrown[0]
    if die == FUDGE:
        return "dF", []
    if faces[0] < 1:
        return f"d{sides}", [
            say("split its faces evenly as {values}", values=", ".join(map(str, faces)))
        ]
    name = "d" + "".join(map(str, die.thrown))
    # `d66` is two dice, so a die of 66 sides has no notation, and cannot be met here.
    whole = read_pool(name).die.faces
    again = any_word(list(map(str, die.rerolled))) if die.rerolled else ""
    if die.once:
        return name, [say("reroll any {faces}, once", faces=again)]
    notes = [say("reroll any {faces}", faces=again)] if again else []
    whole = tuple(face for face in whole if face not in die.rerolled)
    if die.explodes:
        notes.append(say("on a {face}, roll that die again and add", face=faces[-1]))
    pairs = list(zip(whole, faces, strict=False))
    divisor = next(by for by in count(1) if all(-(-face // by) == read for face, read in pairs))
    if divisor > 1:
        notes.append(say("divide by {divisor}, rounding up", divisor=divisor))
    return name, notes
