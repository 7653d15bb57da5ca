"""What the heading of a column says about it."""

import re

from rollpress.regex import regex
from rollpress.tables.inference.rolls import dice_in, is_die
from rollpress.tables.inference.spans import bare

# Words in a title or a sentence that speak of a table to roll on.
CHANCE_WORDS = regex(r"\b(roll|random|tables?\b)", re.IGNORECASE)


def _any_of(words: str) -> re.Pattern[str]:
    return regex(rf"(?:{words})s?")


_UNITS = "lb|kg|oz|g|pound|kilo|gram|ton|tonne|cn|coin|slot|stone|ft|feet|m|cm|km|yard|mile|inche"
_UNIT = _any_of(f"{_UNITS}|%|[csegp]p|gold|hour|day")
_TOTAL = _any_of("(?:grand )?total|sum|summe|gesamt|somme|totale|suma|razem|итого|всего")
_INDEX = _any_of(
    "#|№|n|no|nr|num|number|index|roll|(?:die|dice) (?:roll|result)|roll (?:result|range)|range|die"
    "|dice|total|wurf|würfel|jet|dé|tirada|dado|rzut|бросок|кубик"
)
# These head results as often as rolls, so they count only over numbers that cover a die.
_MAYBE_INDEX = _any_of(
    r"(?:\w+ ){1,2}(?:roll|throw)|roll(?:ed)?(?: \w+){0,2}|(?:\w+ )?result|throw|outcome|face|pip"
    "|id|entry|percentile|ergebnis|würfelwurf|zahl|nummer|résultat|numéro|resultado|número|rolagem"
    "|tiro|lancio|dadi|risultato|worp|kast|slag|tärning|terning|noppa|heitto|hod|kostka|wynik"
    "|dobás|zar|результат|кость|出目|ダイス|骰子?|掷骰|주사위"
)
_WEIGHT = _any_of(
    "weight|weighting|wt|chance|odd|probability|prob|likelihood|frequency|freq|percent|percentage"
    "|%|gewicht|gewichtung|poid|peso|waga|вес|шанс"
)
# These mean how heavy as well as how likely.
_MASS = _any_of("weight|wt|gewicht|poid|peso|waga|вес")
_REMARKS = _any_of("|text|description|detail|note|remark|comment|tag|effect|result|outcome|entry")
_PRICE = _any_of("cost|price|gp|sp|cp|gold|pip|fee|wage|preis|kosten|prix|coût|precio|цена")
# Numbers that a reader looks up, and does not roll.
_STAT = _any_of(
    "(?:.* )?(?:level|lvl|score|tier|rank|age|xp|hp|hd|cr|dc|ac|year|day|hour|round|turn|step"
    "|modifier|bonus|distance|depth|count|quantity|qty|amount|player|page|mile|stufe|niveau"
    "|уровень|size|siz|intensity|magnitude|skill|hit dice|hit die|point|rating|grade|degree|term"
    "|strength|dexterity|constitution|intelligence|wisdom|charisma|difficulty|phase|stage|week"
    "|month|minute|speed|height|length|margin|successe|tl|größe|taille|nivel|nível|livello"
    rf"|population|inhabitant|crew|mass|tonnage|area|width|temperature|wealth|{_UNITS})"
    "|(?:hp|level|size|score) .*|str|dex|con|int|wis|cha"
)
# Statistics that are themselves rolled, on one die each, when a character is made.
_ROLLED_STAT = _any_of("hp|hit point|str|dex|con|int|wis|cha")
_GEAR = _any_of("weapon|armou?r|gear|equipment|damage|ac|propertie")
_TEXT = _any_of("entry|entries|result|text|name|item|description|effect|outcome|value|title|note")
_OUTCOME = _any_of(
    "entry|entries|result|text|outcome|encounter|event|effect|ergebnis|eintrag|begegnung|ereignis"
    "|résultat|rencontre|resultado|encuentro|encontro|wynik|результат"
)
_SUBJECT = _any_of(
    "(?:(?:first|last|family) )?name|surname|place|location|town|region|terrain|npc|job|occupation"
    "|trait|quirk|mood|motive|goal|weather|rumou?r|creature|faction|spell|type|kind|colou?r"
)
_LOW = _any_of("min|minimum|low|from|start|roll min|min roll")
_HIGH = _any_of("max|maximum|high|to|end|roll max|max roll")


def _words(heading: str) -> str:
    """Lower case, less punctuation and any unit in brackets."""
    return " ".join(re.findall(r"[\w#%№]+", re.sub(r"\(.*\)|_", " ", bare(heading).lower())))


def names_index(heading: str) -> bool:
    return is_die(heading) or bool(_INDEX.fullmatch(_words(heading)))


def may_name_index(heading: str) -> bool:
    return names_index(heading) or bool(_MAYBE_INDEX.fullmatch(_words(heading)))


def names_count(heading: str) -> bool:
    """Words that number any rows, rolled or not."""
    return _words(heading) in ("", "#", "№", "n", "no", "nr", "num", "number", "index", "id")


def names_keyed(heading: str) -> bool:
    """Words over the places that a map's numbers stand for."""
    return _words(heading) in ("room", "area", "hex")


def names_measure(heading: str) -> bool:
    """Words that head a bow's reach or a sum as often as rolls."""
    return _words(heading) in ("range", "total")


def names_unit(cell: str) -> bool:
    return bool(_UNIT.fullmatch(_words(cell)))


def names_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(_words(cell)))


def names_outcome(heading: str) -> bool:
    return bool(_OUTCOME.fullmatch(_words(heading)))


def names_weight(heading: str) -> bool:
    if re.search(rf"\((?:in )?(?:{_UNITS})s?\.?\)", heading, re.IGNORECASE):
        return False
    return bool(_WEIGHT.fullmatch(_words(heading).removesuffix(" %").removeprefix("% ")))


def names_mass(heading: str) -> bool:
    return bool(_MASS.fullmatch(_words(heading))) and not re.search("%|odds|chance", heading)


def names_remarks(heading: str) -> bool:
    return bool(_REMARKS.fullmatch(_words(heading)))


def names_price(heading: str) -> bool:
    return any(_PRICE.fullmatch(word) for word in _words(heading).split())


def names_gear(heading: str) -> bool:
    return bool(_GEAR.fullmatch(_words(heading)))


def names_band(heading: str) -> bool:
    """Words over the names of the bands into which a measure is cut."""
    return bool(re.search(r"\b(?:size|category|class|band|rank|tier|grade)s?$", _words(heading)))


def names_stat(heading: str) -> bool:
    words = _words(heading)
    is_measured = _STAT.fullmatch(words) or re.search(
        rf"(?i)\((?:in )?(?:{_UNITS})s?\.?\)", heading
    )
    return bool(is_measured) and not dice_in(heading) and "roll" not in words.split()


def names_rolled_stat(heading: str) -> bool:
    return bool(_ROLLED_STAT.fullmatch(_words(heading)))


def names_bounds(first: str, second: str) -> bool:
    return bool(_LOW.fullmatch(_words(first)) and _HIGH.fullmatch(_words(second)))


def names_subject(heading: str) -> bool:
    """Whether a cell says what sort of thing stands below it."""
    words = _words(heading)
    return any(kind.fullmatch(words) for kind in (_SUBJECT, _TEXT, _OUTCOME, _WEIGHT, _PRICE))


def is_known(heading: str) -> bool:
    """Whether a cell is a word that heads columns, and is unlikely as an entry."""
    word = _words(heading)
    return names_index(heading) or any(
        kind.fullmatch(word) for kind in (_WEIGHT, _TEXT, _any_of("cost|price|level"))
    )
