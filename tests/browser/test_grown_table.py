"""A table that has grown since its printing is rolled as the page says."""

from browser.tray import enter, numbered, table, visit

import rollpress as api
from rollpress.publish.cache import Cache
from rollpress.publish.freezing import write_printing
from rollpress.publish.prepare import prepare


def test_the_first_throw_picks_the_part_and_roll_again_starts_over(tab, project):
    root = project({"tables/t.yaml": table(numbered(20))})
    write_printing(root, "first", prepare(root, Cache(root))[0], lambda _: None)
    assert api.build(project({"tables/t.yaml": table(numbered(23)[::-1])}), only="html").ok
    visit(tab, (root / "site/tables/t.html").as_uri())
    results = enter(tab, "3 14", "6 1", "6 4 2 20")
    assert [result["text"] for result in results] == ["E14", "E23", "E20"]
