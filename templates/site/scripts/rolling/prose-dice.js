// Dice in running text, which roll when they are tapped.
"use strict";

(() => {
  const { element, say } = rollpress;
  const { cast, atRandom, shows, figure } = rollpress.dice;
  const MOST_FACES = 12;

  /** A heading's dice name a table, and a check has a button of its own. */
  rollpress.wakeDice = (within) => {
    for (const dice of within.querySelectorAll("[data-dice]")) {
      if (dice.closest("h1, h2, h3, h4, h5, h6, summary, button, .check, .sheet :is(.name, label)")) continue;
      dice.setAttribute("role", "button");
      Object.assign(dice, { tabIndex: 0, title: say("Roll {dice}", { dice: dice.textContent }) });
    }
  };

  function roll(dice) {
    const thrown = [];
    const text = figure(cast(JSON.parse(dice.dataset.dice), atRandom, thrown));
    const counted = thrown.filter((landed) => !landed.fate).map(shows);
    const faces = String(counted) === text || counted.length > MOST_FACES ? "" : counted.join(" · ");
    if (!dice.nextSibling?.matches?.(".came-to")) dice.after(element("output", { className: "came-to" }));
    dice.nextSibling.replaceChildren("= ", element("b", {}, text), faces && ` (${faces})`);
    // The same number twice running must still be seen to be a new roll.
    dice.nextSibling.animate({ opacity: [0.2, 1] }, 250);
    rollpress.record({ title: dice.textContent, faces, text });
  }

  addEventListener("click", ({ target }) => target.matches("[data-dice][role]") && roll(target));
  addEventListener("keydown", (event) => {
    if (!event.target.matches("[data-dice][role]") || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    roll(event.target);
  });
  rollpress.wakeDice(document);
})();
