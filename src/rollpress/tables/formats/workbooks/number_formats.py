"""A cell's value as its number format shows it: `0%`, `# ?/?`, `0" gp"`, `d-mmm`.

The codes are those of ECMA-376, part 1, 18.8.31. No well-kept Python library applies them.
"""

import re
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from functools import lru_cache

from rollpress.dice.syntax import COMPARISONS
from rollpress.regex import regex
from rollpress.text.numbers import rounded

# Those that a file gives by number alone. The rest of them vary with the computer's country.
BUILT_IN = {
    **dict(enumerate(("0", "0.00", "#,##0", "#,##0.00"), 1)),
    **dict(enumerate(("0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??"), 9)),
    **dict(enumerate(("d-mmm-yy", "d-mmm", "mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM"), 15)),
    **dict(enumerate(("h:mm", "h:mm:ss"), 20)),
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
    **dict(enumerate(("#,##0", "$#,##0", "#,##0.00", "$#,##0.00"), 41)),
    **dict(zip(range(5, 9), ("$#,##0", "$#,##0", "$#,##0.00", "$#,##0.00"), strict=True)),
    **dict(enumerate(("mm:ss", "[h]:mm:ss"), 45)),
}
MAX_CODE_LENGTH = 255
_TOKEN = regex(r'"[^"]*"?|[\\_*].|\[[^\[\]]*\]|general|am/pm|e[-+]|([ymdhs])\1*|.', re.I | re.S)
_CONDITION = regex(r"\[([<>]=?|=|<>)(-?\d+(?:\.\d+)?)\]")
_DIGITS = ("0", "#", "?")
_DAY_ZERO = datetime(1899, 12, 30)


def shown(value: object, code: str = "") -> str:
    """Returns the text that a spreadsheet shows. With no code, a date is given as 2024-01-31."""
    if isinstance(value, bool):
        return str(value).upper()
    sections = _sections(code[:MAX_CODE_LENGTH])
    if isinstance(value, int | float):
        return " ".join(_number(value, sections).split())
    if isinstance(value, date | time | timedelta):
        return _moment(value, sections[0]) if code else _general(value)
    text = str(value).replace("_x000D_", "")
    if text and (len(sections) > 3 or "@" in sections[-1]):
        return "".join(text if token == "@" else _literal(token) for token in sections[-1])
    return text


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    """Returns the tokens of each part: for positive numbers, negative ones, zero and text."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.finditer(code or "General"):
        if token[0] == ";":
            sections.append([])
        else:
            sections[-1].append(token[0])
    return sections


def _literal(token: str) -> str:
    if token[0] == "[":
        # A currency, as in [$€-407]. Colours and conditions print nothing.
        return token[2:-1].partition("-")[0] if token[1:2] == "$" else ""
    return {'"': token.strip('"'), "\\": token[1:], "_": "", "*": ""}.get(token[0], token)


def _general(value: object) -> str:
    if isinstance(value, float):
        # A sheet shows ten digits, as in 0.333333333. A whole number keeps all of its own.
        return f"{round(value, max(10 - len(f'{abs(value):.0f}'), 0)) or value:.15g}"
    return value.isoformat(" ", "minutes") if isinstance(value, datetime) else str(value)


def _section_for(value: float, sections: list[list[str]]) -> tuple[list[str], bool]:
    """Returns the part of a format that applies, and whether a minus sign is to be added."""
    numeric = [tokens for tokens in sections[:3] if "@" not in tokens] or [["General"]]
    usual = [(">" if len(numeric) > 2 else ">=", "0"), ("<", "0")]
    for tokens, default in zip(numeric[:-1], usual, strict=False):
        sign, bound = next((m.groups() for t in tokens if (m := _CONDITION.fullmatch(t))), default)
        if COMPARISONS[{"=": "==", "<>": "!="}.get(sign, sign)](value, float(bound)):
            return tokens, value < 0 and (sign, bound) != ("<", "0")
    conditional = any(map(_CONDITION.fullmatch, numeric[0]))
    return numeric[-1], value < 0 and (len(numeric) != 2 or conditional)


def _number(value: float, sections: list[list[str]]) -> str:
    if not abs(value) < 1e100:
        return _general(value)
    tokens, minus = _section_for(value, sections)
    places = [place for place, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        size = _general(abs(value))
        text = "".join(size if t.lower() == "general" else _literal(t) for t in tokens)
        return f"-{text}" if minus and size in text else text
    amount = Fraction(f"{abs(value):.15g}") * 100 ** tokens.count("%")
    if "/" in tokens[places[0] :]:
        text = _fraction(amount, tokens, places[0])
    elif power := next((t for t in tokens if t.lower() in ("e+", "e-")), None):
        decimals = "".join(tokens[: tokens.index(power)]).partition(".")[2]
        text = f"{float(amount):.{len(decimals)}E}"
    else:
        text = _decimal(amount, tokens, places)
    return "-" * (minus and bool(re.search("[1-9]", text))) + text


def _decimal(amount: Fraction, tokens: list[str], places: list[int]) -> str:
    """Each digit takes the place of its mark, so that what stands between the marks stays."""
    point = tokens.index(".") if "." in tokens else len(tokens)
    before, after = [p for p in places if p < point], [p for p in places if p > point]
    texts = [_literal(token) for token in tokens]
    grouped = False
    for place, token in enumerate(tokens):
        # A comma among the digits parts the thousands, and one after them divides by 1,000.
        if token == "," and place and tokens[place - 1] in (*_DIGITS, ","):
            texts[place] = ""
            grouped |= place < places[-1]
            amount /= 1 if place < places[-1] else 1000
    whole, rest = divmod(rounded(amount, len(after)), 10 ** len(after))
    decimals = str(rest).zfill(len(after)).rstrip("0")
    for count, place in enumerate(after):
        texts[place] = decimals[count : count + 1] or ("0" if tokens[place] == "0" else "")
    digits = str(whole or "").zfill(sum(tokens[place] == "0" for place in before))
    if grouped:
        digits = re.sub(r"\B(?=(\d{3})+$)", ",", digits)
    for place in reversed(before):
        texts[place], digits = digits[-1:], digits[:-1]
    if after and not texts[after[0]]:
        texts[point] = ""
    texts.insert(before[0] if before else point, digits)
    return "".join(texts)


def _fraction(amount: Fraction, tokens: list[str], first: int) -> str:
    bar = tokens.index("/", first)
    end = bar + 1
    while end < len(tokens) and (tokens[end] in _DIGITS or tokens[end].isdecimal()):
        end += 1
    under = "".join(tokens[bar + 1 : end])[:9]
    if under.isdecimal() and int(under):
        top, bottom = rounded(amount * int(under)), int(under)
    else:
        top, bottom = amount.limit_denominator(10 ** max(len(under), 1) - 1).as_integer_ratio()
    is_mixed = any(token not in _DIGITS for token in tokens[first:bar])
    whole, top = divmod(top, bottom) if is_mixed else (0, top)
    text = f"{whole or ''} {top}/{bottom}".strip() if top or not is_mixed else str(whole)
    return "".join([*map(_literal, tokens[:first]), text, *map(_literal, tokens[end:])])


def _moment(value: date | time | timedelta, tokens: list[str]) -> str:
    from babel.dates import format_datetime

    if isinstance(value, timedelta):
        moment = _DAY_ZERO + value
    elif isinstance(value, time):
        moment = datetime.combine(_DAY_ZERO, value)
    else:
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    codes = {p: t.lower() for p, t in enumerate(tokens) if re.fullmatch(r"(?i)\[?[ymdhs]+\]?", t)}
    letters = ["", *(code.strip("[")[0] for code in codes.values()), ""]
    texts = [_literal(token) for token in tokens]
    halves = [place for place, token in enumerate(tokens) if token.lower() == "am/pm"]
    for place in halves:
        texts[place] = "PM" if moment.hour >= 12 else "AM"
    for count, (place, code) in enumerate(codes.items(), 1):
        letter, size = letters[count], len(code)
        if code[0] == "[":
            unit = {"h": 3600, "m": 60}.get(letter, 1)
            texts[place] = str(int((moment - _DAY_ZERO).total_seconds() // unit)).zfill(size - 2)
            continue
        # `m` is minutes only after hours or before seconds.
        is_minutes = size < 3 and (letters[count - 1] == "h" or letters[count + 1] == "s")
        pattern = {
            "y": "yy" if size < 3 else "yyyy",
            "m": code if is_minutes else "M" * min(size, 5),
            "d": code if size < 3 else "E" * min(size, 4),
            "h": code[:2] if halves else code[:2].upper(),
        }.get(letter, code[:2])
        texts[place] = format_datetime(moment, pattern, locale="en")
    return "".join(texts).strip() if codes else _general(value)
