// A roll that remembers, such as the weather: one day after another, by the printed lookup.
"use strict";

(() => {
  const { element, say } = rollpress;
  const { rules, play, change, takeBack, tell, button, pips, html } = rollpress.game;
  const { cases, results, week, daily, memories } = rules;
  const MOST_KEPT = 366;
  const known = Object.keys(cases).map((memory) => memory.split(",").map(Number));
  const throwDice = (source, thrown = []) => rollpress.drawing.draw(rules, { source, thrown });

  const fresh = () => ({ memory: rules.start, day: 0, told: [] });
  const mend = (now) => (cases[now.memory] ? now : { ...now, memory: rules.start });

  /** The throws are numbered along the printed line, where each result has so many of them. */
  async function next(now, { number, thrown } = throwDice()) {
    const [value] = cases[now.memory].find(([, count]) => (number -= count) <= 0);
    now.memory = [value, ...now.memory.slice(0, -1)];
    const told = { day: ++now.day, name: await tell(results[value].name), text: await tell(results[value].text), dice: pips(thrown) };
    now.told = [told, ...now.told].slice(0, MOST_KEPT);
  }

  /** Where the lookup has no line for what the GM has set, the nearest one that has this value. */
  function recalled(memory, place, value) {
    const agreement = (other) => other.filter((each, at) => each === memory[at]).length;
    return known.filter((other) => other[place] === value).sort((a, b) => agreement(b) - agreement(a))[0];
  }

  const choices = memories.map((name, place) => {
    const values = [...new Set(known.map((memory) => memory[place]))].sort((a, b) => a - b);
    const choice = element("select", {}, ...values.map((value) => new Option(results[value].label, value)));
    choice.onchange = () => change((now) => (now.memory = recalled(now.memory, place, +choice.value)));
    document.querySelector(".play .memory").append(element("label", {}, element("span", {}, name), choice));
    return choice;
  });

  const own = document.querySelector(".play .own-dice");
  const keypad = rollpress.keypad(own.querySelector(".keypad"), {
    table: () => rules,
    attempt: throwDice,
    done: (drawn) => change((now) => next(now, drawn)),
    waiting: (thrown, message) => own.querySelector(".fell").replaceChildren(...rollpress.result.faces(thrown), message ?? ""),
    retract: takeBack,
  });

  function when(day) {
    const count = daily ? say("Day {number}", { number: day }) : say("Roll {number}", { number: day });
    return week.length ? `${count} · ${week[(day - 1) % week.length]}` : count;
  }

  function draw({ memory, told: [today, ...before] }) {
    choices.forEach((choice, place) => (choice.value = memory[place]));
    own.hidden = !keypad.ready();
    own.querySelector(".fell").replaceChildren();
    const head = today && element("div", { className: "today" }, element("p", { className: "where" }, when(today.day)), html("span", "fell", today.dice));
    const latest = today && element("div", { className: "latest" }, head, html("h2", "", today.name), html("p", "telling", today.text));
    const lines = before.map(({ day, name }) => element("li", {}, element("small", {}, when(day)), " ", html("span", "", name)));
    const past = lines.length && element("ol", { className: "days", tabIndex: 0 }, ...lines);
    const onward = button(daily ? say("Next day") : say("Next roll"), (now) => {
      keypad.reset();
      return next(now);
    });
    // The button stands first, so that it stays under the thumb.
    return [element("div", { className: "moves" }, onward), latest, past];
  }

  play({ fresh, mend, draw });
})();
