// The dice tray at the foot of the screen. It serves whichever table was last rolled on.
"use strict";

(() => {
  const { result, deck, visit, say, sayCount } = rollpress;
  const tray = document.querySelector(".tray");
  const part = (name) => tray.querySelector(`.${name}`);
  const modifierField = part("modifier input");
  const modifierLabel = part("modifier label");
  const usualLabel = modifierLabel.textContent;
  const limits = { depth: +tray.dataset.depth, rolls: +tray.dataset.rolls };
  const tables = [...rollpress.tableOf.values()];
  const FILLED = ["fell", "text", "trail"];
  let table, shown, takeBack;
  // A referenced table can take a moment to arrive, and results must not overtake each other.
  let queue = Promise.resolve();
  const inTurn = (task) => (queue = queue.then(task).catch((error) => fill({ message: error.message })));

  const modifier = () => (table.ranges && Math.trunc(modifierField.value)) || 0;
  const spent = () => deck(table).barred.size > 0 && !deck(table).left(modifier());
  const attempt = (source = deck(table).source, thrown) => rollpress.drawing.draw(table, { modifier: modifier(), barred: deck(table).barred, source, thrown });
  const keypad = rollpress.keypad(part("keypad"), {
    table: () => table,
    attempt,
    done: (drawn) => inTurn(() => show(drawn, true)),
    waiting: (thrown, message) => fill({ fell: result.faces(thrown), message }),
    retract: () => inTurn(() => takeBack?.()),
  });

  function fill({ message = "", entry, ...parts }) {
    for (const name of FILLED) part(name).replaceChildren(...(parts[name] ?? []));
    part("message").textContent = message;
    part("share").hidden = !entry;
    part("outcome").scrollTop = 0;
    shown = entry;
    remember();
    showRecords(entry);
  }

  /** The stat block of each record that the result links to. One that fails to load is still a link. */
  async function showRecords(entry) {
    part("records")?.replaceChildren();
    const anchors = new Set(Array.from(part("text").querySelectorAll("a[href*='.html#record-']"), (link) => decodeURIComponent(link.hash.slice(1))));
    if (!anchors.size) return;
    const blocks = await Promise.all([...anchors].map((anchor) => rollpress.load(`assets/records/${anchor}.js`).catch(() => "")));
    if (shown !== entry) return;
    part("records").innerHTML = blocks.join("");
    rollpress.wakeDice(part("records"));
    makeRoom();
    rollpress.showMarked();
  }

  function remember() {
    const html = FILLED.map((name) => part(name).innerHTML);
    visit.keep("tray", shown && { place: tables.indexOf(table), stamp: table.stamp, modifier: modifier(), html, shown });
  }

  function restore({ place, stamp, modifier, html, shown }) {
    if (tables[place]?.stamp !== stamp) return;
    use(tables[place]);
    modifierField.value = modifier;
    const parts = FILLED.map((name, n) => [name, [rollpress.element("template", { innerHTML: html[n] }).content]]);
    fill({ ...Object.fromEntries(parts), entry: shown });
    rollpress.mark(table.article, shown.numbers);
    refresh();
  }

  function refresh() {
    const cards = deck(table);
    for (const each of tables) deck(each).strikeOut();
    part("fresh").setAttribute("aria-pressed", cards.on);
    part("stock").hidden = !cards.on;
    part("put-back").hidden = cards.canUndo;
    part("redraw").hidden = !cards.canUndo;
    if (cards.on) part("left").textContent = sayCount("{count} left", "{count} left", cards.left(modifier()));
    part("own").disabled = spent() || !keypad.ready();
    const open = part("own").getAttribute("aria-expanded") === "true" && !part("own").disabled;
    part("keypad").hidden = !open;
    // Any roll of the author's can be modified, but few are, so the field is kept out of the way.
    part("modifier").hidden = !(table.ranges && (table.modified || open || modifier()));
    part("setting").hidden = part("stock").hidden && part("modifier").hidden;
    makeRoom();
    dispatchEvent(new Event("draws"));
  }

  function use(chosen) {
    keypad.reset();
    if (chosen !== table) {
      table = chosen;
      modifierField.value = 0;
      modifierLabel.textContent = typeof table.modified === "string" ? table.modified : usualLabel;
      part("which").textContent = table.title;
      tray.hidden = false;
      fill({});
    }
    refresh();
  }

  /** A draw is used up only once its whole result is there. Failing that, it shows as printed. */
  async function show(drawn, rolled) {
    const { table, number } = drawn;
    const cards = deck(table);
    const { cells, trail, dry, error } = await rollpress
      .resolve(drawn, limits, (each) => deck(each).on && deck(each).barred)
      .catch((error) => ({ cells: Object.assign(table.read(number), { headings: table.columns }), trail: [], error }));
    const numbers = [number, ...trail.filter((step) => step.table?.id === table.id).map((step) => step.number)];
    const rolls = trail.length ? cells.map(result.plain) : null;
    const entry = { text: result.text(cells), rolls, anchor: table.anchor + number, path: table.path, numbers };
    takeBack = null;
    if (rolled && !error) {
      const draws = [drawn, ...trail.filter((step) => step.table)];
      for (const each of draws) deck(each.table).take([each.number]);
      const forget = rollpress.record({ title: table.title, path: entry.path, anchor: entry.anchor, faces: result.summary(drawn), text: entry.text });
      takeBack = () => {
        for (const each of draws) deck(each.table).giveBack([each.number]);
        forget();
        takeBack = null;
        rollpress.mark(table.article, []);
        refresh();
      };
    }
    const unused = error && rolled && cards.on && say("This draw has not been used up.");
    const message = [error?.message, unused, dry && say("Every entry has been drawn. Put them back to go on.")].filter(Boolean).join(" ");
    fill({ fell: rolled ? result.dice(drawn) : [], text: result.cells(table, cells), trail: trail.map(result.step), message, entry });
    refresh();
    rollpress.mark(table.article, numbers, true);
  }

  function roll() {
    keypad.reset();
    inTurn(() => {
      if (!spent()) return show(attempt(), true);
      const message = deck(table).on ? say("Every entry has been drawn. Put them back to go on.") : say("Every entry is already ticked.");
      fill({ message });
    });
  }

  /** An entry with dice or references in it reads differently each time, so its words go too. */
  function linkTo({ path, anchor, rolls }) {
    const link = new URL(rollpress.address(path, anchor), location);
    for (const words of rolls ?? []) link.searchParams.append("rolled", words);
    return link.href;
  }

  /** What a link says was rolled. Anyone can write a link, so it is shown as text, and as hearsay. */
  function showLinked(rolls) {
    const place = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    const linked = rollpress.tableOf.get(place?.closest(".table"));
    if (!linked || !place.dataset.entry) return;
    use(linked);
    const cells = Object.assign(rolls.map((words) => rollpress.element("span", {}, words).innerHTML), { headings: table.columns });
    const entry = { text: result.text(cells), rolls, anchor: place.id, path: table.path, numbers: [+place.dataset.entry] };
    fill({ fell: [rollpress.element("small", {}, say("Rolled by whoever sent this link"))], text: result.cells(table, cells), entry });
    refresh();
    rollpress.mark(table.article, entry.numbers, true);
  }

  const makeRoom = () => document.documentElement.style.setProperty("--tray", `${tray.offsetHeight}px`);
  new ResizeObserver(makeRoom).observe(tray);

  const actions = {
    roll,
    fresh: () => deck(table).toggle(),
    "put-back": () => {
      deck(table).putBack();
      keypad.reset();
      fill({});
    },
    redraw: () => deck(table).undo(),
    own: (button) => button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") !== "true"),
    less: () => modifierField.stepDown(),
    more: () => modifierField.stepUp(),
    copy: (button) => rollpress.copy(shown.text, button),
    link: (button) => rollpress.copy(linkTo(shown), button),
    shut: () => {
      keypad.reset();
      fill({});
    },
  };
  for (const [name, action] of Object.entries(actions)) {
    part(name).onclick = () => {
      const height = tray.offsetHeight;
      action(part(name));
      refresh();
      if (shown && tray.offsetHeight > height) rollpress.showMarked();
      // On a phone that would raise a keyboard over the keys.
      if (name === "own" && matchMedia("(pointer: fine)").matches) part("keypad input").focus();
    };
  }
  modifierField.oninput = refresh;
  /** After something else has changed what is drawn. */
  rollpress.showDraws = () => (table ? refresh() : tables.forEach((each) => deck(each).strikeOut()));
  addEventListener("storage", ({ key }) => key?.includes(":drawn:") && rollpress.showDraws());

  for (const each of tables) {
    deck(each).strikeOut();
    each.article.querySelector("header .roll").onclick = () => {
      use(each);
      roll();
    };
    each.article.addEventListener("pick", ({ detail: number }) => {
      use(each);
      inTurn(() => show({ table: each, number }, false));
    });
  }
  const earlier = visit.recall("tray");
  if ("open" in tray.dataset) use(tables[0]);
  const linked = new URLSearchParams(location.search).getAll("rolled");
  if (earlier) restore(earlier);
  else if (linked.length) showLinked(linked);
  // A link within the page begins a new visit.
  addEventListener("hashchange", () => table && remember());
  rollpress.shortcut("r", () => {
    use(table ?? tables[0]);
    roll();
  });
})();
