// The player's own dice. The roll is replayed with the faces entered so far, and whichever die it
// then lacks is the one to ask for, so rerolls and exploding dice need no rules here.
"use strict";

/** `attempt(source, thrown)` draws an entry, which goes to `done`; `waiting` gets the dice so far. */
rollpress.keypad = (form, attempt, done, waiting) => {
  const { element } = rollpress;
  const [prompt, keys, field] = [".prompt", ".keys", "input"].map((name) => form.querySelector(name));
  const MOST_KEYS = 60;
  const REASONS = {
    again: "Throw that one again. ",
    spare: "That is a “roll again”: start over. ",
    repeat: "That has been drawn: start over. ",
    explodes: "It explodes: throw again. ",
  };
  let entered = [];
  let wanted;

  /** Gives the entry drawn, or else leaves the next die in `wanted`. */
  function replay() {
    const [left, thrown] = [[...entered], []];
    const source = (die, why) => {
      if (left.length) return left.shift();
      throw (wanted = { die, why: why ?? thrown.at(-1)?.fate, thrown });
    };
    try {
      return attempt(source, thrown);
    } catch (stop) {
      if (stop === wanted) return null;
      entered = [];
      throw stop;
    }
  }

  function ask() {
    const { die, why } = wanted;
    prompt.replaceChildren(REASONS[why] ?? "", "Your ", element("b", {}, die.name), " shows");
    field.inputMode = die.sides === 52 || die.sides < 4 ? "text" : "decimal";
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

  function faceCalled(word, die) {
    if (Object.hasOwn(die.typed ?? {}, word)) return die.typed[word];
    if (die.shows) return die.shows.findIndex((label) => label.toLowerCase() === word) + 1;
    return /^\d+$/.test(word) && +word <= die.sides ? +word : 0;
  }

  /** Faces by their numbers or as typed. If any is wrong, none is taken. */
  function enter(given) {
    const before = entered;
    let drawn;
    try {
      for (const each of given) {
        if (drawn) throw new Error("That is more faces than this roll has dice.");
        const face = typeof each === "number" ? each : faceCalled(each, wanted.die);
        if (!face) throw new Error(`The ${wanted.die.name} has no face “${each}”.`);
        entered = [...entered, face];
        drawn = replay();
      }
    } catch (error) {
      entered = entered.length ? before : [];
      if (!replay()) ask();
      return waiting(wanted.thrown, error.message);
    }
    field.value = "";
    if (drawn) {
      entered = [];
      return done(drawn);
    }
    ask();
    waiting(wanted.thrown);
  }

  /** A d100, a d66 or a run of flips may be typed as it is read: 47, 100, HTH. */
  function words(text) {
    const found = text.toLowerCase().match(/[^\s,.]+/g) ?? [];
    const [word] = found;
    const together = found.length === 1 && (wanted.die.sides === 2 ? /^[ht]+$/.test(word) : wanted.die.digit && !entered.length);
    return together ? [...word.replace(/^1(?=00+$)/, "")] : found;
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    enter(words(field.value));
  };
  form.querySelector(".undo").onclick = () => {
    entered = entered.slice(0, -1);
    if (!replay()) enter([]);
  };

  /** Start a new throw. False if the table has no dice. */
  return () => {
    if (entered.length) waiting([]);
    entered = [];
    if (replay()) return false;
    ask();
    return true;
  };
};
