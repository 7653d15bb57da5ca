"""Word's equations as a line of text: a fraction with a stroke, and a power raised."""

from xml.etree.ElementTree import Element as Xml

from rollpress.readers.word.package import child
from rollpress.readers.word.styles import look_of

# Text, and its marks.
Piece = tuple[str, tuple[str, ...]]


def equation(element: Xml) -> list[Piece]:
    name = element.tag.rpartition("}")[2]
    if name == "t":
        return [(element.text or "", ())]
    if name in ("del", "moveFrom") or look_of(child(element, "rPr")).get("vanish"):
        return []
    pieces = [piece for each in element for piece in equation(each)]
    text = "".join(text for text, _ in pieces)
    if name in ("sup", "sub"):
        return [(text, (name,))]
    if name == "d" or (name in ("num", "den", "rad") and not text.isalnum()):
        pieces = [(_bracket(element, "beg", "("), ()), *pieces, (_bracket(element, "end", ")"), ())]
    return [({"den": "/", "rad": "√"}[name], ()), *pieces] if name in ("den", "rad") else pieces


def _bracket(element: Xml, end: str, usual: str) -> str:
    given = element.find(f"{{*}}dPr/{{*}}{end}Chr")
    return usual if given is None else "".join(given.attrib.values())
