"""The pass over a document's XML that comes before mammoth.

It takes out what Word does not show, and works out what mammoth drops: a paragraph's role and
number, a run's marks, a picture's size. Each of those is kept in a list, and its place in the list
travels through mammoth as the id of a style.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from xml.etree.ElementTree import Element as Xml

from rollpress.model.document import ContentsCall, Divider, Element, Turn
from rollpress.model.inlines import Image, Inline, Link
from rollpress.model.problem import Report, Span
from rollpress.readers.word.drawings import WordPictures, first, is_rule, outside_text_boxes
from rollpress.readers.word.equations import equation
from rollpress.readers.word.fields import IndexEntry, WordField, bookmarked_notes
from rollpress.readers.word.lines import Line
from rollpress.readers.word.numbering import WordNumbering
from rollpress.readers.word.package import NOTHING, Relation, W, WordPackage, child, value, whole
from rollpress.readers.word.styles import Look, WordStyles, look_of
from rollpress.regex import regex
from rollpress.sources.limits import MAX_COLUMNS, check_cells

Carried = Line | tuple[str, ...] | IndexEntry | Element | Inline
# The table style of a text box, which is handed to mammoth as a table of one cell.
TEXT_BOX = "text box"

# Deleted text is among these, so that its fields and its numbers do not count.
_UNREAD = {
    W + name
    for name in (
        *("del", "moveFrom", "pPr", "rPr", "tblPr", "tblPrEx", "tblGrid", "trPr", "tcPr", "sectPr"),
        *("sdtPr", "sdtEndPr", "commentReference", "lastRenderedPageBreak"),
    )
}
_EMPHASIS = {"b": "strong", "i": "em", "u": "u", "strike": "s", "dstrike": "s", "highlight": "mark"}
_LISTINGS = ("TOC", "INDEX")
# Word works these out afresh whenever it shows them.
_DRAWN = ("AUTONUM", "AUTONUMLGL", "AUTONUMOUT", "LISTNUM", "EQ", "SYMBOL", "MACROBUTTON")
_SYMBOL_FONT = regex("Symbol$|W(?:in|eb)g?dings")
_RAISED = {"superscript": "sup", "subscript": "sub"}


class Preparer:
    def __init__(self, package: WordPackage, body: Xml, named: Mapping[str, str], report: Report):
        """`named` is the author's `styles`. Raises Mistake."""
        self.report = report
        self.styles = WordStyles(package.xml(package.part_of(package.main, "styles")), named)
        numbers = package.xml(package.part_of(package.main, "numbering"))
        self.numbering = WordNumbering(numbers, self.styles)
        self.pictures = WordPictures(package, child(body, "sectPr"), report)
        # A section says how it begins, but is described at its end.
        sections = [*body.iterfind(f".//{W}pPr/{W}sectPr"), child(body, "sectPr")]
        self.starts = {one: value(other, "type") for one, other in pairwise(sections)}
        self.notes = dict(bookmarked_notes(body))
        self.carried: list[Carried] = []
        # Letters so far, by the language that Word checks them in.
        self.languages = Counter[str]()
        # The kind of each list so far that Word made of the document.
        self.listings: list[str] = []
        self._relations: Mapping[str, Relation] = {}
        self._fields: list[WordField] = []
        self._names: list[str] = []
        self._count = self._cells = self._hidden = 0
        self._after_hidden = False
        # The row or the paragraph whose place is given for all that is inside it.
        self._within: Span | None = None
        # Of the paragraph at hand: what goes before it, and its text boxes.
        self._before: list[Xml] = []
        self._boxes: list[Xml] = []

    def prepare(self, holder: Xml, relations: Mapping[str, Relation]) -> None:
        """Rewrites a body or a note in place. Raises Mistake."""
        self._relations, self._fields = relations, []
        holder[:] = self._blocks(holder)

    def _blocks(self, holder: Xml) -> list[Xml]:
        blocks: list[Xml] = []
        unfinished: list[Xml] = []
        for each in self._shown(holder):
            name = each.tag.removeprefix(W)
            if name == "p" and _runs_on(each):
                unfinished.append(each)
                continue
            if name == "p" or (unfinished and name == "tbl"):
                blocks += self._paragraph([*unfinished, each] if name == "p" else unfinished)
                unfinished = []
            if name == "tr":
                blocks += self._row(each)
            elif name == "tc":
                blocks += self._cell(each)
            elif name == "tbl":
                blocks.append(_xml("tbl", *self._blocks(each)))
            elif name == "sdt" and _is_contents(each):
                blocks.append(self._alone(ContentsCall()))
            elif name == "altChunk":
                message = "a document that was inserted whole here cannot be read"
                hint = "open the file in Word, and save it again"
                self.report.warning(self._place(), message, hint, code="part-left-out")
            elif name != "p":
                blocks += self._blocks(each)
        return blocks + (self._paragraph(unfinished) if unfinished else [])

    def _shown(self, holder: Xml) -> Iterator[Xml]:
        """Yields the children that count. Of two forms of one thing, it takes the fuller."""
        for each in holder:
            if each.tag.endswith("}AlternateContent"):
                is_fuller = any(first(each, name) is not NOTHING for name in ("drawing", "oMath"))
                yield from self._shown(each[0 if is_fuller else -1]) if len(each) else ()
            elif each.tag == W + "bookmarkStart":
                self._names.append(each.get(W + "name", ""))
            elif each.tag not in _UNREAD and not (each.tag == W + "sdt" and _is_prompt(each)):
                yield each

    def _place(self) -> Span:
        """Returns the next place. Paragraphs and rows are counted as a text file's lines are."""
        self._count += self._within is None
        return self._within or Span(self.report.file, self._count, 1)

    def _carrier(self, name: str, carried: Carried, *inside: Xml) -> Xml:
        """Returns a paragraph or a run whose style stands for something of ours."""
        self.carried.append(carried)
        style = _xml(f"{name}Style", val=str(len(self.carried) - 1))
        return _xml(name, _xml(f"{name}Pr", style), *inside)

    def _alone(self, element: Element) -> Xml:
        return self._carrier("p", element)

    def _row(self, row: Xml) -> list[Xml]:
        about = look_of(child(row, "trPr"))
        if "del" in about or about.get("hidden"):
            return []
        outside, hidden, self._within = self._within, self._hidden, self._place()
        skipped = [_xml("tc") for _ in range(min(whole(about.get("gridBefore")), MAX_COLUMNS))]
        head = [_xml("trPr", _xml("tblHeader"))] if about.get("tblHeader") else []
        made = _xml("tr", *head, *skipped, *self._blocks(row))
        self._within = outside
        return [made] if hidden == self._hidden or "".join(made.itertext()).strip() else []

    def _cell(self, cell: Xml) -> list[Xml]:
        about = look_of(properties := child(cell, "tcPr"))
        across = min(max(whole(about.get("gridSpan")), 1), MAX_COLUMNS)
        self._cells += across
        check_cells(self._cells, self._count)
        if "cellDel" in about:
            return []
        kept = [_xml("gridSpan", val=str(across))] if across > 1 else []
        kept += properties.findall(W + "vMerge")
        inside = [] if about.get("vMerge", "restart") != "restart" else self._blocks(cell)
        return [_xml("tc", *([_xml("tcPr", *kept)] if kept else []), *inside)]

    def _paragraph(self, pieces: list[Xml]) -> list[Xml]:
        """`pieces` are several where the marks between them are deleted or hidden."""
        properties = child(pieces[-1], "pPr")
        own = look_of(properties)
        style = self.styles.paragraph(own.get("pStyle", ""), own)
        line = Line(self._place(), [], style.role, style.level, style.box)
        line.indent = whole(style.paragraph.get("indent"))
        line.leaders = tuple(x == "underscore" for x in style.paragraph.get("leaders", "").split())
        outside, self._before, self._boxes = (self._before, self._boxes), [], []
        hidden, in_contents, self._after_hidden = self._hidden, self._in_contents(), False
        listings = len(self.listings)
        runs = [run for piece in pieces for run in self._runs(piece, line, style.run)]
        before, boxes = self._before, self._boxes
        self._before, self._boxes = outside
        in_contents = in_contents or self._in_contents() or listings < len(self.listings)
        if style.role == "contents" or (not line.size and in_contents):
            return [self._alone(ContentsCall())]
        is_gone = _runs_on(pieces[-1]) or (hidden < self._hidden and style.run.get("vanish"))
        if is_gone and not (line.size or before or boxes or (hidden == self._hidden and runs)):
            return []
        line.mark = self.numbering.next(style.paragraph, own.get("pStyle", ""))
        if runs or before:
            line.names, self._names = tuple(self._names), []
        if style.paragraph.get("pageBreakBefore"):
            before.insert(0, self._alone(Turn("page", span=line.span)))
        after = [self._text_box(box, line.span) for box in boxes]
        if not runs and style.paragraph.get("border") in ("bottom", "top"):
            after.append(self._alone(Divider(span=line.span)))
        if (start := self.starts.get(child(properties, "sectPr"), "continuous")) != "continuous":
            turn = Turn("column" if start == "nextColumn" else "page", span=line.span)
            after.append(self._alone(turn))
        return [*before, self._carrier("p", line, *runs), *after]

    def _text_box(self, box: Xml, span: Span) -> Xml:
        outside, self._within, self._fields = (self._within, self._fields), span, []
        row = _xml("tr", _xml("tc", *self._blocks(box)))
        self._within, self._fields = outside
        return _xml("tbl", _xml("tblPr", _xml("tblStyle", val=TEXT_BOX)), row)

    def _in_contents(self) -> bool:
        return any(each.kind in _LISTINGS for each in self._fields)

    def _runs(self, holder: Xml, line: Line, usual: Look) -> list[Xml]:
        """Returns the runs and links. Word cuts a run at each edit, so like ones are joined."""
        made: list[Xml] = []
        last: tuple[str, ...] | None = None
        for marks, each in self._contents(holder, line, usual):
            if marks is None:
                made.append(each)
            elif marks != last:
                made.append(self._carrier("r", marks, each) if marks else _xml("r", each))
            elif each.tag == made[-1][-1].tag == W + "t":
                made[-1][-1].text = (made[-1][-1].text or "") + (each.text or "")
            else:
                made[-1].append(each)
            last = marks
        return made

    def _contents(
        self, holder: Xml, line: Line, usual: Look
    ) -> Iterator[tuple[tuple[str, ...] | None, Xml]]:
        """Yields what goes in a run, with its marks; or with None, what stands beside the runs."""
        for each in self._shown(holder):
            name = each.tag.rpartition("}")[2]
            if each.tag == W + "r":
                yield from self._run(each, line, usual)
            elif name == "hyperlink":
                each[:] = self._runs(each, line, usual)
                yield from [(None, each)] if len(each) else ()
            elif name == "fldSimple":
                self._fields.append(WordField(each.get(W + "instr", ""), shows=True))
                yield from self._contents(each, line, usual)
                yield from self._end_field(False)
            elif name == "oMath":
                for text, marks in equation(each):
                    yield marks, _xml("t", text=text)
            else:
                yield from self._contents(each, line, usual)

    def _run(
        self, run: Xml, line: Line, usual: Look
    ) -> Iterator[tuple[tuple[str, ...] | None, Xml]]:
        own = look_of(child(run, "rPr"))
        look = usual | self.styles.character(own.get("rStyle", "")) | own if own else usual
        for each in self._shown(run):
            name = each.tag.removeprefix(W)
            has_words = name == "sym" or (name == "t" and bool((each.text or "").strip()))
            if name in ("fldChar", "instrText"):
                yield from self._field(each, bool(look.get("vanish")))
            elif any(field.hides for field in self._fields):
                continue
            elif look.get("vanish"):
                self._hidden += 1
                self._after_hidden |= has_words
            elif name in ("drawing", "pict", "object"):
                yield from self._drawing(each, line.span)
            elif name == "ruby":
                yield from self._ruby(each, line, usual)
            else:
                if has_words:
                    size = max(whole(look.get("sz")), 1)
                    line.size, self._after_hidden = min(line.size or size, size), False
                    self.languages[look.get("lang", "")] += len(each.text or "")
                marks = self._marks(look, each.text or "")
                yield from ((marks, piece) for piece in _for_mammoth(each, look))

    def _ruby(
        self, ruby: Xml, line: Line, usual: Look
    ) -> Iterator[tuple[tuple[str, ...] | None, Xml]]:
        """Yields the words, and then in brackets the reading that stands above them."""
        yield from self._contents(child(ruby, "rubyBase"), line, usual)
        if reading := list(self._contents(child(ruby, "rt"), Line(line.span), usual)):
            yield from (((), _xml("t", text="（")), *reading, ((), _xml("t", text="）")))

    def _marks(self, look: Look, text: str) -> tuple[str, ...]:
        links = [f"link {address}" for each in self._fields if (address := each.address)]
        tags = [tag for key, tag in _EMPHASIS.items() if look.get(key)]
        # A figure may be raised by hand, by so many half points.
        shift = whole(look.get("position")) if len(text) < 4 and text.isdecimal() else 0
        place = "superscript" if shift > 3 else "subscript" if shift < -3 else ""
        tags += [tag] if (tag := _RAISED.get(look.get("vertAlign") or place)) else []
        tags += [f"note {self.notes[f.note]}" for f in self._fields if f.note in self.notes][:1]
        return *links[-1:], *tags, *(["code"] if look.get("code") else [])

    def _field(self, part: Xml, is_hidden: bool) -> Iterator[tuple[tuple[str, ...] | None, Xml]]:
        stage = part.get(W + "fldCharType")
        if stage == "begin":
            self._fields.append(WordField())
            if (box := first(part, "checkBox")) is not NOTHING and not is_hidden:
                said = look_of(box)
                yield (), _xml("t", text="☒" if said.get("checked", said.get("default")) else "☐")
            elif (menu := first(part, "ddList")) is not NOTHING and not is_hidden:
                chosen = whole(value(menu, "result") or value(menu, "default"))
                for entry in menu.findall(W + "listEntry")[chosen : chosen + 1]:
                    yield (), _xml("t", text=entry.get(W + "val", ""))
        elif stage == "end":
            yield from self._end_field(is_hidden)
        elif self._fields and stage:
            self._fields[-1].shows = True
        elif self._fields:
            self._fields[-1].code += part.text or ""

    def _end_field(self, is_hidden: bool) -> Iterator[tuple[None, Xml]]:
        ended = self._fields.pop() if self._fields else WordField()
        self.listings += [ended.kind] if ended.kind in _LISTINGS else []
        if any(each.hides for each in self._fields):
            return
        if ended.kind in _DRAWN and not (ended.shows or is_hidden):
            message = f"Word's {ended.kind} field is not saved with its result, and is left out"
            hint = "type what it shows, or use a numbered list"
            self.report.warning(self._within or self._count, message, hint, code="part-left-out")
        # An index field may itself be hidden text, so it goes by the words that it follows.
        if ended.term and not self._after_hidden:
            yield None, self._carrier("r", IndexEntry(ended.term))
        elif ended.kind == "PAGEREF" and not is_hidden:
            yield None, self._carrier("r", Link("#" + "".join(ended.words[1:2])))

    def _drawing(self, drawing: Xml, span: Span) -> Iterator[tuple[None, Xml]]:
        for picture, is_small in self.pictures.found_in(drawing, self._relations, span):
            if drawing.find("{*}anchor") is not None:
                self._before.append(self._alone(picture))
            else:
                small = Image(picture.source, picture.description, span=span)
                yield None, self._carrier("r", small if is_small else picture)
        for each in outside_text_boxes(drawing):
            if each.tag.endswith("}txbxContent"):
                self._boxes.append(each)
            elif each.tag.endswith("}textpath") and (word_art := each.get("string")):
                yield None, _xml("r", _xml("t", text=word_art))
            elif is_rule(each):
                yield None, self._carrier("r", Divider(span=span))


def _xml(name: str, *inside: Xml, text: str | None = None, **given: str) -> Xml:
    made = Xml(W + name, {W + key: said for key, said in given.items()})
    made.extend(inside)
    made.text = text
    return made


def _for_mammoth(each: Xml, look: Look) -> list[Xml]:
    """Returns a part of a run in a form that mammoth reads."""
    name, text, font = each.tag.removeprefix(W), each.text or "", look.get("font", "")
    if name == "sym":
        return [_symbol(chr(int(each.get(W + "char", "20")[:4], 16)), each.get(W + "font", ""))]
    if name == "t" and _SYMBOL_FONT.match(font):
        return [_symbol(letter, font) for letter in text]
    if name == "t":
        return [_xml("t", text=text.upper() if look.get("caps") else text)]
    return [_xml({"cr": "br", "ptab": "tab"}[name]) if name in ("cr", "ptab") else each]


def _symbol(letter: str, font: str) -> Xml:
    """In Wingdings, the letter o is a box. Mammoth knows such fonts, and drops other signs."""
    if _SYMBOL_FONT.match(font) and ord(letter) >> 8 in (0, 0xF0):
        return _xml("sym", font=font, char=f"{ord(letter):04X}")
    return _xml("t", text=letter)


def _is_contents(control: Xml) -> bool:
    return first(child(control, "sdtPr"), "docPartGallery").get(W + "val") == "Table of Contents"


def _is_prompt(control: Xml) -> bool:
    """Whether it is a form's "Click here to enter text"."""
    return bool(look_of(child(control, "sdtPr")).get("showingPlcHdr"))


def _runs_on(paragraph: Xml) -> bool:
    """Whether the next paragraph goes on from it: its mark is gone, or it is a drop capital."""
    properties = child(paragraph, "pPr")
    mark = look_of(child(properties, "rPr"))
    if "del" in mark or "moveFrom" in mark or (mark.get("vanish") and "specVanish" not in mark):
        return True
    return child(properties, "framePr").get(W + "dropCap", "none") != "none"
