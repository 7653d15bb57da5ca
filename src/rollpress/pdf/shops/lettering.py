"""Small text is given a colour that prints cleanly on whatever it stands on."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from PIL import Image

from rollpress.pdf.shops.camera import WHITE, Camera
from rollpress.pdf.shops.inks import Colour, dots, is_grey, lightness
from rollpress.pdf.shops.steps import DrawingStep, written

# Text this dark, or this light, is that on any ground where it can be read.
DARK, LIGHT = 0.2, 0.9


def lettered(steps: list[DrawingStep], camera: Camera, black_text: bool) -> Iterator[DrawingStep]:
    """Faded text takes the colour that it shows, and so need not become a picture.

    With `black_text`, a colour gives way to solid black or to bare paper, whichever lies further
    from the ground on its own side. It is then no harder to read than it was.
    """

    @cache
    def page() -> Image.Image:
        drawing = written([each for step in steps if step.kind != "text" for each in step.code])
        return camera.shoot(drawing, camera.area, 1, WHITE).convert("RGB")

    def ground(step: DrawingStep) -> Image.Image:
        """One pixel: the mean of what is behind the first letter."""
        x, y = step.matrix.transform((0.4, 0.3))
        x = min(max(int(x - camera.area[0]), 2), page().width - 2)
        y = min(max(int(camera.area[3] - y), 2), page().height - 2)
        return page().crop((x - 2, y - 2, x + 2, y + 2)).reduce(4)

    for step in steps:
        if isinstance(fill := step.fill, tuple) and step.is_small_text:
            if 0 < step.opacity < 1:
                fill = _colour(Image.blend(ground(step), dots([fill]).convert("RGB"), step.opacity))
                step = replace(step, fill=fill, translucent=False)
            if black_text and not DARK < (level := lightness(fill)) < LIGHT:
                step = replace(step, fill=(round(level),))
            elif black_text and not is_grey(fill):
                step = replace(step, fill=(int(level > lightness(_colour(ground(step)))),))
        yield step


def _colour(dot: Image.Image) -> Colour:
    return tuple(level / 255 for level in dot.tobytes())
