import json
import shutil
from pathlib import Path

import pytest

import rollpress as api
from rollpress.publish.cache import Cache
from rollpress.publish.prepare import prepare

BEASTS = "Grey seal\nMarsh hound\nConger eel, +1\nSoldier crab\n"
RELEASED = Path(__file__).parents[1] / "release/v1/rules"
WEATHER = (
    "kind: process\nmemory: {last: 2}\nroll: clamp(last + d3 - 2, 1, 3)\ncalendar: {days: 14}\n"
)
MAP = "kind: map\ncolumns: 3\nrows: 3\nroll: d6\n"
MAP += "results: {1-3: Sea, 4-6: {name: Lair, text: '[[t]]'}}\n"
GANG = "kind: group\nrows: 6\nmembers: [{name: rat, number: 2d4, each: {hp: d6}}]\n"
HERO = "kind: sheet\npregens: 2\nlayout: [{field: Pet, roll: '[[t]]'}, {stat: Wit, roll: 3d6}]\n"
ROLLED = {"rules/weather.yaml": WEATHER, "rules/map.yaml": MAP, "rules/gang.yaml": GANG}
ROLLED |= {"rules/hero.yaml": HERO, "tables/t.txt": BEASTS}


def rebuild(project, before, after):
    root = project({"tables/t.txt": before})
    assert api.build(root, only="html").problems == ()
    return api.build(project({"tables/t.txt": after}), only="html", strict=True)


def lock_of(root):
    return json.loads((root / "zine.lock").read_bytes())


@pytest.mark.parametrize(
    ("old", "new", "report"),
    [
        ("hound", "hound", None),
        ("Marsh hound", "marsh-hound!", "1 entry reworded"),
        ("hound", "hounds", "1 roll gives another entry"),
        ("+1", "-1", "1 roll gives another entry"),
        ("Grey seal\nMarsh hound", "Marsh hound\nGrey seal", "2 rolls give another entry"),
        ("crab", "crab\nGull\nRat", "d4 -> d6"),
    ],
)
def test_a_draft_s_changes_are_reported_without_a_warning(project, old, new, report):
    outcome = rebuild(project, BEASTS, BEASTS.replace(old, new))
    assert outcome.problems == ()
    assert outcome.report == ((f"t: {report}",) if report else ())


def test_a_new_scheme(project):
    before, after = ("".join(f"E{n}\n" for n in range(count)) for count in (330, 360))
    assert rebuild(project, before, after).report == ("t: d10×d3×d12r -> d6×d6×d10",)


def test_locked_needs_a_lock(project):
    root = project({"tables/t.txt": BEASTS})
    assert not api.build(root, locked=True).ok
    assert [path.name for path in root.iterdir()] == ["tables"]


@pytest.mark.parametrize(
    ("lock", "code"),
    [
        ('{"version": 3}', "newer-format"),
        ("<<<<<<< HEAD", "damaged-lock"),
        ("[]", "damaged-lock"),
        ('{"version": 2, "zine": "a", "tables": {"t": 1}}', "damaged-lock"),
    ],
)
def test_a_lock_that_cannot_be_read_is_left_alone(project, lock, code):
    root = project({"tables/t.txt": BEASTS, "zine.lock": lock})
    assert [problem.code for problem in api.build(root, only="html").problems] == [code]
    assert (root / "zine.lock").read_text() == lock


def test_the_identity_outlasts_the_title_and_differs_between_zines(project, rollpress, tmp_path):
    root = project({"tables/t.txt": BEASTS, "zine.yaml": "title: Fen"})
    first = prepare(root, Cache(root))[0].identity
    api.build(root, only="html")
    project({"zine.yaml": "title: Fens", "tables/t.txt": "Gull\nRat"})
    assert prepare(root, Cache(root))[0].identity == first
    for name in "ab":
        rollpress("init", tmp_path / name)
    assert lock_of(tmp_path / "a")["zine"] != lock_of(tmp_path / "b")["zine"]


def test_locked_watches_all_that_is_rolled_on_or_was_rolled(project):
    root = project(ROLLED)
    assert api.build(root, only="html").ok
    for name, old, new in [
        ("weather", "d3 - 2", "d5 - 3"),
        ("weather", "roll", "seed: 5\nroll"),
        ("map", "rows", "seed: 5\nrows"),
        ("map", "1-3: Sea, 4-6", "1-2: Sea, 3-6"),
        ("gang", "rows", "seed: 5\nrows"),
        ("hero", "pregens", "seed: 5\npregens"),
        ("hero", "3d6", "3d6 + 0"),
    ]:
        file = f"rules/{name}.yaml"
        project(ROLLED | {file: ROLLED[file].replace(old, new)})
        (problem,) = api.build(root, only="html", locked=True).problems
        assert (problem.code, f"{name}: " in problem.hint) == ("lock-differs", True)
    project(ROLLED | {"rules/gang.yaml": f"# Rats\n\n{GANG}"})
    assert api.build(root, only="html", locked=True).ok


def test_what_was_rolled_is_kept_when_a_seed_gives_other_dice(project):
    """Another release is played by a lock that was rolled from other seeds."""
    other = {name: text + "seed: 9\n" * name.startswith("rules") for name, text in ROLLED.items()}
    root = project(other)
    api.build(root, only="html")
    earlier, pages = lock_of(root), {p: p.read_bytes() for p in root.glob("site/*/*.html")}
    api.build(project(ROLLED), only="html")
    now = lock_of(root)
    assert set(now["rolled"]) == {
        *("gang: rows", "hero: pregens", "map: key", "map: map", "weather: calendar")
    }
    for name, rolled in earlier["rolled"].items():
        assert rolled["results"] != now["rolled"][name]["results"]
        rolled["source"] = now["rolled"][name]["source"]
    project({"zine.lock": json.dumps(earlier)})
    assert api.build(root, only="html", locked=True).ok
    assert [path.name for path, data in pages.items() if path.read_bytes() != data] == []

    earlier["rolled"]["map: map"]["results"][0][0] = 99
    project({"zine.lock": json.dumps(earlier)})
    assert [p.code for p in api.build(root, only="html").problems] == ["damaged-lock"]


def test_format_1_is_migrated_whole(project):
    rolls = {"H??, THH": "Ash", "THT": "Elm", "TT?": "Oak"}
    tables = {"t": {"dice": "coin×coin×coin", "rolls": rolls}}
    first = json.dumps({"version": 1, "tables": tables, "tracks": {"gone": {"Wounds": 12}}})
    table = "bag: coins\nentries: {Ash: 5, Elm: 1, Oak: 2}"
    root = project({"tables/t.yaml": table, "rules/weather.yaml": WEATHER, "zine.lock": first})
    assert api.build(root, only="html").report == ("Wounds: removed (gone)",)
    assert lock_of(root)["version"] == 2
    assert lock_of(root)["tables"]["t"]["rolls"] == {"H, THH": "Ash", "THT": "Elm", "TT": "Oak"}


def test_a_group_keeps_the_rows_that_the_first_release_rolled(project):
    root = project({"zine.yaml": "title: Kiln"})
    (root / "rules").mkdir()
    shutil.copy(RELEASED / "rules/carters.yaml", root / "rules")
    carters = lock_of(RELEASED)["tables"]["carters"]
    carters["rolls"]["1"] = carters["rolls"]["1"].replace("4, 1", "3, 2")
    project({"zine.lock": json.dumps({"version": 1, "tables": {"carters": carters}, "tracks": {}})})
    for _ in range(2):
        assert api.build(root, only="html").report == ()
        assert lock_of(root)["tables"]["carters"] == carters
