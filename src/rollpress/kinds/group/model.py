"""A group as its file describes it, and the rows that stand for it."""

from rollpress.engine.results import Method
from rollpress.immutable import immutable
from rollpress.kinds.derived.model import Derived, Formula


@immutable
class Members:
    """One sort of member in a group."""

    name: str
    plural: str
    number: Formula
    # Rolled for each member, in order.
    each: dict[str, Formula]
    # Words with their weights, of which each member gets one.
    one_of: dict[str, int]


@immutable
class Member:
    # Empty where its sort has no `one_of`.
    word: str
    stats: tuple[int, ...]


# For each row, the members of each sort.
GroupRows = tuple[tuple[tuple[Member, ...], ...], ...]


@immutable
class Group(Derived):
    kind = "group"
    rows: int
    # A pinned scheme.
    dice: str | None
    members: tuple[Members, ...]
    # Rows to measure and print, in place of new ones.
    recorded: GroupRows = ()


@immutable
class Distance:
    """How far one measure of the table's rows is from that of the whole procedure."""

    measure: str
    true_mean: float
    table_mean: float
    # The largest difference in the chance of "at most x", for any x (Kolmogorov's distance).
    gap: float
    # The largest difference in the chance of any set of values (total variation).
    variation: float


@immutable
class GroupFigures:
    rows: GroupRows
    distances: tuple[Distance, ...]
    # How the true odds were found, and how many groups the rows were picked from.
    method: Method
    sampled: int
    # How far a sampled gap may be out, with 95% confidence; 0 when exact.
    margin: float
