"""A Hebrew site, read back by where the browser puts each letter."""

import pytest

pytestmark = pytest.mark.thorough

# The letters of an element's first line from left to right.
SEEN = """(element) => {
  const letters = [], walk = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walk.nextNode()) {
    [...walk.currentNode.data].forEach((letter, place) => {
      const range = new Range();
      range.setStart(walk.currentNode, place);
      range.setEnd(walk.currentNode, place + 1);
      const { left, width } = range.getBoundingClientRect();
      if (width > 1 && letter.trim()) letters.push([left, letter]);
    });
  }
  return letters.sort(([a], [b]) => a - b).map(([, letter]) => letter).join("");
}"""
TABLE = "|d6|זאב|\n|-|-|\n|1-5|זאב -1 זאב 5–8.|\n|6|An old axe!|\n"


def test_a_hebrew_table_and_its_result(publish, tab):
    tab.goto(publish({"zine.yaml": "language: he", "tables/t.md": TABLE}) + "/tables/t.html")
    rows = tab.locator("[data-entry]")
    assert [row.evaluate(SEEN) for row in rows.all()] == [".5–8באז-1באז1–5", "Anoldaxe!6"]
    rows.first.click()
    assert tab.locator(".tray .text").evaluate(SEEN) == ".5–8באז-1באז"
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_hebrew_entry_on_an_english_site(publish, tab):
    tab.goto(publish({"tables/t.md": TABLE}) + "/tables/t.html")
    assert tab.locator("[data-entry]").first.evaluate(SEEN) == "1–5.5–8באז-1באז"
