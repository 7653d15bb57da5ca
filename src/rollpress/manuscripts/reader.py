"""A manuscript's text to its elements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import unescape

from rollpress.manuscripts import marks
from rollpress.manuscripts.footnotes import Footnotes
from rollpress.manuscripts.nesting import (
    DEEPEST,
    THEMED,
    Closing,
    ContentsCall,
    Opening,
    classes_of,
    nested,
)
from rollpress.manuscripts.phrases import Phrases
from rollpress.manuscripts.pictures import attributes_of, with_pictures
from rollpress.model.document import (
    EMBED,
    Cells,
    Code,
    Divider,
    Element,
    Flow,
    Heading,
    Inset,
    Paragraph,
    Terms,
    Turn,
)
from rollpress.model.problem import MistakeOnLine, Report, quoted
from rollpress.tables.draft import Context, RawTable
from rollpress.tables.formats.html_tables import read_html
from rollpress.tables.formats.outline import Outline
from rollpress.text.blocks import BlockReader, Branch
from rollpress.text.markup import outside_code

_CALLOUT = re.compile(r"\[!([\w-]+)[^\[\]]*\][-+]? *(.*)\n?")
_OWN_ANCHOR = re.compile(r"\s*\{:?\s*#([\w-]+)[^{}]*\}\s*$")
_HTML = (
    r"(?is:<(?P<whole>table|script|style|pre)\b.*?</(?P=whole)>|<!--.*?-->|%%.*?%%"
    rf"|<(?P<end>/?)(?P<tag>{marks.LAYOUT_TAGS})(?P<given>{marks.ATTRIBUTES})>)"
)
_BOXES = {"details": ("note", "details"), "aside": ("aside",), "center": ("center",)}
_SEAM = "\ufdd5"


class ManuscriptReader(BlockReader):
    def __init__(self, text: str, first_line: int, report: Report) -> None:
        super().__init__(marks.manuscript_grammar(), text, first_line)
        self.report, self.footnotes = report, Footnotes(report)
        # Each `id` that the author gave, with its line.
        self.names: dict[str, int] = {}
        self._at = first_line
        self._phrases = Phrases(report, lambda name: self.names.update({name: self._at}))

    def read(self) -> Flow:
        return self.footnotes.called_in(super().read())

    def flow(self, branches: Sequence[Branch]) -> Flow:
        if branches and branches[0].level > 2 * DEEPEST:
            message = f"lists and quotes stand more than {DEEPEST} deep here"
            raise MistakeOnLine(
                self.line(branches[0]), message, "indent them less", code="over-limit"
            )
        return nested(super().flow(branches), self.report)

    def elements(self, branch: Branch) -> Iterator[Element]:
        line = self.line(branch)
        match branch.type:
            case "mark":
                yield from self._mark(branch.content.strip(), line)
            case "tags":
                yield from self.paragraph(branch.content, line)
            case "footnote_reference":
                self.footnotes.define(branch.meta["label"], self.flow(branch.children), line)
            case "code_block":
                yield Code(branch.content, indented=True)
            case _:
                yield from super().elements(branch)

    def phrase(self, text: str, line: int) -> str:
        self._at = line
        return self._phrases.plainer(super().phrase(text, line), line)

    def heading(self, words: str, level: int, line: int) -> Heading:
        own = _OWN_ANCHOR.search(words)
        heading = super().heading(words[: own.start()] if own else words, level, line)
        return replace(heading, anchor=own[1]) if own else heading

    def quote(self, branch: Branch) -> Element:
        first = branch.children[0] if branch.children else None
        token = first.children[0].token if first and first.type == "paragraph" else None
        if not token or not (callout := _CALLOUT.match(token.content)):
            return super().quote(branch)
        token.content, classes = token.content[callout.end() :], classes_of([callout[1]])
        named = classes[0] not in THEMED[1:]
        title = self.phrase(callout[2], self.line(branch)) or callout[1].capitalize() * named
        return Inset(classes_of(["note"] * named + [*classes]), title, self.flow(branch.children))

    def table(self, cells: Cells) -> Iterator[Element]:
        count = len(cells.rows[0])
        for row, line in zip(cells.rows, cells.lines, strict=True):
            if extra := next(filter(None, row[count:]), ""):
                message = f"this row has more cells than the header's {count}: {quoted(extra)}"
                hint = "it gets a column of its own; to print a `|`, write `\\|`"
                self.report.warning(line, message, hint, code="extra-cell")
        return super().table(cells)

    def paragraph(self, words: str, line: int) -> Iterator[Element]:
        """Its text, cut wherever a tag opens or closes something."""
        tags: list[re.Match[str]] = []

        def cut(found: re.Match[str]) -> str:
            if not found["whole"] and not found["tag"]:
                return ""  # A comment.
            tags.append(found)
            return _SEAM

        first, *pieces = outside_code(_HTML, cut, words).split(_SEAM)
        yield from self._text(first.strip(), line)
        for tag, piece in zip(tags, pieces, strict=True):
            yield from self._html(tag, line + words.count("\n", 0, tag.start()))
            yield from self._text(piece.strip(), line + words.count("\n", 0, tag.end()))

    def _text(self, words: str, line: int) -> Iterator[Element]:
        lines = words.split("\n")
        pairs = [re.fullmatch(r"(.*?\S)\s*(?<!:)::(?!:)\s+(.*)", each) for each in lines]
        if all(pair and "`" not in pair[1] for pair in pairs):  # Homebrewery's `**Speed** :: 30`.
            terms, meanings = (
                tuple((Paragraph(self.phrase(pair[side], line), line),) for pair in pairs if pair)
                for side in (1, 2)
            )
            yield Terms(terms, meanings)
            return
        if all(re.fullmatch(r"\|.*\|\s*", each) for each in lines):
            hint = "give the table a header and a line such as `|---|---|`, with no empty lines"
            self.report.warning(
                line, "this row belongs to no table, and prints as typed", hint, code="stray-row"
            )
        for piece in with_pictures(words, line, self.report):
            if not isinstance(piece, str):
                yield replace(piece, caption=self.phrase(piece.caption, line))
            elif re.sub(r"(?i)<br\s*/?>|&nbsp;|\s", "", text := self.phrase(piece, line)):
                yield Paragraph(text, line)

    def _mark(self, mark: str, line: int) -> Iterator[Element]:
        if fence := marks.FENCE.fullmatch(mark):
            words = (fence["braced"] or fence["word"] or "").split()
            title = self.phrase(fence["title"].removeprefix("[").removesuffix("]"), line)
            opens = words or title
            yield Opening(":::", line, classes_of(words), title) if opens else Closing(":::", line)
        elif brew := marks.BREW.fullmatch(mark):
            yield Opening("}}", line, classes_of(brew["words"].split(",")))
        elif EMBED in mark:
            yield Paragraph(mark, line)
        elif mark == "}}":
            yield Closing(mark, line)
        elif turn := marks.TURN.fullmatch(mark):
            yield Turn("column" if turn["to"] == "column" else "page")
        elif re.fullmatch(r"\W*toc\W*", mark.replace("_", ""), re.IGNORECASE):
            yield ContentsCall(line)
        elif named := re.search(r"(?:[{:\s]#|^\^)([\w-]+)", mark):
            self.names[named[1]] = line

    def _html(self, found: re.Match[str], line: int) -> Iterator[Element]:
        whole, tag = (found["whole"] or "").lower(), (found["tag"] or "").lower()
        given = attributes_of(found["given"] or "")
        if "id" in given:
            self.names[given["id"]] = line
        if re.search(r"break-(before|after):\s*(always|page)", given.get("style", "")):
            yield Turn("page")
        if whole == "table":
            yield from self._html_table(found[0], line)
        elif whole == "pre":
            yield Code(unescape(re.sub(r"(?i)</?(pre|code)\b[^<>]*>", "", found[0])).strip("\n"))
        elif whole:
            self._phrases.stays_text(whole, line)
            yield Code(found[0])
        elif tag == "hr":
            yield Divider()
        elif tag != "p" and found["end"]:
            yield Closing(tag, line)
        elif tag != "p":
            centred = ["center"] * (given.get("align") == "center")
            classes = classes_of([*given.get("class", "").split(), *centred])
            if not set(classes) & set(THEMED):
                classes = (*_BOXES.get(tag, ()), *classes)
            start = given.get("start", "")
            yield Opening(tag, line, classes, start=int(start[:9]) if start.isdecimal() else 1)

    def _html_table(self, html: str, line: int) -> Iterator[Element]:
        outline = Outline("", Context(), Report(self.report.file))
        read_html(html, outline, line, in_markdown=True)
        for table in outline.sure():
            if isinstance(table, RawTable):
                rows = tuple(tuple(c.replace("\n", "<br>") for c in r.cells) for r in table.lines)
                lines = tuple(row.number or line for row in table.lines)
                yield from super().table(Cells(rows, lines, caption=table.context.heading))
                if foot := table.context.settings.intro:
                    yield Paragraph(foot.replace("\n\n", "<br>"), line, "note")
