"""WeasyPrint's form fields, finished so that every viewer shows them alike.

Viewers differ most in the appearances that they make up, so each field gets its own. What a player
types is set in Helvetica, which every viewer can type in.
"""

import io
import unicodedata
from collections import Counter
from typing import Any

import pikepdf
from pikepdf import Dictionary, Name

from rollpress.model.problem import MistakeOnLine, quoted
from rollpress.pdf.separate.handwriting import Hand

MULTILINE = 1 << 12
LEFT, CENTRE, RIGHT = range(3)
# In ZapfDingbats, for a viewer that draws ticks afresh.
DINGBATS = {"cross": "8", "dot": "l"}
# How far, in points, a text's last margin may pass the foot of its room.
SLACK = 5
# From the end of a quarter circle to its Bézier handle, in radii.
HANDLE = 0.5523


def finish_form(data: bytes, right_to_left: bool = False) -> tuple[bytes, list[str]]:
    """The form, and the values that are left for the viewer to draw.

    Raises Mistake if a text has run out of its room.
    """
    with pikepdf.open(io.BytesIO(data)) as pdf:
        if Name.AcroForm not in pdf.Root:
            return data, []
        form = _Form(pdf, right_to_left)
        for page in pdf.pages:
            form.finish_page(page)
        form.close()
        out = io.BytesIO()
        pdf.save(out, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return out.getvalue(), form.undrawn


class _Form:
    def __init__(self, pdf: pikepdf.Pdf, right_to_left: bool) -> None:
        self.pdf, self.form = pdf, pdf.Root.AcroForm
        self.alignment = RIGHT if right_to_left else LEFT
        self.fields: list[Any] = []
        self.names: Counter[str] = Counter()
        self.hands: dict[str, Hand] = {}
        self.undrawn: list[str] = []

    def finish_page(self, page: Any) -> None:
        notes = list(page.get(Name.Annots, ()))
        kept = [note for note in notes if note.Subtype != Name.Widget]
        widgets = [(*str(n.T).partition(" ")[::2], n) for n in notes if n.Subtype == Name.Widget]
        papers = (_colour(widget) for style, _, widget in widgets if style == "paper")
        paper = next(papers, "1 1 1")
        ends = [widget for style, _, widget in widgets if style == "end"]
        floors = [(line, widget) for style, line, widget in widgets if style == "floor"]
        for end, (line, floor) in zip(ends, floors, strict=True):
            if end.Rect[1] < floor.Rect[1] - SLACK:
                message = f"the text of {quoted(str(end.TU))} does not fit in its room on the sheet"
                raise MistakeOnLine(
                    int(line), message, "shorten it, or give it a `height`", code="does-not-fit"
                )
        for style, detail, widget in widgets:
            if style not in ("paper", "end", "floor"):
                self._finish(widget, style, detail, paper)
                kept.append(widget)
        page.Annots = pikepdf.Array(kept)
        page.Tabs = Name.W  # In the order of the layout.

    def _finish(self, widget: Any, style: str, detail: str, paper: str) -> None:
        left, right = sorted(map(float, list(widget.Rect)[0::2]))
        bottom, top = sorted(map(float, list(widget.Rect)[1::2]))
        widget.Rect = [round(edge, 2) for edge in (left, bottom, right, top)]
        size = round(right - left, 2), round(top - bottom, 2)
        # A full stop would make a parent and its child, and a repeated name one field of two.
        name = str(widget.TU).replace(".", "·")
        self.names[name] += 1
        widget.T = name if self.names[name] == 1 else f"{name} #{self.names[name]}"
        widget.Border = [0, 0, 0]
        if Name.Btn == widget.FT:
            self._tick(widget, style, *size)
        else:
            self._writing(widget, style, float(detail) if style == "lines" else 0, paper, *size)
        self.fields.append(widget)

    def _appearance(self, drawing: str, width: float, height: float, **more: Any) -> Any:
        box = [0, 0, width, height]
        return self.pdf.make_stream(drawing.encode(), Subtype=Name.Form, BBox=box, **more)

    def _tick(self, widget: Any, style: str, width: float, height: float) -> None:
        ink = " ".join(f"{float(part):g}" for part in widget.MK.BC)
        # In a square from -1 to 1.
        drawing = f"{width / 2:g} 0 0 {height / 2:g} {width / 2:g} {height / 2:g} cm "
        if style == "dot":
            k = HANDLE
            drawing += f"{ink} rg 1 0 m 1 {k} {k} 1 0 1 c -{k} 1 -1 {k} -1 0 c "
            drawing += f"-1 -{k} -{k} -1 0 -1 c {k} -1 1 -{k} 1 0 c f"
        else:
            drawing += f"{ink} RG .22 w 1 J -.5 -.5 m .5 .5 l -.5 .5 m .5 -.5 l S"
        on, off = (self._appearance(each, width, height) for each in (drawing, ""))
        widget.AP = Dictionary(N=Dictionary(Yes=on, Off=off))
        widget.V = widget.AS = Name.Off if Name.Off == widget.AS else Name.Yes
        widget.MK = Dictionary(CA=DINGBATS.get(style, "8"))
        widget.DA = f"/ZaDb 0 Tf {ink} rg"

    def _writing(
        self, widget: Any, style: str, pitch: float, paper: str, width: float, height: float
    ) -> None:
        """`pitch` is the share of its height from one line to the next; 0 if it has one line."""
        *_, font, size, _ = str(widget.DA).split()
        ink, drawing, fonts = _colour(widget), "", Dictionary()
        if text := unicodedata.normalize("NFC", str(widget.V)):
            if font not in self.hands:
                self.hands[font] = Hand(self.form.DR.Font[font])
            hand, fonts[font] = self.hands[font], self.form.DR.Font[font]
            lines = hand.write(text, font, float(size), width, height, pitch, style == "number")
            drawing = f"{ink} rg {lines}"
        if text and not self.hands[font].can_write(text):
            self.undrawn.append(text)
        else:
            drawing = f"/Tx BMC q {drawing} Q EMC"
            own = self._appearance(drawing, width, height, Resources=Dictionary(Font=fonts))
            widget.AP = Dictionary(N=own)
        # With a size of 0, a viewer shrinks the type to fit a long line.
        widget.DA = f"/Helv {float(size) * 0.9 * bool(pitch):.3g} Tf {ink} rg"
        widget.Q = CENTRE if style == "number" else self.alignment
        if pitch:
            widget.Ff = MULTILINE
            # A viewer spaces typed lines its own way, so once it draws them this hides the ruling.
            widget.MK = Dictionary(BG=[float(part) for part in paper.split()])

    def close(self) -> None:
        def standard(name: str, **more: Any) -> Any:
            font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name(name), **more)
            return self.pdf.make_indirect(font)

        helvetica = standard("/Helvetica", Encoding=Name.WinAnsiEncoding)
        self.form.DR = Dictionary(Font=Dictionary(Helv=helvetica, ZaDb=standard("/ZapfDingbats")))
        self.form.DA = "/Helv 0 Tf 0 g"
        self.form.Fields = pikepdf.Array(self.fields)
        self.form.NeedAppearances = bool(self.undrawn)


def _colour(widget: Any) -> str:
    words = str(widget.DA).split()
    return " ".join(words[words.index("rg") - 3 :][:3]) if "rg" in words else "0 0 0"
