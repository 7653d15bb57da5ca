"""CriticMarkup's tracked changes, which print as accepted. `text/hidden.py` has its comments."""

from collections.abc import Iterator

from rollpress.readers.markdown.rules import MarkdownDialect
from rollpress.readers.markdown.source import Substitution
from rollpress.text.hidden import outside_code

_WORDS = r"(?:(?!\{[-+~=]{2})[\s\S]){1,5000}?"
_CHANGE = (
    rf"\{{(?:--{_WORDS}--|\+\+(?P<added>{_WORDS})\+\+|==(?P<marked>{_WORDS})=="
    rf"|~~{_WORDS}~>(?P<new>{_WORDS})~~)\}}"
)


def _accepted(text: str) -> Iterator[Substitution]:
    for found in outside_code(_CHANGE, text):
        if kept := next(filter(found.group, ("added", "marked", "new")), None):
            yield found.start(), found.start(kept), ""
            yield found.end(kept), found.end(), ""
        else:
            yield *found.span(), ""


CRITIC = MarkdownDialect(substitutions=_accepted)
