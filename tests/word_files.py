"""Word files for the tests, written as Word writes them."""

import io
import zipfile
from xml.sax.saxutils import escape

OFFICE = "http://schemas.openxmlformats.org"
RELATED = f"{OFFICE}/officeDocument/2006/relationships"
SPACES = {
    "w": f"{OFFICE}/wordprocessingml/2006/main",
    "r": RELATED,
    "wp": f"{OFFICE}/drawingml/2006/wordprocessingDrawing",
    "a": f"{OFFICE}/drawingml/2006/main",
    "pic": f"{OFFICE}/drawingml/2006/picture",
    "m": f"{OFFICE}/officeDocument/2006/math",
    "mc": f"{OFFICE}/markup-compatibility/2006",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "v": "urn:schemas-microsoft-com:vml",
}


def w(tag, *inside, **given):
    attributes = "".join(
        f' w:{key}="{escape(str(said), {chr(34): "&quot;"})}"' for key, said in given.items()
    )
    return f"<w:{tag}{attributes}>{''.join(inside)}</w:{tag}>"


BOLD, ITALIC, HIDDEN = w("b"), w("i"), w("vanish")
PAGE_BREAK = w("r", w("br", type="page"))


def run(text, *look):
    pieces = (f'<w:t xml:space="preserve">{escape(each)}</w:t>' for each in text.split("\t"))
    return w("r", w("rPr", *look), w("tab").join(pieces))


def p(*inside, style="", numbered=None, look=""):
    """Text that is not XML is a run. `numbered` is a list's id and a level."""
    said = w("pStyle", val=style) if style else ""
    if numbered:
        said += w("numPr", w("ilvl", val=numbered[1]), w("numId", val=numbered[0]))
    return w("p", w("pPr", said, look), *(x if x.startswith("<") else run(x) for x in inside))


def cell(*inside, look=""):
    return w("tc", w("tcPr", look), *(x if x.startswith("<") else p(x) for x in inside))


def row(*cells, look=""):
    return w("tr", w("trPr", look), *(x if x.startswith("<w:tc") else cell(x) for x in cells))


def table(*rows):
    return w("tbl", *(each if isinstance(each, str) else row(*each) for each in rows))


def field(code, result=None):
    begin, separate, end = (
        w("r", w("fldChar", fldCharType=x)) for x in ("begin", "separate", "end")
    )
    shown = "" if result is None else separate + run(result)
    return begin + w("r", w("instrText", escape(f" {code} "))) + shown + end


def bookmark(name):
    return w("bookmarkStart", id=1, name=name) + w("bookmarkEnd", id=1)


def style(name, *inside, based_on="", type="paragraph"):
    base = w("basedOn", val=based_on) if based_on else ""
    id = name.title().replace(" ", "")
    return w("style", w("name", val=name), base, *inside, type=type, styleId=id)


def numbers(id, *levels):
    """Each level is a format, a label and a start."""
    made = (
        w("lvl", w("start", val=start), w("numFmt", val=kind), w("lvlText", val=label), ilvl=n)
        for n, (kind, label, start) in enumerate(levels)
    )
    return w("abstractNum", *made, abstractNumId=id) + w(
        "num", w("abstractNumId", val=id), numId=id
    )


def drawing(id, description="", inches=3, cut=""):
    size = f'<wp:extent cx="{inches * 914400}" cy="{inches * 914400}"/>'
    fill = f'<pic:blipFill><a:blip r:embed="{id}"/><a:srcRect {cut}/></pic:blipFill>'
    art = f"<a:graphic><a:graphicData><pic:pic>{fill}</pic:pic></a:graphicData></a:graphic>"
    about = f'<wp:docPr id="1" name="Picture" descr="{description}"/>'
    return w("r", w("drawing", f"<wp:inline>{size}{about}{art}</wp:inline>"))


def text_box(*inside):
    """Word writes it twice, for new programs and for old."""
    box = w("txbxContent", *inside)
    new = w("drawing", f"<wp:anchor><wps:wsp><wps:txbx>{box}</wps:txbx></wps:wsp></wp:anchor>")
    old = w("pict", f"<v:shape><v:textbox>{box}</v:textbox></v:shape>")
    forms = f'<mc:Choice Requires="wps">{new}</mc:Choice><mc:Fallback>{old}</mc:Fallback>'
    return w("r", f"<mc:AlternateContent>{forms}</mc:AlternateContent>")


def docx(*body, styles="", numbering="", notes=(), files=None, links=None):
    """`files` are pictures and `links` addresses, each by the id that the text gives it."""
    usual = style("Title") + "".join(style(f"heading {n}") for n in range(1, 4))
    parts = {
        "document": w("body", *body),
        "styles": usual + styles,
        "numbering": numbering,
        "footnotes": "".join(w("footnote", note, id=n) for n, note in enumerate(notes, 1)),
    }
    related = [(kind, kind, f"{kind}.xml", "Internal") for kind in list(parts)[1:]]
    related += [(name, "image", name, "Internal") for name in files or {}]
    related += [(id, "hyperlink", address, "External") for id, address in (links or {}).items()]
    spaces = "".join(f' xmlns:{prefix}="{space}"' for prefix, space in SPACES.items())
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for kind, xml in parts.items():
            archive.writestr(f"word/{kind}.xml", f"<w:{kind}{spaces}>{xml}</w:{kind}>")
        for name, data in (files or {}).items():
            archive.writestr(f"word/{name}", data)
        archive.writestr("word/_rels/document.xml.rels", _relations(related))
        main = [("main", "officeDocument", "word/document.xml", "Internal")]
        archive.writestr("_rels/.rels", _relations(main))
    return out.getvalue()


def _relations(related):
    each = '<Relationship Id="{}" Type="' + RELATED + '/{}" Target="{}" TargetMode="{}"/>'
    inside = "".join(each.format(*one) for one in related)
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{inside}</Relationships>'
