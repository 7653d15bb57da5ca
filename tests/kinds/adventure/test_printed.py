"""The pages, read back as a player would read them."""

import json
import re
from collections import Counter
from fractions import Fraction

import pdfplumber
import pytest
from bs4 import BeautifulSoup
from checkout import CHECKOUT
from player import places_on_site, play, ways

import rollpress as api

OVERLAPPING = [
    {"weight": 3, "tags": {"level": 1}, "bonus": 2},
    {"weight": 2, "tags": {"level": "1-2"}, "difficulty": 15},
    {"tags": {"level": 2}, "stat": "nerve"},
    {"tags": {"level": "1-2"}},
    {"weight": 3, "tags": {"level": 2}},
]
TWO_SLOTS = [{"slot": f"Level {n}", "where": {"level": n}} for n in (1, 2)]


@pytest.fixture
def site(project):
    """Build the adventure; the result reads a page, and has the build's `problems` and `root`."""

    def build(text, others=()):
        def page(path):
            return BeautifulSoup((root / "site" / path).read_bytes(), "html.parser").article

        root = project({"rules/quest.yaml": text, **dict(others)})
        page.root, page.problems = root, api.build(root, only="html").problems
        return page

    return build


def rows_of(page):
    return [[cell.text for cell in row.select("td")] for row in page.select("tbody tr")]


def test_the_odds_are_those_of_the_printed_dice(site, written, rollpress, tmp_path):
    page = site(written(OVERLAPPING, TWO_SLOTS))
    adventure = page("adventures/quest.html")
    assert "already ticked, throw all that table’s dice again" in adventure.text
    faces = []
    for embed, sides in zip(adventure.select(".embed"), ([6], [8]), strict=True):
        (tmp_path / "slot.html").write_text(str(embed), "utf-8")
        faces.append(ways(play(places_on_site(tmp_path / "slot.html"), sides)))
    met = Counter()
    for first, throws in faces[0].items():
        fresh = {name: count for name, count in faces[1].items() if name != first}
        for second, count in fresh.items():
            chance = Fraction(throws, faces[0].total()) * Fraction(count, sum(fresh.values()))
            met.update({first: chance, second: chance})

    result = json.loads(rollpress("simulate", page.root / "rules/quest.yaml", "--json").stdout)
    assert {each["title"]: each["chance"] for each in result["encounters"]} == pytest.approx(met)
    repeats = f"{float(sum(chance**2 for chance in met.values())):.2f}"
    rows = rows_of(page("appendix/odds-of-quest.html"))
    assert ["Encounters, on average", repeats] in [row[:2] for row in rows]
    # (3 × 60% + 2 × 40% + 60%) / 6, and wits +2 against 15 with a bonus of 0 to 3.
    assert ["Level 1", "53.3%"] in rows and ["wits 15", "40–55%"] in rows


def test_a_small_pool_is_a_warning_a_row_and_a_rule(site, written):
    story = [{"slot": "First"}, {"slot": "Second", "where": {"stat": "nerve"}}]
    text = written([{}, {"weight": 2}, {"stat": "nerve"}], story, coverage={"target": 2})
    page = site(text)
    (problem,) = page.problems
    assert problem.severity == "warning" and "`Second` is too small" in problem.message
    assert '"Second"' in text.splitlines()[problem.line]
    rows = rows_of(page("appendix/odds-of-quest.html"))
    assert ["Second", "stat nerve", "1", "2", "too small: 25%"] in rows
    assert ["all", "2 of 2", "1 of 2 !"] in rows
    first, second = page("adventures/quest.html").select(".embed")
    assert "go on with the story" in second.text and "go on" not in first.text


def test_a_handout_is_rolled_and_the_table_form_is_not(site, written):
    text = "{name} sees 2d1+1 [[birds]] near {their} {weapon}."
    hero = {"name": "*D4* <script>", "weapon": "d6 [[oar]]", "stats": {"wits": -1}}
    page = site(written([{"text": text}], heroes=[hero]), {"tables/birds.txt": "herons"})
    assert page.problems == ()
    table, handout = page("adventures/quest.html"), page("adventures/quest-handout-1.html")
    assert "The hero sees 2d1+1 Birds near their weapon." in table.text
    assert table.select_one(".scene a")["href"] == "../tables/birds.html"
    assert "*D4* <script> sees 3 herons near their d6 [[oar]]." in handout.text
    assert handout.select_one(".check").text == "d20 − 1 (wits) against 11"


@pytest.mark.parametrize(
    ("text", "said"),
    [("[[brids]]", "did you mean `birds`?"), ("[[birds, twice, no repeats]]", "2 different")],
)
def test_a_faulty_reference_is_reported_once(site, written, text, said):
    source = written([{"success": text}])
    (problem,) = site(source, {"tables/birds.txt": "herons"}).problems
    assert said in str(problem) and text in source.splitlines()[problem.line - 1]


def test_the_seed_decides_the_handouts(site, written):
    def handout(seed):
        text = written([{"text": "d1000"}] * 12, [{"slot": "Any", "times": 6}], seed=seed)
        return site(text)("adventures/quest-handout-1.html").text

    first = handout(1)
    assert len(set(re.findall(r"E\d+", first))) == 6
    assert handout(2) != first == handout(1)


def test_each_handout_has_its_own_page(project, written):
    quest = written(OVERLAPPING, TWO_SLOTS, title="Quest", handouts=2)
    order = "chapters: [{contents: [quest, after]}]"
    root = project({"rules/quest.yaml": quest, "tables/after.txt": "A\nB", "zine.yaml": order})
    assert {each.severity for each in api.build(root, only="pdf").problems} <= {"note"}
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        pages = [page.extract_text().splitlines() for page in pdf.pages[2:]]
    handouts = [lines for lines in pages if any("(she/her):" in line for line in lines)]
    assert [lines[1] for lines in handouts] == ["Quest: Ada (1)", "Quest: Ada (2)"]
    assert all(lines[-2].endswith("Lost.") for lines in handouts)


def test_the_manuals_examples_build(site):
    manual = (CHECKOUT / "docs/adventures.md").read_text("utf-8")
    adventure, pool = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    salvage = (CHECKOUT / "tables/salvage.yaml").read_bytes()
    page = site(adventure, {"rules/church-plate.yaml": pool, "tables/salvage.yaml": salvage})
    assert page.problems == ()
    assert "Tibby sets out at dawn. She is not" in page("adventures/quest-handout-1.html").text
    assert "Fenn sets out at dawn. They are not" in page("adventures/quest-handout-2.html").text


def test_simulate_marks_sampled_figures(rollpress):
    sample = CHECKOUT / "rules/leaven.yaml"
    exact = rollpress("simulate", sample).stdout
    assert "All are exact." in exact and "≈" not in exact
    assert "≈4.00" in rollpress("simulate", sample, "--games", 500).stdout
    assert rollpress("simulate", sample, "--games", 200_001).exit_code == 2
