"""What the contents list, the cover's words, and when a book has a chapter of odds."""

import re

import pytest
from bs4 import BeautifulSoup

import rollpress as api
from rollpress.publish.cache import Cache
from rollpress.publish.prepare import prepare

TWO_DICE = "| 2d6 | Mood |\n|-|-|\n| 2-6 | calm |\n| 7-12 | angry |\n"


def listed(root):
    book, _ = prepare(root, Cache(root))
    return ["  " * line.depth + line.title for line in book.contents]


def test_pages_stand_under_their_parents_without_headings_that_all_repeat(project):
    def trade(name, own):
        return f"# {name}\n\n## Names\n\nAda\n\n## Gear\n\nRope\n\n## {own}\n\nText\n"

    root = project(
        {
            "zine.yaml": "title: Salt",
            "pages/1-salt.md": "# Salt\n\nText\n\n## Tides\n\nText\n",
            "pages/2-trades/index.md": "# Trades\n\nText\n",
            "pages/2-trades/cook.md": trade("Cook", "Recipes"),
            "pages/2-trades/diver.md": trade("Diver", "Depths"),
            "pages/3-pearls.md": "---\nparent: Salt\n---\n# Pearls\n\nText\n",
        }
    )
    assert listed(root) == [
        *("Salt", "  Tides", "  Pearls"),
        *("Trades", "  Cook", "    Recipes", "  Diver", "    Depths"),
    ]


def test_a_long_list_of_headings_goes_before_the_topics_do(project):
    beasts = "".join(f"## Beast {number}\n\nText\n\n" for number in range(90))
    pages = {"pages/a.md": "# Rules\n\n## Saves\n\nText\n", "pages/b.md": f"# Beasts\n\n{beasts}"}
    assert listed(project(pages)) == ["Rules", "  Saves", "Beasts"]


def test_manuscripts_get_a_chapter_of_odds_only_if_they_ask(project):
    pages = {"pages/a.md": f"# Rules\n\n## Moods\n\n{TWO_DICE}"}
    assert "Odds of the tables" not in listed(project(pages))
    assert "Odds of the tables" in listed(project({"zine.yaml": "appendix: true"}))


def test_the_cover_has_the_authors_words_and_drawing(project, rollpress, texts, picture):
    root = project({"tables/t.txt": "Ash\nOak\n", "art/own.png": picture(300, 300)})
    for drawing, tags in {"": ["svg"], "none": [], "art/own.png": ["img"]}.items():
        project({"zine.yaml": f"title: Salt\nauthor: Ada\ncover_drawing: '{drawing}'"})
        assert rollpress("build", root, *["--only", "html"] * (tags != ["img"])).exit_code == 0
        site = BeautifulSoup((root / "site/index.html").read_text(), "html.parser")
        assert [tag.name for tag in site.select(".cover .emblem")] == tags
    assert texts(root / "site/zine.pdf")[0].split() == ["Salt", "Ada"]


def test_the_contents_follow_the_order_of_the_pages(project, rollpress, texts):
    files = {
        "zine.yaml": "title: Salt\ninside_front: screen",
        "pages/rules.md": "# Rules\n\n## Talk\n\nAsk.\n\n![[rumours]]\n\n## Fight\n\nHit.\n",
        "pages/screen.md": "# Screen\n\nAll in brief.\n",
        "tables/rumours.txt": "Ash\nOak\n",
    }
    root = project(files)
    assert rollpress("build", root, "--only", "pdf").exit_code == 0
    contents = next(text for text in texts(root / "site/zine.pdf") if "Contents" in text)
    names = re.findall("Screen|Rules|Talk|Rumours|Fight", contents)
    assert names == ["Screen", "Rules", "Talk", "Rumours", "Fight"]


@pytest.mark.parametrize(
    ("front", "is_numbered"),
    [("[a, b, c]", True), ("[a]}, {contents: [b]}, {contents: [c]", False)],
)
def test_a_few_chapters_have_no_numbers_among_pages_that_are_chapters(project, front, is_numbered):
    files = {f"pages/{id}.md": f"# Page {id}\n\nWords." for id in "abc"}
    files |= {f"tables/{id}.txt": "Fog\nRain" for id in "tu"}
    titled = "{title: Sky, contents: [t]}, {title: Sea, contents: [u]}"
    root = project(files | {"zine.yaml": f"chapters: [{{contents: {front}}}, {titled}]"})
    assert api.build(root, only="html").ok
    assert ("<span>2</span> Sea" in (root / "site/index.html").read_text("utf-8")) == is_numbered


def test_what_is_embedded_under_a_heading_of_its_own_title_is_listed_once(project):
    rules = "kind: mechanic\ntitle: Risk\noutcomes: {Safe: d6 > 2, Hurt: otherwise}"
    page = "# Play\n\n## Risk\n\nThrow.\n\n![[risk]]\n\n## Sky\n\nLook.\n\n![[sky]]\n\n![[sea]]"
    tables = {"tables/sky.txt": "Fog\nRain", "tables/sea.txt": "Calm\nRough"}
    root = project({"rules/risk.yaml": rules, "pages/play.md": page, **tables})
    assert listed(root)[:4] == ["Play", "  Risk", "  Sky", "    Sea"]
    assert api.build(root, only="html").ok
    assert 'href="tables/sky.html"' in (root / "site/index.html").read_text("utf-8")


@pytest.mark.thorough
def test_a_titled_chapter_among_pages_that_are_chapters_has_its_page_number(project, texts):
    files = {f"pages/{id}.md": f"# Page {id}\n\n## Under {id}\n\nWords." for id in "ab"}
    chapters = "chapters: [{contents: [a]}, {contents: [b]}, {title: Sky, contents: [t]}]"
    root = project(files | {"tables/t.txt": "Fog\nRain", "zine.yaml": chapters})
    assert api.build(root, only="pdf").ok
    pages = texts(root / "site/zine.pdf")
    number = next(place for place, text in enumerate(pages, 1) if "Fog" in text)
    assert f"Sky {number}" in " ".join(pages[1].split())
