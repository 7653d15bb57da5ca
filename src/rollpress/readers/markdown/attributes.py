"""`{#anchor .class key=value}`, after a heading, a box's colons, a picture or words in brackets."""

import re
from dataclasses import field

from rollpress.immutable import immutable
from rollpress.readers.boxes import classes_of
from rollpress.readers.markdown.source import Excerpt

_ONE = r"""[#.][\w-]+|[\w-]+=(?:"[^"]*"|'[^']*'|[^\s"'{}]+)"""
ATTRIBUTE_LIST = rf"\{{:?(?>(?:[ \t]*(?:{_ONE}))+)[ \t]*\}}"


@immutable
class Attributes:
    anchor: str = ""
    classes: tuple[str, ...] = ()
    values: dict[str, str] = field(default_factory=dict)


def attributes_in(text: str) -> Attributes:
    found = re.findall(_ONE, text)
    pairs = (each.partition("=") for each in found if each[0] not in "#.")
    return Attributes(
        next((each[1:] for each in found if each[0] == "#"), ""),
        classes_of(each for each in found if each[0] == "."),
        {key: value[1:-1] if value[0] in "\"'" else value for key, _, value in pairs},
    )


def ending_attributes(source: Excerpt) -> tuple[Excerpt, Attributes]:
    """Returns a heading's or a title's text, and the attributes that it ended with."""
    found = re.search(rf"(?:(?<![\])])|(?<=\]\]))(?:{ATTRIBUTE_LIST})\s*$", source.text)
    if not found:
        return source, Attributes()
    return source.part(0, found.start()).strip(), attributes_in(found[0])
