"""Pictures and gradients, out of a PDF and back into it."""

import io
import zlib
from collections.abc import Callable

import pikepdf
from pikepdf import Dictionary, Name, Object
from PIL import Image, ImageChops

from rollpress.pdf.shops.inks import Colour, dots
from rollpress.pdf.shops.steps import DrawingStep

SPACES = {"L": Name.DeviceGray, "RGB": Name.DeviceRGB, "CMYK": Name.DeviceCMYK}
# Between two stops of a gradient. A straight line in RGB is a curve in ink.
SAMPLES = 33


def opened(stream: Object) -> Image.Image:
    mode = next(mode for mode, space in SPACES.items() if space == stream.ColorSpace)
    if stream.get("/Filter") != Name.DCTDecode:
        # WeasyPrint writes too little for a kind of picture that it does not know, and warns.
        width, height = int(stream.Width), int(stream.Height)
        levels = stream.read_bytes().ljust(width * height * len(mode), b"\xff")
        return Image.frombytes(mode, (width, height), levels)
    picture = Image.open(io.BytesIO(stream.read_raw_bytes()))
    # Pillow takes every CMYK JPEG to be inverted, as Adobe's are; a PDF says so if it is.
    return ImageChops.invert(picture) if mode == "CMYK" and "/Decode" not in stream else picture


def embedded(pdf: pikepdf.Pdf, picture: Image.Image) -> Object:
    """Returns it as an image, without loss: JPEG's ripples would pass the limit on ink."""
    return pdf.make_stream(
        zlib.compress(picture.tobytes(), 3),
        Filter=Name.FlateDecode,
        Type=Name.XObject,
        Subtype=Name.Image,
        Width=picture.width,
        Height=picture.height,
        BitsPerComponent=8,
        ColorSpace=SPACES[picture.mode],
    )


def fineness(step: DrawingStep) -> float:
    """The pixels per inch at which a picture prints."""
    assert step.uses is not None
    return 72 * int(step.uses.Width) / max(abs(complex(step.matrix.a, step.matrix.b)), 1e-6)


def reshaded(
    pdf: pikepdf.Pdf, shading: Object, ink: Callable[[Image.Image], Image.Image]
) -> Object:
    """WeasyPrint's gradients join one function from each stop to the next."""
    joined = Dictionary(dict(shading.Function.items()))
    stretches = list(joined.Functions) if "/Functions" in joined else [joined]
    ramp = ink(dots([colour for stretch in stretches for colour in _samples(stretch)]))
    inks, sampled = len(ramp.mode), []
    for start in range(0, ramp.width, SAMPLES):
        levels = ramp.crop((start, 0, start + SAMPLES, 1)).tobytes()
        table = {"Size": [SAMPLES], "BitsPerSample": 8, "Domain": [0, 1], "Range": [0, 1] * inks}
        sampled.append(pdf.make_stream(levels, None, FunctionType=0, **table))
    joined.Functions = sampled
    made = Dictionary(dict(shading.items()))
    made.ColorSpace = SPACES[ramp.mode]
    made.Function = joined if joined.FunctionType == 3 else sampled[0]
    return pdf.make_indirect(made)


def ramp_of(shading: Object) -> Image.Image:
    """Every sample in a gradient that `reshaded` made."""
    mode = next(mode for mode, space in SPACES.items() if space == shading.ColorSpace)
    stretches = shading.Function.get("/Functions", [shading.Function])
    levels = b"".join(stretch.read_bytes() for stretch in stretches)
    return Image.frombytes(mode, (len(levels) // len(mode), 1), levels)


def _samples(stretch: Object) -> list[Colour]:
    ends = list(zip(map(float, stretch.C0), map(float, stretch.C1), strict=True))
    shares = ((n / (SAMPLES - 1)) ** float(stretch.N) for n in range(SAMPLES))
    return [tuple(start + share * (end - start) for start, end in ends) for share in shares]
