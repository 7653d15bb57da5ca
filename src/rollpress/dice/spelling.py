"""How a pool is spelt: its dice, then what is done with them, as in `4d6r1 drop lowest`."""

NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_FEW = rf"\d+|{'|'.join(NUMBER_WORDS)}"
_END = "highest|lowest|best|worst"
_TEST = r"(?:[<>]=?|==?)"

DICE = r"([0-9]*)[dw]([0-9]+|%|f)"
_SELECTION = rf"(?:drop|keep)(?: the)? (?:(?:{_FEW}) (?:{_END})|(?:{_END})(?: (?:{_FEW})\b)?)"
_REROLL = r"re-?roll(?:ing)? (?:\d+s?|ones)(?: (?:and|or) \d+s?)?(?: once)?"
ADVANTAGE = r"(?:with |at )?(?:(?:dis)?adv(?:antage)?|dis)(?![^\W\d])"
IN_WORDS = (
    rf",? ?(?:{_SELECTION}|{_REROLL})| ?{ADVANTAGE}| ?\((?:{_SELECTION}|{_REROLL}|{ADVANTAGE})\)"
)
SUFFIX = (
    rf"(?:{IN_WORDS}"
    rf"| ?(?:[kd][hl][0-9]*|k[0-9]+|c[sf] ?{_TEST}? ?[0-9]+|r[or]{_TEST}?[0-9]+|r[0-9]+)"
    # `d6!=3` is a comparison.
    r"|d[0-9]+|r|!!?(?!=[^=]))"
)

# The word must end there, which leaves `d6_bonus` a name.
POOL = rf"[0-9]*(?:[dw](?:[0-9]+|%)|df)(?:{SUFFIX}){{0,6}}(?:(?!\w)|(?=x\s?[0-9(]))"
