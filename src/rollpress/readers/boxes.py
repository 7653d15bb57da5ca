"""The kinds of box, by the names that authors and other programs give them."""

import re
from collections.abc import Iterable

from rollpress.model.document import BOXES

THEMED = (*BOXES, "columns", "wide")
ALIASES = {
    **dict.fromkeys(("descriptive", "readaloud", "boxed-text", "quote", "cite"), "read-aloud"),
    **dict.fromkeys(("monster", "stat-block", "stats"), "statblock"),
    **dict.fromkeys(("sidebar", "infobox"), "aside"),
}


def classes_of(words: Iterable[str]) -> tuple[str, ...]:
    """Returns the names that are safe in an attribute, each after the theme's own name for it."""
    names = [word.lower().lstrip(".") for word in words if re.fullmatch(r"\.?[\w-]+", word)]
    return tuple(dict.fromkeys(each for name in names for each in (ALIASES.get(name, name), name)))
