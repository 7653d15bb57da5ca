"""Other authors' files against the facts recorded beside them, through `rollpress read --json`."""

import json
import re
import shutil
from fractions import Fraction

import pytest

pytestmark = pytest.mark.thorough


def words(entry):
    shown = re.sub(r"\[\[[^\[\]|]*\|", "", " ".join(entry["cells"]))
    return " ".join(re.findall(r"[^\W_]+", shown.lower()))


def rolls_in(message):
    spans = re.findall(r"(\d+)(?:-(\d+))?", re.split(" of |, which", message)[0])
    return [roll for low, high in spans for roll in range(int(low), int(high or low) + 1)]


def table_of(fact, tables):
    line = re.fullmatch(r"line (\d+)", fact["where"])
    title = fact["title"].split(": ")[-1]
    if line:
        # A list is placed by its heading, a little above its first row.
        return next(table for table in tables if 0 <= table["line"] - int(line[1]) <= 2)
    (table,) = [t for t in tables if len(tables) == 1 or t["title"].split(": ")[-1] == title]
    return table


def test_small_inputs(shared, rollpress):
    for name, expected in json.loads((shared / "inputs/expected.json").read_bytes()).items():
        result = rollpress("read", shared / "inputs" / name, "--json")
        assert result.exit_code == 0, name
        (table,) = json.loads(result.stdout)["tables"]
        assert [{key: e[key] for key in ("cells", "chance")} for e in table["entries"]] == expected


def test_real_tables(shared, rollpress):
    for name, about in json.loads((shared / "tables/expected.json").read_bytes()).items():
        result = rollpress("read", shared / "tables" / name, "--json")
        found = json.loads(result.stdout)
        errors = [p["message"] for p in found["problems"] if p["severity"] == "error"]
        faults = [fact["fault"] for fact in about["tables"] if "fault" in fact]
        assert result.exit_code == bool(faults), (name, errors)
        reported = [
            {"gaps" if error.startswith("no entry") else "overlaps": rolls_in(error)}
            for error in errors
        ]
        # One file has the same slip again in a table that the facts do not cover.
        assert {str(fault) for fault in reported} == set(map(str, faults)), name
        for fact in about["tables"]:
            if "fault" in fact:
                continue
            table, where = table_of(fact, found["tables"]), (name, fact["title"])
            entries = [entry for entry in table["entries"] if entry["chance"] != "0"]
            assert len(entries) == fact["entries"], where
            for end, entry in (("first", entries[0]), ("last", entries[-1])):
                assert words(entry).startswith(fact[end]), where
                assert entry["chance"] == fact.get(f"{end}_chance"), where
        for table in found["tables"]:
            if table["random"] and not table["modified"]:
                assert sum(Fraction(entry["chance"]) for entry in table["entries"]) == 1


def test_the_files_without_faults_make_a_site_together(shared, rollpress, tmp_path):
    for name, about in json.loads((shared / "tables/expected.json").read_bytes()).items():
        if not any("fault" in fact for fact in about["tables"]):
            (tmp_path / "tables" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(shared / "tables" / name, tmp_path / "tables" / name)
    result = rollpress("build", tmp_path, "--only", "html")
    assert result.exit_code == 0, result.stderr
    assert len(list(tmp_path.glob("site/tables/*.html"))) > 100


def test_backgrounds_found_by_two_rolled_statistics(shared, rollpress):
    result = rollpress("read", shared / "tables/mausritter/11-make-a-mouse.md", "--json")
    (table,) = [t for t in json.loads(result.stdout)["tables"] if t["title"] == "Backgrounds"]
    assert (table["roll"], len(table["entries"])) == ("d66", 36)


def test_only_the_dice_tables_of_a_rulebook_are_random(shared, rollpress):
    for name in ("srd52-md/02_CharacterCreation.md", "srd521-html/character-creation.md"):
        tables = json.loads(rollpress("read", shared / "tables" / name, "--json").stdout)["tables"]
        assert [t["title"] for t in tables if t["random"]] == ["Standard Languages", "Trinkets"]
