// What a player types for their own dice: faces, or the number that the dice make together.
"use strict";

rollpress.typed = (() => {
  /** Percentile dice may be given units first, where the tens can be told by their 0: "3 70". */
  function words(text, die) {
    const found = text.normalize("NFKC").toLowerCase().replaceAll("−", "-").match(/[^\s,.;]+/g) ?? [];
    return die.digits === 2 && die.sides === 10 && /^\d [02-9]0$/.test(found.join(" ")) ? found.reverse() : found;
  }

  /** Counted from 1; 0 if the die has no such face. */
  function face(word, die) {
    if (Object.hasOwn(die.typed ?? {}, word)) return die.typed[word];
    const named = (labels) => (labels ?? []).findIndex((label) => label.toLowerCase() === word) + 1;
    if (die.shows) return named(die.shows) || named(die.keys);
    return /^\d+$/.test(word) && +word <= die.sides ? +word : 0;
  }

  /** The digits of a d100 or d66 that is typed as it is read. */
  function digits(word, die) {
    if (!die.digits || !/^\d+$/.test(word)) return null;
    const read = die.sides === 10 ? (+word === 10 ** die.digits ? "" : word).padStart(die.digits, "0") : word;
    return read.length === die.digits ? [...read] : null;
  }

  /** The total of several dice, or of one that has exploded. */
  function total(word, { summed, totals }) {
    if (!summed || !/^[+-]?\d+$/.test(word)) return null;
    return totals.some(([low, high]) => low <= +word && +word <= high) ? { total: +word } : null;
  }

  /**
   * A list of faces, or of one {total}. `opens` says that this die is the first of a throw.
   * A face of the die that is asked for is that face, unless the `whole` throw is what is asked for.
   */
  function read(word, { die, opens, whole }, alone, table) {
    if (face(word, die) && !(whole && alone)) return [face(word, die)];
    const sum = alone && opens && total(word, table);
    if (sum) return [sum];
    const flips = die.sides === 2 && die.shows && [...word];
    const faces = (digits(word, die) || flips || []).map((each) => face(each, die));
    if (faces.length && faces.every(Boolean)) return faces;
    const dice = alone && opens && (table.summed?.name ?? (whole && die.whole));
    if (dice) throw new Error(rollpress.say("{dice} cannot come to “{typed}”.", { dice, typed: word }));
    throw new Error(rollpress.say("The {die} has no face “{typed}”.", { die: die.name, typed: word }));
  }

  return { words, read };
})();
