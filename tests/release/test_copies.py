"""The manual invites an author to copy a whole template. copies/ has some from 13ce232."""

from pathlib import Path

import pytest

import rollpress

COPIES = Path(__file__).parent / "copies"
BOOK = {
    "pages/p.md": "# Marsh\n\nRoll at dawn.\n\n| d4 | Sky |\n|-|-|\n| 1-3 | Fog |\n| 4 | Hail |",
    "tables/boats.csv": "d4,Boat,Crew\n1-3,Punt,Wren\n4,Barge,Hob\n",
}


@pytest.mark.thorough
@pytest.mark.parametrize("theme", ["classic", "doom", "parchment", "starship"])
def test_whole_copies_still_print(project, texts, theme):
    own = {
        f"templates/print/{path.name}": path.read_text("utf-8") for path in COPIES.glob("print/*")
    }
    root = project(BOOK | own | {"zine.yaml": f"title: Tideway\ntheme: {theme}"})
    assert rollpress.build(root, only="pdf").ok
    printed = " ".join(texts(root / "site/zine.pdf")).casefold()
    assert all(words in printed for words in ("tideway", "d4 sky", "hail", "barge", "hob"))


def test_a_macro_that_takes_too_little_is_the_authors_mistake(project):
    root = project(BOOK | {"templates/site/shapes.html": "{% macro band() %}{% endmacro %}"})
    (problem,) = rollpress.check(root).problems
    assert (problem.file, problem.code) == ("templates/site/shapes.html", "bad-template")
    assert "band" in problem.message
