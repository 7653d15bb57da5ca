// Rolls a mechanic by its steps (kinds/mechanic/on_site.py), and shows every die that was thrown.
"use strict";

(() => {
  const { element } = rollpress;
  const { atRandom, figure, signed } = rollpress.dice;
  const { thrower, firsts } = rollpress.pools;
  const THROWS = ["pool", "highest", "lowest", "count"];

  /** Gives the place of the outcome, and a line for each step that threw dice. */
  function roll({ steps, readings }) {
    const values = new Map([["turn", 1]]);
    const lines = [];
    const { value, pool } = thrower(readings, values, atRandom);

    const hasDice = (tree) => Array.isArray(tree) && (tree[0] === "name" ? Object.hasOwn(readings, tree[1]) : THROWS.includes(tree[0]) || tree.some(hasDice));

    /** What a sum adds to its dice. */
    function addedIn(tree) {
      if (!hasDice(tree)) return value(tree)[0];
      const sign = { "+": 1, "-": -1 }[tree[0]];
      return sign ? addedIn(tree[1]) + sign * addedIn(tree[2]) : 0;
    }

    function shown(name, [result, thrown], added = 0) {
      if (thrown.length) lines.push({ name, thrown, added, total: name && typeof result === "number" ? result : null });
      return result;
    }

    function take(steps) {
      for (const [form, ...parts] of steps) {
        let outcome;
        if (form === "end") outcome = parts[0];
        else if (form === "if") outcome = take(shown("", value(parts[0])) ? parts[1] : parts[2]);
        else if (form === "repeat") for (let left = shown("", value(parts[0])); left > 0; left--) take(parts[1]);
        else if (form === "keep") values.set(parts[0], shown(parts[0], pool(parts[1])));
        else values.set(parts[0], shown(parts[0], value(parts[1]), addedIn(parts[1])));
        if (outcome !== undefined) return outcome;
      }
    }

    return { outcome: take(steps), lines };
  }

  function line({ name, thrown, added, total }) {
    const isPlain = total === null || (thrown.length === 1 && rollpress.dice.shows(thrown[0]) === figure(total));
    const label = name && element("span", { className: "name" }, name.replaceAll("_", " "));
    const starts = [...thrown.keys()].filter((place) => !place || firsts.has(thrown[place]));
    const dice = starts.flatMap((start, n) => [n ? element("span", { className: "apart" }, "·") : "", ...rollpress.result.faces(thrown.slice(start, starts[n + 1]))]);
    return element("p", { className: "fell" }, label, ...dice, added ? element("span", {}, signed(added)) : "", isPlain ? "" : element("b", {}, `= ${figure(total)}`));
  }

  for (const article of document.querySelectorAll("article.mechanic")) {
    const { outcomes, cases } = JSON.parse(article.querySelector("script[type]").text);
    article.querySelector(".try").onsubmit = (event) => {
      event.preventDefault();
      const place = [...article.querySelectorAll("select")].reduce((place, { length, selectedIndex }) => place * length + selectedIndex, 0);
      const { outcome, lines } = roll(cases[place]);
      article.querySelector(".came-up").replaceChildren(element("strong", {}, outcomes[outcome]), ...lines.map(line));
      for (const cell of article.querySelectorAll("[data-cell]")) cell.classList.toggle("rolled-cell", cell.dataset.cell === `${place} ${outcome}`);
    };
  }
})();
