import pdfplumber
import pytest
from bs4 import BeautifulSoup

import rollpress as api

FILES = {
    "tables/eels.txt": "Glass eel\nSilver eel\nYellow eel\n{{ 6 * 7 }} eels\n",
    "rules/toss.yaml": "params: {goal: 2}\nstate: {heads: 0}\nturn:\n- heads += coin\n"
    "- {if: heads >= goal, then: end won}\n"
    "sheet: {tracks: [{label: Heads, of: heads, per_row: 1}]}",
}


def page(project, text):
    root = project({**FILES, "pages/p.md": text})
    assert api.build(root, only="html").problems == ()
    return BeautifulSoup((root / "site/pages/p.html").read_bytes(), "html.parser").article


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ('{{ odds("2d6 >= 7") }}', "58.3%"),
        ('{{ odds("3d6 == 18") | one_in }}', "1 in 216"),
        ('{{ odds("2d6 >= 7") | round }} or {{ odds("2d6 >= 7") | round(2) }}', "58% or 58.33%"),
        ('{{ odds("d6 > 2") | int }} or {{ odds("d100 <= 29") | int }}', "66% or 29%"),
        ('{{ (1 - odds("2d6 >= 7")) | round }}, {{ odds("coin") * odds("coin") }}', "42%, 25%"),
        ('{{ (odds("2d6 >= 7") * 100) | round }} in 100', "58 in 100"),
        ('{{ odds("5d10!cs>=8 >= 3") }}', "22.5%"),
        ('{{ odds("d6!").lowest }} to {{ odds("min(d6!, 9)").highest }}', "1 to 9"),
        ('{{ odds("4d6kh3").mean | round(2) }}', "12.24"),
        ('{{ table("eels").entries }} on {{ table("eels").dice }}', "4 on d4"),
        (
            '{% set g = game("toss") %}{{ g.turns.mean | round * 2 }}, {{ g.endings.won }}',
            "8, 100%",
        ),
        ('{{ game("toss").tracks.Heads.boxes + game("toss").params.goal }}', "4"),
        ('{% if odds("d6 > 4") < 0.5 %}unlikely{% endif %}', "unlikely"),
        ("{% raw %}{{ as typed }}{% endraw %} {#id}", "{{ as typed }} {#id}"),
    ],
)
def test_quoted_figures(project, source, printed):
    assert page(project, source).p.text == printed


def test_embeds_and_entries_are_not_templates(project):
    found = page(project, 'Before\n\n{{ table("eels") }}\n\n{{ sheet("toss") }}\n\nAfter')
    assert found.select("tbody td")[3].text == "{{ 6 * 7 }} eels"
    assert len(found.select(".box")) == 2


def test_an_embedded_table_is_printed_once(project):
    root = project(
        {"tables/eels.txt": FILES["tables/eels.txt"], "pages/p.md": '{{ table("eels") }}'}
    )
    assert api.build(root, only="pdf").problems == ()
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        assert " ".join(page.extract_text() for page in pdf.pages).count("Glass eel") == 1


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ('{{ table("eles") }}', "did you mean `eels`"),
        ('{{ game("toss").turn }}', "did you mean `turns`"),
        ('{{ game("toss").turns }}', "mean"),
        ('{{ odds("d6!").highest }}', "has no highest result"),
        ('{{ odds("d6").mean + nonesuch }}', "no figure called `nonesuch`"),
        ('{{ tabel("eels") }}', "did you mean `table`"),
        ('{{ table("eels", "Glass eel") }}', 'like `table("weather")`'),
        ('{% if odds("d6 > 1") %}', "never ends"),
        ("{{ 1 // 0 }}", "zero"),
        ("{{ 1 +", "raw"),
        ("{{ table.__globals__ }}", "another program"),
        ('{{ "".__class__ }}', "has no `__class__`"),
        ('{% include "zine.yaml" %}', "another program"),
        ('{% for a in table("eels") %}', "only figures"),
        ('{{ "a" * 9999999999 }}', "needs a number"),
    ],
)
def test_a_mistake_has_its_line(project, source, words):
    root = project({**FILES, "pages/p.md": f"# Title\n\nFine.\n{source}"})
    (problem,) = api.check(root).problems
    assert (problem.file, problem.line) == ("pages/p.md", 4)
    assert words in str(problem)


def test_the_appendix_lists_an_embedded_table_where_it_is_printed(project):
    files = {"tables/crabs.txt": "Shore\nHermit\n", "pages/p.md": '{{ table("eels") }}'}
    root = project({**FILES, **files})
    assert api.build(root, only="html").problems == ()
    odds = BeautifulSoup((root / "site/appendix/odds-tables.html").read_bytes(), "html.parser")
    assert [row.find(True).text for row in odds.article.select("tbody tr")] == ["Eels", "Crabs"]
