"""The index lists the pages on which a reader finds each term, as the PDF's own text has them."""

import re
from itertools import combinations, pairwise

import pdfplumber
import pikepdf
import pytest
from bs4 import BeautifulSoup
from word_files import docx, field, p

import rollpress as api
from rollpress.book.index.ordering import Alphabet
from rollpress.book.index.section import runs_of
from rollpress.book.index.terms import TermFinder
from rollpress.text.markup import inlines_of

FILLER = "The road goes on past wet fields and low walls, and nobody walks it. "
TURN = "\n\n\\page\n\n"
FILES = {
    "zine.yaml": """title: Armour and Eels
index:
  - Armour
  - Critical damage
  - Mail: see Armour
  - loot: [coin]
chapters: [{contents: [road, wear, met]}]
""",
    "records/monsters.csv": "Name,HP\nBell Eel,6\nNever Seen,1\n",
    "pages/road.md": "# Road\n\nAn armoury.\n\n![[Bell Eel|line]]"
    + TURN
    + f"{FILLER * 75}It ends in CRITICAL\n*damage*.{TURN}A [[Bell Eel]] wears armour."
    + f'{TURN}![[Bell Eel]]\n\nMore [eels]{{index="monsters: eel"}} in ARMOUR.[]{{index=Unsaid}}'
    + "\n\n::: note <b>ad</b> & worse\nText.\n:::\n\n> [!warning]\n> Text.",
    "pages/wear.md": f"# Wear\n\nText.{TURN}## Armour\n\nIt is a [ward]{{.index .main}}.{TURN}"
    + "![[monsters]]",
    "tables/met.txt": "A coin\nA [Zealot]{.index}\nThe [[Bell Eel]]\nNothing",
}


def numbers(text):
    runs = (each.split("–") for each in re.findall(r"\d+(?:–\d+)?", text))
    return [page for run in runs for page in range(int(run[0]), int(run[-1]) + 1)]


def site_index(root):
    return BeautifulSoup((root / "site/index/index.html").read_text("utf-8"), "html.parser")


def titles(root):
    return [next(li.stripped_strings) for li in site_index(root).select("article li")]


def test_a_book(project, texts):
    root = project(FILES)
    assert all(each.severity == "note" for each in api.build(root).problems)
    pages = texts(root / "site/zine.pdf")
    place = next(n for n, page in enumerate(pages) if "see Armour" in page)

    def saying(pattern):
        found = enumerate([*pages[2:place], pages[place].partition("\nIndex\n")[0]], 3)
        return [n for n, page in found if re.search(pattern, page.partition("\n")[2], re.I)]

    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        page = pdf.pages[place]
        words = page.extract_words(keep_blank_chars=True, use_text_flow=True)
        bold = page.filter(lambda each: "Bold" in each.get("fontname", "")).extract_words()
        boxes = [(link["x0"], link["top"], link["x1"], link["bottom"]) for link in page.annots]
        linked = [page.crop(box).filter(_centred_in(box)).extract_text() for box in boxes]
    lines = {each["text"].partition(",")[0]: each["text"].partition(",")[2] for each in words}
    assert numbers(lines["Armour"]) == saying(r"\barmour\b")
    assert numbers(lines["Critical damage"]) == saying(r"critical\s+damage") != [4]
    assert numbers(lines["Bell Eel"]) == saying("Bell Eel") and "–" in lines["Bell Eel"]
    assert numbers(lines["eel"]) == numbers(lines["Unsaid"]) == saying("More eels")
    assert numbers(lines["Zealot"]) == numbers(lines["coin"]) == saying("A Zealot")
    assert lines["Mail"].strip() == "see Armour" and "Warning" not in lines
    assert {str(saying("is a ward")[0]), str(saying("Never Seen")[0])} <= {
        each["text"] for each in bold
    }
    with pikepdf.open(root / "site/zine.pdf") as pdf:
        places = pikepdf.NameTree(pdf.Root.Names.Dests)
        leads = [pikepdf.Page(places[str(e.Dest)][0]).index + 1 for e in pdf.pages[place].Annots]
    assert len(linked) > 15
    assert leads == [int(text) if text.isdecimal() else place + 1 for text in linked]

    assert titles(root) == [
        *("ad & worse", "Armour", "Bell Eel", "Critical damage", "loot", "coin", "Mail,", "Met"),
        *("monsters", "eel", "Never Seen", "Unsaid", "ward", "Zealot"),
    ]
    for link in site_index(root).select("article a"):
        path, _, anchor = link["href"].partition("#")
        html = (root / "site/index" / (path or "index.html")).read_text("utf-8")
        assert not anchor or f'id="{anchor}"' in html
    assert site_index(root).find("a", string="Armour")["href"] == "../pages/wear.html#armour"


def _centred_in(box):
    return lambda each: (
        box[0] < (each["x0"] + each["x1"]) / 2 < box[2]
        and (box[1] < (each["top"] + each["bottom"]) / 2 < box[3])
        and each["x1"] - each["x0"] > 1.5
        and each["bottom"] - each["top"] > 6
    )


def test_runs_hold_every_page_and_hide_no_main_place():
    every = [set(each) for size in range(7) for each in combinations(range(6), size)]
    for pages, main in ((a, b) for a in every for b in every if b <= a):
        runs = list(runs_of(pages, main))
        assert [n for run in runs for n in range(run.first, run.last + 1)] == sorted(pages)
        assert main or all(a.last + 1 < b.first for a, b in pairwise(runs))
        for run in runs:
            inner = set(range(run.first + 1, run.last))
            assert (run.first_is_main, run.last_is_main) == (run.first in main, run.last in main)
            assert not inner & main or inner | {run.first, run.last} <= main


@pytest.mark.parametrize(
    ("language", "titles", "letters"),
    [
        ("en", "10_ft Éclair eel Room_9 Room_10 “Sal” sea_cow Seal", "#EERRSSS"),
        ("de", "Äxte Bär Öl Ort Zorn", "ABOOZ"),
        ("sv", "Ort Zorn Åsna Ägg Öl", "OZÅÄÖ"),
        ("es", "nube nuez ñandú oso", "NNÑO"),
        ("cs", "cesta čert hrad chata ibis", ["C", "Č", "H", "CH", "I"]),
        ("tr-TR", "ırmak iğne", "Iİ"),
        ("ru", "Дом Ёж Жук Goblin", "ДЕЖG"),
    ],
)
def test_the_order_is_the_languages(language, titles, letters):
    alphabet, titles = Alphabet(language), [each.replace("_", " ") for each in titles.split()]
    assert sorted(sorted(titles), key=alphabet.sort_key) == titles
    assert list(map(alphabet.letter_of, titles)) == list(letters)


@pytest.mark.parametrize(
    ("term", "text", "found"),
    [
        ("eel", "Eel's EEL, (eel) steel eels heel-eel", 4),
        ("Critical damage", "*critical*\xa0damage; critical, damage", 1),
        ("Warden's die", "warden’s DIE", 1),
        ("Straße", "STRASSE Straßenräuber", 1),
        ("café", "CAFE\u0301 cafe", 1),
        ("Sword +1", "sword +1, sword +10, sword -1", 1),
        ("eel", "https://example.com/eel `eel`", 0),
        ("剣", "魔法の剣を持つ", 1),
    ],
)
def test_a_mention_is_whole_words_in_any_case(term, text, found):
    assert len(list(TermFinder([(term,)], {}).marks(inlines_of(text)))) == found


def test_words_fields_are_marked_terms(project):
    fields = ('XE "monsters:eel" \\b', 'XE "Conger" \\t "See monsters"', 'XE "Bite"')
    word = docx(p("Big eels", *map(field, fields), " bite."))
    root = project({"zine.yaml": "index: true", "pages/fen.docx": word})
    assert api.build(root, only="html").problems == ()
    assert titles(root) == ["Bite", "Conger,", "monsters", "eel"]
    assert [each.text for each in site_index(root).select("a.main")] == ["eel"]


def test_mistakes_have_their_lines(project):
    listed = "index:\n  - Armor\n  - Mail: see Helmit\n  - Helmet\n  - 'a: b: c: d'\n"
    root = project({"zine.yaml": listed, "pages/a.md": "# A\n\nArmour and a helmet."})
    found = {(each.code, each.line) for each in api.check(root).problems}
    assert found == {("unused-term", 2), ("unknown-term", 3), ("too-large", 5)}
    (root / "zine.yaml").write_text("title: A\nindex: true")
    assert [(each.code, each.line) for each in api.check(root).problems] == [("empty-index", 2)]


def test_tables_and_headings_that_a_reader_would_look_for(project):
    rolled = "\n\n| d2 | Result |\n|---|---|\n| 1 | Yes |\n| 2 | No |\n\n"
    files = {
        f"pages/{name}.md": f"# {name}\n\n## Names{rolled}## Why here?{rolled}"
        for name in ("Thief", "Smith")
    }
    beasts = [f"Wolf {number}" for number in range(90)]
    files["pages/zoo.md"] = "# Zoo\n\n" + "".join(f"## {each}\n\nIt bites.\n\n" for each in beasts)
    root = project({"zine.yaml": "index: true", **files})
    assert api.build(root, only="html").problems == ()
    questions = ["Smith", "Why here?", "Thief", "Why here?"]
    assert titles(root) == ["Names", "Smith", "Thief", *questions, *beasts]


def test_a_long_index_is_printed_to_its_end(project, texts):
    terms = [f"{letter}x{number}" for letter in "abz" for number in range(60)]
    marks = " ".join(f"[{each}]{{.index}}" for each in terms)
    root = project({"zine.yaml": "index: true", "pages/a.md": f"# A\n\n{marks}"})
    assert api.build(root, only="pdf").ok
    assert sorted(re.findall(r"(\wx\d+), 3", "".join(texts(root / "site/zine.pdf")))) == sorted(
        terms
    )


def test_a_mark_in_an_entry_leaves_no_trace_in_an_export(project, rollpress, tmp_path):
    root = project({"tables/t.txt": 'A [pike]{.index .main}\n[Salt]{index="food: salt"} here'})
    rollpress("export", "obsidian", "--project", root, "--out", tmp_path / "out")
    assert "| 1 | A pike |\n| 2 | Salt here |" in (tmp_path / "out/t.md").read_text("utf-8")


def test_a_numbered_room_is_filed_by_its_name():
    titles = "6. Library", "B2) Crypt", "10 foot pole"
    assert [Alphabet("en").letter_of(title) for title in titles] == ["L", "C", "#"]


@pytest.mark.parametrize(
    ("language", "titles", "letters"),
    [
        ("en-GB", "The abbey|3. The “Crypt”|Die of fate|An\xa0eel|The|Theft", "ACDETT"),
        ("en", "A to Z|A bell|A toad|The Wood", "ABTW"),
        ("de", "Die Abtei|Der Brunnen|Dieb|The Wood", "ABDT"),
        ("fr", "L’abbaye|Les cloches|Lanterne", "ACL"),
        ("sv", "A la carte|The Wood", "AT"),
    ],
)
def test_an_article_of_the_books_language_does_not_count(language, titles, letters):
    alphabet, titles = Alphabet(language), titles.split("|")
    assert sorted(sorted(titles), key=alphabet.sort_key) == titles
    assert "".join(map(alphabet.letter_of, titles)) == letters


def test_a_name_is_filed_without_its_article_and_printed_with_it(project):
    names = ["A Bell", "Eel", "The Marsh King", "An Oar", "Toad"]
    text = "# Things\n\n" + ", ".join(f"[{name}]{{.index}}" for name in sorted(names))
    root = project({"zine.yaml": "index: true", "pages/things.md": text})
    assert api.build(root, only="html").problems == ()
    assert titles(root) == names


def test_a_table_of_a_rolls_odds_is_listed(project):
    rules = "kind: mechanic\ntitle: Risk\noutcomes: {Safe: d6 > 2, Hurt: otherwise}"
    files = {"zine.yaml": "index: true", "rules/risk.yaml": rules}
    root = project(files | {"pages/play.md": "# Play\n\n![[risk]]"})
    assert api.build(root, only="html").problems == ()
    page = BeautifulSoup((root / "site/index/index.html").read_text("utf-8"), "html.parser")
    assert [line.text.strip() for line in page.select(".book-index li")] == ["Risk"]


@pytest.mark.thorough
def test_a_long_entry_fills_its_line_and_keeps_its_last_word_with_its_page(project, texts):
    names = [f"Who {'i' * n} sold an eel to an old man at a quay{n}x" for n in range(1, 30)]
    text = "# Things\n\n" + " ".join(f'[So]{{index="{name}"}}.' for name in names)
    root = project({"zine.yaml": "index: true\npage_size: 70x200mm", "pages/things.md": text})
    assert api.build(root, only="pdf").ok
    printed = "\n".join(texts(root / "site/zine.pdf"))
    assert len(re.findall(r"quay\d+x, \d", printed)) == len(re.findall("Who i", printed)) == 29


def test_a_link_to_a_list_is_no_mention_of_its_first_record(project):
    files = {"zine.yaml": "index: true", "records/fish.csv": "Name,HP\nEel,1\nPike,2\n"}
    pages = {
        "pages/a.md": "# Bait\n\nSee [[fish]] and [[Pike]].",
        "pages/b.md": "# Pond\n\n![[fish]]",
    }
    root = project(files | pages)
    assert api.build(root, only="html").problems == ()
    page = BeautifulSoup((root / "site/index/index.html").read_text("utf-8"), "html.parser")
    eel, pike = (line.text for line in page.select(".book-index li"))
    assert "Bait" in pike and "Bait" not in eel


@pytest.mark.parametrize(("language", "leads_to"), [("en", "#relics"), ("de", "#ruins")])
def test_a_heading_that_is_a_terms_plural_is_its_main_place(project, language, leads_to):
    text = "# Things\n\n## Ruins\n\nOne relic.\n\n## Relics\n\nThey hum."
    root = project({"zine.yaml": f"language: {language}\nindex: [Relic]", "pages/things.md": text})
    assert api.build(root, only="html").ok
    assert site_index(root).select_one("article li a")["href"].endswith(leads_to)


def test_a_mention_in_either_of_two_tables_side_by_side_has_its_page(project, texts):
    files = {"tables/ebb.txt": "A coin\nDab\nRay\nEel", "tables/flood.txt": "A ring\nDab\nRay\nEel"}
    root = project(files | {"zine.yaml": "index: [Coin, Ring]\nappendix: false\ncontents: false"})
    assert api.build(root, only="pdf").ok
    printed = "\n".join(texts(root / "site/zine.pdf"))
    assert re.search("Ebb .*Flood", printed)
    assert re.findall(r"(Coin|Ring), (\d)", printed) == [("Coin", "2"), ("Ring", "2")]
