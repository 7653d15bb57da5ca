"""A page as the press takes it: opaque, and in the press's own inks."""

import zlib
from hashlib import sha256
from typing import Any

import pikepdf
from pikepdf import Dictionary, Name, Object

from rollpress.pdf.binding import PageArt
from rollpress.pdf.shops.bare_paper import on_bare_paper
from rollpress.pdf.shops.camera import Camera
from rollpress.pdf.shops.flattening import Flattening
from rollpress.pdf.shops.inks import Colour, PressInks
from rollpress.pdf.shops.lettering import lettered
from rollpress.pdf.shops.pictures import embedded, opened, reshaded
from rollpress.pdf.shops.steps import DrawingStep, Paint, Tiles, instruction, setting, written
from rollpress.pdf.shops.unfolding import Unfolding


class Plates:
    """Each picture, gradient and pattern is converted once, however many pages have it."""

    def __init__(self, pdf: pikepdf.Pdf, bleed: float, paper: Colour) -> None:
        self.pdf, self.bleed, self.paper = pdf, bleed, paper
        self._unfolding = Unfolding(pdf)
        self._resources = self._unfolding.resources
        self._flattening = Flattening(pdf)
        self._made: dict[object, Name] = {}
        self._count = 0

    def plate(self, art: PageArt, inks: PressInks) -> PageArt:
        area = -self.bleed, -self.bleed, art.width + self.bleed, art.height + self.bleed
        drawing = self.pdf.make_stream(art.drawing.encode())
        drawing.Resources = Dictionary(XObject=Dictionary(art.forms))
        steps = self._unfolding.steps(drawing)
        steps = on_bare_paper(steps, self.paper) if inks.grey else steps
        camera = Camera(self.pdf, self._resources, steps, area)
        steps = self._flattening.flat(list(lettered(steps, camera, inks.black_text)), camera)
        form = self._stream(steps, inks, Dictionary(Type=Name.XObject, Subtype=Name.Form))
        form.BBox = [round(side, 3) for side in area]
        self._count += 1
        name = f"/Plate{self._count}"
        return PageArt(f"{name} Do", {name: form}, art.width, art.height)

    def _stream(self, steps: list[DrawingStep], inks: PressInks, facts: Dictionary) -> Object:
        """Colours are set anew for each mark, since text and shapes may now differ."""
        code: list[Any] = []
        held: dict[bool, object] = {}
        for step in steps:
            if step.kind == "Q":
                held = {}
            for stroke, paint in ((False, step.fill), (True, step.stroke)):
                if paint is not None:
                    ink = self._ink(paint, inks, step.is_small_text)
                    if held.get(stroke) != str(ink):
                        held[stroke] = str(ink)
                        code += setting(ink, stroke)
            if step.uses is not None and step.kind == "picture":
                code.append(instruction("Do", self._picture(step.uses, inks)))
            elif step.uses is not None and step.kind == "shading":
                code.append(instruction("sh", self._shading(step.uses, inks)))
            elif step.kind != "paint":
                code += step.code
        facts.Resources, facts.Filter = self._resources.of(code), Name.FlateDecode
        return self.pdf.make_stream(zlib.compress(written(code), 3), facts)

    def _ink(self, paint: Paint, inks: PressInks, small_text: bool) -> tuple[float, ...] | Name:
        if not isinstance(paint, Tiles):
            return inks.colour(paint, small_text)
        if (key := (paint.pattern.objgen, inks)) not in self._made:
            facts = {k: v for k, v in paint.pattern.items() if k != "/Length"}
            pattern = self._stream(paint.steps, inks, Dictionary(facts))
            self._made[key] = self._resources.name("/Pattern", pattern)
        return self._made[key]

    def _picture(self, source: Object, inks: PressInks) -> Name:
        parts = (
            part.read_raw_bytes() for part in (source, source.get("/Mask")) if part is not None
        )
        if (key := (sha256(b"".join(parts)).digest(), int(source.Width), inks)) not in self._made:
            given = opened(source)
            picture = inks.picture(given)
            made = source if picture is given else embedded(self.pdf, picture)
            if "/Mask" in source:
                made.Mask = source.Mask
            self._made[key] = self._resources.name("/XObject", made)
        return self._made[key]

    def _shading(self, source: Object, inks: PressInks) -> Name:
        if (key := (source.unparse(), inks)) not in self._made:
            made = reshaded(self.pdf, source, inks.picture)
            self._made[key] = self._resources.name("/Shading", made)
        return self._made[key]
