"""Word's equations as a line of text: a fraction with a stroke, and a power raised."""

from xml.etree.ElementTree import Element as Xml

from rollpress.readers.word.package import child
from rollpress.readers.word.styles import look_of

# Text, and its marks.
Piece = tuple[str, tuple[str, ...]]
# What parts a fraction, a function from its argument, the lines of a list of cases, and a matrix.
_BETWEEN = {"f": "/", "func": " ", "eqArr": "; ", "m": "; ", "mr": ", "}


def equation(element: Xml) -> list[Piece]:
    name = element.tag.rpartition("}")[2]
    if name == "t":
        return [(element.text or "", ())]
    if name in ("del", "moveFrom") or look_of(child(element, "rPr")).get("vanish"):
        return []
    between = _sign(element, "sepChr", "|") if name == "d" else _BETWEEN.get(name, "")
    pieces: list[Piece] = []
    for each in element:
        own = equation(each)
        if pieces and own:
            # One and a half is not eleven halves.
            is_mixed = each.tag.endswith("}f") and pieces[-1][0][-1:].isdigit()
            pieces.append((" " if is_mixed else between, ()))
        if name == "rad" and each.tag.endswith("}e"):
            own = [("√", ()), *_grouped(own)]
        pieces += own
    if name in ("sup", "sub", "deg", "lim"):
        mark = "sup" if name in ("sup", "deg") else "sub"
        return [(text, (mark,)) for text, _ in pieces]
    if name == "d":
        return [(_sign(element, "begChr", "("), ()), *pieces, (_sign(element, "endChr", ")"), ())]
    if name == "nary":
        return [(_sign(element, "chr", "∫"), ()), *pieces]
    return _grouped(pieces) if name in ("num", "den") else pieces


def _grouped(pieces: list[Piece]) -> list[Piece]:
    is_one = "".join(text for text, _ in pieces).isalnum()
    return pieces if is_one else [("(", ()), *pieces, (")", ())]


def _sign(element: Xml, name: str, usual: str) -> str:
    given = element.find(f"*/{{*}}{name}")
    return usual if given is None else "".join(given.attrib.values())
