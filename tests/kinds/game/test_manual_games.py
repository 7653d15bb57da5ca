"""The manual's games with cards and choices do what it says."""

import json
import re
from math import comb

import pytest
from checkout import CHECKOUT

import rollpress as api


def examples(page, language="yaml"):
    text = (CHECKOUT / "docs" / f"{page}.md").read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_examples_build(project, rollpress):
    kings, prompts, days, diver = examples("cards-and-choices")
    root = project(
        {
            "rules/kings.yaml": kings,
            "tables/prompts.yaml": prompts,
            "rules/days.yaml": days,
            "rules/diver.yaml": diver + examples("rules")[2],
            "rules/mudlark.yaml": "".join(examples("storylets")),
            "pages/p.md": "# P\n\n" + examples("cards-and-choices", "jinja")[0],
        }
    )
    problems = api.build(root, only="html").problems
    assert [
        each for each in problems if "mudlark" not in each.file or each.severity == "error"
    ] == []
    assert "40.8%" in (page := (root / "site/pages/p.html").read_text("utf-8"))
    assert "If Held is 25 or more, choose Surface." in page

    ways = {0: 1}
    for _ in range(8):
        ways = {n: sum(ways.get(n - face, 0) for face in range(1, 7)) for n in range(49)}
    taken = sum(count * comb(n, 4) for n, count in ways.items()) / 6**8 / comb(52, 4)
    found = json.loads(rollpress("simulate", root / "rules/kings.yaml", "--json").stdout)
    assert found["endings"]["taken"] == pytest.approx(taken)
