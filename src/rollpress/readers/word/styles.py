"""How a paragraph or a run looks, once its styles and those that they are based on are applied."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from xml.etree.ElementTree import Element as Xml

from rollpress.immutable import immutable
from rollpress.readers.boxes import ALIASES, THEMED
from rollpress.readers.word.package import NOTHING, W, child, value, whole

# Properties by their names in the file, such as `b`, `sz` and `numId`. "" is off.
Look = dict[str, str]

_OFF = ("0", "false", "off", "none", "nil", "baseline")
_NUMBERS = ("outlineLvl", "ilvl", "numId")
_UNSHADED = ("", "auto", "ffffff")
_BOXES = {name.replace("-", ""): ALIASES.get(name, name) for name in (*THEMED, *ALIASES)}
# Word, LibreOffice and pandoc each have their own names for these.
_ROLES = {
    "title": "title",
    "subtitle": "subtitle",
    "author": "author",
    "caption": "caption|tablecaption|imagecaption|tabletitle",
    "quote": "quote|intensequote|blocktext|blockquote|blockquotation|quotations",
    "code": "sourcecode|htmlpreformatted|preformattedtext|code",
    "gamebook": "gamebook",
    "contents": r"toc\d|tocheading|contents\d+|contentsheading|index\d|indexheading|tableoffigures",
    "more": r"listcontinue\d?|listparagraph",
}


@immutable
class ParagraphStyle:
    paragraph: Look
    run: Look
    # A key of _ROLES; `heading`; `box`, or `box-title`; or nothing for plain text.
    role: str = ""
    level: int = 0
    box: str = ""


def key_of(name: str) -> str:
    """Returns a style's name in a form that is the same for `Read Aloud` and `read-aloud`."""
    return re.sub(r"[\W_]", "", name).casefold()


def look_of(properties: Xml) -> Look:
    """Returns what a `w:pPr` or `w:rPr` says. A tracked change's earlier look is not in it."""
    look: Look = {}
    for each in properties:
        name, given = each.tag.removeprefix(W), each.get(W + "val", "1")
        if name == "numPr":
            look |= look_of(each)
        elif name == "ind":
            if left := each.get(W + "left") or each.get(W + "start"):
                look["indent"] = left
        elif name == "pBdr":
            sides = (side for side in each if side.get(W + "val") not in _OFF)
            look["border"] = " ".join(side.tag.removeprefix(W) for side in sides)
        elif name == "tabs":
            stops = (stop for stop in each if stop.get(W + "val") != "clear")
            look["leaders"] = " ".join(stop.get(W + "leader", "none") for stop in stops)
        elif name == "shd":
            fill = each.get(W + "fill", "").lower()
            look["shade"] = "" if fill in _UNSHADED else fill
        elif name == "rFonts":
            look |= {"font": font} if (font := each.get(W + "ascii")) else {}
        elif name == "framePr":
            look["dropCap"] = "" if each.get(W + "dropCap", "none") == "none" else "1"
        else:
            look[name] = "" if given in _OFF and name not in _NUMBERS else given
    return look


class WordStyles:
    def __init__(self, xml: Xml, named: Mapping[str, str]) -> None:
        """`named` is the author's `styles`: the box or heading that each style stands for."""
        self._styles = {style.get(W + "styleId", ""): style for style in xml.iter(W + "style")}
        self._named = {key_of(name): kind for name, kind in named.items()}
        defaults = child(child(xml, "docDefaults"), "rPrDefault")
        self._run = {"sz": "20"} | look_of(child(defaults, "rPr"))
        self._usual = next(
            (
                id
                for id, style in self._styles.items()
                if style.get(W + "type") == "paragraph"
                and style.get(W + "default") in ("1", "true")
            ),
            "",
        )
        self._paragraphs: dict[str, ParagraphStyle] = {}
        self._characters: dict[str, Look] = {}

    def paragraph(self, id: str, own: Look) -> ParagraphStyle:
        """Returns a style, with what a paragraph says for itself."""
        style = self._of_paragraphs(id)
        style = replace(style, paragraph=style.paragraph | own)
        if not style.role and (outline := whole(style.paragraph.get("outlineLvl"), 9)) in range(9):
            return replace(
                style, run=_unemphatic(style.run), role="heading", level=min(outline + 1, 6)
            )
        is_boxed = style.paragraph.get("shade") or "left" in style.paragraph.get("border", "")
        return replace(style, role="box", box="note") if is_boxed and not style.role else style

    def _of_paragraphs(self, id: str) -> ParagraphStyle:
        if id not in self._paragraphs:
            chain = list(self._chain(id or self._usual))
            own, run = _merged(chain, "pPr"), self._run | _merged(chain, "rPr")
            roles = (self._role(value(style, "name") or id) for style in chain or [NOTHING])
            role, level, box = next(filter(None, roles), ("", 0, ""))
            run = run if role in ("", "more") else _unemphatic(run)
            self._paragraphs[id] = ParagraphStyle(own, run, role, min(level, 6), box)
        return self._paragraphs[id]

    def character(self, id: str) -> Look:
        if id not in self._characters:
            chain = list(self._chain(id))
            look = _merged(chain, "rPr")
            names = (key_of(value(style, "name")) for style in chain)
            if any(name.startswith(("verbatim", "htmlcode", "sourcetext")) for name in names):
                look["code"] = "1"
            self._characters[id] = look
        return self._characters[id]

    def _chain(self, id: str) -> Iterator[Xml]:
        """Yields a style, and then each that it is based on."""
        seen = set()
        while id in self._styles and id not in seen:
            seen.add(id)
            yield self._styles[id]
            id = value(self._styles[id], "basedOn")

    def _role(self, name: str) -> tuple[str, int, str] | None:
        # After a comma come the style's other names.
        key = key_of(name.partition(",")[0])
        said = self._named.get(key, "")
        key = key_of(said) or key
        if heading := re.fullmatch(r"heading([1-9])", key):
            return "heading", int(heading[1]), ""
        if role := next((role for role, names in _ROLES.items() if re.fullmatch(names, key)), ""):
            return role, 0, ""
        if said:
            return "box", 0, _BOXES.get(key) or "-".join(re.findall(r"\w+", said.lower()))
        if key in _BOXES:
            return "box", 0, _BOXES[key]
        if part := re.fullmatch(
            r"(.+?)(?:(title|heading|header|name)|text|body|box|bullet|list)", key
        ):
            box = _BOXES.get(key_of(self._named.get(part[1], part[1])))
            return ("box-title" if part[2] else "box", 0, box) if box and box != "columns" else None
        return None


def _unemphatic(look: Look) -> Look:
    """The theme has its own look for headings and boxes, so that of their styles is not kept."""
    return {key: said for key, said in look.items() if key not in ("b", "i", "u", "caps")}


def _merged(chain: list[Xml], name: str) -> Look:
    return {
        key: said for style in reversed(chain) for key, said in look_of(child(style, name)).items()
    }
