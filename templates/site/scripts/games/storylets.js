// A game of storylets, by the rules that the build compiled (kinds/storylets/on_site.py). The
// printed stats and boxes are part of the same game, and can be changed by hand.
"use strict";

(() => {
  const { element, say } = rollpress;
  const { cast, atRandom, figure } = rollpress.dice;
  const { rules, play, change, tell, button, pips, html } = rollpress.game;
  const { storylets, stats, turns, seasons } = rules;
  const printed = [...document.querySelectorAll(".storylet")];
  const turnBoxes = [...document.querySelectorAll(".seasons input")];
  const places = new Map(storylets.map(({ title }, place) => [title, place]));
  const turnOf = (now) => Math.min(now.over + 1, turns);
  const namesOf = (now) => new Map([...Object.entries(now.stats), ["turn", turnOf(now)]]);

  /** Follow the steps, and give the ending if they come to one. */
  function follow(steps, now, thrown) {
    const names = namesOf(now);
    const value = (tree) => {
      const found = cast(tree, atRandom, thrown, names);
      if (!Number.isSafeInteger(found)) throw new Error(say("The rules divide by zero here, or make too large a number."));
      return found;
    };
    function take(steps) {
      for (const [kind, first, second, third] of steps) {
        if (kind === "set") names.set(first, value(second));
        const ending = kind === "end" ? first : kind === "if" && take(value(first) ? second : third);
        if (ending) return ending;
      }
    }
    const ending = take(steps);
    now.stats = Object.fromEntries(stats.map(({ name }) => [name, names.get(name)]));
    return ending;
  }

  // `over` counts the turns crossed off. `open` is the storylet being read, and `told` those before.
  function fresh() {
    const now = { stats: {}, over: 0, taken: [], offers: [], open: null, told: [], ending: null };
    follow(rules.start, now, []);
    return now;
  }

  function mend(now) {
    if (stats.some(({ name }) => !(name in now.stats))) now.stats = { ...fresh().stats, ...now.stats };
    const names = namesOf(now);
    now.offers = now.offers.filter(({ title }) => places.has(title) && isEligible(now, names, places.get(title)));
    if (storylets[places.get(now.open?.title)]?.choices.length !== now.open?.choices.length) now.open = null;
    return now;
  }

  const holds = (needs, names) => needs.every((tree) => cast(tree, atRandom, [], names));

  function isEligible(now, names, place) {
    const { title, once, needs, choices } = storylets[place];
    return !(once && now.taken.includes(title)) && holds(needs, names) && choices.some((choice) => holds(choice.needs, names));
  }

  async function end(now, name) {
    const known = rules.endings.find((ending) => ending.name === name);
    now.ending = { label: known?.label ?? say("The end"), html: known ? await tell(known.text) : "", stuck: name === rules.deadEnd };
  }

  /** As on paper: roll on the table, and again for what cannot be offered. */
  async function offer(now) {
    const table = await rollpress.load(`assets/tables/${rules.table}.js`);
    const names = namesOf(now);
    const barred = new Set(storylets.flatMap((_, place) => (isEligible(now, names, place) ? [] : [place + 1])));
    while (now.offers.length < rules.offer && barred.size < storylets.length) {
      const { number, thrown } = rollpress.drawing.draw(table, { barred });
      barred.add(number);
      now.offers.push({ title: storylets[number - 1].title, dice: pips(thrown.filter((landed) => !landed.fate)) });
    }
    if (!now.offers.length) await end(now, rules.deadEnd);
    else if (rules.offer === 1) await take(now, now.offers[0].title);
  }

  async function take(now, title) {
    const { text, choices } = storylets[places.get(title)];
    now.open = { title, html: await tell(text), choices: [] };
    for (const choice of choices) now.open.choices.push(choice.text === null ? "" : await tell(choice.text));
    if (choices[0].text === null) await choose(now, 0);
  }

  /** Play `steps`, which may give an ending, and tell what fell and what changed. */
  async function report(now, about, steps) {
    const [before, thrown] = [now.stats, []];
    const ending = steps(thrown);
    const changes = stats.filter(({ name }) => before[name] !== now.stats[name]).map((stat) => `${stat.label} ${shown(stat, before)} → ${shown(stat, now.stats)}`);
    if (about.title || thrown.length || changes.length) now.told.push({ ...about, dice: pips(thrown), changes });
    if (ending) await end(now, ending);
  }

  async function choose(now, choice) {
    const { title, html, choices } = now.open;
    const storylet = storylets[places.get(title)];
    const about = { turn: turnOf(now), title, html, choice: choices[choice] };
    await report(now, about, (thrown) => follow(storylet.choices[choice].effects, now, thrown) ?? follow(rules.eachTurn, now, thrown));
    if (storylet.once) now.taken.push(title);
    Object.assign(now, { over: now.over + 1, offers: [], open: null });
    if (now.over >= turns && !now.ending) await finish(now);
  }

  const finish = (now) => report(now, {}, (thrown) => follow(rules.atEnd, now, thrown) ?? rules.finished);
  const shown = ({ name, isMark }, values) => (isMark ? (values[name] ? "☑" : "☐") : figure(values[name]));
  const heading = (title) => element("h2", {}, places.has(title) ? element("span", { className: "number" }, `§${places.get(title) + 1} `) : "", title);

  function episode({ turn, title, html: text, choice, dice, changes }) {
    const outcome = element("div", { className: "verdict" }, html("span", "fell", dice), element("b", {}, changes.join(" · ") || say("Nothing changes.")));
    const where = element("p", { className: "where" }, title ? say("Turn {turn}", { turn }) : say("After the last turn"));
    return element("div", { className: "episode" }, where, title ? heading(title) : "", html("p", "telling", text), html("p", "chosen", choice), outcome);
  }

  function season(turn) {
    let day = (turn - 1) % seasons.reduce((year, [, length]) => year + length, 0);
    return seasons.find(([, length]) => (day -= length) < 0)?.[0];
  }

  function moves(now) {
    if (now.ending) {
      const { label, html: text, stuck } = now.ending;
      return [stuck ? element("p", {}, say("No storylet can be offered, so the game ends.")) : "", element("h2", { className: "ending" }, label), html("p", "telling", text)];
    }
    if (now.over >= turns) return [element("div", { className: "moves" }, button(say("Finish the game"), finish))];
    const when = [say("Turn {turn} of {turns}", { turn: turnOf(now), turns }), season(turnOf(now))].filter(Boolean).join(" · ");
    const where = element("p", { className: "where" }, when);
    if (now.open) {
      const options = storylets[places.get(now.open.title)].choices.map(({ needs, note }, place) => {
        const label = [element("b", {}, rollpress.result.text([now.open.choices[place]])), " ", element("small", {}, note)];
        return button(label, (now) => choose(now, place), { className: "option", disabled: !holds(needs, namesOf(now)) });
      });
      return [where, heading(now.open.title), html("p", "telling", now.open.html), element("div", { className: "options" }, ...options)];
    }
    if (!now.offers.length) return [where, element("div", { className: "moves" }, button(say("Roll for storylets"), offer))];
    const options = now.offers.map(({ title, dice }) =>
      button([html("span", "fell", dice), element("b", {}, `§${places.get(title) + 1} ${title}`)], (now) => take(now, title), { className: "option offer" }),
    );
    return [where, element("div", { className: "options" }, element("p", {}, say("Take one of them.")), ...options)];
  }

  const fields = stats.map(({ name, label, isMark }, place) => {
    const field = element("input", isMark ? { type: "checkbox", className: "tickbox" } : { type: "number" });
    field.setAttribute("aria-label", label);
    field.onchange = () => {
      const value = isMark ? +field.checked : field.valueAsNumber;
      change((now) => Number.isSafeInteger(value) && (now.stats[name] = value));
    };
    document.querySelectorAll(".storylet-record .stats p")[place].prepend(field);
    return field;
  });
  for (const box of turnBoxes) {
    box.onchange = () => {
      const over = box.value - !box.checked;
      change((now) => Object.assign(now, { over, offers: [], open: null, ending: null }));
    };
  }
  const takers = storylets.map(({ title }, place) => {
    printed[place].querySelector(".once input")?.addEventListener("change", ({ target: { checked } }) =>
      change((now) => (now.taken = [...now.taken.filter((other) => other !== title), ...(checked ? [title] : [])])),
    );
    return printed[place].appendChild(button(say("Take this storylet"), (now) => take(now, title), { className: "with-js" }));
  });

  function draw(now) {
    const names = namesOf(now);
    stats.forEach(({ name, isMark }, place) => (fields[place][isMark ? "checked" : "value"] = now.stats[name]));
    for (const box of turnBoxes) box.checked = box.value <= now.over;
    storylets.forEach(({ title, once }, place) => {
      if (once) printed[place].querySelector(".once input").checked = now.taken.includes(title);
      takers[place].disabled = Boolean(now.ending) || now.over >= turns || !isEligible(now, names, place);
    });
    // The last turn's outcome stays in sight until the next turn begins.
    const told = now.told.map(episode);
    const recent = now.open || now.offers.length ? [] : told.splice(now.told.at(-1)?.title ? -1 : -2);
    const earlier = told.length && element("details", {}, element("summary", {}, say("The story so far")), ...told);
    const tally = stats.map((stat) => `${stat.label}\u00a0${shown(stat, now.stats)}`).join(" · ");
    return [earlier, element("div", { className: "latest" }, ...recent, element("div", { className: "episode" }, ...moves(now))), element("p", { className: "tally" }, tally)];
  }

  play({ fresh, mend, draw, start: JSON.stringify(rules.start) });
})();
