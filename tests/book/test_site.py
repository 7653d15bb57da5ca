import json
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

import rollpress as api


def page(root, path):
    return BeautifulSoup((root / "site" / path).read_bytes(), "html.parser")


def entries_of(project, *entries):
    root = project({"tables/t.yaml": json.dumps({"entries": entries})})
    assert api.build(root, only="html").ok
    return [row.td for row in page(root, "tables/t.html").select("tbody tr")]


def test_every_link_is_relative_and_leads_somewhere(project):
    root = project(
        {
            "tables/Café finds.txt": "Cup\nSpoon\n",
            "pages/intro.md": "# Intro\n\nRoll for [finds](../tables/Café%20finds.txt).\n",
        }
    )
    assert api.build(root, only="html").problems == ()
    pages = list((root / "site").rglob("*.html"))
    assert len(pages) == 3
    for path in pages:
        for tag in page(root, path).select("[href], [src]"):
            target = unquote(tag.get("href") or tag["src"]).partition("#")[0]
            assert not target.startswith("/")
            assert target.startswith("data:") or (path.parent / target).exists()
    assert page(root, "pages/intro.html").select_one("article a")["href"].endswith("finds.html")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "1. Run",
        "# of rats",
        "- a dash",
        "> 5 gold & < 9",
        "{{ 7 * 7 }} {% raw %}",
        "[sic]: thus",
        "snake_case_name",
        "---",
    ],
)
def test_text_stays_text(project, text):
    cell = entries_of(project, text, "other")[0]
    assert cell.text == text
    assert not cell.find_all()


def test_inline_markdown(project):
    cells = entries_of(project, "*a* **b** `c`", "one<br>two", "[x](javascript:alert(1))")
    assert cells[0].decode_contents() == "<em>a</em> <strong>b</strong> <code>c</code>"
    assert cells[1].br
    assert cells[2].text == "x"
    assert not cells[2].select("[href]")


def test_a_single_entry_needs_no_roll(project):
    root = project({"tables/t.yaml": "entries: [Only this]"})
    assert api.build(root, only="html").ok
    text = page(root, "tables/t.html").text
    assert "no roll is needed" in text
    assert "Only this" in text


def test_an_entry_of_no_weight_is_still_printed(project):
    cells = entries_of(project, "a", "b", {"text": "retired", "weight": 0})
    assert [(cell.parent.th.text, cell.text) for cell in cells][-1] == ("—", "retired")


def test_a_broken_link_is_reported_once(project):
    root = project({"pages/p.md": "[a](gone) [b](lost.md)", "tables/t.txt": "a\nb\n"})
    (problem,) = api.check(root).problems
    assert (problem.file, problem.severity) == ("pages/p.md", "warning")
    assert "`gone`" in problem.message


def test_a_template_overrides_and_extends_the_theme(project):
    own = '{% extends "theme/site/table.html" %}{% block content %}MINE{{ super() }}{% endblock %}'
    root = project(
        {
            "tables/t.txt": "Reed\nRush\n",
            "templates/site/table.html": own,
            "templates/custom.css": "h1 { color: teal }",
        }
    )
    assert api.build(root, only="html").ok
    assert page(root, "tables/t.html").main.text.split()[:2] == ["MINE", "T"]
    assert "teal" in (root / "site/assets/site.css").read_text("utf-8")


@pytest.mark.parametrize(
    "mistake",
    ["{% if %}", "{{ nonesuch }}", '{% include "gone" %}', '{% include "site/table.html" %}'],
)
def test_a_template_error_has_its_file_and_line(project, mistake):
    root = project({"tables/t.txt": "a\nb\n", "templates/site/table.html": f"fine\n{mistake}"})
    (problem,) = api.build(root, only="html").problems
    assert (problem.file, problem.line) == ("templates/site/table.html", 2)
