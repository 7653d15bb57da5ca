"""The keys of zine.yaml. The readers check the file against these classes."""

from dataclasses import field
from typing import Literal, get_args

from rollpress.immutable import immutable
from rollpress.model.scheme import Preference
from rollpress.model.table import TableSettings

Format = Literal["book", "one-page", "trifold", "pocketmod"]
ColumnCount = Literal[1, 2, 3]
Edition = Literal["print", "accessible"]
# How a section begins, and what it is fitted to.
Way = Literal["flow", "keep", "page", "right", "spread", "landscape"]
WAYS: tuple[Way, ...] = get_args(Way)
Appendix = bool | Literal["full"]


@immutable
class Typeface:
    """Font files in the project. A missing cut is printed in the nearest one that is given."""

    regular: str
    italic: str = ""
    bold: str = ""
    bold_italic: str = ""


@immutable
class FontSettings:
    text: Typeface | None = None
    tables: Typeface | None = None
    headings: Typeface | None = None
    # For letters that the others lack, such as those of another script.
    extra: Typeface | None = None


@immutable
class Colours:
    """In hex, like the accent. One that is left out is the theme's."""

    paper: str = ""
    ink: str = ""
    stripe: str = ""


@immutable
class Margins:
    """Lengths such as `12mm`. One that is left out is the theme's."""

    top: str = ""
    bottom: str = ""
    inner: str = ""
    outer: str = ""


@immutable
class Columns:
    prose: ColumnCount = 1
    tables: ColumnCount = 1


@immutable
class PrintSettings:
    shop: Literal["mixam", "lulu", "drivethru"] | None = None
    # In millimetres.
    bleed: float | None = None
    crop_marks: bool = False
    inside: Literal["colour", "grey"] = "colour"
    # In millimetres, from the shop's template.
    spine: float | None = None
    # An ICC profile in the project.
    profile: str = ""


@immutable
class ChapterSettings:
    # Ids of pages and tables, in order. The id of a file stands for all the tables in it.
    contents: tuple[str, ...]
    title: str = ""


@immutable
class CardSettings:
    # A name such as `poker`, or a size such as `44x68mm`.
    size: str = "poker"
    # Of each card.
    copies: int = 1
    # A picture, or `none`. Without it, a back has the theme's drawing and the set's title.
    back: str = ""
    marks: Literal["lines", "crop"] = "lines"


@immutable
class Question:
    """One of the `odds`, which the appendix answers."""

    roll: str = ""
    # Or the id of a table, whose entries get their chances at each of the `modifiers`.
    table: str = ""
    title: str = ""
    # Names for ranges of the result, such as {miss: 6 or less, partial: 7-9, full: 10+}.
    bands: dict[str, str] = field(default_factory=dict)
    # A range or a list of numbers to add to the roll.
    modifiers: tuple[str, ...] = ()
    # The die that the roll is meant to stand in for.
    claims: str = ""


@immutable
class Settings:
    title: str = ""
    subtitle: str = ""
    author: str = ""
    language: str = "en"
    # The author's own wording of rollpress's sentences, by their English.
    words: dict[str, str] = field(default_factory=dict)
    # The box or heading that each of the author's Word styles stands for.
    styles: dict[str, str] = field(default_factory=dict)
    format: Format = "book"
    # A name such as `a5`, or a size such as `6x9in`.
    page_size: str = "a5"
    orientation: Literal["portrait", "landscape"] | None = None
    margins: Margins | str = ""
    # These three are the format's to decide, if they are left out.
    columns: Columns | ColumnCount | None = None
    cover: bool | None = None
    # A number is how many levels of heading to list.
    contents: int | bool | None = None
    # A list has the terms whose mentions are sought. YAML reads `monsters: eel` as a mapping.
    index: bool | tuple[str | dict[str, tuple[str, ...]], ...] = False
    # Of zine.pdf, with its covers.
    pages: int | None = None
    # By level of heading, or by the id of a page or a folder.
    sections: dict[int | str, Way] = field(default_factory=dict)
    # The ids of what is printed inside the covers.
    inside_front: str = ""
    inside_back: str = ""
    theme: str = "classic"
    colours: Colours = Colours()
    # A hex colour; its # may be left out.
    accent: str = ""
    fonts: FontSettings = FontSettings()
    cover_image: str = ""
    # A picture in place of the theme's drawing, or `none`.
    cover_drawing: str = ""
    # False for cover art that has its own lettering.
    cover_title: bool = True
    back_image: str = ""
    # These three are Markdown.
    back_text: str = ""
    credits: str = ""
    licence: str = ""
    editions: tuple[Edition, ...] = ()
    booklet_paper: Literal["a4", "letter"] | None = None
    print: PrintSettings = PrintSettings()
    prefer: Preference = "default"
    # A named bag, or dice separated by commas; a YAML list is read into the same form.
    bag: str = "standard"
    chapters: tuple[ChapterSettings, ...] = ()
    # By the id of a file or of one table in it.
    tables: dict[str, TableSettings] = field(default_factory=dict)
    # True prints what a player wants; `full` adds the designer's figures, as on the site.
    appendix: Appendix = True
    odds: tuple[Question, ...] = ()
    # By the id of a list of records, or of a table. A text is the size.
    cards: dict[str, CardSettings | str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """YAML and JSON give every key as text."""
        keys = (int(key) if str(key).isdecimal() else key for key in self.sections)
        object.__setattr__(self, "sections", dict(zip(keys, self.sections.values(), strict=True)))
