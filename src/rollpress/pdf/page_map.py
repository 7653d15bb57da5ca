"""Where everything is printed: each node's and each anchor's pages and rectangles."""

from collections.abc import Mapping
from dataclasses import field

from rollpress.immutable import immutable


@immutable
class PageRect:
    """A rectangle in points from the top left corner of a page, which counts from 1."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


@immutable
class PageMap:
    """A name is the `data-node` or the `id` of an element. Every edition has the same map."""

    # One rectangle for each column that the element reaches, in reading order.
    rects: Mapping[str, tuple[PageRect, ...]] = field(default_factory=dict)

    def page_of(self, name: str) -> int | None:
        """Returns the page on which it begins, or None if it is not printed."""
        return next(iter(self.pages_of(name)), None)

    def pages_of(self, name: str) -> list[int]:
        return sorted({rect.page for rect in self.rects.get(name, ())})
