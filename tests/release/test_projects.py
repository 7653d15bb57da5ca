"""Projects that a release built still build, and every roll gives what it gave."""

import json

import pdfplumber
import pytest
from release import frozen

POINTS_PER_MM = 72 / 25.4


@pytest.mark.parametrize("name", frozen.PROJECTS)
def test_a_released_project_builds_under_its_lock(built, name):
    zine = built(name)
    lock = (frozen.HERE / name / "zine.lock").read_bytes()
    assert (zine.root / "zine.lock").read_bytes() == lock
    paths = ["index.html", "zine.pdf", "zine-booklet.pdf"]
    paths += [f"tables/{id}.html" for id in json.loads(lock)["tables"]]
    paths += [f"sheets/{id}.pdf" for id in json.loads(lock)["tracks"]]
    assert [path for path in paths if not (zine.site / path).is_file()] == []


def test_a_released_lock_is_really_compared(tmp_path):
    root = frozen.copy("v1/theme", tmp_path)
    (root / "tables/peals.txt").write_text("Fire\nWedding\nFlood\nPractice\n")
    assert frozen.run("build", root, "--locked", "--only", "html").exit_code == 1
    assert not (root / "site/index.html").exists()


def test_the_words_in_the_settings_are_printed(built):
    zine = built("v1/settings")
    assert zine.html("index.html").html["lang"] == "en-GB"
    for words in ("The Pear Orchard", "Tables for a late harvest", "Odile Quince"):
        assert words in zine.text("index.html")
    for words in (
        "Nine rows of trees and one ladder.",
        "Thanks to the pickers.",
        "Free to copy and to press.",
        "Among the trees",
        "In the basket",
        "Lift the cloth.",
        "From the Pickers’ Almanac",
        "A pruning hook",
    ):
        assert zine.pages_with(words), words
    assert zine.pages[0] == ""  # cover_title: false
    assert zine.pages_with("Source Sans Pro") and not zine.pages_with("Source Serif")  # fonts
    assert not zine.pages_with("An unfinished thought")  # skip: true
    for question in ("climbingatree", "theforeman’sdie"):
        assert question in "".join(zine.pages).lower()


def test_the_settings_for_paper_are_obeyed(built):
    site = built("v1/settings").site
    with pdfplumber.open(site / "zine.pdf") as pdf:
        assert (pdf.pages[0].width, pdf.pages[0].height) == pytest.approx((396, 612), abs=1)
    with pdfplumber.open(site / "zine-booklet.pdf") as pdf:
        assert pdf.pages[0].width == pytest.approx(297 * POINTS_PER_MM, abs=1)
    with pdfplumber.open(site.with_name("site-print") / "zine-print.pdf") as pdf:
        boxes = pdf.pages[0].page_obj.attrs
        bleed = boxes["TrimBox"][0] - boxes["BleedBox"][0]
        assert bleed == pytest.approx(5 * POINTS_PER_MM, abs=0.1)
        assert len(pdf.pages) % 4 == 0
    assert (site / "zine-accessible.pdf").is_file()


def test_a_link_to_an_entry_still_leads_to_it(built):
    entry = built("v1/settings").html("tables/wasps.html").find(id="entry-3")
    assert "Furious wasps" in entry.get_text()


@pytest.mark.parametrize(
    "words",
    [
        "A firing needs 10 heat, and lasts about 4 hours.",
        "It ends in a glaze 90% of the time, or 67.4% in a wind.",
        "The track has 15 boxes.",
        "Three sixes come up 1 in 216, and two dice average 7.",
        "There are 3 kinds of smoke.",
        "Somebody dropped a penny",
        "Reach 10 heat. Most firings last 4 hours.",
    ],
)
def test_a_page_quotes_figures_and_embeds_a_table_and_a_sheet(built, words):
    assert words in built("v1/rules").text("pages/night.html")


@pytest.mark.parametrize("words", ["Butterfingers", "Greet the chimney"])
def test_a_table_and_a_list_written_in_a_page_still_print(built, words):
    zine = built("v1/rules")
    assert words in zine.text("pages/customs.html")
    assert zine.pages_with(words)


@pytest.mark.parametrize(
    "words",
    [
        pytest.param("Keep the kiln hot", id="game"),
        pytest.param("Sold at the back door.", id="pool"),
        pytest.param("Marl shoulders the crate. She is already late.", id="adventure"),
        pytest.param("It is heavier than it looks.", id="storylets"),
        pytest.param("5 loaders", id="group"),
        pytest.param("Every pot takes twice as long.", id="process"),
        pytest.param("shards of", id="map"),
    ],
)
def test_each_kind_of_rules_file_is_printed(built, words):
    assert built("v1/rules").pages_with(words)


def test_what_a_release_rolled_from_a_seed_is_rolled_again(built):
    zine = built("v1.1/rolled")
    for words in ("11 turves, and A bronze pin", "4 turves, and A single shoe"):
        assert words.lower() in zine.text("derived/banks.html").lower()
    with pdfplumber.open(zine.site / "sheets/cutter-pregens.pdf") as pdf:
        sheets = [str([each["data"].get("V") for each in page.annots]) for page in pdf.pages]
    rolled = [("Ansa", "36 pence"), ("Dilla", "70 pence"), ("Brede", "27 pence")]
    for sheet, (name, wage) in zip(sheets, rolled, strict=True):
        assert name in sheet and wage in sheet
