// Works out a roll from the tree that the build made of it (site/hands.py).
"use strict";

rollpress.dice = (() => {
  const word = () => crypto.getRandomValues(new Uint32Array(1))[0];

  /** From 0 to `count` - 1. Words past the last whole run are redrawn: they would favour low faces. */
  function below(count) {
    const limit = 2 ** 32 - (2 ** 32 % count);
    for (;;) {
      const drawn = word();
      if (drawn < limit) return drawn % count;
    }
  }

  const fraction = () => ((word() >>> 11) * 2 ** 32 + word()) / 2 ** 53;
  const atRandom = (die) => below(die.sides) + 1;

  /** A place in a list of weights, each as likely as its weight. */
  function weighted(weights) {
    let ticket = fraction() * weights.reduce((sum, weight) => sum + weight, 0);
    const place = weights.findIndex((weight) => (ticket -= weight) < 0);
    return place < 0 ? weights.findLastIndex(Boolean) : place;
  }

  const OPERATIONS = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "//": (a, b) => Math.floor(a / b),
    "%": (a, b) => ((a % b) + b) % b,
    "==": (a, b) => +(a === b),
    "!=": (a, b) => +(a !== b),
    "<": (a, b) => +(a < b),
    "<=": (a, b) => +(a <= b),
    ">": (a, b) => +(a > b),
    ">=": (a, b) => +(a >= b),
    min: Math.min,
    max: Math.max,
    abs: Math.abs,
  };

  /**
   * The value of a tree. `source(die, why)` gives each face, counted from 1, and `names` is a Map.
   * Each die joins `thrown` as {die, face}, with a `fate` if it did not count. A die is settled
   * before the next is thrown, so those that count stand in the order in which they are read.
   */
  function cast(tree, source, thrown, names) {
    function throwDie(die, why) {
      const landed = { die, face: source(die, why) };
      thrown.push(landed);
      return landed;
    }

    const position = ({ die, face }) => (die.picks ? die.picks[face - 1] : face - 1);
    const positions = (die) => (die.picks ? Math.max(...die.picks) + 1 : die.sides);

    function settle(die, why) {
      let landed = throwDie(die, why);
      const again = () => {
        landed.fate = "again";
        landed = throwDie(die, "again");
      };
      while (position(landed) === null) again();
      if (die.once?.includes(landed.face)) again();
      return landed;
    }

    /** Each die narrows the run of cells. Coins are flipped only until all of that run agree. */
    function throwOnce(hand, why, dice) {
      let [first, run] = [0, hand.dice.reduce((cells, die) => cells * positions(die), 1)];
      for (const die of hand.dice) {
        dice.push(settle(die, dice.length ? undefined : why));
        run /= positions(die);
        first += run * position(dice.at(-1));
        if (hand.flips && hand.cells.slice(first, first + run).every((cell) => cell === hand.cells[first])) break;
      }
      const value = hand.cells ? hand.cells[first] : first + 1;
      return hand.parts ? throwOnce(hand.parts[value - 1], why, dice) : value;
    }

    /** "Roll again" in any of a table's `parts` starts over from the throw that picks the part. */
    function throwHand(hand, why) {
      for (; ; why = "spare") {
        const dice = [];
        const value = throwOnce(hand, why, dice);
        if (value !== null) return { value, dice };
        for (const landed of dice) landed.fate = "spare";
      }
    }

    function throwMember(hand) {
      const member = throwHand(hand);
      for (let last = member.value, n = 1; last === hand.explodes && n < hand.most; n++) {
        const more = throwHand(hand, "explodes");
        last = more.value;
        member.value += last;
        member.dice.push(...more.dice);
      }
      return member;
    }

    /** The values that are kept, from low to high. */
    function pool(size, hand, keep) {
      const members = Array.from({ length: value(size) }, () => throwMember(hand));
      members.sort((a, b) => a.value - b.value);
      const dropped = !keep ? [] : keep < 0 ? members.splice(-keep) : members.splice(0, Math.max(members.length - keep, 0));
      for (const landed of dropped.flatMap((member) => member.dice)) landed.fate = "dropped";
      return members.map((member) => member.value);
    }

    function value(node) {
      if (typeof node === "number") return node;
      const [operation, ...parts] = node;
      switch (operation) {
        case "name":
          return names.get(parts[0]);
        case "pool":
          return pool(...parts).reduce((sum, each) => sum + each, 0);
        case "highest":
          return pool(...parts).at(-1);
        case "lowest":
          return pool(...parts)[0];
        case "count": {
          const [values, target] = [pool(...parts), value(parts[4])];
          const [{ explodes: top, compounds }, sign] = [parts[1], parts[3]];
          // As `Die.successes` in dice/syntax.py: each throw of an exploding die counts by itself.
          const apart = top && !compounds && target < top + ![">", "<="].includes(sign);
          const throws = (total) => (apart && total > top ? [top, ...throws(total - top)] : [total]);
          return values.flatMap(throws).filter((each) => OPERATIONS[sign](each, target)).length;
        }
        case "if":
          return value(value(parts[0]) ? parts[1] : parts[2]);
        default:
          return OPERATIONS[operation](...parts.map(value));
      }
    }

    return value(tree);
  }

  const figure = (value) => (value < 0 ? "−" : "") + rollpress.number(Math.abs(value));
  const signed = (value) => `${value < 0 ? "−" : "+"} ${rollpress.number(Math.abs(value))}`;
  const shows = ({ die, face }) => die.shows?.[face - 1] ?? String(face).replace("-", "−");

  return { cast, atRandom, weighted, shows, figure, signed };
})();
