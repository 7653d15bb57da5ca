"""What goes to WeasyPrint and what comes back, as plain data that can be piped and cached.

Text is laid out as a galley, one endless page, and cut into strips wherever a page could break.
Jobs can be done in any order, and kept. Lengths are CSS pixels, measured from the top left corner
of the page or the galley.
"""

import json
import zlib
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, fields
from enum import IntEnum
from typing import Any, Literal

from rollpress.immutable import immutable

POINTS_PER_PIXEL = 0.75
# In a drawing, this stands on either side of something that is filled in when the pages are bound:
# `f` and the number of a folio, `m` and that of a mark, `a` for an artifact, `e` for their end.
SLOT = "\0"
_BETWEEN_DRAWINGS = "\1"
# The description of a picture that has nothing to tell a screen reader.
ORNAMENT = "(ornament)"


class BreakKind(IntEnum):
    """What a break between two strips would part, or else the break that the styles demand."""

    BLOCKS = 0
    LINES = 1
    # Of a long table.
    ROWS = 2
    # Of a long table that reads best in one piece, as a grid does.
    GRID = 3
    # An item of a list, or the first or last item from the others.
    ITEMS = 4
    # A box, or a short table.
    WHOLE = 5
    # A heading from its text, one line from its paragraph, or a row in its middle.
    JOINED = 6
    COLUMN = 7
    PAGE = 8
    EVEN_PAGE = 9
    ODD_PAGE = 10


@immutable
class Job:
    # strips: a galley in strips, and one strip for each other page. fonts: a PDF that holds
    # `glyphs`. form: a finished PDF. version: only the engine's version.
    mode: Literal["strips", "fonts", "form", "version"]
    html: str = ""
    css: str = ""
    # The height of a page's text.
    room: float = 0
    glyphs: dict[str, "Glyphs"] = field(default_factory=dict)
    # What stands for the page of each anchor, and of any other. Noughts are stamped over later.
    folios: dict[str, str] = field(default_factory=dict)
    usual_folio: str = "00"
    # The links in running text, counted from 0, that are to print no page.
    unnumbered: list[int] = field(default_factory=list)
    # Whether to record what a screen reader needs.
    tagged: bool = False

    def warm_up(self) -> "Job":
        """Returns a small job that loads the same styles and fonts."""
        words = '<body class="print"><p class="prose" style="width: 4em">a rehearsal <b>of this</b>'
        return Job("strips", f'<html lang="en">{words}', self.css)

    def encode(self) -> bytes:
        head = json.dumps(vars(self) | {"css": ""}, default=vars, sort_keys=True)
        return f"{head}\n{self.css}".encode(errors="surrogatepass")

    @classmethod
    def decode(cls, data: bytes) -> "Job":
        head, _, css = data.decode(errors="surrogatepass").partition("\n")
        values = json.loads(head)
        return cls(**values | {"css": css, "glyphs": _glyphs(values["glyphs"])})


@immutable
class Glyphs:
    """What was used of one font: each glyph's text and width, by its number."""

    family: str
    weight: int
    italic: bool
    used: dict[str, tuple[str, int]]


@immutable
class Fault:
    """Something that would print badly, with the nearest `data-node` and the words at fault."""

    code: str
    message: str
    hint: str = ""
    node: str = ""
    words: str = ""


@dataclass(slots=True)
class Strip:
    top: float
    bottom: float
    # The space above it, which is dropped at the top of a page, and what a break there means.
    gap: float = 0
    before: int = BreakKind.BLOCKS
    # That space lies inside a table or a box, or beside a picture, and cannot change.
    rigid: bool = False
    # What it is, if it is just one thing: h1 to h6, line, rows, picture, or plate for a picture
    # that shares a page only with its heading.
    kind: str = ""
    ends_in_hyphen: bool = False
    # It is read with the strip above it, so no turn should come between them.
    faces_last: bool = False
    # It stands in the first of this many columns, which are `pitch` apart.
    columns: int = 1
    pitch: float = 0
    # How far a picture beside the text reaches below it.
    overhang: float = 0
    # By their places in `Proof.extras`: the table header to repeat above it, and its footnotes.
    header: int | None = None
    notes: tuple[int, ...] = ()
    # Its place among the proof's drawings.
    drawing: int = 0
    # A pattern is placed by the form that it is drawn in, so such a strip needs one of its own.
    has_patterns: bool = False
    # (name, left, top, right, bottom) of each `id`, and each `data-node`, that begins in it.
    anchors: tuple[tuple[str, float, float, float, float], ...] = ()
    nodes: tuple[tuple[str, float, float, float, float], ...] = ()
    # (level, label, y)
    bookmarks: tuple[tuple[int, str, float], ...] = ()
    # ("internal" or "external", target, its number in `Proof.structure`, left, top, right, bottom)
    links: tuple[tuple[str, str, int, float, float, float, float], ...] = ()
    # (count, target) of each link in running text that prints its page, or was told not to.
    references: tuple[tuple[int, str], ...] = ()
    # (name, text): the named strings that it sets, for running heads.
    strings: tuple[tuple[str, str], ...] = ()
    # Only a whole page has these: its width, and the left, top, width and height of its text.
    width: float = 0
    text_area: tuple[float, float, float, float] = (0, 0, 0, 0)

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def is_picture(self) -> bool:
        return self.kind in ("picture", "plate")

    @property
    def is_heading(self) -> bool:
        return self.kind.startswith("h")


@dataclass
class Proof:
    strips: list[Strip] = field(default_factory=list)
    # Repeated table headers and footnotes, and which of these is the rule above footnotes.
    extras: list[Strip] = field(default_factory=list)
    note_rule: int = 0
    # The space and the break that the styles ask for after the last strip.
    gap_after: float = 0
    break_after: int = BreakKind.BLOCKS
    pages: int = 0
    # For each page number to be stamped: its anchor, the glyphs of the ten digits, and what to put
    # before a number for each digit that it is short of its room.
    folios: list[tuple[str, list[str], list[str]]] = field(default_factory=list)
    # Every anchor whose page it prints, and whether all those numbers can be stamped.
    targets: dict[str, bool] = field(default_factory=dict)
    # Its running heads print the number of pages in the book.
    counts_pages: bool = False
    # ("reset" or "increment", name, value), in order, for each counter of the author's own.
    counters: list[tuple[str, str, int]] = field(default_factory=list)
    # For a screen reader: [tag, description, attributes, children]. A child is such a list, the
    # number of a mark, or the number of a link as a string.
    structure: list[Any] = field(default_factory=list)
    # The book's own fonts, which are left out of `pdf` to be embedded once, by their PDF names.
    glyphs: dict[str, Glyphs] = field(default_factory=dict)
    # About this part, and about the style sheet.
    faults: list[Fault] = field(default_factory=list)
    style_faults: list[Fault] = field(default_factory=list)
    # Letters that the book's fonts lack, each with the font that stands in; "" if none does.
    lacking: dict[str, str] = field(default_factory=dict)
    # The pixels per inch at which each picture prints.
    pictures: dict[str, int] = field(default_factory=dict)
    # The node in which each of those letters and pictures is first met.
    found_in: dict[str, str] = field(default_factory=dict)
    # The digest of each project file that was asked for; "" if it could not be read.
    read: dict[str, str] = field(default_factory=dict)
    # Pango's version; "" if it is not installed.
    engine: str = ""
    # Whether HarfBuzz can cut fonts down, which fontTools must otherwise do.
    subsets: bool = True
    # What the system said, if it could not load Pango or write the job's temporary files.
    failure: str = ""
    # The PDF operators of all its strips, compressed, since they are most of a book's bulk.
    packed_drawings: bytes = b""
    # The finished PDF, or else the images and other resources that the drawings name.
    pdf: bytes = b""

    def pack(self, drawings: list[str]) -> None:
        self.packed_drawings = zlib.compress(_BETWEEN_DRAWINGS.join(drawings).encode("latin-1"), 1)

    def drawings(self) -> list[str]:
        return zlib.decompress(self.packed_drawings).decode("latin-1").split(_BETWEEN_DRAWINGS)

    def encode(self) -> bytes:
        values = {key: value for key, value in vars(self).items() if key != "pdf"}
        head = json.dumps(
            values | {"packed_drawings": len(self.packed_drawings)}, default=_set_fields
        )
        return head.encode() + b"\n" + self.packed_drawings + self.pdf

    @classmethod
    def decode(cls, data: bytes) -> "Proof":
        head, _, rest = data.partition(b"\n")
        values = json.loads(head)
        length = values["packed_drawings"]
        values |= {"packed_drawings": rest[:length], "pdf": rest[length:]}
        values |= {key: [Strip(**each) for each in values[key]] for key in ("strips", "extras")}
        values |= {k: [Fault(**each) for each in values[k]] for k in ("faults", "style_faults")}
        return cls(**values | {"glyphs": _glyphs(values["glyphs"])})


Submit = Callable[[Job], Future[Proof]]


def _set_fields(value: Any) -> dict[str, object]:
    """Returns the fields that differ from their defaults."""
    found = ((each, getattr(value, each.name)) for each in fields(value))
    return {each.name: own for each, own in found if own != each.default}


def _glyphs(values: dict[str, Any]) -> dict[str, Glyphs]:
    return {name: Glyphs(**font) for name, font in values.items()}
