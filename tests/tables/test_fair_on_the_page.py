"""Follow the printed labels for every throw, on the site and in the PDF."""

import json
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from player import places_on_paper, places_on_site, play, ways

import rollpress as api

LONG = " with a tail of words" * 5


def write(project, weights, tail="", settings=""):
    entries = [{"text": f"E{n}{tail}", "weight": weight} for n, weight in enumerate(weights, 1)]
    table = json.dumps({"title": "Things", "entries": entries})
    return project({"tables/things.yaml": table, "zine.yaml": f"title: Z\n{settings}"})


def scheme_of(rollpress, count, settings):
    flags = [word for line in settings.splitlines() for word in ("--" + line).split(": ")]
    return json.loads(rollpress("scheme", count, "--json", *flags).stdout)[0]


def assert_fair(places, scheme, weights):
    results = play(places, [die["sides"] for die in scheme["dice"]])
    counted = ways(results)
    assert {text: Fraction(count, counted.total()) for text, count in counted.items()} == {
        f"E{n}": Fraction(weight, sum(weights)) for n, weight in enumerate(weights, 1)
    }
    # The page also agrees with the JSON, throw for throw.
    holders = [f"E{n}" for n, weight in enumerate(weights, 1) for _ in range(weight)]
    for faces, text in results.items():
        cell = 0
        for die, face in zip(scheme["dice"], faces, strict=True):
            if die["faces"][face - 1] is None:
                assert text is None
                break
            cell = cell * len(set(die["faces"]) - {None}) + die["faces"][face - 1]
        else:
            slot = scheme["cells"][cell]
            assert text == ("roll" if slot is None else holders[slot - 1])


SITE_CASES = [
    *[([1] * n, "", "") for n in (2, 3, 7, 20, 23, 36, 97, 100, 201, 216, 330, 343, 399, 401)],
    *[([1] * n, LONG, "") for n in (23, 100, 330)],
    *[([1] * n, "", "bag: coins") for n in (2, 6, 50)],
    *[([1] * n, "", "bag: cards") for n in (4, 7, 13, 26, 52, 60)],
    *[([1] * n, "", "bag: d6") for n in (18, 35, 100)],
    ([1] * 42, "", "bag: dcc"),
    ([1] * 53, "", "prefer: fewest-rerolls"),
    ([1] * 330, "", "prefer: fewest-dice"),
    ([5, 1, 3, 11], "", ""),
    ([50, 35, 14, 1], "", ""),
    ([200, 1, 129], "", ""),
    ([5, 1, 2], "", "bag: coins"),
]


@pytest.mark.parametrize(("weights", "tail", "settings"), SITE_CASES, ids=lambda v: str(len(v)))
def test_site(project, rollpress, weights, tail, settings):
    root = write(project, weights, tail, settings)
    assert api.build(root, only="html").ok
    places = places_on_site(root / "site/tables/things.html")
    assert_fair(places, scheme_of(rollpress, sum(weights), settings), weights)


@pytest.mark.parametrize(
    ("weights", "tail", "only_die"),
    [
        ([1] * 330, "", None),
        ([1] * 201, " and some more", "d666"),
        ([1] * 399, " and more", None),
        ([1] * 97, "", "d100"),
        ([1] * 36, LONG, "d66"),
        # Blocks longer than a page: the heading must come again after each break.
        ([1] * 40, LONG * 4, None),
        ([60, 1, 30, 29], "", None),
    ],
    ids=lambda v: str(len(v or "")),
)
def test_pdf(project, rollpress, weights, tail, only_die):
    root = write(project, weights, tail)
    assert api.build(root, only="pdf").problems == ()
    places = places_on_paper(root / "site/zine.pdf", only_die)
    assert_fair(places, scheme_of(rollpress, sum(weights), ""), weights)


def test_columns_under_block_headings(project, rollpress):
    weights = [1] * 48
    root = project(
        {"tables/things.csv": "Name,Trade\n" + "".join(f"E{n},Cook\n" for n in range(1, 49))}
    )
    assert api.build(root, only="html").ok
    places = places_on_site(root / "site/tables/things.html")
    assert_fair(places, scheme_of(rollpress, 48, ""), weights)


def test_a_run_of_flips_ends_once_its_result_is_settled(project):
    root = write(project, [5, 1, 2], settings="bag: coins")
    assert api.build(root, only="html").ok
    page = BeautifulSoup((root / "site/tables/things.html").read_text("utf-8"), "html.parser")
    assert [label.text for label in page.select("tbody th")] == ["H, THH", "THT", "TT"]
    assert "until your flips, in order, match" in page.select_one(".instruction").text
    locked = json.loads((root / "zine.lock").read_text("utf-8"))["tables"]["things"]["rolls"]
    assert locked == {"H, THH": "E1", "THT": "E2", "TT": "E3"}


def test_a_die_that_nobody_owns_gets_real_dice(project):
    root = project({"tables/t.yaml": "roll: d7\nentries:\n- 1-4: E1\n- 5-6: E2\n- 7: E3\n"})
    assert api.build(root, only="html").ok
    results = play(places_on_site(root / "site/tables/t.html"), [8])
    assert ways(results) == {"E1": 4, "E2": 2, "E3": 1}
