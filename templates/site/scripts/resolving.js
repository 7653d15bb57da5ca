// An entry's text with its references followed and its dice rolled, as `rollpress roll` gives it.
"use strict";

/** Gives `cells` in HTML, and the `trail` of further rolls that made them. */
rollpress.resolve = async (first, limits) => {
  const { cast, atRandom, figure } = rollpress.dice;
  const { draw, possible } = rollpress.drawing;
  const trail = [];
  let rolls = 0;

  function rollDice(table, expression, depth) {
    const thrown = [];
    const total = cast(table.dice[expression], atRandom, thrown);
    if (thrown.length) trail.push({ depth, expression, thrown, total });
    return total;
  }

  async function follow(reference, from, depth) {
    const times = rollDice(from, reference.times, depth);
    const table = rollpress.tables.get(reference.table) ?? (await rollpress.load(`assets/tables/${reference.table}.js`));
    const { modifier = 0, without, fresh } = reference;
    const barred = new Set(without ? [without] : []);
    const results = [];
    while (results.length < times) {
      if (barred.size && [...possible(table, modifier)].every((number) => barred.has(number))) break;
      const drawn = draw(table, { modifier, barred });
      if (fresh) barred.add(drawn.number);
      trail.push({ depth, ...drawn });
      results.push((await entry(drawn, depth + 1)).filter(Boolean).join(", "));
    }
    return results.join("; ") || "nothing";
  }

  async function entry({ table, number }, depth) {
    if (depth > limits.depth) throw new Error(`One result went past ${limits.depth} references deep.`);
    if (++rolls > limits.rolls) throw new Error(`One result went past ${figure(limits.rolls)} rolls.`);
    const cells = [];
    for (const script of table.entries[number] ?? table.read(number)) {
      let html = "";
      for (const piece of script) {
        if (typeof piece === "string") html += piece;
        else if (piece.dice) html += `<b class="rolled">${figure(rollDice(table, piece.dice, depth))}</b>`;
        else html += `<span class="rolled">${await follow(piece, table, depth)}</span>`;
      }
      cells.push(html);
    }
    return cells;
  }

  return { cells: await entry(first, 0), trail };
};
