"""The sample zine shows each kind of table, and has no filler."""

import pytest
from checkout import CHECKOUT

from rollpress.publish.cache import Cache
from rollpress.publish.prepare import prepare

pytestmark = pytest.mark.thorough


def test_the_sample_has_its_showpieces():
    root = CHECKOUT
    book, problems = prepare(root, Cache(root))
    assert problems == []
    found = {s.id: (len({e.cells for e in s.table.entries}), s.notation) for s in book.tables}
    assert found["hexes"] == (330, "d10×d3×d12r")
    assert found["flotsam"] == (343, "d8r×d8r×d8r")
    assert found["rumours"] == (23, "d4×d6")
    assert found["islanders"] == (36, "d66")
    assert found["beasts"] == (12, "d20")
    assert found["tide"] == (7, "2d6")
