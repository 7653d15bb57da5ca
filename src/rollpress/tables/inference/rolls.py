"""Which die a table is for: from its settings, its header, its heading, its prose or its ranges."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from rollpress.dice.exact import odds
from rollpress.dice.notation import find_dice
from rollpress.dice.parser import parse
from rollpress.dice.spelling import IN_WORDS, NUMBER_WORDS
from rollpress.immutable import immutable
from rollpress.model.problem import Mistake
from rollpress.model.table import RollRange
from rollpress.regex import regex
from rollpress.tables.draft import Context
from rollpress.tables.inference.spans import bare, ends

COMMON_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
MAX_DICE_TRIED = 8
MAX_POOL_FACES = 1_000

# W is the German letter for a die, K the Polish and Czech, and the Cyrillic ones the Russian.
_TERM = r"\d{0,3}[dwkдкｄ](?:\d{1,6}(?:k[hl]\d*|r\b)?|%|f\b)"
_DIE = regex(
    rf"(?<![\w.])({_TERM}(?:/\d+\b)?(?:\s?[-+−]\s?{_TERM}|[-+−]\d+\b|\s[+]\s\d+\b)*)(?!\w)(\s?[+±])?",
    re.IGNORECASE,
)
_MAY_BE_DICE = regex(r"[\d%]|[dwkдкｄ]f", re.IGNORECASE)
_FILLER = regex(r"\b(?:roll|dice|die|result|a|an|on|or)\b|[\W_]", re.IGNORECASE)
_MODIFIER = regex(
    r"\b(?:add(?:s|ing)?|subtract\w*|deduct\w*|plus|minus|modifi\w+|bonus|penalty|(?-i:DMs?))\b"
    r"|[-+−]\d+ (?:on|to|from) [\w ]{0,30}roll",
    re.IGNORECASE,
)
# "Roll with advantage if you have a guide" says nothing of the usual roll.
_CONDITION = regex(r"(?i)\b(?:if|when\w*|unless|while|may|can|instead|otherwise|or|else)\b")
_ITS_WORDS = regex(rf"(?:{IN_WORDS})+(?=[ *]*(?:[.,:;)\]]|$|(?:on|for|to)\b))", re.IGNORECASE)
# The title of a table of advantages.
_TITLE_WORD = regex(r"\d (?:Adv|Disadv|ADV|DISADV)(?i:antage)\b")

Index = list[tuple[RollRange, ...]]


class UnknownDie(Mistake):
    """Nothing names the die of a table, and its numbers fit none."""


@immutable
class Roll:
    expression: str
    # The player adds something to it: "d6+", "2d6 + CHA".
    modified: bool = False

    @property
    def chances(self) -> dict[int, Fraction]:
        """In rising order. Raises Mistake."""
        return _chances(self.expression)


@lru_cache(maxsize=64)
def _chances(expression: str) -> dict[int, Fraction]:
    # A document can name thousands of dice, so none may be slow to work out.
    pools = re.findall(r"(\d{0,9})d(\d{1,9})", expression)
    counts = [int(count or 1) for count, _ in pools]
    faces = sum(count * int(sides) for count, (_, sides) in zip(counts, pools, strict=True))
    if sum(counts) > 1 and faces > MAX_POOL_FACES:
        raise Mistake(
            f"a table's dice can have at most {MAX_POOL_FACES:,} faces among them",
            code="over-limit",
        )
    return {
        roll: chance for roll, chance in sorted(odds(parse(expression)).chances.items()) if chance
    }


@lru_cache(maxsize=1024)
def _worked_roll(heading: str) -> Roll | None:
    """A heading that is one roll with more to it than a sum: `4d6 drop lowest`, `d20 adv`."""
    text = bare(heading)
    for dice in find_dice(text):
        rest = text[: dice.start] + " " + text[dice.end :]
        if not (_DIE.fullmatch(dice.typed) or _FILLER.sub("", rest) or _TITLE_WORD.search(text)):
            return Roll(dice.expression)
    return None


def dice_in(text: str) -> list[Roll]:
    if not _MAY_BE_DICE.search(text):
        return []
    if worked := _worked_roll(text):
        return [worked]
    return [_with_its_words(found) for found in _DIE.finditer(_spelled(text))]


def _with_its_words(found: re.Match[str]) -> Roll:
    """Returns the dice with what follows them in "Luck (d20 with advantage)"."""
    roll, text = Roll(_clean(found[1]), bool(found[2])), found.string
    said = _ITS_WORDS.match(text, found.end())
    if not said or _TITLE_WORD.match(text, found.end() - 1) or not _always(text, found.start()):
        return roll
    worked = next(find_dice(roll.expression + said[0]), None)
    return replace(roll, expression=worked.expression) if worked else roll


def _always(text: str, place: int) -> bool:
    """Whether the sentence at this place sets no condition."""
    before = re.split(r"[.!?]", text[max(place - 200, 0) : place])[-1]
    return not _CONDITION.search(before + re.split(r"[.!?]", text[place : place + 200])[0])


def picked_from(roll: Roll, texts: Iterable[str]) -> str:
    """Returns the words, such as "2d6 with advantage", that pick among a plain roll's dice."""
    plain = re.fullmatch(r"\d*d(\d+)", roll.expression)
    if not plain or roll.modified:
        return ""
    picks = (
        r"(?:with|at) (?:dis)?advantage|\((?:dis)?advantage\)"
        r"|(?:tak|keep|us|drop|discard)(?:e|p?ing)? (?:the )?"
        r"(?:(?:two|three|\d) )?(?:(?:high|low)e(?:r|st)|best|worst)(?: two| three| \d)?"
        r"(?= ?[^\w ]|$| (?:one|die|dice|roll|result|on|for|to)s?\b)"
    )
    pattern = rf"(?i)\b\d*d{plain[1]}\b[^.!?\d]{{0,30}}?(?<![a-z])(?:{picks})"
    for text in texts:
        found = re.search(pattern, text)
        # A plain roll that is named as well is the usual one.
        if found and _always(text, found.start()) and len(dice_in(text)) == 1:
            return found[0]
    return ""


def _spelled(heading: str) -> str:
    """`D 20` and Traveller's `2D`, which are dice only where they stand alone."""
    text = bare(heading)
    if loose := re.fullmatch(r"([1-4]?[dD]) (\d{1,3})|([1-4]D)", text):
        return f"{loose[1]}{loose[2]}" if loose[1] else f"{loose[3]}6"
    return text


def _clean(written: str) -> str:
    text = re.sub(r"\s", "", written.lower()).replace("−", "-")
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    text = re.sub(r"[wkдкｄ](?=[\d%])", "d", text)
    text = re.sub(r"d(%|00\b)", "d100", text).replace("df", "dF")
    return re.sub(r"(?<!\d)1d", "d", text)


def is_die(heading: str) -> bool:
    """Whether a heading names a die and nothing else: `d6`, `Roll (1d8)`, `2d6 + CHA`."""
    dice = dice_in(heading)
    return bool(dice) and (
        dice[-1].modified
        or bool(_worked_roll(heading))
        or not _FILLER.sub("", _DIE.sub("", _spelled(heading)))
    )


def without_die(heading: str) -> str:
    """A heading as a title: "Trade? Roll 1d6:" is "Trade?", and "1d20 Omens" is "Omens"."""
    if _MAY_BE_DICE.search(heading) and _worked_roll(heading):
        return ""
    if _DIE.search(title := bare(heading)):
        die = rf"(?:roll:?\s+(?:an?\s+)?|dice:\s*)?{_DIE.pattern}"
        around = rf"^\s*{die}[\s:.–—-]*|[(\[]\s*{die}\s*[)\]]|[,:–—-]?\s{die}[\s:.]*$"
        title = re.sub(around, "", title, flags=re.IGNORECASE)
    return " ".join(title.split()).rstrip(":")


def stated_roll(text: str) -> Roll:
    """The value of a `roll` key, which may be any dice expression."""
    dice = dice_in(text)
    plain = len(dice) == 1 and re.fullmatch(r"[^\W\d]*", _DIE.sub("", text).replace(" ", ""))
    return dice[0] if plain and is_die(text) else Roll(text.strip())


def zero_as_top(index: Index, roll: Roll) -> Index:
    """Read the 0 of a d10 as 10, unless the table has a 10 as well."""
    top = {"d10": 10, "d100": 100}.get(roll.expression)
    if top is None or roll.modified or any(top in span for spans in index for span in spans):
        return index

    def turned(span: RollRange) -> tuple[RollRange, ...]:
        if span.low != 0:
            return (span,)
        return (
            (RollRange(top, top),)
            if span.high == 0
            else (RollRange(1, span.high), RollRange(top, top))
        )

    return [tuple(new for span in spans for new in turned(span)) for spans in index]


def fits(roll: Roll, index: Index) -> bool:
    """Whether the table starts and ends where the die does."""
    try:
        rolls = list(roll.chances)
    except Mistake:
        return False
    spans = [span for spans in zero_as_top(index, roll) for span in spans]
    return all(end in roll.chances for end in ends(spans)) and all(
        any(end in span for span in spans) for end in (rolls[0], rolls[-1])
    )


def needs_modifier(roll: Roll, index: Index) -> bool:
    """Whether an open end lies wholly beyond the die, as `7+` does on a d6."""
    lowest, highest = min(roll.chances), max(roll.chances)
    return any(
        (span.low is None and span.high is not None and span.high < lowest)
        or (span.high is None and span.low is not None and span.low > highest)
        for spans in index
        for span in spans
    )


def choose_roll(heading: str, context: Context, index: Index) -> tuple[Roll, str]:
    """The roll, and where it is a guess, what the guess rests on. Raises Mistake."""
    if context.settings.roll:
        return stated_roll(context.settings.roll), ""
    named = dice_in(heading) or dice_in(context.heading)
    fitting = [roll for roll in named[:MAX_DICE_TRIED] if roll.modified or fits(roll, index)]
    if fitting:
        return _with_keep(fitting[0], context)
    inferred = roll_of_ranges(index)
    if named and (dice_in(heading) or not context.shares_heading):
        # A d88 is two d8 read as digits, where the rows say so.
        numbers = ends(span for spans in index for span in spans)
        if inferred and "*" in inferred.expression and named[0].expression == f"d{max(numbers)}":
            return inferred, ""
        return named[0], ""
    nearby = [roll for text in context.prose for roll in dice_in(text)]
    for roll in list(dict.fromkeys(nearby))[:MAX_DICE_TRIED]:
        if roll.modified or fits(roll, index):
            # One plain die adds nothing to what the ranges say, so that is no guess.
            return roll, "" if roll == inferred else "the text above it"
    is_thrown = re.search(r"(?i)\broll(?: an?| one)? \W{0,2}\d*d\d", " ".join(context.prose[:1]))
    if (inferred is None or is_thrown) and (modified := modified_above(context)):
        return modified, "the text above it"
    if inferred is None:
        raise UnknownDie(
            "cannot tell which die these numbers are for",
            "name it above the numbers or with `roll: 2d6`; or set `random: false`",
            code="unknown-die",
        )
    kept, grounds = _with_keep(inferred, context)
    return kept, grounds or "its numbers"


def modifier_is_told(context: Context) -> bool:
    """Whether a paragraph above speaks of a roll, and of adding to it or taking from it."""
    return any(map(_tells_modifier, context.prose))


def _tells_modifier(text: str) -> bool:
    return bool(_MODIFIER.search(text) and (dice_in(text) or "roll" in text.lower()))


def modified_above(context: Context) -> Roll | None:
    """The roll of a lead-in such as "Roll 2d6 and add your Charm"."""
    lead = " ".join(context.prose[:1])
    dice = {roll.expression for roll in dice_in(lead)}
    return Roll(dice.pop(), True) if len(dice) == 1 and _tells_modifier(lead) else None


def _with_keep(roll: Roll, context: Context) -> tuple[Roll, str]:
    """A `d6` column under "roll 2d6 and use the lowest" does not have even chances."""
    plain = re.fullmatch(r"(\d*)(d\d+)", roll.expression)
    if not plain:
        return roll, ""
    count, die = int(plain[1] or 1), plain[2]
    reach: Index = [(RollRange(count, count * int(die[1:])),)]
    for text in (context.heading, *context.prose[:1]):
        named = dice_in(text)
        # Where the plain roll is named as well, it is the usual one.
        if roll in named and named[1:]:
            continue
        worded = [each for each in named if re.match(rf"\d*{die},? ", each.expression)]
        for other in (*worded[:1], *_kept_in(text, die)):
            if fits(other, reach):
                return other, "the text above it"
    return roll, ""


def _kept_in(text: str, die: str) -> list[Roll]:
    """Returns the roll of "3d6, and keep the highest two" or "d6 twice, and use the lower"."""
    kept = re.search(
        rf"\b(?:([2-9]){die}|1?{die},? twice)\b[^.]{{0,30}}?\b(?:us|keep|tak|pick|choos)\w*"
        r" (?:the )?(?:(two|three|\d) )?(low|high)e(?:r|st)\b(?: (two|three|\d)\b)?",
        text.lower(),
    )
    if not kept or not (kept[1] or _always(text, kept.start())):
        return []
    few = kept[2] or kept[4] or "1"
    return [Roll(f"{kept[1] or 2}{die}k{kept[3][0]}{NUMBER_WORDS.get(few, few)}")]


def roll_of_ranges(index: Index) -> Roll | None:
    spans = [span for spans in index for span in spans]
    numbers = ends(spans)
    if not numbers or any(span.low is None or span.high is None for span in spans):
        return None
    low, high = min(numbers), max(numbers)
    if low == 0 and high in (9, 99):
        return Roll(f"d{high + 1}")
    if low in (0, 1):
        if low and 90 <= high < 100 and any(span.low != span.high for span in spans):
            # Nobody writes ranges for a d95: this is a d100 that has lost its last row.
            return Roll("d100")
        sides = high + 1 - low
        return Roll(f"d{sides}" if low else f"d{sides}-1")
    top = str(high)
    if low in (11, 111, 1111) and len(top) == len(str(low)) and set(top) <= set("468"):
        if set(top) == {"6"}:
            return Roll(f"d{top}")
        places = [f"d{digit}*{10**place}" for place, digit in enumerate(reversed(top))]
        return Roll("+".join(reversed(places)).removesuffix("*1"))
    if 2 <= low <= 4 and high % low == 0 and high // low in COMMON_SIDES[2:]:
        return Roll(f"{low}d{high // low}")
    return None
