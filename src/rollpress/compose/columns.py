"""Which sections go in one column of two."""

from rollpress.compose.blocks import Band
from rollpress.compose.book import Section, TableSection
from rollpress.compose.paper import Paper


def is_narrow(section: Section, paper: Paper) -> bool:
    """Prose and sheets span the page, and so does a table that needs more than a column."""
    if paper.columns == 1 or not isinstance(section, TableSection):
        return False
    needs = [shape.needs for shape in section.on_paper if not isinstance(shape, Band)]
    return max(needs, default=0) <= paper.space.width
