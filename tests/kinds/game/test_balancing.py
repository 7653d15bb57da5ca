"""Players, `expect`, the lock, decks made of tables and tuning, as an author meets them."""

import json
from math import comb, hypot

import pytest
from bs4 import BeautifulSoup

import rollpress as api

# Leaping wins with chance edge/20; plodding needs three throws of 2 or more, 125/216.
LEAP = """
params: {edge: 10, steps: 3}
state: {walked: 0}
aim: chance of over
turn:
  - choose:
      - {name: Leap, if: walked == 0, do: [{if: d20 <= edge, then: end over}, end wet]}
      - {name: Plod, do: [{if: d6 == 1, then: end wet}, walked += 1]}
  - {if: walked == steps, then: end over}
players:
  bold: {Leap: always}
"""
DRAWS = """
decks: {prompts: {table: prompts}}
state: {storms: 0}
turn:
  - card = draw(prompts)
  - {if: card is storm, then: storms += 1}
  - {if: turn == 3, then: end done}
sheet:
  tracks: [{label: Storms, of: storms, cover: 100%, per_row: 1}]
"""


def prompts(storms):
    tags = ["storm"] * storms + ["calm"] * (6 - storms)
    return "entries:\n" + "".join(
        f"  - {{text: Day {day}, tags: {{weather: {tag}}}}}\n" for day, tag in enumerate(tags)
    )


def words(root, path):
    return " ".join(BeautifulSoup((root / path).read_bytes(), "html.parser").get_text(" ").split())


@pytest.fixture
def tune(project, rollpress):
    def run(*options, rules=LEAP):
        return rollpress("tune", project({"rules/it.yaml": rules}) / "rules/it.yaml", *options)

    return run


def test_tune_lists_the_nearest_first_with_their_misses(tune):
    wants = "--want", "chance of over = 40%", "--want", "mean turns = 3.5"
    found = json.loads(
        tune(*wants, "--vary", "edge=2-10 by 4", "--vary", "steps=3-6", "--json").stdout
    )

    def miss(edge, steps):
        plod = (5 / 6) ** steps
        chance, turns = (plod, 6 * (1 - plod)) if plod > edge / 20 else (edge / 20, 1)
        return hypot(chance / 0.4 - 1, turns / 3.5 - 1)

    misses = sorted(miss(edge, steps) for edge in (2, 6, 10) for steps in range(3, 7))
    assert [each["miss"] for each in found] == pytest.approx(misses[:5])
    assert found[0]["params"] == {"edge": 2, "steps": 5}
    assert found[0]["figures"]["chance of over"] == pytest.approx((5 / 6) ** 5)


def test_tune_says_what_is_out_of_reach(tune):
    said = tune("--want", "chance of over for bold = 90%", "--vary", "edge=1-12").stdout
    assert "is out of reach: the highest is 60%, with edge=12" in said
    assert (
        "out of reach" not in tune("--want", "chance of over = 60%", "--vary", "edge=1-12").stdout
    )


def test_tune_samples_on_every_core_as_it_does_on_one(tune, monkeypatch):
    options = "--want", "chance of over = 70%", "--vary", "edge=12-16", "--games", 2000, "--json"
    alone = json.loads(tune(*options).stdout)
    monkeypatch.setattr("rollpress.publish.pool.WORTH_STARTING", -1)
    assert json.loads(tune(*options).stdout) == alone
    assert (alone[0]["params"], alone[0]["method"]) == ({"edge": 14}, "sampled")


def test_tune_leaves_out_settings_that_cannot_be_played(tune):
    rules = "params: {n: 1}\nstate: {x: 0}\nturn: [x = 12 // n, end done]"
    result = tune("--want", "mean x = 4", "--vary", "n=0-4", "--json", rules=rules)
    assert json.loads(result.stdout)[0]["params"] == {"n": 3}
    assert "it.yaml:3: warning: 1 of the settings cannot be played; with n=0" in result.stderr


@pytest.mark.parametrize(
    ("want", "vary", "message"),
    [
        ("chance of ovr = 5%", "edge=1-3", "chance of over"),
        ("chance of over", "edge=1-3", "cannot read"),
        ("chance of over = 150%", "edge=1-3", "cannot be a chance"),
        ("mean turns = 2", "egde=1-3", "unknown param `egde`"),
        ("mean turns = 2", "edge=9-3", "must run upwards"),
        ("mean turns = 2", "edge", "cannot vary"),
        ("mean turns = 2", "edge=1-9999999", "over 100,000 values"),
    ],
)
def test_tune_refuses_what_it_cannot_read(tune, want, vary, message):
    result = tune("--want", want, "--vary", vary)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_rule_change_is_caught_by_expect_and_named_by_the_lock(project):
    rules = LEAP + "expect: {chance of over: 55% to 60%, mean turns for bold: at most 1}"
    assert api.build(project({"rules/it.yaml": rules}), only="html").problems == ()
    built = api.build(
        project({"rules/it.yaml": rules.replace("edge: 10", "edge: 13")}), only="html"
    )
    (problem,) = built.problems
    assert (problem.line, problem.severity) == (12, "warning")
    assert "`chance of over` is 65%, which is 5.0 points above the 55% to 60%" in problem.message
    assert "chance of over for best: 57.9% -> 65.0% (it)" in built.report


def test_the_book_prints_and_quotes_every_player(project):
    page = "# P\n\n{{ game('it').endings.over }} or {{ game('it').players.bold.endings.over }}"
    root = project({"rules/it.yaml": LEAP, "pages/p.md": page})
    assert api.build(root, only="html").problems == ()
    assert "57.9% or 50%" in words(root, "site/pages/p.html")
    (odds,) = (root / "site/appendix").glob("*of-it*")
    for row in ("Best play 57.9%", "Bold 50%", "Random play 53.9%", "Choose Plod"):
        assert row in words(root, odds)


def test_a_sheet_holds_the_games_of_every_player(figures):
    sheet = "sheet: {tracks: [{label: Walked, of: walked, per_row: 1}]}"
    found = figures(LEAP + sheet, "--set", "edge=19")
    assert found["state"]["walked"]["mean"] == 0
    assert (found["tracks"][0]["boxes"], found["tracks"][0]["player"]) == (3, "random")


def test_a_sweep_shows_several_figures(figures):
    sweep = "sweeps: [{show: [chance of over, chance of over for bold], over: {edge: [5, 15]}}]"
    best, bold = ([row[0] for row in each["cells"]] for each in figures(LEAP + sweep)["sweeps"])
    assert (best, bold) == (pytest.approx([125 / 216, 0.75]), pytest.approx([0.25, 0.75]))


@pytest.mark.parametrize("bag", ["standard", "cards"])
def test_a_dealt_table_played_as_printed_has_the_printed_odds(project, rollpress, bag):
    table = """entries:
      - {text: Calm, weight: 11}
      - {text: Gale, weight: 4, tags: [storm]}
      - {text: Never, weight: 0, tags: [storm]}
      - {text: Fog}
    """
    root = project(
        {"zine.yaml": f"bag: {bag}", "rules/it.yaml": DRAWS, "tables/prompts.yaml": table}
    )
    api.build(root, only="html")
    page = words(root, "site/tables/prompts.html")
    assert "Make a deck of just these cards: A–K♠ and A–3♣." in page
    assert "stays out" in page and "Throw" not in page
    assert all(row in page for row in ("A–J♠ Calm", "Q–K♠, A–2♣ Gale", "— Never", "3♣ Fog"))
    found = json.loads(rollpress("simulate", root / "rules/it.yaml", "--json").stdout)
    assert found["state"]["storms"]["chances"]["0"] == pytest.approx(comb(12, 3) / comb(16, 3))


def test_tagging_one_more_prompt_moves_the_odds_and_the_sheet(project, rollpress):
    for storms in (1, 2):
        root = project({"rules/it.yaml": DRAWS, "tables/prompts.yaml": prompts(storms)})
        built = api.build(root, only="html")
        found = json.loads(rollpress("simulate", root / "rules/it.yaml", "--json").stdout)
        assert found["state"]["storms"]["mean"] == pytest.approx(storms / 2)
    assert "Storms: 1 -> 2 boxes (it)" in built.report
    result = rollpress("check", project({"tables/prompts.yaml": prompts(0)}))
    assert "it.yaml:6: error: no card in `prompts` has the tag `storm`" in result.stderr


@pytest.mark.parametrize("roll", ["6d10 >= 8", "d6r"])
def test_dice_that_other_rollers_read_otherwise_get_the_same_note(project, rollpress, roll):
    note = rollpress("odds", roll).stderr.partition("note: ")[2].strip()
    root = project({"rules/it.yaml": f"state: {{x: 0}}\nturn: [x = {roll}, end done]"})
    assert note
    assert f"it.yaml:2: note: {note}" in rollpress("simulate", root / "rules/it.yaml").stderr
