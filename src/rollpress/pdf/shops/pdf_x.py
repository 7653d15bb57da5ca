"""Save an edition as PDF/X-1a:2001 (ISO 15930-1), or plainly with its output intent."""

import io
from string import ascii_uppercase

import pikepdf
from fontTools.ttLib import TTFont
from pikepdf import Dictionary, Name, Object

from rollpress.pdf.binding import saved
from rollpress.pdf.font_widths import reconcile_widths
from rollpress.pdf.shops.profiles import Profile

STANDARD = "PDF/X-1a:2001"
# The standard asks for dates, and the same sources must give the same bytes.
DATE = "D:20000101000000Z"


def finished(pdf: pikepdf.Pdf, press: Profile | None, pdf_x: bool) -> bytes:
    _mend_fonts(pdf)
    if press:
        intent = Dictionary(Type=Name.OutputIntent, S=Name.GTS_PDFX, Info=press.name)
        intent.OutputConditionIdentifier = press.registered or "Custom"
        if press.registered:
            intent.RegistryName = "http://www.color.org"
        intent.DestOutputProfile = pdf.make_stream(press.data, N=4)
        pdf.Root.OutputIntents = [intent]
    if not pdf_x:
        return saved(pdf)
    facts = pdf.docinfo
    facts.GTS_PDFXVersion, facts.GTS_PDFXConformance = "PDF/X-1:2001", STANDARD
    if "/Lang" in pdf.Root:
        del pdf.Root["/Lang"], pdf.Root.ViewerPreferences["/DisplayDocTitle"]  # Not in PDF 1.3.
    facts.CreationDate = facts.ModDate = DATE
    facts.Trapped = Name("/False")
    data, unpacked = io.BytesIO(), pikepdf.ObjectStreamMode.disable
    pdf.save(data, deterministic_id=True, object_stream_mode=unpacked, force_version="1.3")
    return data.getvalue()


def fonts_of(pdf: pikepdf.Pdf) -> list[Object]:
    """Each font once, in the order of the pages."""
    fonts: dict[tuple[int, int], Object] = {}

    def look_in(holder: Object) -> None:
        named = holder.get("/Resources", Dictionary())
        for _, font in sorted(named.get("/Font", Dictionary()).items()):
            fonts.setdefault(font.objgen, font)
        for category in ("/XObject", "/Pattern"):
            for _, inner in sorted(named.get(category, Dictionary()).items()):
                look_in(inner)

    for page in pdf.pages:
        look_in(page.obj)
    return list(fonts.values())


def _mend_fonts(pdf: pikepdf.Pdf) -> None:
    """A press may take two subsets of one name for the same, and may not know OpenType."""
    for number, font in enumerate(each for each in fonts_of(pdf) if "/DescendantFonts" in each):
        inner = font.DescendantFonts[0]
        reconcile_widths(inner)
        facts = inner.FontDescriptor
        tag = "".join(ascii_uppercase[number // 26**place % 26] for place in range(5, -1, -1))
        name = Name(f"/{tag}+{str(font.BaseFont).partition('+')[2]}")
        font.BaseFont = inner.BaseFont = facts.FontName = name
        if "/FontFile3" in facts and facts.FontFile3.Subtype == Name.OpenType:
            tables = TTFont(io.BytesIO(facts.FontFile3.read_bytes())).reader
            if "CFF " in tables:
                facts.FontFile3 = pdf.make_stream(tables["CFF "], Subtype=Name.CIDFontType0C)
