"""The bound pages drawn again with marks, under one structure tree for the whole book."""

from collections.abc import Iterator
from typing import Any

from pikepdf import Dictionary, Object

from rollpress.pdf.binding import Binding, PageArt
from rollpress.pdf.composer.items import Part
from rollpress.pdf.composer.placing import Placed
from rollpress.pdf.font_widths import reconcile_widths
from rollpress.pdf.jobs import ORNAMENT
from rollpress.pdf.tags import nesting
from rollpress.pdf.tags.tree import Annotation, Mark, Tag, write


def accessible(binding: Binding) -> bytes:
    """Returns the edition that a screen reader can follow."""
    parts = list(dict.fromkeys(p.part for page in binding.pages for p in page.strips))
    read = {(part, number) for part in parts for number in _marks_read(part.proof.structure)}
    # Where each mark of each galley is drawn: its page, its form, and its number on that page.
    drawn: dict[tuple[Part, int], list[tuple[int, Object, int]]] = {}
    arts: list[PageArt] = []
    count = 0

    def marker(placed: Placed, slot: str, form: Object) -> str:
        nonlocal count
        if slot == "e":
            return "EMC"
        if slot == "a" or (key := (placed.part, int(slot[1:]))) not in read:
            return "/Artifact BMC"
        drawn.setdefault(key, []).append((len(arts), form, count))
        count += 1
        return f"/Span <</MCID {count - 1}>> BDC"

    for number, page in enumerate(binding.pages):
        count = 0
        arts.append(binding.draw(number, page, marker))
    binding.begin()
    pdf, links = binding.pdf, binding.add_linked_pages(arts)
    sheets = [page.obj for page in pdf.pages]

    def kids(part: Part, children: list[Any], words: str) -> Iterator[Tag | Mark | Annotation]:
        for child in children:
            if isinstance(child, int):
                yield from (Mark(sheets[n], *rest) for n, *rest in drawn.get((part, child), ()))  # type: ignore[arg-type]
            elif isinstance(child, str):
                for sheet, link in links.get((part, int(child)), ()):
                    link.Contents = words
                    yield Annotation(sheet, link)
            else:
                kind, description, attributes, inner = child
                held = list(kids(part, inner, description))
                yield Tag(kind, held, description if kind == "Figure" else "", dict(attributes))

    document = Tag("Document", [kid for p in parts for kid in kids(p, p.proof.structure, "")])
    nesting.mend(document)
    write(pdf, document)
    pdf.Root.MarkInfo = Dictionary(Marked=True)
    own = (
        font
        for art in arts
        for form in art.forms.values()
        for _, font in form.Resources.Font.items()
    )
    for font in {font.objgen: font for font in own}.values():
        for inner in font.get("/DescendantFonts", ()):
            reconcile_widths(inner)
    with pdf.open_metadata(set_pikepdf_as_editor=False, update_docinfo=False) as facts:
        facts.load_from_docinfo(pdf.docinfo)
        # PDF/UA allows no letter that prints as a box.
        if all(all(part.proof.lacking.values()) for part in parts):
            facts["pdfuaid:part"] = "1"
    return binding.save()


def _marks_read(children: list[Any]) -> Iterator[int]:
    for child in children:
        if isinstance(child, int):
            yield child
        elif isinstance(child, list) and child[1] != ORNAMENT:
            yield from _marks_read(child[-1])
