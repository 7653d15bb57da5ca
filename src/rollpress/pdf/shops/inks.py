"""Colours and pictures in the inks of one press. LittleCMS does the converting."""

import contextlib
import io
from functools import cache

import numpy as np
from PIL import Image, ImageCms

from rollpress.pdf.shops.profiles import Profile

# Grey, RGB or CMYK, by its length; each from 0 to 1.
Colour = tuple[float, ...]
MODES = {1: "L", 3: "RGB", 4: "CMYK"}
# Channels this near to each other, of 255, make a grey.
NEUTRAL = 6
# A grey this dark is printed solid. A screen would only make it look worn.
SOLID = 0.08
# Kept under the limit, in per cent, so that rounding in a shop's measurement cannot pass it.
SPARE_INK = 2
_SRGB, _LAB = ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB")


class PressInks:
    """With no `press`, colours stay RGB. Greys are always left to the black ink alone."""

    def __init__(
        self, press: Profile | None, most_ink: int, *, grey: bool, black_text: bool
    ) -> None:
        self.press, self.grey, self.black_text = press, grey, black_text
        self._most = (most_ink - SPARE_INK) * 255 // 100 if most_ink < 400 else 4 * 255
        self._known: dict[tuple[Colour, bool], Colour] = {}

    def colour(self, colour: Colour, small_text: bool = False) -> Colour:
        key = colour, small_text and self.black_text
        if key not in self._known:
            inked = (_greyed if key[1] else self.picture)(dots([colour]))
            levels = [level / 255 for level in inked.tobytes()]
            levels = [0] if inked.mode == "L" and levels[0] <= SOLID else levels
            is_black = len(levels) == 1 and not self.grey
            self._known[key] = (0, 0, 0, 1 - levels[0]) if is_black else tuple(levels)
        return self._known[key]

    def picture(self, picture: Image.Image) -> Image.Image:
        """In mode L, RGB or CMYK."""
        if self.grey or _is_neutral(picture):
            return _greyed(picture)
        if self.press and picture.mode == "RGB":
            picture = _to_press(self.press, _own_profile(picture)).apply(picture)
        return _limited(picture, self._most) if picture.mode == "CMYK" else picture


def dots(colours: list[Colour]) -> Image.Image:
    """A picture with one pixel of each colour."""
    levels = bytes(round(255 * min(max(level, 0), 1)) for colour in colours for level in colour)
    return Image.frombytes(MODES[len(colours[0])], (len(colours), 1), levels)


@cache
def lightness(colour: Colour) -> float:
    return _greyed(dots([colour])).tobytes()[0] / 255


@cache
def is_grey(colour: Colour) -> bool:
    return not any(colour[:3]) if len(colour) == 4 else _is_neutral(dots([colour]))


def from_lab(light: float, a: float, b: float) -> Colour:
    levels = np.clip([light * 2.55, a, b], [0, -128, -128], [255, 127, 127]).round()
    dot = Image.frombytes("LAB", (1, 1), bytes(int(level) % 256 for level in levels))
    shown = ImageCms.buildTransform(_LAB, _SRGB, "LAB", "RGB").apply(dot)
    return tuple(level / 255 for level in shown.tobytes())


def _own_profile(picture: Image.Image) -> bytes:
    return bytes(picture.info.get("icc_profile") or b"")


@cache
def _to_press(press: Profile, own: bytes) -> ImageCms.ImageCmsTransform:
    intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
    flags = ImageCms.Flags.NONE if press.lifts_black else ImageCms.Flags.BLACKPOINTCOMPENSATION
    if own:
        with contextlib.suppress(OSError, ImageCms.PyCMSError):  # A damaged one means sRGB.
            profiles = io.BytesIO(own), io.BytesIO(press.data)
            return ImageCms.buildTransform(*profiles, "RGB", "CMYK", intent, flags)
    return ImageCms.buildTransform(_SRGB, io.BytesIO(press.data), "RGB", "CMYK", intent, flags)


@cache
def _to_lab() -> ImageCms.ImageCmsTransform:
    return ImageCms.buildTransform(_SRGB, _LAB, "RGB", "LAB")


def _is_neutral(picture: Image.Image) -> bool:
    if picture.mode != "RGB":
        return picture.mode == "L"
    red, green, blue = map(np.asarray, picture.split())
    spread = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    return bool(spread.max() <= NEUTRAL)


def _greyed(picture: Image.Image) -> Image.Image:
    """The grey that looks as light."""
    if picture.mode == "L":
        return picture
    if picture.mode == "CMYK":
        picture = picture.convert("RGB")
    if _is_neutral(picture):
        return picture.convert("L")
    ramp = _to_lab().apply(dots([(level / 255,) * 3 for level in range(256)]))
    greys = np.interp(range(256), np.asarray(ramp.getchannel(0))[0], range(256))
    return _to_lab().apply(picture).getchannel(0).point([round(grey) for grey in greys])


def _limited(picture: Image.Image, most: int) -> Image.Image:
    """Where there is too much ink, black takes over the grey that the three colours make."""
    pixels = np.array(picture)
    for row in pixels:
        if (over := row.sum(axis=1) > most).any():
            inks = row[over].astype(int)
            shared = np.minimum((inks.sum(axis=1) - most + 1) // 2, inks[:, :3].min(axis=1))
            black = np.minimum(inks[:, 3] + shared, 255)[:, None]
            colours = inks[:, :3] - shared[:, None]
            total = colours.sum(axis=1, keepdims=True).clip(1)
            row[over] = np.hstack([colours * np.minimum(most - black, total) // total, black])
    return Image.frombytes("CMYK", picture.size, pixels.tobytes())
