"""A table that has grown since its printing is rolled as the page says."""

import pytest
from browser.test_sheets import press
from browser.tray import enter, load_dice, numbered, roll, table, visit

import rollpress as api
from rollpress.publish.cache import Cache
from rollpress.publish.freezing import write_printing
from rollpress.publish.prepare import prepare

pytestmark = pytest.mark.thorough


def test_the_first_throw_picks_the_part_and_roll_again_starts_over(tab, project):
    root = project({"tables/t.yaml": table(numbered(20))})
    write_printing(root, "first", prepare(root, Cache(root))[0], lambda _: None)
    assert api.build(project({"tables/t.yaml": table(numbered(23)[::-1])}), only="html").ok
    visit(tab, (root / "site/tables/t.html").as_uri())
    results = enter(tab, "3 14", "6 1", "6 4 2 20")
    assert [result["text"] for result in results] == ["E14", "E23", "E20"]


def test_a_sheet_and_draws_outlast_a_new_printing(tab, project, publish):
    log, beasts = (
        "kind: sheet\nlayout: [{field: Name}%s]",
        ["Grey seal", "Marsh hound", "Eel", "Rat"],
    )
    site = publish({"tables/t.yaml": table(beasts), "rules/log.yaml": log % ""})
    tab.goto(site + "/sheets/log.html")
    tab.get_by_label("Name").fill("Wren")
    visit(tab, site + "/tables/t.html")
    press(tab, "No repeats")
    load_dice(tab, 2, 3)
    assert [roll(tab), roll(tab)] == ["Marsh hound", "Eel"]
    root = project({"zine.yaml": "title: Second printing"})
    write_printing(root, "first", prepare(root, Cache(root))[0], lambda _: None)
    grown = ["Gull", "Rat", "Eel", "Kelpie", "Old marsh hound", "Grey seal"]
    publish({"tables/t.yaml": table(grown), "rules/log.yaml": log % ", {field: Trade}"})
    tab.reload()
    assert sorted(roll(tab) for _ in range(4)) == ["Grey seal", "Gull", "Kelpie", "Rat"]
    tab.goto(site + "/sheets/log.html")
    assert tab.get_by_label("Name").input_value() == "Wren"
