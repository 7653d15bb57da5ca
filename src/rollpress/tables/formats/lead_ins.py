"""Orders to roll in German, French, Spanish, Portuguese and Japanese, put into the English words
that `inference/` looks for. What comes of it is only evidence, and never prints.
"""

import re
import unicodedata

from rollpress.regex import regex

_ROLL = (
    r"wirft?|werf(?:en?|t)(?: sie)?|w[üu]rf(?:le|el[nt])(?: sie)?|lance[rz]?|jet(?:te|e[rz])"
    r"|tir(?:a[dr]?|e[rz]?)|lan[zç]a[dr]?|lanc?e|rol(?:e|ar)|jog(?:ue|ar)"
)
_DICE = r"würfeln?|dés?|dados?"
# "Role", "some" and "lance" are English words too, so the glossary waits for one of these.
_IS_FOREIGN = regex(
    r"(?i)würf|\b(?:dés?|dados?)\b|サイコロ|ダイス|振[るりっ]"
    rf"|\b(?:{_ROLL})(?: (?:un[ae]?|uma?|ein\w*))? \**\d*[dw]\d"
)
_IS_ENGLISH = regex(r"(?i)\b(?:roll|the)\b")
_NUMBERS = {
    1: "ein(?:e[mn]?)?|un[aeo]?|uma?",
    2: "zwei|deux|dos|dois|duas",
    3: "drei|trois|tr[eê]s",
    4: "vier|quatre|[cq]uatro",
    5: "fünf|cinq|cinco",
    6: "sechs|six|seis",
    8: "acht|huit|ocho|oito",
    10: "zehn|dix|diez|dez",
    12: "zwölf|douze|do[cz]e",
    20: "zwanzig|vingt|veinte|vinte",
}
_WORDS = {
    "roll": _ROLL,
    "dice": _DICE,
    "and": "und|et|y|e",
    "for each": "pro|für jede[ns]?|pour chaque|par|por cada|para cada",
    "on": "auf|sur|en|na|nesta",
    "the": "d(?:en|as|ie)|l[aeo]s?|el|os?",
    "your": "deine?[mn]?|votre|vos|ton|ta|tus?|seu|sua",
    "total": r"summe|zusammen|additionne[rz]?|somme|súmalos|some-os|soma",
    "add": r"addier\w+|ajoute[rz]?|sum[ae]r?|añade|some|adicione",
    "take": r"nimm|nehmt|behalte\w*|garde[rz]?|pren(?:ds|ez)|quédate con|elige|toma|fique com",
    "highest": r"h[öo](?:chst|her)e[ns]?|plus (?:haut|élevé|grand)|meilleur|ma[iy]or|m\w+s alto",
    "lowest": r"niedrig(?:st|er)e[ns]?|plus (?:bas|faible|petit)|menor|m\w+s ba(?:j|ix)o",
    "counting": r"zähle?|compte[rz]?|cuenta|conte",
}
_PHRASES = (
    (r"\b(?:mit vorteil|avec (?:un |l['’])?avantage|con ventaja|com vantagem)", "with advantage"),
    (r"\b(?:mit nachteil|avec (?:un )?désavantage|co[nm] desv[ae]nta\w+)", "with disadvantage"),
    (r"\b(?:wenn|falls|si|lorsque|quand|cuando|se|quando)\b|場合|なら", " if "),
    # "Würfel" is the order as well as the dice.
    (r"^\W*würfel\b", "roll"),
    (r"\bmit (\w+) würfeln\b", r"\1 dice"),
    (r"(?<=\w)seitige[nr]? würfeln?", "-sided dice"),
    *((rf"\b(?:{words})\b", str(number)) for number, words in _NUMBERS.items()),
    *((rf"\b(?:{words})\b", english) for english, words in _WORDS.items()),
    (r"\bdice (?:à|de) (\d+) (?:faces|caras|lados)", r"\1-sided dice"),
    (r"\broll mit\b", "roll"),
    (r"(?<![^\W\d])w(?=\d)", "d"),
    (r"(?:(\d+)面体?の?)?(?:サイコロ|ダイス)を?(\d+)[個つ]を?振", r" roll \2 \1-sided dice "),
    (r"(\d+)[個つ]の(?:(\d+)面体?の?)?(?:サイコロ|ダイス)を振", r" roll \1 \2-sided dice "),
    (r" -sided", ""),
    (r"(\d*d\d+(?:[-+]\d+)?)[をで](?:振|ロール)", r" roll \1 "),
    ("合計", " total "),
    ("(?:高い|大きい)(?:方|ほう|目|出目)", " take the highest "),
    ("(?:低い|小さい)(?:方|ほう|目|出目)", " take the lowest "),
)


def in_english(text: str) -> str:
    """Returns English, and any text that says nothing of dice, as it is."""
    if _IS_ENGLISH.search(text) or not _IS_FOREIGN.search(text):
        return text
    text = unicodedata.normalize("NFKC", text).replace("。", ". ")
    text = re.sub("[一二三四五六](?=[個つ面])", lambda n: str("一二三四五六".index(n[0]) + 1), text)
    for pattern, english in _PHRASES:
        text = re.sub(pattern, english, text, flags=re.IGNORECASE)
    return text
