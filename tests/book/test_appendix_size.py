"""What the appendix prints for a player, and what it keeps for the designer."""

import pytest
from bs4 import BeautifulSoup
from checkout import CHECKOUT

import rollpress as api
from rollpress.book.odds.appendix import in_full
from rollpress.book.parts import Figures, OnSite
from rollpress.publish.cache import Cache
from rollpress.publish.prepare import prepare
from rollpress.tables.references import misses

pytestmark = pytest.mark.thorough

DUEL = (CHECKOUT / "rules/duel.yaml").read_text("utf-8")


def articles(root):
    book, problems = prepare(root, Cache(root))
    return {each.id: each for each in book.sections if each.id.startswith("odds-")}, problems


def in_print(root):
    found = articles(root)[0].values()
    return [part for article in found for part in article.parts if not isinstance(part, OnSite)]


def rows(parts):
    return [row for part in parts if isinstance(part, Figures) for row in part.rows]


def site_page(root, name):
    assert api.build(root, only="html").ok
    return BeautifulSoup((root / "site" / name).read_bytes(), "html.parser").article


def test_plain_tables_print_no_appendix(project):
    root = project(
        {
            "tables/even.txt": "".join(f"E{n}\n" for n in range(20)),
            "tables/ranges.csv": "d100,Result\n1-70,Rain\n71-100,Sun\n",
        }
    )
    assert in_print(root) == []
    assert "1/20 (5%)" in site_page(root, "appendix/odds-tables.html").text


def test_the_designers_figures_print_only_in_full(project, texts):
    for setting, is_printed in (("true", False), ("full", True)):
        root = project({"rules/duel.yaml": DUEL, "zine.yaml": f"appendix: {setting}"})
        assert api.build(root).ok
        printed = " ".join(texts(root / "site/zine.pdf"))
        assert "Won 86.7%" in printed
        assert ("sampled games" in printed) == is_printed
        assert "sampled games" in (root / "site/appendix/odds-of-duel.html").read_text("utf-8")


def test_a_sweep_names_both_axes_as_the_sheet_does(project):
    rules = DUEL.replace("stamina: [14, 18, 24]", "foe_stamina: [10, 12]")
    page = site_page(project({"rules/duel.yaml": rules}), "appendix/odds-of-duel.html")
    assert [th.text for th in page.select(".sweep thead th")] == [
        "Skill",
        "His stamina",
        "10",
        "12",
    ]
    assert "His wounds, at the end" in page.text and "foe" not in page.text


@pytest.mark.parametrize("count", [15, 60])
def test_linked_tables_take_room_in_step_with_their_number(project, count):
    table = "entries: [A, B, C, D, 'See [[t{}]]', 'Then [[t{}]]']"
    files = {
        f"tables/t{n}.yaml": table.format((n + 1) % count, (n + 7) % count) for n in range(count)
    }
    root = project(files)
    assert len(rows(in_print(root))) == count
    assert len(rows(in_full(articles(root)[0]["odds-chains"].parts))) < 800 + 10 * count


def test_a_tangle_costs_only_the_tables_that_enter_it(project, monkeypatch):
    monkeypatch.setattr(misses, "MOST_WORK", 2_000_000)
    files = {
        "tables/knot.yaml": "entries: [Calm, {text: 'More [[knot]]', weight: 999}]",
        "tables/door.yaml": "entries: [Shut, 'Open on [[knot]]']",
        "tables/road.yaml": "entries: [Dust, Mud, Stones, 'Meet [[folk]]']",
        "tables/folk.yaml": "entries: [Tinker, Drover]",
    }
    found, problems = articles(project(files))
    (note,) = [problem for problem in problems if problem.severity == "note"]
    assert "`door`, `knot`" in note.message
    assert rows(found["odds-chains"].parts) == [("[Road](road)", "**25%**\xa0Folk")]


def test_a_far_result_is_rare_and_a_sure_one_is_certain(project):
    files = {
        f"tables/t{n}.yaml": f"entries: [{{text: Stop, weight: 99}}, 'On to [[t{n + 1}]]']"
        for n in range(9)
    }
    files["tables/t9.yaml"] = "entries: ['A [[end]]', 'B [[end]]', 'C [[end]]']"
    files["tables/end.yaml"] = "entries: [Gold, Lead]"
    found = rows(in_full(articles(project(files))[0]["odds-chains"].parts))
    ends = [row[1] for row in found if row[0] == "**A roll on End**"]
    assert (len(ends), ends[0], ends[-1]) == (10, "**<0.01%**", "**100%**")


def test_products_keep_their_stars(project):
    group = """
    kind: group
    rows: 2
    members:
      - {name: rat, number: 2, one_of: ["d4*10 gp"]}
      - {name: bat, number: 2, one_of: ["d6*10 sp or 2*d4 cp"]}
    """
    loot = "entries: [{text: d6*10 gp, weight: 2}, 3*4 ft rug]"
    root = project({"rules/g.yaml": group, "tables/loot.yaml": loot})
    for name in ("tables/g.html", "appendix/odds-of-g.html"):
        text = site_page(root, name).text
        assert "d4*10 gp" in text and "d6*10 sp or 2*d4 cp" in text
    text = site_page(root, "appendix/odds-tables.html").text
    assert text.count("d6*10 gp") == text.count("3*4 ft rug") == 1
