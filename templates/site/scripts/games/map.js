// Restocking a map: each cell is rolled afresh, and the drawing, the counts and the key follow.
"use strict";

(() => {
  const { element, say } = rollpress;
  const { rules, play, tell, button, html } = rollpress.game;
  const { cells, chances, results } = rules;
  const [symbols, legend, key, inWords] = [".drawing .symbols", ".map-legend tbody", ".map-key tbody", ".in-words dl"].map((name) => document.querySelector(name));
  const printed = [symbols, legend, key, inWords].filter(Boolean).map((part) => [part, part.cloneNode(true)]);
  const names = Array.from(inWords.querySelectorAll("dt"), (name) => name.innerHTML);
  const icons = Array.from(legend.querySelectorAll(".mark"));
  const shape = [cells.length, cells.at(-1)[0], ...names].join();

  // With no `stock`, the map is the printed one.
  const fresh = () => ({ stock: null });
  const mend = (now) => (now.shape === shape ? now : fresh());

  async function restock(now) {
    const [stock, seen, spent] = [[], new Set(), new Set()];
    for (const [, , set] of cells) {
      const result = rollpress.dice.weighted(chances[set]);
      let text = "";
      for (let tries = results[result] === null ? 0 : spent.has(result) ? 1 : rules.tries; tries--; ) {
        text = await tell(results[result]);
        if (!seen.has(text)) break;
      }
      if (seen.has(text)) spent.add(result);
      seen.add(text);
      stock.push([result, text]);
    }
    Object.assign(now, { stock, shape });
  }

  function show(stock) {
    const held = names.map(() => []);
    symbols.replaceChildren();
    key?.replaceChildren();
    stock.forEach(([result, text], place) => {
      const [name, spot] = cells[place];
      held[result].push(name);
      const path = icons[result].querySelector("path")?.cloneNode();
      if (path) symbols.appendChild(path).setAttribute("transform", `translate(${spot})`);
      if (!text) return;
      const what = element("td", {}, html("i", "", `${names[result]}:`), " ", html("span", "", text));
      key?.append(element("tr", {}, element("th", { scope: "row" }, icons[result].cloneNode(true), name), what));
    });
    held.forEach((found, result) => {
      legend.rows[result].cells[1].textContent = rollpress.number(found.length);
      inWords.querySelectorAll("dd")[result].textContent = found.join(", ") || say("nowhere");
    });
  }

  /** A tap on a cell leads to its line of the key, or else to its symbol in the legend. */
  function lookUp({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(symbols.getScreenCTM().inverse());
    const distance = ([, spot]) => Math.hypot(...String(spot).split(/[ ,]/).map((value, axis) => value - [x, y][axis]));
    const [name] = cells.reduce((nearest, cell) => (distance(cell) < distance(nearest) ? cell : nearest));
    const result = [...inWords.querySelectorAll("dd")].findIndex((held) => held.textContent.split(/[,、]\s*/).includes(name));
    const row = [...(key?.rows ?? [])].find((each) => each.cells[0].textContent === name) ?? legend.rows[result];
    if (!row) return;
    document.querySelector("tr.came-true")?.classList.remove("came-true");
    row.classList.add("came-true");
    row.tabIndex = -1;
    // Back returns to the map.
    history.pushState(history.state, "");
    row.scrollIntoView({ block: "center" });
    row.focus({ preventScroll: true });
  }
  symbols.ownerSVGElement.onclick = lookUp;

  let showing = false;

  function draw({ stock }) {
    if (showing) for (const [part, original] of printed) part.replaceChildren(...original.cloneNode(true).childNodes);
    if ((showing = Boolean(stock))) show(stock);
    if (key) rollpress.wakeDice?.(key);
    const note = stock && element("p", { className: "latest" }, say("This is your own stock, and not the printed one."));
    return [element("div", { className: "moves" }, button(say("Restock the map"), restock)), note];
  }

  play({ fresh, mend, draw });
})();
