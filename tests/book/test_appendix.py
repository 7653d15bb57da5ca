"""The appendix, read back from the site and held against enumeration and known answers."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest
from bs4 import BeautifulSoup
from checkout import CHECKOUT

import rollpress as api
from rollpress.book.odds.charts import bar_chart
from rollpress.book.odds.tables import rolls_to_repeat
from rollpress.text.numbers import number, percent

MUFFIN = (CHECKOUT / "rules/muffin.yaml").read_text("utf-8")


def article(root, name):
    outcome = api.build(root, only="html")
    assert outcome.problems == ()
    html = (root / f"site/appendix/{name}.html").read_bytes()
    return BeautifulSoup(html, "html.parser").article


def rows(element):
    return [[cell.text for cell in row.select("th, td:not(.bar)")] for row in element.select("tr")]


def ask(project, question):
    return project({"tables/t.txt": "a\nb", "zine.yaml": f"odds:\n- {question}"})


@pytest.mark.parametrize(
    "weights", [[1], [1, 1], [1] * 6, [5, 1, 1, 1], [1, 2, 3, 4, 5, 6], [2, 2, 1, 1, 1, 3]]
)
def test_repeats_against_enumeration(weights):
    chances = [Fraction(weight, sum(weights)) for weight in weights]

    def repeated(rolls):
        runs = product(range(len(chances)), repeat=rolls)
        return sum(prod(chances[i] for i in run) for run in runs if len(set(run)) < rolls)

    rolls = rolls_to_repeat(chances)
    assert repeated(rolls - 1) < Fraction(1, 2) <= repeated(rolls)


def test_birthdays():
    assert rolls_to_repeat([Fraction(1, 365)] * 365) == 23


def test_rounding_never_claims_certainty():
    assert [percent(p) for p in (0, 1e-7, Fraction(1, 16), 0.5, 1 - 1e-7, 1)] == [
        *("0%", "<0.01%", "6.3%", "50%", ">99.99%", "100%")
    ]
    assert [number(v) for v in (-0.01, -2.25, 1234.5)] == ["0.0", "−2.3", "1,234.5"]


def test_tables(project):
    root = project(
        {
            "tables/even.txt": "".join(f"E{n}\n" for n in range(330)),
            "tables/bell.yaml": "roll: 2d6\nentries:\n- 2-6: Low\n- 7: Mid\n- 8-12: High",
        }
    )
    found = rows(article(root, "odds-tables"))
    assert ["Even", "d10×d3×d12r", "330", "1/330 (0.3%)", "1/12 (8.3%)", "22"] in found
    assert ["Mid", "1/6", "16.7%"] in found
    assert not any("E1" in row for row in found)


def test_a_game(project):
    page = article(project({"rules/muffin.yaml": MUFFIN}), "odds-of-muffin")
    found = rows(page)
    assert ["Turns", "10.44", "5.77", "7.45"] in found
    assert ["Staleness boxes", "50", "30", "40"] in found
    exact, sampled = next(row[1:] for row in found if row[0] == "Staleness, at the end")
    mean, margin = map(float, sampled.split(" ± "))
    assert exact == "33.06"
    assert abs(mean - 33.061359) < 2 * margin
    assert "peak at 48 or less" in page.text
    assert "overflows in 7.2%" in page.text
    assert all(chart["aria-label"] for chart in page.select("figure svg"))


def test_bands_against_modifiers(project):
    question = "{roll: 2d6, bands: {miss: 6 or less, partial: 7-9, full: 10+}, modifiers: -1 to 1}"
    found = rows(article(ask(project, question), "odds-rolls"))
    assert found[2] == ["2d6", "5/12 (41.7%)", "5/12 (41.7%)", "1/6 (16.7%)"]
    assert found[3] == ["2d6 + 1", "5/18 (27.8%)", "4/9 (44.4%)", "5/18 (27.8%)"]


@pytest.mark.parametrize(
    ("roll", "modified"), [("d20 >= 15", "d20 + 1 >= 15"), ("14 < d20", "14 < d20 + 1")]
)
def test_a_modifier_is_added_to_the_die_of_a_test(project, roll, modified):
    question = f"{{roll: {roll}, bands: {{miss: 0, hit: 1+}}, modifiers: 0 to 2}}"
    found = rows(article(ask(project, question), "odds-rolls"))
    assert found[2] == [modified, "13/20 (65%)", "7/20 (35%)"]


def coins(*worths):
    return "1 + " + " + ".join(f"{worth}*coin" for worth in worths)


@pytest.mark.parametrize(
    ("question", "ways"),
    [
        (f"roll: {coins(1, 2, 1, 1)}, claims: d6", [1, 3, 4, 4, 3, 1]),
        (f"roll: {coins(1, 2, 4, 8, 1, 2, 1)}, claims: d20", [1, 3, 5, 7, *[8] * 12, 7, 5, 3, 1]),
        (
            "roll: d16 + d4, claims: d20, bands: {a: 1-5, b: 6-10, c: 11-15, d: 16-20}",
            [10, 20, 20, 14],
        ),
    ],
)
def test_an_audit_shows_the_unfairness(project, question, ways):
    page = article(ask(project, f"{{{question}}}"), "odds-rolls")
    assert "is not a fair" in page.text
    assert [int(row[1]) for row in rows(page.select_one(".figures tbody"))] == ways


def test_the_replacement_is_fair_on_the_same_coins(project):
    question = f"{{roll: {coins(1, 2, 4, 1, 2, 4, 1, 2, 1, 2)}, claims: d20}}"
    page = article(ask(project, question), "odds-rolls")
    audit = {row[0]: row[1] for row in rows(page.select_one(".figures tbody"))}
    assert (audit["1"], audit["11"], audit["21"]) == ("1", "108", "1")
    flips = {row.td.text: row.th.text for row in page.select(".embed tbody tr")}
    assert flips.pop("roll again")
    assert list(flips) == [str(face) for face in range(1, 21)]
    assert len(set(flips.values())) == 20
    assert all(len(run) == 5 and set(run) <= set("HT") for run in flips.values())


def test_a_fair_recipe_passes(project):
    page = article(ask(project, f"{{roll: {coins(1, 2, 4)}, claims: d8}}"), "odds-rolls")
    assert "is a fair d8" in page.text


def test_exploding_dice_say_that_they_are_cut_short(project):
    assert "cut short" in article(ask(project, "roll: d6!"), "odds-rolls").text


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("{roll: 2d6, bands: {low: 2-6, high: 8+}}", "7 falls in no band"),
        ("{roll: 2d6, bands: {low: 2-7, high: 7+}}", "`low` and `high`"),
        ("{roll: 2d6, bands: {low: some}}", "not a range"),
        ("{roll: 2d}", ""),
    ],
)
def test_a_bad_question_has_its_line(project, question, words):
    (problem,) = api.check(ask(project, question)).problems
    assert (problem.file, problem.line) == ("zine.yaml", 2)
    assert words in problem.message


@pytest.mark.parametrize(
    "chances", [{5: 1.0}, {-3: 0.5, 10**9: 0.5}, dict.fromkeys(range(999), 1e-3)]
)
@pytest.mark.parametrize("cut", [None, 7])
def test_a_chart_stays_in_its_frame(chances, cut):
    chart = bar_chart("t", "d", chances, cut=cut)
    assert 3 <= len(chart.marks) <= 30
    assert all(0 <= m.x <= chart.width and 0 <= m.y <= chart.height for m in chart.marks)


def test_references_and_coins_read_as_they_do_in_the_tables(project):
    root = project(
        {
            "tables/a.yaml": "bag: coins\nentries: [{text: 'Meet [[b]]', weight: 127}, Rain]",
            "tables/b.yaml": "title: Marsh beasts\nentries: [Eel, Pike]",
        }
    )
    assert api.build(root, only="html").ok
    page = (root / "site/appendix/odds-tables.html").read_text("utf-8")
    assert "Meet Marsh beasts" in page and "7 coins" in page
