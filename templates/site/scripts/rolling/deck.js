// Draws without repeats: the entries of a table that have come up, kept until they are put back.
"use strict";

/** While it is off, the draws are set aside. A game may bar further entries with `table.barred()`. */
rollpress.deck = (table) => {
  const name = `drawn:${table.id}`;
  const saved = rollpress.recall(name, {});
  const on = Boolean(saved.on ?? table.dealt);
  // Entries are kept by their keys, which outlast a new printing. Format 1 kept their numbers.
  const keys = table.keys.split(" ");
  const asKeys = (list = []) => (!saved.stamp ? list : saved.stamp === table.stamp ? list.map((number) => keys[number - 1]) : []);
  const [drawn, returned] = [asKeys(saved.drawn), asKeys(saved.returned)];
  const keysOf = (numbers) => numbers.map((number) => keys[number - 1]);
  const save = (changes) => rollpress.keep(name, { on, drawn, ...changes });
  // In a game's deck an entry may be on several cards, and each draw takes one of them.
  const without = (all, taken) => taken.reduce((left, key) => left.toSpliced(left.indexOf(key) >>> 0, 1), all);
  const cards = table.dealt && on && keysOf(table.roll[2].cells);
  const inDeck = cards && without(cards, drawn);
  const gone = new Set(on ? drawn.filter((key) => !cards || !inDeck.includes(key)) : []);
  const barred = new Set([...keys.flatMap((key, place) => (gone.has(key) ? [place + 1] : [])), ...(table.barred?.() ?? [])]);
  // "Roll twice" is spent once there is nothing else for it to give.
  const rollsAgain = table.rollsAgain ?? [];
  if (barred.size && !rollpress.drawing.left(table, 0, new Set([...barred, ...rollsAgain]))) rollsAgain.forEach((number) => barred.add(number));

  /** The face of a card that is left. */
  function nextCard() {
    const place = rollpress.dice.atRandom({ sides: inDeck.length }) - 1;
    return cards.indexOf(inDeck[place]) + place - inDeck.indexOf(inDeck[place]) + 1;
  }

  return {
    on,
    drawn,
    barred,
    source: cards ? nextCard : undefined,
    canUndo: returned.length > 0,
    toggle: () => save({ on: !on, returned }),
    putBack: () => drawn.length && save({ drawn: [], returned: drawn }),
    undo: () => returned.length && save({ drawn: returned }),
    take: (numbers) => on && save({ drawn: [...drawn, ...keysOf(numbers).filter((key) => cards || !gone.has(key))] }),
    giveBack: (numbers) => on && save({ drawn: without(drawn, keysOf(numbers)) }),
    left: (modifier) => (cards ? inDeck.length : rollpress.drawing.left(table, modifier, barred)),
    strikeOut() {
      for (const place of table.article.querySelectorAll("[data-entry]")) {
        place.classList.toggle("drawn", barred.has(+place.dataset.entry));
      }
    },
  };
};
