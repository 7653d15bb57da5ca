// An adventure. The panel tells it step by step; the boxes and checks of the printed text below
// are part of the same play. A handout has only its checks.
"use strict";

(() => {
  const { element, say } = rollpress;
  const { cast, atRandom, figure, signed } = rollpress.dice;
  const { rules, play, state, change, tell, button, pips, html } = rollpress.game;
  const { heroes, encounters, story, slots, tellings, cap } = rules;
  const scenes = [...document.querySelectorAll(".scene")];
  const bonusBoxes = [...document.querySelectorAll(".bonus .tickbox")];
  const tables = [...(rollpress.tableOf?.values() ?? [])];
  const places = new Map(encounters.map(({ key }, place) => [key, place]));
  const heroOf = (now) => (story ? heroes.findIndex(({ name }) => name === now.hero) : 0);

  // `at` is the next step of the story, and `told` what has been read out.
  const fresh = () => ({ hero: null, met: [], bonus: 0, checks: {}, at: 0, told: [] });

  function mend(now) {
    now.told = now.told.filter(({ key }) => !key || places.has(key));
    now.bonus = Math.min(now.bonus, cap);
    return now;
  }

  /** The entries of a slot's table that are ticked. */
  const ticked = (now, slot) => slots[slot].pool.flatMap((place, entry) => (now.met.includes(encounters[place].key) ? [entry + 1] : []));
  const unchecked = (now) => now.told.find(({ key }) => key && !now.checks[key]);

  /** By step of the story, the encounters whose checks were rolled in the printed text. Each takes
   * the first step that could have given it, or else the first that is free. */
  function playedAhead(now) {
    const untold = Object.keys(now.checks).filter((key) => places.has(key) && !now.told.some((each) => each.key === key));
    const steps = [];
    const settle = (suits) => (key) => {
      const at = story.findIndex(({ slot }, at) => at >= now.at && slot !== undefined && !steps[at] && suits(slot, key));
      if (at >= 0) steps[at] = key;
      return at < 0;
    };
    untold.filter(settle((slot, key) => slots[slot].pool.includes(places.get(key)))).forEach(settle(() => true));
    return steps;
  }

  async function readOn(now) {
    while (story?.[now.at] && !unchecked(now)) {
      const [{ passage, slot }, key] = [story[now.at], playedAhead(now)[now.at]];
      if (passage) now.told.push({ html: await tell(passage[heroOf(now)]) });
      else if (key) now.told.push({ title: slots[slot].title, key, html: await tell(tellings[places.get(key)].text[heroOf(now)]) });
      else return;
      now.at++;
    }
  }

  /** It has not been met after all. Its bonus goes, and the story returns to where it stood. */
  async function unmeet(now, key) {
    now.bonus = Math.max(now.bonus - (now.checks[key]?.gain ?? 0), 0);
    delete now.checks[key];
    // A later success may have been cut short by the greatest bonus.
    for (const [other, made] of Object.entries(now.checks).filter(([other, { won }]) => won && places.has(other))) {
      const more = Math.min(encounters[places.get(other)].bonus - made.gain, cap - now.bonus);
      made.gain += more;
      now.bonus += more;
    }
    const from = now.told.findIndex((each) => each.key === key);
    const untold = from < 0 ? [] : now.told.splice(from);
    now.at -= untold.length;
    now.met = now.met.filter((other) => other !== key && (now.checks[other] || !untold.some((each) => each.key === other)));
    if (untold.length) await readOn(now);
  }

  async function meet(now) {
    const { slot } = story[now.at++];
    const { title, pool } = slots[slot];
    const barred = new Set(ticked(now, slot));
    if (barred.size === pool.length) {
      now.told.push({ title, note: say("Every encounter here has been met.") });
      return readOn(now);
    }
    const { number, thrown } = rollpress.drawing.draw(tables[slot], { barred });
    const place = pool[number - 1];
    const { key } = encounters[place];
    now.met.push(key);
    delete now.checks[key];
    now.told.push({ title, key, dice: pips(thrown.filter((landed) => !landed.fate)), html: await tell(tellings[place].text[heroOf(now)]) });
  }

  /** With no `rolled` of the player's own, the dice are thrown here. */
  async function check(now, place, rolled) {
    const { key, stat, difficulty, bonus } = encounters[place];
    const [hero, thrown] = [heroOf(now), []];
    rolled ??= cast(rules.roll, atRandom, thrown);
    const added = [heroes[hero].stats[stat], ...(now.bonus ? [now.bonus] : [])];
    const total = added.reduce((sum, each) => sum + each, rolled);
    const won = total >= difficulty;
    const gain = won ? Math.min(bonus, cap - now.bonus) : 0;
    const told = async (part) => (tellings ? tell(tellings[place][part][hero]) : "");
    const sum = `${[figure(rolled), ...added.map(signed)].join(" ")} = ${figure(total)}`;
    now.checks[key] = { won, gain, sum, dice: pips(thrown), html: await told(won ? "success" : "failure"), reward: won ? await told("reward") : "" };
    now.bonus += gain;
    if (!now.met.includes(key)) now.met.push(key);
    await readOn(now);
  }

  function checkForm(place, followed) {
    const { name, min, max } = rules.dice;
    const label = say("or type your {dice}", { dice: name });
    const own = element("input", { type: "number", min, max, placeholder: label, enterKeyHint: "go" });
    own.setAttribute("aria-label", label);
    const form = element("form", { className: "moves" }, element("button", { className: "button" }, say("Roll the check")), own);
    form.onsubmit = (event) => {
      event.preventDefault();
      change((now) => check(now, place, own.value ? +own.value : null), followed);
    };
    return form;
  }

  function verdict({ won, sum, dice }, { difficulty }) {
    const values = { sum, difficulty };
    const words = won ? say("{sum} against {difficulty}: success.", values) : say("{sum} against {difficulty}: failure.", values);
    return element("div", { className: "verdict" }, html("span", "fell", dice), element("b", {}, words));
  }

  function chooseHero(followed) {
    const choose = (name) => (now) => readOn(Object.assign(now, { hero: name }));
    const stats = (hero) => Object.entries(hero.stats).map(([stat, value]) => `${stat} ${signed(value).replace(" ", "")}`).join(", ");
    const buttons = heroes.map((hero) =>
      element("button", { type: "button", className: "option", onclick: () => change(choose(hero.name), followed) }, element("b", {}, hero.name), " ", element("small", {}, stats(hero))),
    );
    return element("div", { className: "options" }, element("p", {}, say("Choose a hero to play.")), ...buttons);
  }

  function episode(now, { title, key, note, dice, html: text }) {
    if (!title) return html("div", "telling", text);
    const head = element("p", { className: "where" }, title, " ", html("span", "fell", dice));
    if (!key) return element("div", { className: "episode latest" }, head, element("p", {}, note));
    const [place, made] = [places.get(key), now.checks[key]];
    const opening = [head, element("h2", {}, encounters[place].title), html("div", "telling", text)];
    if (!made) return element("div", { className: "episode latest" }, ...opening, scenes[place].querySelector(".check").cloneNode(true), checkForm(place, true));
    const gain = made.gain ? element("p", {}, element("b", {}, say("{amount} bonus", { amount: `+${made.gain}` }))) : "";
    const outcome = element("div", { className: "latest" }, verdict(made, encounters[place]), html("p", "telling", made.html), html("p", "telling reward", made.reward), gain);
    return element("div", { className: "episode" }, ...opening, outcome);
  }

  function markPrinted(now) {
    bonusBoxes.forEach((box, place) => (box.checked = place < now.bonus));
    scenes.forEach((scene, place) => {
      const { key } = encounters[place];
      const [box, made] = [scene.querySelector(".tickbox"), now.checks[key]];
      if (box) box.checked = now.met.includes(key);
      scene.querySelectorAll(".scene-result").forEach((line, failure) => line.classList.toggle("came-true", Boolean(made) && made.won === !failure));
      const corner = scene.querySelector(".corner");
      const focused = corner.contains(document.activeElement);
      const begin = () => element("button", { type: "button", onclick: () => corner.replaceChildren(chooseHero(false)) }, say("Roll the check"));
      corner.replaceChildren(made ? verdict(made, encounters[place]) : heroOf(now) < 0 ? begin() : checkForm(place, false));
      if (focused) corner.focus({ preventScroll: true });
    });
    rollpress.showDraws?.();
  }

  function draw(now) {
    markPrinted(now);
    if (heroOf(now) < 0) return [chooseHero(true)];
    const made = encounters.map(({ key }) => now.checks[key]).filter(Boolean);
    const tally = [heroes[heroOf(now)].name, say("Successes: {won} of {checks}", { won: made.filter(({ won }) => won).length, checks: made.length })];
    if (cap) tally.push(say("Bonus: {amount}", { amount: `+${now.bonus}` }));
    const step = story?.[now.at];
    const onward = step && (step.passage || playedAhead(now)[now.at]) ? button(say("Read on"), readOn) : step && button(say("{place}: roll for an encounter", { place: slots[step.slot].title }), meet);
    const next = story && !unchecked(now) && (onward ? element("div", { className: "moves" }, onward) : element("h2", { className: "ending" }, say("The end")));
    return [...now.told.map((each) => episode(now, each)), next, element("p", { className: "tally" }, tally.join(" · "))];
  }

  bonusBoxes.forEach((box, place) => (box.onchange = () => change((now) => (now.bonus = place + box.checked))));
  scenes.forEach((scene, place) => {
    const { key } = encounters[place];
    scene.querySelector(".check").after(element("div", { className: "corner with-js", tabIndex: -1 }));
    scene.querySelector(".tickbox")?.addEventListener("change", ({ target: { checked } }) =>
      change((now) => (checked ? now.met.push(key) : unmeet(now, key))),
    );
  });
  tables.forEach((table, slot) => (table.barred = () => ticked(state(), slot)));
  const withDecks = (deed) => () => tables.forEach((table) => rollpress.deck(table)[deed]());
  play({ fresh, mend, draw, restarted: withDecks("putBack"), undone: withDecks("undo") });
})();
