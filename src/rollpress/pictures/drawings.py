"""An SVG with only what it shows: no hidden layer, unused part, comment or editor's note."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from tinycss2.color3 import RGBA, parse_color

from rollpress.pictures.bitmaps import WHITE
from rollpress.pictures.damage import damaged, impostor
from rollpress.regex import regex

SVG, XHTML = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xhtml"
XML = "{http://www.w3.org/XML/1998/namespace}"
DEEPEST = 200
NOTES = {"metadata", "title", "desc", "script"}
# These draw nothing until something refers to them.
DEFINITIONS = {"defs", "symbol", "pattern", "marker", "mask", "clipPath", "filter"}
DEFINITIONS |= {"linearGradient", "radialGradient"}
HIDING = ("display", "visibility", "opacity")
# Attributes that draw nothing. In `content`, draw.io keeps the whole of its own file.
_PRIVATE = regex(r"\{|data-|aria-|on|(content|name|label|title)$")
_REFERENCE = regex(r"""(?:^|url\(\s*["']?)#([^\s"')]+)""")
_NOUGHT = regex(r"0*\.?0+%?")
PAINTS = ("fill", "stroke", "stop-color", "color")
_PAINT = regex(rf"(?i)((?:{'|'.join(PAINTS)})\s*:)([^;}}!]+)")

Styles = dict[Element, dict[str, str]]


def parsed(svg: bytes) -> Element:
    """Raises Mistake."""
    try:
        root = ElementTree.fromstring(svg.lstrip())
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise impostor(svg) or damaged(f"is damaged or cut short ({error})") from error
    if _name(root) != "svg":
        raise impostor(svg) or damaged("is not an SVG drawing inside")
    level = [root]
    for _ in range(DEEPEST):
        level = [child for parent in level for child in parent]
    if level:
        raise damaged(f"has groups over {DEEPEST} deep", "ungroup them, or export it as PNG")
    return root


def as_shown(svg: bytes, picture: Callable[[str], str]) -> bytes:
    """`picture` gives the address to publish for each picture inside it. Raises Mistake."""
    root = parsed(svg)
    sheets = [each for each in root.iter() if _name(each) == "style"]
    for sheet in sheets:
        sheet.text = re.sub(r"(?s)/\*.*?\*/", "", sheet.text or "")
    css = "\n".join(sheet.text or "" for sheet in sheets)
    kept, used = _needed(root, sheets, _styles(root, css))
    used |= set(re.findall(r"#([\w-]+)", css))
    _prune(root, kept)
    for element in root.iter():
        _tidy(element, used, picture)
    root.set("xmlns", SVG)
    return ElementTree.tostring(root, encoding="unicode").encode()


def with_white_as(svg: bytes, paper: str) -> bytes:
    """Takes what `as_shown` gave. A mask keeps its white, which there means "show"."""

    def tinted(written: str) -> str:
        colour = parse_color(written.strip())
        is_white = isinstance(colour, RGBA) and colour.alpha == 1 and 255 * min(colour) >= WHITE
        return paper if is_white else written

    def in_css(css: str) -> str:
        return _PAINT.sub(lambda found: found[1] + tinted(found[2]), css)

    root = parsed(svg)
    masks = {each for mask in root.iter(f"{{{SVG}}}mask") for each in mask.iter()}
    for element in root.iter():
        if element.tag.startswith(f"{{{SVG}}}"):
            element.tag = _name(element)
        if element.tag == "style":
            element.text = in_css(element.text or "")
        for key in () if element in masks else element.attrib.keys() & {*PAINTS, "style"}:
            element.set(key, (in_css if key == "style" else tinted)(element.attrib[key]))
    root.set("xmlns", SVG)
    return ElementTree.tostring(root, encoding="unicode").encode()


def _name(element: Element) -> str:
    """Returns "" for an element of an editor's own."""
    space, _, name = element.tag.rpartition("}")
    return name if space[1:] in ("", SVG, XHTML) else ""


def _styles(root: Element, css: str) -> Styles:
    """What each element's attributes, the style sheets and its own style say of hiding it."""
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(css, skip_whitespace=True):
        if rule.type == "qualified-rule" and (said := _hiding(rule.content)):
            try:
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, said)
            except cssselect2.SelectorError:
                continue
    styles: Styles = {}
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = wrapper.etree_element
        declared = [(False, key, element.get(key)) for key in HIDING if key in element.attrib]
        declared += [each for *_, said in matcher.match(wrapper) for each in said]
        if any(key in element.get("style", "").lower() for key in HIDING):
            declared += _hiding(element.get("style"))
        in_order = sorted(declared, key=lambda each: each[0])
        styles[element] = {key: value.strip().lower() for _, key, value in in_order}
    return styles


def _hiding(block: object) -> list[tuple[bool, str, str]]:
    """Whether each declaration is important, its property, and its value."""
    return [
        (each.important, each.lower_name, tinycss2.serialize(each.value))
        for each in tinycss2.parse_blocks_contents(block)
        if each.type == "declaration" and each.lower_name in HIDING
    ]


def _needed(root: Element, sheets: list[Element], styles: Styles) -> tuple[set[Element], set[str]]:
    """What is drawn, what that refers to, and the groups round both; and the ids referred to."""
    by_id = defaultdict(list)
    for element in root.iter():
        by_id[element.get("id")].append(element)
    drawn: set[Element] = set()
    used: set[str] = set()
    waiting = [root, *sheets]
    while waiting:
        for element in _drawn(waiting.pop(), styles, True):
            drawn.add(element)
            texts = [*element.attrib.values(), element.text or ""]
            for id in {id for text in texts for id in _REFERENCE.findall(text)} - used:
                used.add(id)
                waiting += by_id[id][:1]
    parents = {child: parent for parent in root.iter() for child in parent}
    kept = set(drawn)
    for element in drawn:
        while (element := parents.get(element, root)) not in kept:
            kept.add(element)
            element.text = None
    return kept, used


def _drawn(element: Element, styles: Styles, visible: bool) -> Iterator[Element]:
    name, style = _name(element), styles[element]
    if not name or name in NOTES:
        return
    is_off = style.get("display") == "none" or _NOUGHT.fullmatch(style.get("opacity", "1"))
    if is_off and name not in DEFINITIONS and name != "style":
        return
    shown = {"visible": True, "hidden": False, "collapse": False}
    if visible := shown.get(style.get("visibility", ""), visible):
        yield element
    for child in element:
        if _name(child) not in DEFINITIONS:
            yield from _drawn(child, styles, visible)


def _prune(parent: Element, kept: set[Element]) -> None:
    children: list[Element] = []
    for child in parent:
        if child in kept:
            _prune(child, kept)
            children.append(child)
        elif children:
            children[-1].tail = (children[-1].tail or "") + (child.tail or "")
        else:
            parent.text = (parent.text or "") + (child.tail or "")
    parent[:] = children


def _tidy(element: Element, used: set[str], picture: Callable[[str], str]) -> None:
    name, given = _name(element), element.attrib
    address = given.get("href") or given.get("{http://www.w3.org/1999/xlink}href", "")
    element.attrib = {
        key: value
        for key, value in given.items()
        if key in (f"{XML}space", f"{XML}lang") or not (_PRIVATE.match(key) or key == "href")
    }
    if given.get("id") not in used:
        element.attrib.pop("id", None)
    if address and not address.startswith("#"):
        address = picture(address) if name != "a" else ""
    if address:
        element.set("href", address)
    if element.tag.startswith(f"{{{XHTML}}}"):
        element.set("xmlns", XHTML)
    element.tag = name
