"""What would print badly: overflow, letters that the fonts lack, and coarse pictures."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.images import RasterImage

from rollpress.pdf.jobs import Proof
from rollpress.sources.folder import project_name

Box = Any
SLACK = 2  # pixels
MOST_QUOTED = 40
MAKE_ROOM = "shorten it, or give it more room with a larger page_size or in templates/custom.css"


def inspect_page(page: Box, proof: Proof) -> None:
    edge = page.content_box_x() + page.width + SLACK
    spilt = next(_spills(page.children[0], page, edge), None)
    if spilt is not None:
        proof.faults.append((f"{quote(spilt)} overflows its box or the page", MAKE_ROOM))
    for box in page.descendants(placeholders=True):
        if isinstance(box, boxes.ReplacedBox) and isinstance(box.replacement, RasterImage):
            image, name = box.replacement, project_name(box.element.get("src", ""))
            # A picture that is cropped to fill its box prints at the coarser of its two scales.
            scale = min(image.width / max(box.width, 1), image.height / max(box.height, 1))
            proof.pictures[name] = min(round(96 * scale), proof.pictures.get(name, 10**6))


def too_tall(box: Box) -> tuple[str, str]:
    return f"{quote(box)} is taller than a page, and cannot be broken", MAKE_ROOM


def quote(box: Box) -> str:
    words = " ".join(each.text for each in box.descendants() if isinstance(each, boxes.TextBox))
    return f"`{words[:MOST_QUOTED].strip()}`" if words.strip() else "a picture or box"


def _spills(box: Box, parent: Box, edge: float) -> Iterator[Box]:
    if box.is_absolutely_positioned() or box.style["transform"]:
        return
    right = box.border_box_x() + box.border_width()
    if isinstance(box, boxes.LineBox):
        if box.width > parent.width + parent.padding_right + SLACK or right > edge:
            yield box
        return
    if right > edge:
        yield box
    children = getattr(box, "children", ())
    if children and box.style["height"] != "auto":
        floor = box.border_box_y() + box.border_height() + SLACK
        flowing = [child for child in children if child.is_in_normal_flow()]
        # A line's box is taller than its letters, so it spills only when its middle does.
        shares = [(c, 0.5 if isinstance(c, boxes.LineBox) else 1) for c in flowing]
        yield from (
            c for c, share in shares if c.border_box_y() + share * c.border_height() > floor
        )
    for child in children:
        yield from _spills(child, box, edge)


def note_lacking(fonts: Iterable[Any], declared: Collection[str], proof: Proof) -> None:
    for font in fonts:
        if font.family not in declared:
            found = (text for glyph, text in font.to_unicode.items() if glyph < font.glyph_count)
            proof.lacking |= dict.fromkeys("".join(found), font.family)
        proof.lacking |= dict.fromkeys(map(chr, font.missing), "")
