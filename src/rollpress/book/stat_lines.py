"""Find the stat lines in running text: "4 HP, 1 Armour, 8 STR, dagger (d6)"."""

from collections.abc import Iterator
from dataclasses import replace

from rollpress.model.document import Element, Flow, Inset, Paragraph, Passage, walk
from rollpress.model.inlines import text_of
from rollpress.regex import regex

# In letters. A longer paragraph is prose, however it begins.
LONGEST = 260
# A creature's stat line is one of the first so many blocks under its name.
NEAR_ITS_NAME = 3
_LABEL = r"([^\W\d_]{1,12})\.?"
# A number or a roll, and what follows it in brackets: "+2", "2d6", "7 [12]", "1+1* (5hp)".
_VALUE = r"[-+−]?(?:\d*[dDW])?\d[\d+/*%'’′]*(?: ?[(\[][^()\[\]]{1,24}[)\]])?"
_FIGURE = rf"(?:{_VALUE} ?{_LABEL}|{_LABEL}:? {_VALUE})"
_BETWEEN = r"(?:[,;.]| [|·•/–—])? "
_THREE_FIGURES = regex(_BETWEEN.join([_FIGURE] * 3) + r"(?![^\W\d_])")


def is_stat_line(text: str) -> bool:
    """Whether it opens with three figures, each under a name of its own.

    The names have capitals. Where a number comes first, as it does in a list of gear, one of the
    names must also be an abbreviation.
    """
    if len(text) > LONGEST or not (found := _THREE_FIGURES.match(text)):
        return False
    labels = ["HP" if each == "hp" else each for each in found.groups() if each]
    are_names = len(set(labels)) == len(labels) and all(each[0].isupper() for each in labels)
    return are_names and (not any(found.groups()[::2]) or any(map(str.isupper, labels)))


def with_stat_lines(flow: Flow) -> Flow:
    """Returns it with the role `stats` on each. A box or a list has a look of its own."""
    return tuple(map(_marked, flow))


def creatures_in(flow: Flow) -> Iterator[str]:
    """Yields the id of each heading that names a creature; "" if the page's title does."""
    name, blocks = "", 0
    for element in walk(flow):
        if element.heading:
            name, blocks = element.heading.id, 0
        elif isinstance(element, Paragraph) and element.role == "stats" and blocks < NEAR_ITS_NAME:
            yield name
        elif not isinstance(element, Passage):
            blocks += 1


def _marked(element: Element) -> Element:
    if isinstance(element, Inset) and element.is_layout:
        return replace(element, flow=with_stat_lines(element.flow))
    if isinstance(element, Paragraph) and not element.role and is_stat_line(text_of(element.words)):
        return replace(element, role="stats")
    return element
