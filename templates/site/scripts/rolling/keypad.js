// The player's own dice. The roll is replayed with the faces entered so far, and whichever die it
// then lacks is the one to ask for, so rerolls and exploding dice need no rules here.
"use strict";

/**
 * The tray gives its `table()`. Its `attempt(source, thrown)` draws an entry, which goes to `done`
 * and can be taken back by `retract()`. Its `waiting(thrown, message)` gets the dice so far.
 */
rollpress.keypad = (form, tray) => {
  const { element, say, typed } = rollpress;
  const [prompt, keys, field, undo, whole] = [".prompt", ".keys", "input", ".undo", ".whole"].map((name) => form.querySelector(name));
  const MOST_KEYS = 60;
  const SLOT = "\ufdd1";
  const reason = (why) =>
    ({
      again: say("Throw that one again."),
      spare: say("That is a “roll again”: start over."),
      repeat: say("That has been drawn: start over."),
      explodes: say("It explodes: throw again."),
    })[why];
  // The faces of this throw, and those of the one whose result is showing.
  let [entered, finished] = [[], []];
  let wanted, asksWhole;
  // Whether this player gives the number that the dice make together, or each die.
  const isWhole = () => rollpress.recall("whole-throws", false);

  /** Gives the entry drawn, or else leaves the next die in `wanted`. */
  function replay() {
    const [left, thrown] = [[...entered], []];
    let opens;
    const source = (die, why) => {
      if (!left.length) throw (wanted = { die, why: why ?? thrown.at(-1)?.fate, thrown, opens });
      opens = false;
      return left.shift();
    };
    source.total = () => {
      opens = true;
      if (left[0]?.total === undefined) return null;
      thrown.push({ die: { name: tray.table().summed.name, sides: 0 }, face: left[0].total });
      return left.shift().total;
    };
    try {
      return tray.attempt(source, thrown);
    } catch (stop) {
      if (stop === wanted) return null;
      throw stop;
    }
  }

  function ask() {
    const { die, why, opens } = wanted;
    const { summed } = tray.table();
    const together = summed && !summed.alone ? opens && summed.name : die.whole;
    asksWhole = Boolean(together) && isWhole();
    const question = asksWhole ? say("Your {dice} came to", { dice: SLOT }) : say("Your {die} shows", { die: SLOT });
    const [before, after = ""] = question.split(SLOT);
    prompt.replaceChildren(why ? `${reason(why)} ` : "", before, element("b", {}, asksWhole ? together : die.name), after);
    whole.hidden = !together && (whole.hidden || !entered.length);
    whole.disabled = !together;
    whole.setAttribute("aria-pressed", asksWhole);
    keys.hidden = asksWhole;
    field.inputMode = die.sides === 52 || die.sides < 4 ? "text" : "decimal";
    undo.disabled = !entered.length && !finished.length;
    const labels = Array.from({ length: die.sides > MOST_KEYS ? 0 : die.sides }, (_, place) =>
      die.keys?.[place] ?? rollpress.dice.shows({ die, face: place + 1 }),
    );
    if (String(labels) === keys.dataset.labels) return;
    const focused = keys.contains(document.activeElement);
    keys.dataset.labels = labels;
    keys.dataset.sides = die.sides;
    keys.replaceChildren(...labels.map((label, place) => element("button", { type: "button", onclick: () => enter([place + 1]) }, label)));
    if (focused) keys.firstChild?.focus();
  }

  /** Faces by their numbers or as typed. If any is wrong, none is taken. */
  function enter(given) {
    const before = entered;
    let drawn;
    try {
      for (const each of given) {
        // Someone who flips all the coins at once has more than it takes to settle the result.
        if (drawn && wanted.die.sides !== 2) throw new Error(say("That is more faces than this roll has dice."));
        for (const face of typeof each === "number" ? [each] : typed.read(each, { ...wanted, whole: asksWhole }, given.length === 1, tray.table())) {
          if (drawn) break;
          entered = [...entered, face];
          drawn = replay();
          // The coins left over from a "roll again" belong to that throw, and not to the next.
          if (!drawn && wanted.opens && wanted.die.sides === 2) return proceed();
        }
      }
    } catch (error) {
      entered = before;
      if (!replay()) ask();
      return tray.waiting(wanted.thrown, error.message);
    }
    proceed(drawn);
  }

  function proceed(drawn) {
    field.value = "";
    finished = drawn ? entered : [];
    if (drawn) {
      entered = [];
      return tray.done(drawn);
    }
    ask();
    tray.waiting(wanted.thrown);
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    if (field.value.trim()) enter(typed.words(field.value, wanted.die));
  };
  whole.onclick = () => {
    rollpress.keep("whole-throws", !isWhole());
    ask();
    field.focus();
  };
  undo.onclick = async () => {
    const faces = entered.length ? entered : finished;
    if (!entered.length) await tray.retract();
    entered = faces.slice(0, -1);
    proceed(replay());
  };

  return {
    /** Forget the faces, as when another roll has been made. */
    reset() {
      [entered, finished] = [[], []];
    },
    /** Ask for the next die. False if the table has none. */
    ready() {
      try {
        if (entered.length && replay()) entered = [];
      } catch {
        entered = [];
      }
      if (replay()) return false;
      ask();
      return true;
    },
  };
};
