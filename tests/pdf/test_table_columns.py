"""Columns are as wide as their contents need, read back from the page."""

import pdfplumber
import pytest
from bs4 import BeautifulSoup

from rollpress import build
from rollpress.pdf.jobs import Job, Proof
from rollpress.pdf.weasy.worker import LayoutWorker
from rollpress.text.spacing import kept_together

NOTE = "A plain thing that deals 2d6 + 1 and that any smith with 12 WIL can mend for a coin"
LONG = "Donaudampfschifffahrtsgesellschaftskapitänswitwenrentenversicherung"
WORDS = ["Amber", "Birch", "Cinder", "Dusk", "Ember", "Fern", "Gorse", "Heath", "Iris", "Larch"]
BOOK = f"""# Arms

| **Difficulty** | **Terrain** | Cost | Weight | Notes |
|-|-|-|-|-|
| **Perilous** | **Mountains, jungles** | 10 | 3 | {NOTE} |
| **Easy** | **Plains** | 100 | 13 | Look: {NOTE} |

| d2 | Name | Armour | Notes |
|-|-|-|-|
| 1 | **Counterweighted** | 0 | See, {NOTE} |
| 2 | {LONG} | 1 | Yes and no: {NOTE} |

""" + "".join(
    f"## Words (d{n})\n\n"
    + "".join(f"{i}. {w}{n}\n" for i, w in enumerate(WORDS[:n], 1))
    + "\nSo.\n\n"
    for n in (3, 4, 5, 10)
)
BULLETS = "## Bullets\n\n" + "".join(f"- {word}s\n" for word in WORDS)


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    root = tmp_path_factory.mktemp("columns")
    (root / "pages").mkdir()
    (root / "pages/arms.md").write_text(BOOK + BULLETS)
    (root / "zine.yaml").write_text("theme: parchment\nlanguage: de\ncover: false\ncolumns: 2")
    assert build(root, only="pdf").ok
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        return [
            word
            for page in pdf.pages
            for word in page.extract_words(x_tolerance=1, use_text_flow=True)
        ]


def test_no_word_breaks_without_a_hyphen(words):
    texts = [word["text"] for word in words]
    assert {"Difficulty", "Counterweighted", "Perilous"} <= set(texts)
    start = next(place for place, text in enumerate(texts) if text.startswith("Donau"))
    assert texts[start][-1] in "-‐"


def test_figures_stay_with_their_names(words):
    firsts = [n for n, word in enumerate(words) if word["text"] in ("12", "2d6", "+")]
    assert len(firsts) == 12
    assert all(abs(words[n]["bottom"] - words[n + 1]["bottom"]) < 3 for n in firsts)


@pytest.mark.parametrize("ending", ["3", "4", "5", "10", "s"])
def test_single_words_stand_side_by_side(words, ending):
    lefts = {round(w["x0"]) for w in words if w["text"] in [each + ending for each in WORDS]}
    assert len(lefts) > 1


@pytest.mark.parametrize(
    "joined",
    [
        "4~HP, 1~Armor, 12~WIL, bite",
        "HP~4 STR~12 and",
        "deals 2d6~+~1~STR at 30~ft",
        "a torch (3~uses), in 1~slot",
        "page 12 of it",
    ],
)
def test_what_is_kept_together(joined):
    assert kept_together(joined.replace("~", " ")) == joined.replace("~", "\xa0")


@pytest.mark.thorough
def test_a_pages_small_tables_have_no_idle_header_and_keep_numbers_by_their_entries(project):
    rows = "".join(f"| {n} | Kind{n} | {'A long way to go, and wet. ' * 7}|\n" for n in range(1, 7))
    text = f"# Rules\n\n## Roads\n\n| | | |\n|---|---|---|\n{rows}\n## Moods\n\nRoll 2d6:\n\n"
    text += "| | | |\n|---|---|---|\n| 2 | 3-9 | 10-12 |\n| Cold | Wary | Kind |\n"
    root = project({"pages/rules.md": text, "zine.yaml": "cover: false\ncontents: false"})
    assert build(root, only="pdf").ok
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        words = {each["text"]: each for page in pdf.pages for each in page.extract_words()}
    assert "Kind6" in words and "d6" not in words
    gaps = [words[b]["x0"] - words[a]["x1"] for a, b in [("2", "Cold"), ("10–12", "Kind")]]
    assert gaps[0] == pytest.approx(gaps[1], abs=0.5)


@pytest.mark.parametrize(
    ("ems", "text", "broken"),
    [
        (40, "an eel by an oar, seaward", []),
        (3, "an eel by an oar, seaward.", ["seaward"]),
        (3, "an Unseaworthiness", ["Unseaworthiness"]),
        (3, "go in to it, into it", []),
        (3, "sea<br>ward sea&shy;ward", []),
        (3, "https://eels.example", []),
    ],
)
def test_a_word_that_is_broken_with_no_hyphen_is_found(tmp_path, ems, text, broken):
    css = f"p {{ width: {ems}em; font-family: monospace; overflow-wrap: anywhere }}"
    job = Job("strips", f"<p>{text}</p>", css + "p::first-letter { color: red }")
    faults = Proof.decode(LayoutWorker(tmp_path).do(job.encode())).faults
    assert [each.words for each in faults if each.code == "broken-word"] == broken


@pytest.mark.thorough
def test_a_broken_word_is_reported_on_its_line(project):
    word = "Eel" + "seaward" * 9
    root = project({"zine.yaml": "page_size: a6", "pages/a.md": f"# A\n\n- Oar\n- An {word}\n"})
    (problem,) = (each for each in build(root, only="pdf").problems if each.severity != "note")
    assert (problem.code, problem.line, problem.column) == ("broken-word", 4, 6)
    assert word[:30] in problem.message


def test_a_bold_first_row_under_a_blank_header_is_the_header(project):
    table = "| | |\n|-|-|\n| **Ware** | **Cost** |\n| {0}Oar{0} | {0}Two{0} |\n| Net | Six |\n\n"
    root = project({"pages/a.md": f"# A\n\n{table.format('')}Or:\n\n{table.format('**')}"})
    assert build(root, only="html").ok
    page = BeautifulSoup((root / "site/pages/a.html").read_text("utf-8"), "html.parser")
    tables = page.select("table.lookup")
    assert [[th.text for th in each.select("th")] for each in tables] == [["Ware", "Cost"], []]
    assert [len(each.select("td")) for each in tables] == [4, 6]


@pytest.mark.thorough
def test_a_pages_tables_look_alike_with_or_without_a_column_of_names(project):
    text = "# Folk\n\n"
    for name, cell in (("One", ". "), ("Two", " | ")):
        rows = (
            f"| {n} | {name}{n}{cell}a thing that is sold at the quay, by the pound or the yard |\n"
            for n in range(1, 7)
        )
        blank = 2 + cell.count("|")
        text += (
            f"## {name}? Roll 1d6:\n\n{'| ' * blank}|\n{'|-' * blank}|\n{''.join(rows)}\nSo.\n\n"
        )
    root = project({"pages/folk.md": text, "zine.yaml": "cover: false\ncontents: false"})
    assert build(root, only="pdf").ok
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        words = pdf.pages[0].extract_words()
    at = {each["text"].rstrip("."): n for n, each in enumerate(words)}

    def measures(name):
        roll, first, last = words[at[f"{name}1"] - 1], words[at[f"{name}1"]], words[at[f"{name}6"]]
        return roll["x0"], first["x0"], last["top"] - first["top"]

    assert measures("One") == pytest.approx(measures("Two"), abs=0.5)
