"""Sheets on the site, in the zine and alone; and the lock that remembers their sizes."""

import json
from collections import Counter

import pdfplumber
import pikepdf
import pytest
from bs4 import BeautifulSoup
from checkout import CHECKOUT
from sweeps import swept

import rollpress as api

RULES = CHECKOUT / "rules"
MUFFIN = (RULES / "muffin.yaml").read_text("utf-8")
EITHER = MUFFIN.replace("eaten_when: highest(2d6) < risk", "eaten_when: lowest(2d6) < risk")
COUNTER = "state: {n: 0}\nturn:\n- n += %d\n- end done\nsheet:\n  %s"


def test_the_muffin_gets_fifty_boxes_in_rows_of_ten(project):
    root = project({"rules/muffin.yaml": MUFFIN, "zine.yaml": "appendix: false"})
    assert api.build(root).problems == ()
    page = BeautifulSoup((root / "site/sheets/muffin.html").read_bytes(), "html.parser")
    assert [len(row.select("input")) for row in page.select(".boxes")] == [10] * 5
    assert "after every 3 hours" in page.select_one(".reminder").text
    with pikepdf.open(root / "site/sheets/muffin.pdf") as pdf:
        fields = pdf.Root.AcroForm.Fields
        assert Counter(str(field.FT) for field in fields)["/Btn"] == 50
        assert (
            len({str(field.T) for field in fields})
            == len(fields)
            == len(page.select(".sheet [name]"))
        )
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        words = [page.extract_text().split() for page in pdf.pages[2:]]
    assert any("50" in page and "49" in page and "51" not in page for page in words)


@pytest.mark.parametrize("size", swept(["a5", "half-letter", "letter"]))
def test_a_crowded_sheet_still_takes_one_page(project, size):
    sheet = {
        "fields": ["Name", "Ship", "Port"],
        "stats": ["Luck", {"label": "Nerve", "start": "2d6"}],
        "clocks": [{"label": "Doom", "segments": 8}],
        "tracks": [{"label": "N", "of": "n", "per_row": 20}],
        "journal": {"lines": 18},
        "reminder": "Roll and tick the boxes. " * 14,
    }
    rules = {"state": {"n": 0}, "turn": ["n += 120", "end done"], "sheet": sheet}
    settings = f"page_size: {size}\nappendix: false"
    root = project({"rules/g.yaml": json.dumps(rules), "zine.yaml": settings})
    outcome = api.build(root, only="pdf")
    assert outcome.problems == ()
    assert outcome.pages["sheets/g.pdf"] == 1


@pytest.mark.parametrize(
    ("gain", "sheet", "words"),
    [
        (5000, "tracks: [{label: Gold, of: n}]", "5,000 boxes of `Gold` do not fit"),
        (90, "tracks: [{label: Gold, of: n, per_row: 45}]", "wider than the page"),
        (90, "clocks: [{label: Doom, of: n}]", "needs 90 segments"),
        (1, "journal: {lines: 900}", "900 lines do not fit"),
    ],
)
def test_what_cannot_fit_is_an_error(project, gain, sheet, words):
    (problem,) = api.check(project({"rules/g.yaml": COUNTER % (gain, sheet)})).problems
    assert (problem.file, problem.line, problem.severity) == ("rules/g.yaml", 6, "error")
    assert words in problem.message


def test_a_rule_change_moves_the_sheet_the_prose_and_the_lock(project, rollpress):
    prose = 'A game lasts about {{ game("muffin").turns.mean | round }} turns.'
    root = project({"rules/muffin.yaml": MUFFIN, "pages/p.md": prose})
    assert rollpress("build", root, "--only", "html").exit_code == 0
    assert "about 10 turns" in (root / "site/pages/p.html").read_text("utf-8")
    assert rollpress("build", root, "--only", "html", "--locked").exit_code == 0

    project({"rules/muffin.yaml": EITHER})
    before = {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}
    refused = rollpress("build", root, "--locked")
    assert refused.exit_code == 1
    assert "Staleness: 50 -> 30 boxes" in refused.stderr
    assert before == {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}

    assert "Staleness: 50 -> 30 boxes" in rollpress("build", root, "--only", "html").stdout
    assert "about 6 turns" in (root / "site/pages/p.html").read_text("utf-8")
    assert "->" not in rollpress("build", root, "--only", "html").stdout


def test_a_game_with_no_sheet_can_be_listed_in_a_chapter(project):
    files = {"rules/g.yaml": "turn: end done", "tables/t.txt": "Eel\nPike"}
    (problem,) = api.check(
        project(files | {"zine.yaml": "chapters: [{contents: [t, g]}]"})
    ).problems
    assert (problem.severity, problem.code) == ("warning", "nothing-to-print")
