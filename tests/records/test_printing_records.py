"""A record prints wherever it is named, and links give the page of its main place."""

import re

import pytest
from bs4 import BeautifulSoup

import rollpress as api

ODD = "<script>x</script> {{ 7 * 7 }} # & more"
MONSTERS = f"""Name,HP,Armour,STR,DEX,Wants,Picture
Bell Eel,6,1,12,14,To be rung at dusk by a [[Mud Hen]].,eel.png
Mud Hen,2,,5,11,{ODD},
"""
FILES = {
    "records/monsters.csv": MONSTERS,
    "records/gear.csv": "Item,Cost\nSword +1,1200\nSword -1,3\nUnused Pot,1\nSpoon,2\n",
    "records/gear.layout.md": '**{{ Item }}** costs {{ field("cost") }}'
    "{% if Cost > 100 %}, or {{ Cost * 2 }} in town{% endif %}.",
    "tables/met.txt": "2d6 [[Bell Eel|eel]]s\nA ![[Spoon|line]]",
    "pages/a.md": "# Crypt\n\n![[Bell Eel]]\n\n![[Mud Hen|line]]\n\n![[Sword +1]]\n\n"
    'See [[Bell Eel]] and [[Sword +1]]. It has {{ record("bell eel").hp }} HP.',
    "pages/b.md": "# Bestiary {.page}\n\n![[monsters]]",
    "zine.yaml": "title: Fen\nchapters: [{contents: [a]}, {contents: [b]}, {contents: [met]}]",
}


@pytest.fixture
def root(project, picture):
    return project({**FILES, "records/eel.png": picture(60, 40)})


def test_in_print(root, texts):
    assert api.build(root).problems == ()
    pages = [" ".join(page.split()) for page in texts(root / "site/zine.pdf")]
    book = " ".join(pages)
    _, first, *_ = (n for n, page in enumerate(pages, 1) if "rung at dusk" in page)
    spoon = next(n for n, page in enumerate(pages, 1) if "Spoon costs 2." in page)
    assert book.count("HP Armour STR DEX 6 1 12 14") == book.count("rung at dusk") == 2
    assert f"See Bell Eel (p. {first}) and Sword +1. It has 6 HP." in book
    assert f"Mud Hen (p. {first}): HP 2 · STR 5 · DEX 11" in book
    assert re.search(rf"eels \(p\. {first}\).*Spoon \(p\. {spoon}\)", book)
    assert "Sword +1 costs 1200, or 2,400 in town." in book
    assert ODD in book
    assert not re.search(r"eel\.png|Unused Pot", book)


def test_on_the_site(root):
    assert api.build(root, only="html").problems == ()
    crypt, bestiary, gear = (
        BeautifulSoup((root / f"site/pages/{id}.html").read_text("utf-8"), "html.parser")
        for id in ("a", "b", "gear")
    )
    assert crypt.find("a", string="Bell Eel")["href"] == "../pages/b.html#record-bell-eel"
    assert bestiary.select_one("#record-bell-eel img")["alt"] == "Bell Eel"
    hen = bestiary.select_one("#record-mud-hen")
    assert ODD in hen.text and "Armour" not in hen.text and not hen.script
    assert [box["id"] for box in gear.select(".record")] == [
        f"record-{id}" for id in ("sword-minus-1", "unused-pot", "spoon")
    ]


def test_a_note_is_named_as_obsidian_names_it_and_its_footnote_can_print_twice(project):
    note = "---\nhp: 3\nhome: under the old font\n---\n## Mood\n\nSour.[^1]\n\n[^1]: Mostly."
    page = "![[fish/Eel.md]]\n\n![[Eel]]\n\n[[Eel#Mood]], [[fish/Eel]] and ![[Eel|line]] bite."
    root = project({"records/fish/Eel.md": note, "pages/p.md": page})
    assert api.build(root, only="html").problems == ()
    soup = BeautifulSoup((root / "site/pages/p.html").read_text("utf-8"), "html.parser")
    words = " ".join(soup.text.split())
    assert words.count("Sour. (Mostly.)") == 2
    assert "Eel, Eel and Eel: HP 3 · Home under the old font bite." in words
    assert len(soup.select("a[href$='#record-eel']")) == 3
    assert [each.text for each in soup.select(".field")] == [
        "HP\xa03",
        "Home under the old font",
    ] * 2


def test_records_alone_make_a_book(project, texts):
    root = project({"records/hens.csv": "Name,HP\nMud Hen,2"})
    assert api.build(root).problems == ()
    assert "HP 2" in " ".join(texts(root / "site/zine.pdf"))


def test_obsidian_tables_link_to_the_notes(root, rollpress, tmp_path):
    rollpress("export", "obsidian", "--project", root, "--out", tmp_path / "vault")
    assert r"[[Bell Eel\|eel]]s" in (tmp_path / "vault/met.md").read_text("utf-8")
    assert (tmp_path / "vault/monsters/Bell Eel.md").exists()


def test_a_name_may_have_a_number_sign(project):
    root = project({"records/men.csv": "Name,HP\nGuard #2,4", "pages/a.md": "# A\n\n[[Guard #2]]"})
    assert api.build(root, only="html").problems == ()
    assert ">Guard #2</a>" in (root / "site/pages/a.html").read_text("utf-8")


def test_a_column_of_single_words_stands_with_the_figures(project):
    rows = "Name,Shock,HP,Wants\nCrowd,Unbearable,2,To be counted\nTwin,Wrong,1,One of each thing\n"
    root = project({"records/owners.csv": rows, "pages/p.md": "![[Crowd]]"})
    assert api.build(root, only="html").problems == ()
    soup = BeautifulSoup((root / "site/pages/p.html").read_text("utf-8"), "html.parser")
    assert soup.select_one(".figures-line").text.split() == ["Shock", "Unbearable", "HP", "2"]


@pytest.mark.thorough
def test_a_label_of_a_strip_is_whole_in_a_narrow_column(project, texts):
    rows = "Name,HP,Armour,STR,DEX,WIL\nEel,6,1,12,14,7\n"
    settings = "theme: parchment\ncolumns: 2\ncover: false"
    root = project({"records/m.csv": rows, "pages/p.md": "![[Eel]]", "zine.yaml": settings})
    assert api.build(root, only="pdf").ok
    assert "HP Armour STR DEX WIL" in " ".join(texts(root / "site/zine.pdf"))
