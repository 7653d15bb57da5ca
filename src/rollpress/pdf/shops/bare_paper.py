"""In black ink alone, a cream page would print as a screen of grey dots. It is left bare."""

from dataclasses import replace
from math import dist

from rollpress.pdf.shops.inks import Colour, lightness
from rollpress.pdf.shops.steps import DrawingStep, Paint, Tiles, setting

# A page darker than this is part of the design, and is printed.
PALE = 0.85
BARE = (1.0,)


def on_bare_paper(steps: list[DrawingStep], paper: Colour) -> list[DrawingStep]:
    """Whatever has the colour of the page goes with it."""
    if not PALE < lightness(paper) < 1:
        return steps

    def bared(paint: Paint | None) -> Paint | None:
        if isinstance(paint, Tiles):
            return replace(paint, steps=on_bare_paper(paint.steps, paper))
        return BARE if paint and len(paint) == 3 and dist(paint, paper) < 1 / 255 else paint

    def changed(step: DrawingStep) -> DrawingStep:
        if step.kind == "paint" and (operator := str(step.code[0].operator)) in ("rg", "RG"):
            is_paper = bared(tuple(map(float, step.code[0].operands))) is BARE
            return DrawingStep("paint", setting(BARE, operator == "RG")) if is_paper else step
        return replace(step, fill=bared(step.fill), stroke=bared(step.stroke))

    return [changed(step) for step in steps]
