"""What a screen reader is told: the parts of a galley in reading order, and words for pictures."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from weasyprint.formatting_structure import boxes

from rollpress.pdf.jobs import ORNAMENT, Fault, Proof
from rollpress.sources.folder import project_name

SVG = "{http://www.w3.org/2000/svg}"
SPECK = {"width": "1", "height": "1", "style": "position: absolute"}
TAGS = {
    **{tag: tag.upper() for tag in ("p", "h1", "h2", "h3", "h4", "h5", "h6", "tr", "th", "td")},
    **dict.fromkeys(("ul", "ol", "dl"), "L"),
    **dict.fromkeys(("li", "dt", "dd"), "LI"),
    **dict.fromkeys(("caption", "figcaption"), "Caption"),
    **dict.fromkeys(("img", f"{SVG}svg"), "Figure"),
    **{"thead": "THead", "tbody": "TBody", "tfoot": "TFoot", "table": "Table"},
    **{"div": "Div", "section": "Sect", "blockquote": "BlockQuote", "li::marker": "Lbl"},
    **{"a": "Link", "span": "Span"},
}


class Structure:
    """Fills `proof.structure`. An element has one tag, however many boxes it was laid out as."""

    def __init__(self, proof: Proof, notes: dict[Element, Any]) -> None:
        self.proof, self.notes = proof, notes
        # By the id of a box: the number of its mark, and of its link.
        self.marks: dict[int, int] = {}
        self.links: dict[int, int] = {}
        self._tags: dict[tuple[Element, str], list[Any]] = {}

    def add(self, box: Any, children: list[Any] | None = None) -> None:
        box = getattr(box, "_box", box)  # An absolute box stands behind a placeholder.
        children = self.proof.structure if children is None else children
        if box.element is not None and box.element_tag not in ("html", "body"):
            if (key := (box.element, box.element_tag)) not in self._tags:
                self._tags[key] = _tag_of(box)
                children.append(self._tags[key])
            children = self._tags[key][-1]
        if isinstance(box, boxes.TextBox | boxes.ReplacedBox):
            children.append(self.marks.setdefault(id(box), len(self.marks)))
        if is_link(box):
            children.append(str(self.links.setdefault(id(box), len(self.links))))
        for child in box.children:
            self.add(child, children)
        if box.element_tag.endswith("::footnote-call") and box.element in self.notes:
            self.add(self.notes.pop(box.element), children)


def is_link(box: Any) -> bool:
    is_text = isinstance(box, boxes.TextBox | boxes.LineBox)
    return bool(box.link) and box.element_tag == "a" and not is_text


def _tag_of(box: Any) -> list[Any]:
    element, tag = box.element, TAGS.get(box.element_tag, "NonStruct")
    description, attributes = "", {}
    if tag == "Figure":
        description = element.get("alt") or element.findtext(f"{SVG}title") or ORNAMENT
    elif tag == "Link":
        description = _words(element) or element.get("href", "")
    elif tag in ("TH", "TD"):
        spans = {"/ColSpan": getattr(box, "colspan", 1), "/RowSpan": getattr(box, "rowspan", 1)}
        attributes = {name: count for name, count in spans.items() if count != 1}
    return [tag, description, attributes, []]


def describe_pictures(root: Element, proof: Proof) -> None:
    """Puts the words for each picture in its `alt`, or in an SVG's <title>."""
    nodes = [(each, node) for each in root.iter() if (node := each.get("data-node"))][::-1]
    for figure in root.iter("figure"):
        caption = figure.find("figcaption")
        for picture in figure.iter("img"):
            if caption is not None and not picture.get("alt", "").strip():
                picture.set("alt", _words(caption))
    for element in list(root.iter()):
        label = element.get("aria-label", "")
        if element.tag == "img":
            if not element.get("alt", "").strip():
                if not label and element.get("aria-hidden") != "true":
                    name = project_name(element.get("src", ""))[:80]
                    hint = "write one in the brackets: ![A map of the harbour](map.png)"
                    message = f"`{name}` has no description for a screen reader"
                    node = next((n for each, n in nodes if element in each.iter("img")), "")
                    proof.faults.append(Fault("no-description", message, hint, node))
                element.set("alt", label or ORNAMENT)
        elif element.tag == f"{SVG}svg":
            if element.find(f"{SVG}title") is None:
                SubElement(element, f"{SVG}title").text = label or ORNAMENT
        elif label and element.get("role") == "img" and not len(element):
            # Styles draw it, as they do a tick. An unseen picture carries its words.
            SubElement(SubElement(element, f"{SVG}svg", SPECK), f"{SVG}title").text = label


def _texts(element: Element) -> Iterator[str]:
    """Leaves out a reference to a page, which as yet has noughts for its number."""
    yield element.text or ""
    for child in element:
        if not {"folio", "on-page"} & set(child.get("class", "").split()):
            yield from _texts(child)
        yield child.tail or ""


def _words(element: Element) -> str:
    pictures = (picture.get("alt", "") for picture in element.iter("img"))
    words = " ".join("".join(_texts(element)).split()) or " ".join(pictures)
    return words.replace(ORNAMENT, "").strip()
