// A gamebook, one passage at a time, by the steps that the build compiled (kinds/gamebook/on_site.py).
// A game keeps its scores as they were on entering the passage, and the faces and picks since. The
// passage's steps are taken again from those whenever it is drawn.
"use strict";

(() => {
  const { element, say } = rollpress;
  const { atRandom, figure } = rollpress.dice;
  const { rules, play, change, button, pips, html } = rollpress.game;
  const { passages, scores, heroes } = rules;
  const numbers = new Map(Object.entries(passages).map(([number, { key }]) => [key, +number]));
  const panel = document.querySelector(".play");
  const article = panel.parentNode;
  const numberIn = (hash) => +/^#passage-(\d+)$/.exec(hash)?.[1];

  // Each passage gets a box of its own. They end at the next heading as high, or with the page.
  const boxes = new Map();
  const edges = [...article.querySelectorAll("h1, h2.numbered-passage, .prose:has(> .footnotes), .play")];
  const others = element("details", { className: "other-passages" }, element("summary", {}, say("Look through the book")));
  const shelf = others.appendChild(element("div"));
  for (const [place, heading] of [...edges.entries()].filter(([, each]) => each.matches("h2"))) {
    const range = new Range();
    range.setStartBefore(heading.previousElementSibling || heading.parentNode === article ? heading : heading.parentNode);
    range.setEndBefore(edges[place + 1]);
    const text = range.extractContents();
    const box = element("div", { className: "leaf" }, text.querySelector(".prose") ? text : element("div", { className: "prose" }, text));
    range.insertNode(box);
    boxes.set(numberIn(`#${heading.id}`), box);
  }
  const [first] = boxes.values();
  const outermost = first.parentNode === article ? first : first.parentNode;
  const rest = first === outermost ? [] : [...outermost.childNodes].slice([...outermost.childNodes].indexOf(first));
  outermost.after(panel, others, element("div", { className: "prose" }, ...rest));
  for (const [number, box] of boxes) {
    // Where the steps throw the dice, a second throw of the reader's own would only mislead.
    if (passages[number].rolls) for (const dice of box.querySelectorAll("[data-dice]")) dice.replaceWith(...dice.childNodes);
    shelf.append(box);
  }
  for (const empty of article.querySelectorAll(".prose")) if (!empty.children.length) empty.remove();

  class Halt {
    constructor(reason) {
      Object.assign(this, reason);
    }
  }

  /** Follow the steps until they need dice or a pick, or leave. With `rolls`, dice are thrown. */
  function follow(steps, values, answers, rolls) {
    const names = new Map(Object.entries(values));
    const throws = [];
    let used = 0;

    function face(die) {
      if (!(answers[used] <= die.sides)) {
        if (!rolls) throw new Halt({ dice: true });
        answers.splice(used, Infinity, atRandom(die));
      }
      return answers[used++];
    }

    const dice = rollpress.pools.thrower(rules.readings, names, face);

    function value(tree, isHidden, isPool) {
      const [found, thrown] = (isPool ? dice.pool : dice.value)(tree);
      if (!isPool && !Number.isSafeInteger(found)) throw new Error(say("The rules divide by zero here, or make too large a number."));
      if (thrown.length && !isHidden) throws.push(thrown);
      return found;
    }

    function take(steps) {
      for (const [kind, first, second, third] of steps) {
        if (kind === "set" || kind === "keep") names.set(first, value(second, third, kind === "keep"));
        else if (kind === "if") take(value(first) ? second : third);
        else if (kind === "repeat") for (let left = value(first); left > 0; left--) take(second);
        else if (kind === "choose") {
          const options = first.map(([shown, test, steps], place) => ({ shown, steps, place })).filter(({ place }) => value(first[place][1]));
          const picked = options.find(({ place }) => place === answers[used]?.pick);
          if (!picked) throw new Halt({ options });
          used++;
          take(picked.steps);
        } else throw new Halt({ to: first, ended: kind === "end" });
      }
    }

    let halt = {};
    try {
      take(steps);
    } catch (error) {
      if (!(error instanceof Halt)) throw error;
      halt = error;
    }
    answers.length = used;
    const kept = [...scores, ...heroes].map(({ name }) => [name, names.get(name)]);
    return { ...halt, throws, values: Object.fromEntries(kept) };
  }

  const stand = (now, rolls) => follow(passages[numbers.get(now.at)].steps, now.values, now.answers, rolls);

  function fresh(hero = Object.fromEntries(heroes.map(({ name }) => [name, 0]))) {
    return { at: passages[1].key, values: follow(rules.start, hero, [], true).values, answers: [], begun: false };
  }

  const mend = (now) => (numbers.has(now.at) ? { ...now, values: { ...fresh().values, ...now.values } } : fresh());

  function turn(now, { to, values }) {
    const isAgain = to === numbers.get(now.at);
    Object.assign(now, { at: passages[to].key, values, answers: [], begun: true });
    if (isAgain) stand(now, true);
  }

  /** An option that only leads somewhere is taken at once. */
  function pick(now, place) {
    const before = stand(now).throws.length;
    now.answers.push({ pick: place });
    const after = stand(now, true);
    now.begun = true;
    if (after.to && after.throws.length === before) turn(now, after);
  }

  /** By the number of a passage: the move that turns to it now. */
  function ways(halt) {
    if (halt.to) return new Map([[halt.to, (now) => turn(now, stand(now))]]);
    const leading = (halt.options ?? []).filter(({ shown }) => typeof shown === "number");
    return new Map(leading.map(({ shown, place }) => [shown, (now) => pick(now, place)]));
  }

  function moves(halt, here) {
    if (halt.dice) return [button(say("Roll the dice"), (now) => (stand(now, true), (now.begun = true)))];
    if (halt.ended) return [element("p", { className: "ending" }, say("The end"))];
    const label = (number) => (number === here ? say("Another round") : say("Turn to {number}", { number }));
    const named = (halt.options ?? []).filter(({ shown }) => typeof shown === "string");
    return [...named.map(({ shown, place }) => button(shown, (now) => pick(now, place))), ...[...ways(halt)].map(([number, move]) => button(label(number), move))];
  }

  function picker({ name, label, values }, now) {
    const options = values.map((text, value) => element("option", { value, hidden: !value && values.lastIndexOf(text) > 0 }, text));
    const select = element("select", {}, ...options);
    select.value = now.values[name];
    select.onchange = () => change((now) => Object.assign(now, fresh({ ...now.values, [name]: +select.value })));
    return element("label", {}, label, select);
  }

  function tally(now, { values }) {
    const given = heroes.filter(({ isParam }) => isParam).map((hero) => `${hero.label}\u00a0${hero.values[values[hero.name]]}`);
    const shown = scores.filter(({ name, secret, hidden }) => !hidden && (!secret || values[name] || now.values[name]));
    const text = ({ name, label, counted }) =>
      !counted && values[name] ? label : `${label}\u00a0${[...new Set([now.values[name], values[name]])].map(figure).join("\u00a0→\u00a0")}`;
    return element("p", { className: "tally", role: "status" }, [...given, ...shown.map(text)].join(" · "));
  }

  let open = new Map();

  function draw(now) {
    const [here, halt] = [numbers.get(now.at), stand(now)];
    open = ways(halt);
    shelf.replaceChildren(...[...boxes].filter(([number]) => number !== here).map(([, box]) => box));
    for (const link of article.querySelectorAll(".leaf a[aria-disabled]")) link.removeAttribute("aria-disabled");
    for (const link of boxes.get(here).querySelectorAll("a.turn-to")) if (!open.has(numberIn(link.hash))) link.setAttribute("aria-disabled", true);
    const fallen = halt.throws.map((thrown) => html("span", "fell", pips(thrown)));
    return [
      !now.begun && heroes.length && element("div", { className: "memory" }, ...heroes.map((hero) => picker(hero, now))),
      element("div", { className: "latest" }, boxes.get(here), fallen.length ? element("div", { className: "verdict" }, ...fallen) : ""),
      tally(now, halt),
      element("div", { className: "moves" }, ...moves(halt, here)),
    ];
  }

  panel.addEventListener("click", (event) => {
    const link = event.target.closest("a.turn-to");
    if (link?.pathname !== location.pathname) return;
    event.preventDefault();
    if (open.has(numberIn(link.hash))) change(open.get(numberIn(link.hash)), true);
  });

  /** A search result, or a link from outside the game, leads to a passage without playing it. */
  function lookUp() {
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    if (!target?.closest(".leaf")) return;
    others.open ||= others.contains(target);
    target.scrollIntoView();
  }

  play({ fresh, mend, draw, start: JSON.stringify([rules.start, rules.readings]) });
  addEventListener("hashchange", lookUp);
  lookUp();
})();
