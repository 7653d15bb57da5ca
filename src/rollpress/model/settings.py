"""The keys of zine.yaml. The readers check the file against these classes."""

from dataclasses import dataclass, field
from typing import Literal

from rollpress.model.odds import Question
from rollpress.model.scheme import Preference
from rollpress.model.table import TableSettings

PageSize = Literal["a5", "half-letter", "a4", "letter"]


@dataclass(frozen=True)
class ChapterSettings:
    # Ids of pages and tables, in order. The id of a file stands for all the tables in it.
    contents: tuple[str, ...]
    title: str = ""


@dataclass(frozen=True)
class Settings:
    title: str = ""
    subtitle: str = ""
    author: str = ""
    language: str = "en"
    page_size: PageSize = "a5"
    prefer: Preference = "default"
    # A named bag, or dice separated by commas; a YAML list is read into the same form.
    bag: str = "standard"
    chapters: tuple[ChapterSettings, ...] = ()
    # By the id of a file or of one table in it.
    tables: dict[str, TableSettings] = field(default_factory=dict)
    appendix: bool = True
    odds: tuple[Question, ...] = ()
