// From a table's dice to one of its entries.
"use strict";

rollpress.drawing = (() => {
  const { cast, atRandom, fraction, figure } = rollpress.dice;
  // An author's roll can have entries too rare to wait for. After so many repeats, one of the
  // totals that are left is picked by its chance, which comes to the same odds.
  const PATIENCE = 2000;

  const entryFor = (table, total) =>
    table.ranges.find(([low, high]) => (low ?? total) <= total && total <= (high ?? total))?.[2];

  function* totals(table, modifier) {
    for (const [low, high, chance] of table.totals) {
      for (let total = low + modifier; total <= high + modifier; total++) {
        const number = entryFor(table, total);
        if (number) yield { total, number, chance };
      }
    }
  }

  /** The entries that can come up. */
  function possible(table, modifier) {
    if (table.ranges) return new Set(Array.from(totals(table, modifier), (each) => each.number));
    return new Set(table.roll[2].cells.filter(Boolean));
  }

  function byChance(table, modifier, barred) {
    const left = [...totals(table, modifier)].filter((each) => !barred.has(each.number));
    let ticket = fraction() * left.reduce((sum, each) => sum + each.chance, 0);
    return left.find((each) => (ticket -= each.chance) < 0) ?? left.at(-1);
  }

  /**
   * Throw until an entry comes up that is not in `barred`; there must be one.
   * `thrown` is left with the last two throws, and `repeats` counts those that were barred.
   */
  function draw(table, { modifier = 0, barred = new Set(), source = atRandom, thrown = [] }) {
    for (let repeats = 0; ; repeats++) {
      if (table.ranges && repeats === PATIENCE) {
        return { table, modifier, repeats, thrown: [], ...byChance(table, modifier, barred) };
      }
      const earlier = thrown.length;
      const total = cast(table.roll, source, thrown) + modifier;
      const number = table.ranges ? entryFor(table, total) : total;
      if (!number && (modifier || table.modified)) {
        throw new Error(`${table.title} has no entry for a total of ${figure(total)}.`);
      }
      if (number && !barred.has(number)) return { table, modifier, repeats, thrown, total, number };
      thrown.splice(0, earlier);
      for (const landed of thrown) landed.fate = number ? "repeat" : "spare";
    }
  }

  return { draw, possible };
})();
