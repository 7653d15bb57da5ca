"""Other authors' files against the facts recorded beside them."""

import json
import re

from rollpress.readers.files import read_file

REFUSED = ("datasworn/", "foundry-dnd5e/", "srd521-html/", "lazy-gm/")


def words(entry):
    return " ".join(re.findall(r"[^\W_]+", " ".join(entry.cells).lower()))


def test_small_inputs(shared, rollpress):
    for name, expected in json.loads((shared / "inputs/expected.json").read_bytes()).items():
        result = rollpress("read", shared / "inputs" / name, "--json")
        assert result.exit_code == 0, name
        (table,) = json.loads(result.stdout)["tables"]
        assert [{key: e[key] for key in ("cells", "chance")} for e in table["entries"]] == expected


def test_real_tables(shared):
    for name, about in json.loads((shared / "tables/expected.json").read_bytes()).items():
        file, problems = read_file(shared / "tables" / name, name)
        errors = [problem.message for problem in problems if problem.severity == "error"]
        if name.startswith(REFUSED):
            assert not file.tables and all("cannot be read" in error for error in errors) and errors
            continue
        assert bool(errors) == any("fault" in fact for fact in about["tables"]), (name, errors)
        for fact in about["tables"]:
            if "fault" in fact:
                ((kind, rolls),) = fact["fault"].items()
                spans = re.findall(r"(\d+)(?:-(\d+))?", re.split(" of |, which", errors[0])[0])
                assert [n for a, b in spans for n in range(int(a), int(b or a) + 1)] == rolls
                assert errors[0].startswith("no entry" if kind == "gaps" else "overlap")
                continue
            line = re.fullmatch(r"line (\d+)", fact["where"])
            title = fact["title"].split(": ")[-1]
            (table,) = [
                table
                for table in file.tables
                if len(file.tables) == 1
                or (table.line == int(line[1]) if line else table.title.endswith(title))
            ]
            entries = [entry for entry in table.entries if entry.chance != 0]
            assert len(entries) == fact["entries"], (name, title)
            for end, entry in (("first", entries[0]), ("last", entries[-1])):
                assert words(entry).startswith(fact[end]), (name, title)
                assert str(entry.chance) == fact.get(f"{end}_chance", "None"), (name, title)


def test_only_the_dice_tables_of_a_rulebook_are_random(shared):
    file, _ = read_file(shared / "tables/srd52-md/02_CharacterCreation.md", "rules.md")
    assert [t.title for t in file.tables if t.random] == ["Standard Languages", "Trinkets"]
