import ast
import json
import re
from pathlib import Path

import rollpress as api

KEYS = {"file", "line", "column", "code", "severity", "message", "hint"}


def test_a_sound_project_has_no_problems(rollpress, project):
    done = rollpress("check", project({"tables/a.yaml": "entries: [x, y]"}), "--json")
    assert (done.exit_code, json.loads(done.stdout)) == (0, {"problems": []})


def test_each_problem_has_its_place_and_code(rollpress, project):
    root = project({"tables/a.yaml": "entries:\n  - x\n  - see [[nowhere]]\n"})
    done = rollpress("check", root, "--json")
    (problem,) = json.loads(done.stdout)["problems"]
    assert done.exit_code == 1 and set(problem) == KEYS and problem["column"] >= 1
    assert (problem["file"], problem["line"]) == ("tables/a.yaml", 3)
    assert problem["code"] == "unknown-table"


def test_every_problem_in_the_source_is_given_a_plain_code():
    """Types require the code of a Report or a Mistake, but the public Problem can go without."""
    for path in Path(api.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if not isinstance(call, ast.Call):
                continue
            given = {each.arg: each.value for each in call.keywords}
            if getattr(call.func, "id", "") == "Problem":
                assert {"code", None} & set(given) or call.args[5:], f"{path}:{call.lineno}"
                if isinstance(given.get("code"), ast.Constant):
                    assert re.fullmatch(r"[a-z]+(-[a-z0-9]+)*", given["code"].value)
