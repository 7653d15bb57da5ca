"""The manual's sheets build, on paper of every shape."""

import re

import pytest
from checkout import CHECKOUT

import rollpress as api

TABLES = {"tables/foundlings.txt": "Wren\nAsh\n", "tables/flotsam.txt": "A cork\nAn oar\n"}


def examples():
    text = (CHECKOUT / "docs/sheets.md").read_text("utf-8")
    return [e for e in re.findall(r"```yaml\n(.*?)```", text, re.DOTALL) if "layout:" in e]


@pytest.mark.parametrize(
    ("settings", "only"),
    [
        pytest.param("page_size: a6", "pdf", marks=pytest.mark.thorough),
        ("page_size: a6", "html"),
        ("page_size: 6x9in", "html"),
        ("orientation: landscape", "html"),
        ("format: trifold", "html"),
    ],
)
def test_every_example_fits(project, settings, only):
    files = {f"rules/s{number}.yaml": text for number, text in enumerate(examples())}
    assert len(files) == 4
    root = project({**files, **TABLES, "zine.yaml": f"{settings}\ncover: false\nappendix: false"})
    assert api.build(root, only=only).problems == ()
