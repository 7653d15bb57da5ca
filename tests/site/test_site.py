import io
import json
import re
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from PIL import Image

import rollpress as api
from rollpress.theme.fonts import faces


def page(root, path):
    return BeautifulSoup((root / "site" / path).read_bytes(), "html.parser")


def entries_of(project, *entries):
    root = project({"tables/t.yaml": json.dumps({"entries": entries})})
    assert api.build(root, only="html").ok
    return [row.td for row in page(root, "tables/t.html").select("tbody tr")]


def dead_links(root):
    return [
        (path.name, target)
        for path in (root / "site").rglob("*.html")
        for tag in page(root, path).select("[href], [src]")
        if (target := unquote(tag.get("href") or tag["src"]).partition("#")[0])
        and (target.startswith("/") or not (path.parent / target).is_file())
        and target != "data:,"
    ]


def test_every_link_is_relative_and_leads_somewhere(project):
    root = project(
        {
            "tables/Café finds.txt": "Cup\nSpoon\n",
            "pages/intro.md": "# Intro\n\nRoll for [finds](../tables/Café%20finds.txt).\n",
        }
    )
    assert api.build(root, only="html").problems == ()
    pages = list((root / "site").rglob("*.html"))
    assert {"index.html", "search.html", "intro.html"} < {path.name for path in pages}
    assert dead_links(root) == []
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


def test_the_first_chapter_of_a_page_is_listed_as_the_others_are(project):
    root = project({"pages/a.md": "# Quay\n\nA.\n\n## Inn\n\nB.\n\n# Marsh\n\nC.\n\n## Weir\n\nD."})
    assert api.build(root, only="html").ok
    lines = [
        (*each["class"], each.text)
        for each in page(root, "pages/a.html").select(".on-this-page li")
    ]
    assert lines == [
        ("depth-1", "Quay"),
        ("depth-2", "Inn"),
        ("depth-1", "Marsh"),
        ("depth-2", "Weir"),
    ]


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
    gone, lost = api.check(root).problems
    assert (gone.file, gone.severity, lost.column) == ("pages/p.md", "warning", 11)
    assert "`gone`" in gone.message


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


def test_the_site_takes_the_look_and_the_credits_of_the_zine(project):
    picture = io.BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    font = faces()[-1].path.read_bytes()
    settings = {
        "accent": "#004080",
        "cover_image": "art.png",
        "fonts": {"text": {"regular": "my type.ttf"}},
        "back_text": "See [this](t).",
        "credits": "Drawn at home. ![A mark](art.png)",
        "licence": "Free to copy.",
    }
    root = project(
        {
            "zine.yaml": json.dumps(settings),
            "art.png": picture.getvalue(),
            "my type.ttf": font,
            "pages/p.md": "![2d6 rooms](../art.png)",
            "tables/t.yaml": json.dumps({"credit": "From a fair", "entries": ["![d6](art.png)"]}),
        }
    )
    assert api.build(root, only="html").problems == ()
    assert dead_links(root) == []
    pictured = ("index.html", "credits.html", "pages/p.html", "tables/t.html")
    alts = [page(root, path).img["alt"] for path in pictured]
    assert alts[1:] == ["A mark", "2d6 rooms", "d6"]
    credited = page(root, "credits.html").text
    assert all(words in credited for words in ("Drawn at home", "From a fair", "Free to copy"))
    styles = (root / "site/assets/site.css").read_text("utf-8")
    assert "--accent: #004080" in styles
    text_font = re.search(r'"Zine Serif".*url\("(.*)"\)', styles)[1]
    served, whole = (
        set(TTFont(path).getBestCmap())
        for path in (root / "site/assets" / text_font, root / "my type.ttf")
    )
    assert whole & set(range(0x20, 0x7F)) <= served < whole


def test_every_pdf_that_is_there_is_offered_and_no_other(project):
    game = "state: {n: 0}\nturn: [end done]\nsheet: {fields: [Name]}"
    root = project({"tables/t.txt": "a\nb\n", "rules/g.yaml": game})

    def offered(only):
        assert api.build(root, only=only).ok
        assert dead_links(root) == []
        return {link["href"] for link in page(root, "index.html").select("a[href$='.pdf']")}

    assert offered("html") == set()
    assert offered(None) == {"zine.pdf", "zine-booklet.pdf", "sheets/g.pdf"}
    assert page(root, "sheets/g.html").select("a[href$='g.pdf']")
    (root / "site/zine.pdf").unlink()
    assert offered("html") == {"zine-booklet.pdf", "sheets/g.pdf"}


def test_each_page_has_its_own_title_and_description(project):
    root = project(
        {
            "zine.yaml": "title: Fen\nsubtitle: A wet place",
            "tables/finds.yaml": json.dumps({"intro": 'In the *"mud"*.', "entries": ["a", "b"]}),
            "pages/lore.md": "# Lore\n\n" + "Long ago. " * 50,
        }
    )
    assert api.build(root, only="html").ok
    heads = [page(root, path) for path in ("index.html", "tables/finds.html", "pages/lore.html")]
    assert [head.title.text for head in heads] == ["Fen", "Finds · Fen", "Lore · Fen"]
    index, finds, lore = (head.select_one("[name=description]")["content"] for head in heads)
    assert (index, finds) == ("A wet place", "A random table of 2 entries from Fen. In the “mud”.")
    assert lore.startswith("Long ago.")
    assert len(lore) <= 160


def test_a_part_leads_to_its_pages_and_a_table_to_the_page_that_has_it(project):
    tools = "## What do you carry?\n\n| d4 | Tool |\n|-|-|\n| 1-2 | Awl |\n| 3-4 | Net |\n"
    files = {"pages/trades.md": "# Trades\n", "pages/weather.md": "# Weather\n\nWet."}
    for name in ("Cook", "Diver"):
        files[f"pages/{name.lower()}.md"] = f"---\nparent: Trades\n---\n# {name}\n\n{tools}"
    root = project(files)
    assert api.build(root, only="html").ok

    def links(path, selector):
        return [(a.text, a["href"]) for a in page(root, path).select(selector)]

    cook, diver = ("Cook", "../pages/cook.html"), ("Diver", "../pages/diver.html")
    assert links("pages/trades.html", "main a") == [cook, diver]
    assert links("pages/weather.html", "main a") == []
    assert links("tables/diver-what-do-you-carry.html", "main a") == [diver]
    listed = [a.contents[0].strip() for a in page(root, "index.html").select("h2 + ul a")]
    assert listed == ["Cook", "What do you carry?", "Diver", "What do you carry?"]


def test_the_next_page_is_not_what_this_one_has_just_shown(project):
    rules = "kind: mechanic\ntitle: Risk\noutcomes: {Safe: d6 > 2, Hurt: otherwise}"
    pages = {"pages/a.md": "# Play\n\n![[risk]]\n\n![[sky]]", "pages/b.md": "# Rest\n\nSleep."}
    root = project(pages | {"rules/risk.yaml": rules, "tables/sky.txt": "Fog\nRain"})
    assert api.build(root, only="html").ok
    assert 'rel="next" href="../pages/b.html"' in (root / "site/pages/a.html").read_text("utf-8")
