"""The four public names, as the manual gave them in format version 1."""

from inspect import Parameter, signature

import pytest
from release import frozen

import rollpress

SIGNATURES = {
    "build": lambda project=".", out=None, *, only=None, strict=False, locked=False, editions=(): 0,
    "check": lambda project=".", *, strict=False: 0,
}


def test_the_four_names_are_exported():
    assert {"build", "check", "Outcome", "Problem"} <= set(rollpress.__all__)


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_function_takes_every_call_that_it_took(name):
    released = signature(SIGNATURES[name]).parameters
    present = signature(getattr(rollpress, name)).parameters
    for place, old in enumerate(released.values()):
        assert present[old.name].default == old.default
        assert present[old.name].kind in (old.kind, Parameter.POSITIONAL_OR_KEYWORD)
        if old.kind is Parameter.POSITIONAL_OR_KEYWORD:
            assert list(present)[place] == old.name
    assert [new for new in present.values() if new.default is Parameter.empty] == []


def test_an_outcome_keeps_its_fields(tmp_path):
    root, out = frozen.copy("v1/theme", tmp_path), tmp_path / "out"
    first = rollpress.build(root, out, strict=False, locked=True, editions=())
    assert isinstance(first, rollpress.Outcome)
    assert first.ok is True
    assert {"index.html", "zine.pdf", "tables/peals.html"} <= set(first.changed) <= set(first.files)
    assert [path for path in first.files if not (out / path).is_file()] == []
    assert first.pages["zine.pdf"] > 0
    assert isinstance(first.size, str) and first.size
    assert not first.removed and not first.report

    (root / "tables/peals.txt").rename(root / "tables/chimes.txt")
    (root / "zine.yaml").write_text("title: Bell Tower\n")
    second = rollpress.build(str(root), str(out), only="html")
    assert "tables/peals.html" in second.removed
    assert any("chimes" in line for line in second.report)


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_mistake_is_returned_as_a_problem_with_its_fields(project, name):
    outcome = getattr(rollpress, name)(project({"tables/a.txt": "A\nB\n", "zine.yaml": "titel: A"}))
    assert isinstance(outcome, rollpress.Outcome)
    assert outcome.ok is False
    (problem,) = [each for each in outcome.problems if each.severity == "error"]
    assert isinstance(problem, rollpress.Problem)
    assert (problem.file, problem.line) == ("zine.yaml", 1)
    assert "titel" in problem.message
    assert "title" in problem.hint
    assert str(problem).startswith(f"zine.yaml:1: error: {problem.message}")


def test_a_problem_is_made_from_the_same_fields_in_the_same_order():
    fields = {"file": "a.md", "line": None, "severity": "note", "message": "Why", "hint": "How"}
    problem = rollpress.Problem(*fields.values())
    assert {name: getattr(problem, name) for name in fields} == fields
    assert problem == rollpress.Problem(**fields)
