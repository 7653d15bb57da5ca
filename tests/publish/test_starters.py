"""Every starter builds as it is."""

import csv
import re

import pytest

import rollpress as api
from rollpress.publish.init import STARTERS

pytestmark = pytest.mark.thorough


@pytest.fixture
def started(rollpress, tmp_path, texts):
    def build(name):
        assert rollpress("init", tmp_path / name, "--starter", name).exit_code == 0
        assert api.build(tmp_path / name, strict=True).problems == ()
        return texts(tmp_path / name / "site/zine.pdf")

    return build


def test_each_starter_has_a_test():
    names = {f"test_the_{path.name.replace('-', '_')}_starter" for path in STARTERS.iterdir()}
    assert names <= set(globals())


def test_an_unknown_starter_names_the_others(rollpress, tmp_path):
    result = rollpress("init", tmp_path / "new", "--starter", "novel")
    assert result.exit_code == 2
    assert "rulebook" in result.stderr
    assert not (tmp_path / "new").exists()


def test_the_tables_starter(started):
    assert "A sleeping goose" in " ".join(started("tables"))


def test_the_rulebook_starter(started, rollpress, tmp_path):
    book = " ".join(started("rulebook")).replace("\n", " ")
    assert "79.8% of the time" in book  # 1 - (9/20)², to pass on either of two dice
    assert "4/9 44.4%" in book  # 6 to 8 on 2d6
    said = rollpress("read", tmp_path / "rulebook/pages/rules.md")
    assert "(rules-wounds): 4 entries" in said.stdout
    assert said.stderr == ""


def test_the_adventure_starter(started, tmp_path, texts):
    pages = [" ".join(page.split()) for page in started("adventure")]
    assert len(pages) == 16
    assert "To tell the bees".casefold() in pages[1].casefold()
    assert "hidden crawl" in pages[5] and "The one who must be told" in pages[6]
    with (tmp_path / "adventure/records/monsters.csv").open(encoding="utf-8") as file:
        monsters = list(csv.DictReader(file))
    assert len(monsters) == 8
    for room, monster in enumerate(monsters):
        first, second = (n for n, page in enumerate(pages, 1) if monster["Wants"] in page)
        assert (first, second) == (8 + room // 2, 12 + room // 4)
        assert f"{room + 1}. the " in pages[first - 1].casefold()
        assert re.search(rf"{monster['Name']}, [\d, –]*{first}, {second}\b", pages[14])
    assert "Lowers the Hum" in texts(tmp_path / "adventure/site/cards/items.pdf")[2]


def test_the_sheet_starter(started):
    (page,) = started("sheet")
    assert "27.8%" in page  # 2d6 of 5 or less: 10 in 36


def test_the_dark_german_starter(started):
    pages = started("dark-german")
    assert pages[3] == ""  # The picture has its page to itself.
    assert "ÜBER TAGE" not in pages[4]  # The first chapter does not name the second's pages.
    words = set(" ".join(pages).casefold().split())
    assert {"inhalt", "w12"} <= words
    assert not words & {"the", "of", "roll", "throw", "contents", "and", "with", "d6", "d12", "(p."}


def test_the_pocketmod_starter(started):
    """Its `expect` holds it to about 20 turns and 15% wins."""
    panels = started("pocketmod")
    assert len(panels) == 8 and all(panels)
    prompts = "\n".join(panels[2:6])
    assert (prompts.count("Cold"), prompts.count("Wind")) == (17, 13)


def test_the_gamebook_starter(started):
    """No link leads to a passage that begins on its own spread."""
    pages = started("gamebook")
    spreads = ["\n".join(pages[left : left + 2]) for left in range(1, len(pages), 2)]
    numbers = []
    for spread in (each.split("THE ODDS")[0] for each in spreads):
        own = re.findall(r"(?m)^(\d+)\n(?=[A-Z“])(?!The Bell)", spread)
        assert not set(own) & set(re.findall(r"urn\sto\s(\d+)", spread))
        numbers += map(int, own)
    assert set(numbers) == set(range(1, 33))
    assert "74.8%" in pages[-2]
