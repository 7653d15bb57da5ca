import re
from pathlib import Path

import rollpress


def test_no_pattern_repeats_a_group_possessively():
    """In Python 3.11 that can match wrongly, or crash. An atomic group does the same job."""
    sources = Path(rollpress.__file__).parent.rglob("*.py")
    assert [p.name for p in sources if re.search(r"[^\\]\)[*+?]\+", p.read_text("utf-8"))] == []
