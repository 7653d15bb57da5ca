// From a table's dice to one of its entries.
"use strict";

rollpress.drawing = (() => {
  const { cast, atRandom, figure } = rollpress.dice;
  // An author's roll can have entries too rare to wait for. After so many repeats, one of the
  // totals that are left is picked by its chance, which comes to the same odds.
  const PATIENCE = 2000;

  const entryFor = (table, total) =>
    table.ranges.find(([low, high]) => (low ?? total) <= total && total <= (high ?? total))?.[2];

  /** A `modifier` is a number, or has `dice` that are thrown with each roll, and their `chances`. */
  function* totals(table, modifier) {
    for (const [added, share] of modifier.chances ?? [[modifier, 1]]) {
      for (const [low, high, chance] of table.totals) {
        for (let total = low + added; total <= high + added; total++) {
          const number = entryFor(table, total);
          if (number) yield { total, number, modifier: added, chance: chance * share };
        }
      }
    }
  }

  const cellsOf = (hand) => hand.parts?.flatMap(cellsOf) ?? hand.cells;

  /** How many entries can come up that are not in `barred`. */
  function left(table, modifier, barred) {
    const numbers = table.ranges ? Array.from(totals(table, modifier), (each) => each.number) : cellsOf(table.roll[2]);
    return new Set(numbers.filter((number) => number && !barred.has(number))).size;
  }

  function byChance(table, modifier, barred) {
    const open = [...totals(table, modifier)].filter((each) => !barred.has(each.number));
    return open[rollpress.dice.weighted(open.map((each) => each.chance))];
  }

  /**
   * Throw until an entry comes up that is not in `barred`; there must be one.
   * `thrown` is left with the last two throws, and `repeats` counts those that were barred.
   * A player's own `source` may have the `total` of a throw, in place of its faces.
   */
  function draw(table, { modifier = 0, barred = new Set(), source = atRandom, thrown = [] }) {
    for (let repeats = 0; ; repeats++) {
      if (table.ranges && repeats === PATIENCE) {
        return { table, repeats, thrown: [], ...byChance(table, modifier, barred) };
      }
      const earlier = thrown.length;
      const own = source.total?.(thrown) ?? cast(table.roll, source, thrown);
      const added = modifier.dice ? cast(modifier.dice, source, thrown) : modifier;
      const total = own + added;
      const number = table.ranges ? entryFor(table, total) : total;
      if (!number && (modifier || table.modified)) {
        throw new Error(rollpress.say("{table} has no entry for a total of {total}.", { table: table.title, total: figure(total) }));
      }
      if (number && !barred.has(number)) return { table, modifier: added, repeats, thrown, total, number };
      thrown.splice(0, earlier);
      for (const landed of thrown) landed.fate = number ? "repeat" : "spare";
    }
  }

  return { draw, left };
})();
