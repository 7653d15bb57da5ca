"""What the scripts write is in the catalogue. Each button of each kind of page is pressed."""

import pytest
from text.pseudo_project import FILES as PROJECT
from text.pseudo_project import english_in, pseudo_po

pytestmark = pytest.mark.thorough

FILES = {**PROJECT, "words.po": pseudo_po()}
PAGES = """
tables/zzlinks tables/zzcoins tables/zzcards tables/zzhundred tables/zzfate tables/zzmodified
sheets/zzplaybook making/zzplaybook derived/zzmap derived/zzprocess adventures/zzadventure
adventures/zzadventure-handout-1 storylets/zzstorylets-storylets search
"""
PLAY = """async () => {
  const said = new Set();
  const listen = () => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
      // A search marks what it found, which may be the "zz" alone.
      const whole = text.parentNode.querySelector(":scope > mark") ? text.parentNode : text;
      if (!text.parentNode.matches("script, noscript")) said.add(whole.textContent);
    }
    for (const name of ["title", "aria-label", "placeholder"]) {
      document.querySelectorAll(`[${name}]`).forEach((each) => said.add(each.getAttribute(name)));
    }
  };
  // Waiting for a timer would let the browser draw each state, which is slow.
  const settle = async () => {
    for (let turn = 0; turn < 50; turn++) await null;
    listen();
  };
  window.prompt = window.confirm = window.alert = (question) => (said.add(question), "zz");
  window.print = () => {};
  for (let round = 0; round < 5; round++) {
    await new Promise((done) => setTimeout(done, 10));
    const pressed = new Set();
    for (const button of document.querySelectorAll("button, [role=button], .tray input")) {
      const sort = button.className + button.textContent.replace(/\\d/g, "");
      // Starting again would undo a game before it had got anywhere.
      const undoes = /zz(Start|Undo|Clear|Delete)/.test(sort) && round < 4;
      if (undoes || /zz(Load|Save)/.test(sort) || pressed.has(sort)) continue;
      if (!button.checkVisibility() || (button.type === "checkbox" && round % 2)) continue;
      pressed.add(sort);
      button.click();
      await settle();
    }
    for (const blank of document.querySelectorAll(".keypad input, [type=search]")) {
      blank.value = round % 2 ? "zz" : "zzz9";
      blank.dispatchEvent(new Event("input", { bubbles: true }));
      blank.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
      await settle();
    }
  }
  return [...said];
}"""


def test_no_script_writes_english(site, tab):
    said = []
    for page in PAGES.split():
        tab.goto(f"{site}/{page}.html")
        said += tab.evaluate(PLAY)
        assert english_in(said) == {}, page
    for reached in ("zzSheet 1", "zzThe zzend", "zzTurn 2", "zzDay", "zzHeads", "zzown zzstock"):
        assert any(reached in text for text in said), reached
