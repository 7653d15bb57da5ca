"""What every table, page, sheet and article of the book has."""

import re
from collections.abc import Iterator
from dataclasses import field
from typing import ClassVar

from rollpress.immutable import immutable


def file_name(id: str) -> str:
    """Windows keeps some names for devices, whatever follows the dot. No id holds an underscore."""
    return f"{id}_" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", id) else id


@immutable
class Section:
    """One page of the site, and one line in the contents of the zine."""

    kind: ClassVar[str]
    folder: ClassVar[str]
    # The fields that hold its words.
    searched: ClassVar[tuple[str, ...]]
    id: str
    title: str
    file: str
    # Printed inside a page, and so not again in its own place in the zine.
    embedded: bool = field(default=False, kw_only=True)
    # A further printing of the same thing, which links do not lead to.
    copy: bool = field(default=False, kw_only=True)
    # Written in a manuscript, where quotes curl.
    in_prose: bool = field(default=False, kw_only=True)

    def texts(self) -> Iterator[str]:
        """Its Markdown in reading order, for the site's search. A table's entries are apart."""
        return texts_in(self)

    @property
    def path(self) -> str:
        return f"{self.folder}/{file_name(self.id)}.html"

    @property
    def template(self) -> str:
        """Its template's name in templates/site/ and templates/print/, without the ending."""
        return self.kind

    @property
    def anchor(self) -> str:
        return f"{self.kind}-{self.id}"

    @property
    def in_pdf(self) -> bool:
        return True

    @property
    def rolls_on(self) -> tuple[str, ...]:
        """The ids of the tables that its page on the site rolls, other than its own."""
        return ()

    @property
    def pdf_path(self) -> str | None:
        """Where it is also published as a fillable PDF of its own."""
        return None

    @property
    def sizes(self) -> dict[str, int]:
        """The boxes of each track, for the lock."""
        return {}


def texts_in(value: object) -> Iterator[str]:
    """Every text among the fields that `searched` names, however deep."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        yield from (text for each in value for text in texts_in(each))
    else:
        for name in getattr(value, "searched", ()):
            yield from texts_in(getattr(value, name))
