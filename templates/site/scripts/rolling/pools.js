// Throws the dice of a mechanic's or a gamebook's steps, and reads kept ones (kinds/step_data.py).
"use strict";

rollpress.pools = (() => {
  const { say } = rollpress;
  const { cast } = rollpress.dice;
  const MOST_THROWS = 100;
  const FOLDS = {
    sum: (scores) => scores.reduce((sum, score) => sum + score, 0),
    max: (scores) => Math.max(...scores),
    min: (scores) => Math.min(...scores),
  };

  // The first die that each reading threw.
  const firsts = new WeakSet();

  function sizedDie(sides, { explodes, compounds, rerolled, once }) {
    const die = { name: say("d{sides}", { sides }), sides };
    const faces = Array.from({ length: sides }, (_, place) => place + 1);
    const cells = once ? faces : faces.filter((face) => !rerolled.includes(face));
    if (once) die.once = rerolled;
    else die.picks = faces.map((face) => (cells.includes(face) ? cells.indexOf(face) : null));
    return ["pool", 1, { dice: [die], cells, ...(explodes && { explodes: cells.at(-1), most: MOST_THROWS, compounds }) }, null];
  }

  /** Each of the two gives what an expression comes to, and the dice that it threw. `source` gives faces. */
  function thrower(readings, values, source) {
    let thrown = [];
    const names = { get: (name) => (Object.hasOwn(readings, name) ? apart(readings[name]) : values.get(name)) };
    const value = (tree, known = names) => cast(tree, source, thrown, known);

    function throwDie(tree, symbols) {
      const landed = [];
      const total = cast(tree, source, landed);
      thrown.push(...landed);
      return { tree, symbols, landed, total, shows: symbols[landed[0].face - 1] ?? {} };
    }

    function throwDice(size, keep, tree, symbols = []) {
      const dice = Array.from({ length: size }, () => throwDie(tree, symbols)).sort((a, b) => a.total - b.total);
      const dropped = !keep ? [] : keep < 0 ? dice.splice(-keep) : dice.splice(0, Math.max(size - keep, 0));
      for (const landed of dropped.flatMap((die) => die.landed)) landed.fate = "dropped";
      return dice;
    }

    /** Gives the function that scores one die. */
    function ofEach({ once, each }) {
      const fixed = Object.fromEntries(Object.entries(once).map(([name, tree]) => [name, value(tree)]));
      const known = (die) => ({ get: (name) => (name === "the face" ? die.total : (fixed[name] ?? die.shows[name] ?? 0)) });
      return Object.assign((die) => value(each, known(die)), { known });
    }

    function pool([form, ...parts]) {
      if (form === "held") return values.get(parts[0]);
      if (form === "+") return [...pool(parts[0]), ...pool(parts[1])];
      if (form === "if") return pool(value(parts[0]) ? parts[1] : parts[2]);
      if (form === "dice") return throwDice(value(parts[0]), ...parts.slice(1));
      if (form === "sized") return throwDice(value(parts[0]), parts[1], sizedDie(value(parts[2]), parts[3]));
      const [dice, goes] = [pool(parts[0]), ofEach(parts[1])];
      const again = dice.filter(goes);
      const kept = dice.filter((die) => !again.includes(die));
      const copies = (dice, changes) => dice.flatMap((die) => die.landed.map((landed) => ({ ...landed, ...changes })));
      if (again.length) thrown.push(...copies(kept), ...copies(again, { fate: "again" }));
      return [...kept, ...again.map((die) => throwDie(die.tree, die.symbols))];
    }

    /** Marks the first die that a reading throws, so that two handfuls are shown as two. */
    function apart(reading) {
      const first = thrown.length;
      const result = reading.fresh ? value(reading.fresh) : read(reading);
      if (thrown[first]) firsts.add(thrown[first]);
      return result;
    }

    function read(reading) {
      const [dice, score] = [pool(reading.pool), ofEach(reading)];
      if ("keep" in reading) {
        const sorted = dice.map(score).sort((a, b) => (reading.fold === "max" ? b - a : a - b));
        return FOLDS.sum(sorted.slice(0, Math.max(value(reading.keep), 0)));
      }
      if (reading.fold === "matches") {
        const faces = dice.map((die) => JSON.stringify([die.total, die.shows]));
        return Math.max(0, ...faces.map((face) => faces.filter((other) => other === face).length));
      }
      // dice.js knows how the throws of an exploding die are counted, so it is given them again.
      const counted = (die, faces = die.landed.map((landed) => landed.face)) =>
        cast(["count", ...die.tree.slice(1), ...reading.counted], () => faces.shift(), [], score.known(die));
      return FOLDS[reading.fold](dice.map((die) => (reading.counted ? counted(die) : score(die))));
    }

    const withDice = (work) => (tree) => {
      thrown = [];
      return [work(tree), thrown];
    };
    return { value: withDice(value), pool: withDice(pool) };
  }

  return { thrower, firsts };
})();
