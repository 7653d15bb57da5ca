"""What would print badly: overflow, letters that the fonts lack, and coarse pictures."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.images import RasterImage

from rollpress.pdf.jobs import Fault, Proof
from rollpress.regex import regex
from rollpress.sources.folder import project_name

Box = Any
SLACK = 2  # pixels
MOST_QUOTED = 40
MAKE_ROOM = "shorten it, or give it more room with a larger page_size or in templates/custom.css"
BREAK_IT = "type `&shy;` where it may take a hyphen, or give it more room with fewer columns"
# A web or mail address is rightly broken with no hyphen.
_ADDRESS = regex(r"://|@|www\.")


class Preflight:
    """Writes what it finds in one document into `proof`, each with the node that holds it."""

    def __init__(self, root: Any, all_boxes: Sequence[Box], proof: Proof) -> None:
        self.root, self.boxes, self.proof = root, all_boxes, proof

    @cached_property
    def _nodes(self) -> dict[Any, str]:
        """The nearest `data-node` at or above each element."""
        holders = (each for each in self.root.iter() if each.get("data-node"))
        return {inner: each.get("data-node") for each in holders for inner in each.iter()}

    def check_overflow(self, page: Box) -> None:
        left = page.content_box_x()
        said = {fault.node for fault in self.proof.faults if fault.code == "overflow"}
        for box in _spills(page.children[0], page, left - SLACK, left + page.width + SLACK):
            if (node := self._nodes.get(box.element, "")) not in said:
                said.add(node)
                self.report("overflow", [box], "overflows its box or the page")

    def report(self, code: str, held: Sequence[Box], what: str) -> None:
        inner = [each for box in held for each in box.descendants()]
        texts = [each for each in inner if isinstance(each, boxes.TextBox) and each.text.strip()]
        words = " ".join(each.text.strip() for each in texts)[:MOST_QUOTED].strip()
        nodes = (self._nodes.get(each.element) for each in (*texts, *inner))
        message = f"{f'`{words}`' if words else 'a picture or box'} {what}"
        first = texts[0].text.strip() if texts else ""
        node = next(filter(None, nodes), "")
        self.proof.faults.append(Fault(code, message, MAKE_ROOM, node, first))

    def check_pictures(self) -> None:
        pictures = self.proof.pictures
        for box in self.boxes:
            if isinstance(box, boxes.ReplacedBox) and isinstance(box.replacement, RasterImage):
                image, name = box.replacement, project_name(box.element.get("src", ""))
                # One that is cropped to fill its box prints at the coarser of its two scales.
                scales = image.width / max(box.width, 1), image.height / max(box.height, 1)
                scale = max(scales) if box.style["object_fit"] == "contain" else min(scales)
                if round(96 * scale) < pictures.get(name, 10**6):
                    pictures[name] = round(96 * scale)
                    self.proof.found_in[name] = self._nodes.get(box.element, "")

    def check_broken_words(self) -> None:
        """Reports each word that was too long for its line, and was broken with no hyphen."""
        texts = (box for box in self.boxes if isinstance(box, boxes.TextBox))
        for one, other in pairwise(texts):
            # A script with no capitals, such as Chinese, may break between any two letters.
            pair = (one.text[-1:] + other.text[:1]).lower()
            if not (one.element is other.element is not None and pair.isalpha() and pair.islower()):
                continue
            if (word := _word_across(one, other)) and not _ADDRESS.search(word):
                message = f"`{word[:MOST_QUOTED]}` is too long for its line, and is broken"
                node = self._nodes.get(one.element, "")
                fault = Fault("broken-word", f"{message} with no hyphen", BREAK_IT, node, word)
                self.proof.faults += [fault] if fault not in self.proof.faults else []

    def check_fonts(self, fonts: Iterable[Any], declared: Collection[str]) -> None:
        lacking = self.proof.lacking
        for font in fonts:
            if font.family not in declared:
                found = (t for glyph, t in font.to_unicode.items() if glyph < font.glyph_count)
                lacking |= dict.fromkeys("".join(found), font.family)
            lacking |= dict.fromkeys(map(chr, font.missing), "")
        texts = [box for box in self.boxes if isinstance(box, boxes.TextBox)] if lacking else []
        # Text in a family that the book does not have is the likelier cause.
        for box in sorted(texts, key=lambda box: box.style["font_family"][0] in declared):
            for letter in lacking.keys() & set(box.text):
                self.proof.found_in.setdefault(letter, self._nodes.get(box.element, ""))


def _word_across(one: Box, other: Box) -> str:
    """Returns the word, as it was written, that runs from one line's text into the next's."""
    if one.element_tag != other.element_tag:  # An initial is a box of its own.
        return ""
    end, start = _spaced(one.text).lower(), _spaced(other.text).lower().removesuffix("\u2010")
    for text in filter(None, (one.element.text, *(child.tail for child in one.element))):
        written = _spaced(text)
        if (place := written.lower().find(end + start)) >= 0:
            before, after = written[: place + len(end)], written[place + len(end) :]
            return (before.rpartition(" ")[2] + after.partition(" ")[0]).strip(".,;:!?()[]“”‘’")
    return ""


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _spills(box: Box, parent: Box, start: float, end: float) -> Iterator[Box]:
    if box.is_absolutely_positioned() or box.style["transform"]:
        return
    right = box.border_box_x() + box.border_width()
    if isinstance(box, boxes.LineBox):
        if box.width > parent.width + parent.padding_right + SLACK or right > end:
            yield box
        return
    if right > end or (box.border_box_x() < start and box.style["direction"] == "rtl"):
        yield box
        return
    if box.children and box.style["height"] != "auto":
        floor = box.border_box_y() + box.border_height() + SLACK
        flowing = [child for child in box.children if child.is_in_normal_flow()]
        # A line's box is taller than its letters, so it spills only when its middle does.
        shares = [(c, 0.5 if isinstance(c, boxes.LineBox) else 1) for c in flowing]
        yield from (
            c for c, share in shares if c.border_box_y() + share * c.border_height() > floor
        )
    for child in box.children:
        yield from _spills(child, box, start, end)
