"""Take the transparency out of a page, and leave it looking the same.

Each run of translucent steps gives way to a patch: a picture of the page as it then stands,
stencilled to the places that the run touched. All else stays as it is, and text stays text.
"""

from collections.abc import Iterator
from hashlib import sha256

import pikepdf
from pikepdf import Name
from PIL import Image, ImageFilter

from rollpress.pdf.shops.camera import CLEAR, WHITE, Area, Camera
from rollpress.pdf.shops.pictures import embedded, fineness
from rollpress.pdf.shops.steps import DrawingStep, instruction, written

# A patch is as fine as the pictures in it, within these pixels per inch.
COARSEST, FINEST = 300, 600


class Flattening:
    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self.pdf = pdf
        # Page after page may have the same ground.
        self._patches: dict[bytes, list[DrawingStep]] = {}

    def flat(self, steps: list[DrawingStep], camera: Camera) -> list[DrawingStep]:
        if not any(step.translucent for step in steps):
            return steps
        ends = {last: first for first, last in _runs(steps)}
        flat: list[DrawingStep] = []
        # The steps that made the present state, for each q that is still open.
        open_steps: list[list[DrawingStep]] = [[]]
        for place, step in enumerate(steps):
            unseen = DrawingStep("state", step.unseen()) if step.kind != "paint" else step
            flat.append(unseen if step.translucent else step)
            if step.kind == "q":
                open_steps.append([step])
            elif step.kind == "Q":
                open_steps.pop()
            else:
                open_steps[-1].append(unseen)
            if place in ends:
                closing = [DrawingStep("Q", [instruction("Q")])] * len(open_steps)
                patch = self._patch(steps[: place + 1], ends[place], camera)
                again = [each for level in open_steps for each in level]
                flat += [*closing, *patch, DrawingStep("q", [instruction("q")]), *again]
        return [DrawingStep("q", [instruction("q")]), *flat, DrawingStep("Q", [instruction("Q")])]

    def _patch(self, steps: list[DrawingStep], first: int, camera: Camera) -> list[DrawingStep]:
        run = {n for n, step in enumerate(steps) if n >= first and step.translucent}
        page = written([each for step in steps for each in step.code])
        alone = [step.code if n in run else step.unseen() for n, step in enumerate(steps)]
        if (key := sha256(page + repr(camera.area).encode()).digest()) not in self._patches:
            pictures = [fineness(step) for n in run if (step := steps[n]).kind == "picture"]
            scale = min(max([COARSEST, *pictures]), FINEST) / 72
            touches = written([each for code in alone for each in code])
            self._patches[key] = []
            if area := camera.marked(touches):
                stencil = camera.shoot(touches, area, scale, CLEAR).getchannel("A")
                picture = camera.shoot(page, area, scale, WHITE).convert("RGB")
                self._patches[key] = self._stencilled(picture, stencil, area)
        return self._patches[key]

    def _stencilled(
        self, picture: Image.Image, stencil: Image.Image, area: Area
    ) -> list[DrawingStep]:
        hidden = stencil.point(lambda alpha: 0 if alpha else 255, "1")
        # What is hidden is blanked, to pack small; but not at the edge, where a press may blend.
        far = hidden.convert("L").filter(ImageFilter.BoxBlur(2)).point([0] * 255 + [255], "1")
        picture.paste("white", mask=far)
        patch = embedded(self.pdf, picture)
        if hidden.getbbox():
            size = {"Width": hidden.width, "Height": hidden.height, "BitsPerComponent": 1}
            kind = {"Type": Name.XObject, "Subtype": Name.Image, "ImageMask": True}
            patch.Mask = self.pdf.make_stream(hidden.tobytes(), None, **kind, **size)
        left, bottom, right, top = area
        place = instruction("cm", right - left, 0, 0, top - bottom, left, bottom)
        return [
            DrawingStep("q", [instruction("q"), place]),
            DrawingStep("picture", [], uses=patch),
            DrawingStep("Q", [instruction("Q")]),
        ]


def _runs(steps: list[DrawingStep]) -> Iterator[tuple[int, int]]:
    """The first and last step of each. Text ends a run, so that no patch is laid over it."""
    first = last = None
    for place, step in enumerate(steps):
        if step.translucent:
            first, last = place if first is None else first, place
        elif first is None or last is None:
            continue
        elif steps[last].kind == "text":
            last = place if step.kind == "ET" else last  # A picture cannot be drawn among text.
        elif step.kind == "text":
            yield first, last
            first = last = None
    if first is not None and last is not None:
        yield first, last
