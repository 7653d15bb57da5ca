"""A list's count as letters, Roman numerals or words."""

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_NAMES = (
    "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen "
    "Sixteen Seventeen Eighteen Nineteen Twenty"
)
_ORDINALS = (
    "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth Thirteenth "
    "Fourteenth Fifteenth Sixteenth Seventeenth Eighteenth Nineteenth Twentieth"
)
# Counts that are lists of names or signs. Past its end, each is in digits.
_SERIES = {
    "cardinalText": _NAMES.split(),
    "ordinalText": _ORDINALS.split(),
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "japaneseCounting": [*"一二三四五六七八九十", *(f"十{unit}" for unit in "一二三四五六七八九")],
    "aiueoFullWidth": "アイウエオカキクケコサシスセソタチツテト",
    "irohaFullWidth": "イロハニホヘトチリヌルヲワカヨタレソツネ",
    "russianLower": "абвгдежзиклмнопрстуф",
    "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФ",
    "chicago": "*†‡§",
}


def written_count(count: int, kind: str) -> str:
    """Returns it in one of Word's formats, such as `upperLetter`."""
    text = str(count)
    if kind == "none":
        return ""
    if kind == "decimalZero":
        return text.zfill(2)
    if not 0 < count < 4000:
        return text
    if kind.endswith("Letter"):
        text = chr(ord("a") + (count - 1) % 26) * ((count - 1) // 26 + 1)
    elif kind.endswith("Roman"):
        text = ""
        for worth, letters in _ROMAN:
            times, count = divmod(count, worth)
            text += letters * times
    elif count <= len(_SERIES.get(kind, "")):
        text = _SERIES[kind][count - 1]
    elif kind == "ordinal":
        is_teen = count % 100 in (11, 12, 13)
        text += "th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
    return text.upper() if kind.startswith("upper") else text
