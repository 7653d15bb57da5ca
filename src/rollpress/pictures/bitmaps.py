"""Photographs and other bitmaps, with nothing but their pixels, and no more of those than asked."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce

from PIL import ExifTags, Image, ImageChops, ImageCms, ImageOps, ImageSequence

from rollpress.model.problem import Mistake
from rollpress.pictures.damage import EXPORT, cut_short, damaged, impostor

Size = tuple[int, int]

MOST_PIXELS, LONGEST_SIDE = 150_000_000, 65_000
Image.MAX_IMAGE_PIXELS = MOST_PIXELS
QUALITY = 85
# The side of the copy whose edge is looked at, the least level of white, and its least share.
SAMPLE, WHITE, WHITE_SHARE = 64, 240, 0.75
# So far into that copy, a ruled frame has ended.
FRAME = 3
# Pillow's name for each format that is read, and the kind of file that it is published as.
KINDS = {"PNG": "png", "JPEG": "jpg", "GIF": "gif", "WEBP": "webp", "BMP": "png", "TIFF": "png"}
_START = re.compile(rb"\x89PNG|\xff\xd8|GIF8|RIFF....WEBP|BM|II\*\0|MM\0\*", re.DOTALL)
# In a JPEG. Inside the compressed picture, 0xFF is followed only by nought or a restart mark.
_MARKER = re.compile(rb"\xff[^\0\xd0-\xd7\xff]")
_END, _ADOBE, _JFIF = 0xD9, 0xEE, 0xE0
_NOTES = {*range(0xE0, 0xF0), 0xFE}


def is_bitmap(data: bytes) -> bool:
    return bool(_START.match(data))


def kind_and_size(data: bytes) -> tuple[str, Size]:
    """The size is that of the upright picture. Decodes nothing. Raises Mistake."""
    if not is_bitmap(data):
        if b"<svg" in data[:1000] and not impostor(data):
            raise damaged("is an SVG drawing under another name", "end its name with .svg")
        raise impostor(data) or damaged("is not a PNG, JPEG, GIF or WebP picture inside", EXPORT)
    if data.startswith(b"\xff"):
        list(_segments(data))
    elif _lacks_its_end(data):
        raise cut_short()
    with _opened(data) as picture:
        kind, size = KINDS.get(picture.format or "", "jpg"), picture.size
        if size[0] * size[1] > MOST_PIXELS or max(size) > LONGEST_SIDE:
            raise _too_large()
        turned = _orientation(picture) > 4
        picture.verify()
    return kind, size[::-1] if turned else size


def fitted(size: Size, scale: float) -> Size:
    """`size`, made smaller by `scale` if that is under 1."""
    width, height = (max(1, round(side * min(scale, 1))) for side in size)
    return width, height


def has_white_edge(data: bytes) -> bool:
    """Whether it is drawn on white, as a map or a sketch is, perhaps in a frame. Raises Mistake."""
    with _opened(data) as picture:
        small = _pixels(picture, (SAMPLE, SAMPLE)).convert("RGBA")
    darkest = reduce(ImageChops.darker, small.split())
    for inset in (0, FRAME):
        ring, side = ImageOps.crop(darkest, inset), SAMPLE - 2 * inset
        ring.paste(0, (1, 1, side - 1, side - 1))
        if sum(ring.histogram()[WHITE:]) >= WHITE_SHARE * 4 * (side - 1):
            return True
    return False


def small_copy(data: bytes, size: Size, paper: str) -> bytes:
    """Red, green and blue for each dot, cropped as a cover is, on `paper`. Raises Mistake."""
    own = kind_and_size(data)[1]
    with _opened(data) as picture:
        small = _pixels(picture, fitted(own, 8 * max(size) / min(own))).convert("RGBA")
    whole = Image.alpha_composite(Image.new("RGBA", small.size, paper), small)
    # A mean would lose the thin lines of a drawing.
    return ImageOps.fit(whole.convert("RGB"), size, Image.Resampling.NEAREST).tobytes()


def for_screen(data: bytes, kind: str, size: Size) -> bytes:
    """A file of this kind and size, in sRGB. Raises Mistake."""
    with _opened(data) as picture:
        if picture.mode != "CMYK" and _is_ready(picture, size):
            return _bare_jpeg(data)
        if kind == "jpg" or not getattr(picture, "is_animated", False):
            return _saved(_pixels(picture, size), kind, lossless=_is_lossless(data))
        frames, durations = [], []
        for frame in ImageSequence.Iterator(picture):
            frames.append(_pixels(frame.convert("RGBA"), size))
            durations.append(frame.info.get("duration", 100))
        options = {"loop": picture.info["loop"]} if "loop" in picture.info else {}
        options |= {"disposal": 2} if kind == "gif" else {}
        first, *rest = frames
        return _saved(first, kind, save_all=True, append_images=rest, duration=durations, **options)


def for_paper(data: bytes, size: Size) -> bytes:
    """A JPEG, which may be CMYK, or else a PNG of 8-bit greys or colours. Raises Mistake."""
    with _opened(data) as picture:
        if _is_ready(picture, size):
            return _bare_jpeg(data)
        pixels = _pixels(picture, size, keep_inks=True)
        is_exact = pixels.has_transparency_data or (_is_lossless(data) and pixels.mode != "CMYK")
        return _saved(pixels, "png" if is_exact else "jpg")


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    try:
        with Image.open(io.BytesIO(data), formats=list(KINDS)) as picture:
            yield picture
    except Mistake:
        raise
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except (OSError, SyntaxError, ValueError, EOFError, IndexError) as error:
        raise damaged("is damaged: part of it cannot be read") from error


def _too_large() -> Mistake:
    message = f"has over {MOST_PIXELS // 10**6} million pixels, or {LONGEST_SIDE:,} along a side"
    return Mistake(message, "save it smaller", code="over-limit")


def _lacks_its_end(data: bytes) -> bool:
    """Pillow is not asked, since WeasyPrint tells it to accept half a picture."""
    if data.startswith(b"RIFF"):
        return len(data) < 8 + int.from_bytes(data[4:8], "little")
    if data.startswith(b"GIF"):
        return b"\0;" not in data[-32:]
    return data.startswith(b"\x89PNG") and b"IEND" not in data


def _is_lossless(data: bytes) -> bool:
    return b"VP8L" in data[:4000] if data.startswith(b"RIFF") else not data.startswith(b"\xff")


def _orientation(picture: Image.Image) -> int:
    exif = Image.Exif()  # `getexif` would decode the whole of a PNG.
    with suppress(OSError, SyntaxError, ValueError):
        exif.load(picture.info.get("exif", b""))
    turn = exif.get(ExifTags.Base.Orientation, 1)
    return int(turn) if turn in range(1, 9) else 1


def _profile(picture: Image.Image) -> ImageCms.ImageCmsProfile | None:
    """Its colour profile, unless that is sRGB or cannot be read."""
    with suppress(OSError, ImageCms.PyCMSError, KeyError, TypeError):
        profile = ImageCms.ImageCmsProfile(io.BytesIO(picture.info["icc_profile"]))
        return None if "sRGB" in ImageCms.getProfileDescription(profile) else profile
    return None


def _is_ready(picture: Image.Image, size: Size) -> bool:
    """Whether it is a JPEG that need not be compressed a second time."""
    is_jpeg = picture.format in ("JPEG", "MPO")
    has_own_colours = picture.mode == "RGB" and _profile(picture)
    return is_jpeg and picture.size == size and _orientation(picture) == 1 and not has_own_colours


def _segments(jpeg: bytes) -> Iterator[tuple[int, int, int, int]]:
    """Each one's marker, its start, its end, and the end of the compressed data after it."""
    found = _MARKER.search(jpeg, 2)
    while found and (marker := found[0][1]) != _END:
        start = found.start()
        end = start + 2 + int.from_bytes(jpeg[start + 2 : start + 4])
        if found := _MARKER.search(jpeg, end):
            yield marker, start, end, found.start()
    if not found:
        raise cut_short()


def _bare_jpeg(jpeg: bytes) -> bytes:
    """Without its notes and thumbnails, or whatever a phone put after its end."""
    kept = [b"\xff\xd8"]
    for marker, start, end, after in _segments(jpeg):
        if marker not in _NOTES:
            kept.append(jpeg[start:after])
        elif marker in (_JFIF, _ADOBE) and end - start <= 18:  # They say how colours are coded.
            kept.append(jpeg[start:end])
    return b"".join([*kept, b"\xff\xd9"])


def _pixels(picture: Image.Image, size: Size, keep_inks: bool = False) -> Image.Image:
    profile, orientation = _profile(picture), _orientation(picture)
    picture.draft(None, size[::-1] if orientation > 4 else size)
    if orientation > 1:
        picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):  # Many scanners make 16-bit greys.
        picture = picture.convert("I").point(lambda level: level / 257).convert("L")
    elif picture.has_transparency_data:
        picture = picture.convert("RGBA")
    elif picture.mode not in ("L", "RGB", "CMYK"):
        picture = picture.convert("L" if picture.mode in ("1", "F") else "RGB")
    picture = picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    if picture.mode != "L" and not (keep_inks and picture.mode == "CMYK"):
        picture = _in_srgb(picture, profile)
    if picture.mode == "RGBA":
        alpha = picture.getchannel("A")
        # What was erased keeps its colours, beneath the transparency.
        picture.paste((0, 0, 0, 0), mask=alpha.point(lambda level: 0 if level else 255))
        picture = picture.convert("RGB") if alpha.getextrema()[0] == 255 else picture
    picture.info = {}
    return picture


def _in_srgb(picture: Image.Image, profile: ImageCms.ImageCmsProfile | None) -> Image.Image:
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(picture, profile, screen, outputMode=mode) or picture
    return picture.convert(mode)


def _saved(picture: Image.Image, kind: str, **options: object) -> bytes:
    form = "JPEG" if kind == "jpg" else kind
    picture.save(data := io.BytesIO(), form, quality=QUALITY, optimize=kind == "jpg", **options)
    return data.getvalue()
