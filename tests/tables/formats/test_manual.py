"""Each example in the manual reads as the line below it says."""

import re

import pytest
from checkout import CHECKOUT

from rollpress.model.problem import has_errors
from rollpress.publish.loading.project import read_project

DOCS = CHECKOUT / "docs"
MORE = CHECKOUT / "tests/tables/formats/examples.md"
FORMATS = (DOCS / "formats.md").read_text("utf-8") + MORE.read_text("utf-8")
EXAMPLES = re.findall(r"(?s)`(\S+\.\w+)`:\n\n```\w+\n(.*?)```\n\nRead as: (.*?)\.\n\n", FORMATS)


def test_no_example_is_passed_over():
    assert 2 * len(EXAMPLES) == FORMATS.count("```") - 2 * FORMATS.count("```sh")


@pytest.mark.parametrize(("name", "text", "said"), EXAMPLES, ids=[e[0] for e in EXAMPLES])
def test_an_example(read, name, text, said):
    tables, problems = read(name, text)
    assert {problem.severity for problem in problems} <= {"note"}
    found = (
        f"{table.title} ({table.roll + '+' * table.modified if table.roll else 'dice picked'})"
        + "".join(f" {entry.chance}" for entry in table.entries if not table.modified)
        if table.random
        else f"{table.title} (not rolled)"
        for table in tables
    )
    assert "; ".join(found) == " ".join(said.replace(",", "").split())


def test_the_example_of_numbers(read):
    numbered = re.findall(r"(?s)```text\n(.*?)```", (DOCS / "tables.md").read_text("utf-8"))[1]
    (table,), problems = read("t.txt", numbered)
    assert not problems and [str(e.chance) for e in table.entries] == ["5/12", "5/12", "1/6"]


def test_the_example_of_settings(project):
    (settings,) = re.findall(r"(?s)```yaml\n(.*?)```", (DOCS / "tables.md").read_text("utf-8"))
    files = {f"tables/{name}": text for name, text, _ in EXAMPLES}
    found, problems = read_project(project({"zine.yaml": settings, **files}))
    tables = {table.id: table for table in found.tables}
    assert not has_errors(problems) and "rulebook-boats" not in tables
    assert (tables["catch"].title, tables["catch"].roll) == ("The day's catch", None)
    assert tables["rulebook-omens"].credit == "From the Fen Rules"
