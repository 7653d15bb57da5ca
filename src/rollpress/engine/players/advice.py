"""A strategy card as the book prints it. Plain data."""

from rollpress.engine.results import Results
from rollpress.immutable import immutable


@immutable
class CardLine:
    """Take the option if the value of `name` is `limit` or more; or, if not `above`, or less."""

    option: str
    # Nothing for a line that always applies.
    name: str = ""
    above: bool = True
    limit: int = 0


@immutable
class Advice:
    """The player follows the first line that applies and whose option is open."""

    lines: tuple[CardLine, ...]
    results: Results
