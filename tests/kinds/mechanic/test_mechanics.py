"""Mechanics against every throw, and the faults that their files can have."""

import json
import re
from collections import Counter
from fractions import Fraction
from math import comb, factorial

import pytest
from checkout import CHECKOUT
from known_mechanics import KNOWN, blades, file_of, ironsworn, move, savage, sets

from rollpress.book.mechanics import MechanicSection, OddsAxis


@pytest.fixture
def simulate(project, rollpress):
    def run(text, *options):
        return rollpress("simulate", project({"rules/it.yaml": text}) / "rules/it.yaml", *options)

    return run


@pytest.mark.parametrize("mechanic", KNOWN, ids=lambda each: each.__name__)
def test_each_row_is_what_listing_every_throw_gives(simulate, mechanic):
    assert len(file_of(mechanic).splitlines()) <= 12
    result = simulate(file_of(mechanic), "--json")
    assert not result.stderr
    for row in json.loads(result.stdout)["rows"]:
        throws = Counter(mechanic(*row["params"].values()))
        right = {name: Fraction(throws[name], throws.total()) for name in row["outcomes"]}
        assert row["outcomes"] == {name: str(chance) for name, chance in right.items()}
        assert sum(right.values()) == 1


NO_SIX = "kind: mechanic\nsteps: [p = roll(5d6), p = reroll(p < 6)]\n"
NO_SIX += "outcomes: {Six: highest(p) == 6, None: otherwise}"
TENS = "kind: mechanic\nsteps: p = roll(5d10!)\noutcomes: {Three: count(p >= 8) >= 3, No: else}"


@pytest.mark.parametrize(
    ("text", "settings", "chances"),
    [
        (file_of(move), "modifier=1 edge=1", [0.523148, 0.370370, 0.106481]),
        (file_of(blades), "dice=0", [0, 0.027778, 0.222222, 0.75]),
        (file_of(blades), "dice=3", [0.074074, 0.347222, 0.453704, 0.125]),
        (file_of(ironsworn), "adds=2", [0.231667, 0.436667, 0.331667]),
        (file_of(savage), "trait=8", [1 / 48, 0.246528, 0.8125 - 0.246528, 0.1875 - 1 / 48]),
        (file_of(sets), "dice=5", [0.0856, 0.6976 - 0.0856, 0.3024]),
        (NO_SIX, "", [1 - 0.161506, 0.161506]),
        (TENS, "", [0.225335, 1 - 0.225335]),
    ],
)
def test_reference_values(simulate, text, settings, chances):
    options = (f"--set={each}" for each in settings.split())
    (row,) = json.loads(simulate(text, "--json", *options).stdout)["rows"]
    found = [float(Fraction(each)) for each in row["outcomes"].values()]
    assert found == pytest.approx(chances, abs=2e-6)


def test_a_large_pool_is_not_listed(simulate):
    (row,) = json.loads(simulate(file_of(sets), "--json", "--set=dice=12").stdout)["rows"]
    # Twelve dice with no three alike are k pairs and 12 - 2k single faces.
    ways = sum(comb(10, k) * comb(10 - k, 12 - 2 * k) * factorial(12) // 2**k for k in range(2, 7))
    assert Fraction(row["outcomes"]["Pair"]) == Fraction(ways, 10**12)


@pytest.mark.parametrize(
    ("steps", "outcomes", "line", "message"),
    [
        ("p = roll(2d6)", "A: total(p) > 2, B: highest(p) > 6", 4, "when `p` shows 1, 1"),
        ("p = roll(7d6)", "A: total(p) > 7, B: matches(p) < 2", 4, "`p` shows 1, 1, 1, 1, 1, 1, 1"),
        ("r = 2d6", "A: r > 7, B: r < 7", 4, "covers 16.7% of throws, such as when `r` is 7"),
        ("r = 1", "A: d20 > r, B: r > 1", 4, "the dice in `A` give 1"),
        ("p = roll(2 mark)", "A: p.hit > 0, B: p.hit < 0", 4, "`p` shows blank, blank"),
        ("r = 1", "A: 2d6 + r >= 10, B: 2d6 + r >= 7, C: else", 4, "`A` and `B` each throw"),
        ("r = 1", "A: highest(3d6) == 6 and count(3d6 == 6) >= r, B: else", 4, "pool = roll(3d6)"),
        ("r = 3d6", "A: highest(r) == 6, B: else", 4, "as in `r = roll(3d6)`"),
        ("p = roll(0d6)", "A: highest(p) == 6, B: else", 4, "a pool of no dice has no highest"),
        ("p = roll(mark)", "A: p.hti > 0, B: else", 4, "did you mean `hit`?"),
        ("p = roll(mark)", "A: highest(p) > 0, B: else", 4, "has symbols, not numbers"),
        ("p = roll(2 mrak)", "A: p.hit > 0, B: else", 3, "did you mean `mark`?"),
        ("p = roll(2d6), p += 1", "A: matches(p) > 1, B: else", 3, "cannot hold a number"),
        ("p = roll(2d6!)", "A: count(p == 1) > 1, B: highest(p) > 3, C: else", 4, "`!!` for `!`"),
        ("p = roll(2d6), p = reroll(lowest(p))", "A: p > 6, B: else", 3, "pool == lowest(p)"),
        ("r = d(d2 - 1)", "A: r > 0, B: else", 3, "a die cannot have 0 sides"),
        ("r = d6", "B: otherwise, A: r > 1", 4, "move this one to the end"),
        ("r = d6", "A: r > 1, B: r > 5, C: else", 4, "`B` never comes up"),
        ("end won", "A: d6 > 1, B: else", 3, "name its results under `outcomes`"),
    ],
)
def test_a_fault_is_reported_on_its_line(simulate, steps, outcomes, line, message):
    text = (
        f"kind: mechanic\ndice: {{mark: [blank, hit]}}\nsteps: [{steps}]\noutcomes: {{{outcomes}}}"
    )
    said = simulate(text).stderr
    assert f"it.yaml:{line}: " in said
    assert message in said


def test_a_page_places_the_table_and_quotes_its_cells(project, rollpress):
    page = """# Rules

Three dice: {{ mechanic("blades", dice=3).Critical }}.
Helped: {{ mechanic("move", modifier=1, edge="Helped").weak_hit }}. See [[move]].

![[Action roll]]

The end.
"""
    rules = {"rules/blades.yaml": file_of(blades), "rules/move.yaml": file_of(move)}
    root = project({"pages/rules.md": page, **rules})
    assert rollpress("build", root, "--only", "html", "--strict").exit_code == 0
    html = (root / "site/pages/rules.html").read_text("utf-8")
    parts = ["dice: 7.4%", "Helped: 37%", "mechanics/move.html", "Critical", "34.7%", "The end."]
    places = [html.index(each, html.index("<main")) for each in parts]
    assert places == sorted(places)
    assert html.count('class="stack"') == 7

    (root / "pages/rules.md").write_text('# Rules\n\n{{ mechanic("blades", dice=9).Critical }}')
    said = rollpress("check", root).stderr
    assert "rules.md:3" in said
    assert "no odds with `dice` at 9" in said


def test_the_manuals_examples_build(project, rollpress):
    manual = (CHECKOUT / "docs/mechanics.md").read_text("utf-8")
    first, page, *others = re.findall(r"(?s)```\w+\n(.*?)```", manual)
    files = {f"rules/other-{place}.yaml": text for place, text in enumerate(others)}
    root = project({"rules/action-roll.yaml": first, "pages/p.md": f"# P\n\n{page}", **files})
    assert rollpress("check", root, "--strict").exit_code == 0


@pytest.mark.parametrize(
    ("count", "width", "form"), [(2, 39, "line"), (5, 39, "wrapped"), (9, 39, "rows")]
)
def test_long_or_many_outcomes_take_a_form_that_fits(count, width, form):
    outcomes = tuple(f"Success with {n}" for n in range(count))
    axis = OddsAxis("n", "N", tuple("123"), tuple("123"))
    section = MechanicSection("it", "It", "it.yaml", axes=(axis,), outcomes=outcomes, chances=())
    assert section.form(width) == form
    assert [list(each) for each in section.panels(12)] == (
        [[0], [1], [2]] if count > 2 else [[0, 1], [2]]
    )
