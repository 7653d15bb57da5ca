"""Put each bitmap in the place of its stand-in, with the pixels that its printed size needs."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import ceil, hypot

import pikepdf
from pikepdf import Dictionary, Matrix, Name, Object
from PIL import Image

from rollpress.pictures.bitmaps import Size, fitted
from rollpress.pictures.publishing import AT_ONCE, paper_file
from rollpress.pictures.stand_ins import is_blended, stands_for
from rollpress.sources.folder import ProjectFiles
from rollpress.sources.spool import Content, Spool

# Pixels per inch.
AT_HOME, FOR_SHOP = 300, 600
# In points. A picture whose size on the page cannot be told is taken to be as large as A4.
UNKNOWN = 842
SPACES = {"L": Name.DeviceGray, "RGB": Name.DeviceRGB, "CMYK": Name.DeviceCMYK}


def with_pictures(data: Content, files: ProjectFiles) -> Content:
    """A finished PDF, for the screen or the home printer."""
    with pikepdf.open(io.BytesIO(bytes(data))) as pdf:
        fill(pdf, [page.obj for page in pdf.pages], files, AT_HOME)
        return Spool().written(partial(pdf.save, deterministic_id=True, fix_metadata_version=False))


def fill(pdf: pikepdf.Pdf, pages: Iterable[Object], files: ProjectFiles, ppi: int) -> None:
    """Replaces every stand-in of `pdf`. `pages` are pages or forms, at their printed size."""
    places: dict[str, list[Object]] = defaultdict(list)
    for each in pdf.objects:
        if isinstance(each, pikepdf.Stream) and (name := _name(each)):
            places[name].append(each)
    if not places:
        return
    scales: dict[str, float] = {}
    for page in pages:
        for picture, matrix in _drawn(page, Matrix()):
            if name := _name(picture):
                scales[name] = max(scales.get(name, 0), _points_to_a_pixel(picture, matrix))
    sizes = []
    for name, (picture, *_) in places.items():
        own = int(picture.Width), int(picture.Height)
        scale = scales.get(name, UNKNOWN / max(own)) * ppi / 72
        # Rounded so that the same picture has the same size in each edition.
        sizes.append(fitted(own, ceil(own[0] * scale - 0.1) / own[0]))

    def make(name: str, size: Size) -> bytes:
        return paper_file(files, name, size)

    with ThreadPoolExecutor(AT_ONCE) as threads:
        for pictures, data in zip(places.values(), threads.map(make, places, sizes), strict=True):
            # Parts that were laid out apart each have a copy. One holds the pixels for them all.
            whole = next((each for each in pictures if not is_blended(each.read_raw_bytes())), None)
            if whole is None:
                whole = pdf.make_stream(b"", Type=Name.XObject, Subtype=Name.Image)
                whole.Interpolate = pictures[0].get("/Interpolate", False)
            _write(pdf, whole, data)
            for each in pictures:
                if each.objgen != whole.objgen:
                    _redirect(each, whole)


def _name(stream: Object) -> str | None:
    is_small_jpeg = stream.get("/Filter") == Name.DCTDecode and int(stream.get("/Length", 0)) < 5000
    return stands_for(stream.read_raw_bytes()) if is_small_jpeg else None


def _points_to_a_pixel(picture: Object, matrix: Matrix) -> float:
    across, down = hypot(matrix.a, matrix.b), hypot(matrix.c, matrix.d)
    return max(across / int(picture.Width), down / int(picture.Height))


def _drawn(holder: Object, matrix: Matrix) -> Iterator[tuple[Object, Matrix]]:
    """Each picture that a page, a form or a pattern draws, and where."""
    named = holder.get("/Resources", Dictionary())
    if not named.get("/XObject") and not named.get("/Pattern"):
        return
    start = matrix = Matrix(*map(float, holder.get("/Matrix", [1, 0, 0, 1, 0, 0]))) @ matrix
    saved = []
    for step in pikepdf.parse_content_stream(holder, "q Q cm Do scn"):
        match str(step.operator), list(step.operands):
            case "q", _:
                saved.append(matrix)
            case "Q", _ if saved:
                matrix = saved.pop()
            case "cm", numbers:
                matrix = Matrix(*map(float, numbers)) @ matrix
            case "Do", [name] if (used := named.XObject.get(str(name))) is not None:
                yield from [(used, matrix)] if used.Subtype == Name.Image else _drawn(used, matrix)
            case "scn", [Name() as name] if isinstance(
                named.Pattern.get(str(name)), pikepdf.Stream
            ):
                yield from _drawn(named.Pattern[name], start)


def _redirect(stand_in: Object, picture: Object) -> None:
    """Makes it a form that draws `picture`: as ink on what lies beneath, if it is blended."""
    resources, drawing = Dictionary(XObject=Dictionary(Picture=picture)), b"/Picture Do"
    if is_blended(stand_in.read_raw_bytes()):
        resources.ExtGState = Dictionary(Ink=Dictionary(BM=Name.Multiply))
        drawing = b"/Ink gs " + drawing
    for key in set(stand_in.keys()) - {"/Length"}:
        del stand_in[key]
    stand_in.write(drawing)
    stand_in.Type, stand_in.Subtype, stand_in.BBox = Name.XObject, Name.Form, [0, 0, 1, 1]
    stand_in.Resources = resources


def _write(pdf: pikepdf.Pdf, stream: Object, data: bytes) -> None:
    with Image.open(io.BytesIO(data)) as picture:
        if picture.mode == "RGBA":
            stream.SMask = pdf.make_stream(b"", Type=Name.XObject, Subtype=Name.Image)
            _write(pdf, stream.SMask, _png(picture.getchannel("A")))
            stream.SMask.Interpolate = stream.get("/Interpolate", False)
            return _write(pdf, stream, _png(picture.convert("RGB")))
        stream.Width, stream.Height = picture.size
        stream.ColorSpace, stream.BitsPerComponent = SPACES[picture.mode], 8
        if picture.format == "PNG":
            rows = Dictionary(Predictor=15, Columns=picture.width, Colors=len(picture.mode))
            return stream.write(_packed_rows(data), filter=Name.FlateDecode, decode_parms=rows)
        if picture.mode == "CMYK" and "adobe" in picture.info:
            stream.Decode = [1, 0] * 4
        return stream.write(data, filter=Name.DCTDecode)


def _png(picture: Image.Image) -> bytes:
    picture.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def _packed_rows(png: bytes) -> bytes:
    """A PNG's compressed pixels, which a PDF takes as they are."""
    chunks, at = [], 8
    while at < len(png):
        end = at + 8 + int.from_bytes(png[at : at + 4])
        chunks += [png[at + 8 : end]] if png[at + 4 : at + 8] == b"IDAT" else []
        at = end + 4
    return b"".join(chunks)
