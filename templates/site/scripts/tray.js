// The dice tray at the foot of the screen. It serves whichever table was last rolled on.
"use strict";

(() => {
  const { result, deck } = rollpress;
  const tray = document.querySelector(".tray");
  const part = (name) => tray.querySelector(`.${name}`);
  const modifierField = part("modifier input");
  const limits = { depth: +tray.dataset.depth, rolls: +tray.dataset.rolls };
  let table, shown;
  // A referenced table can take a moment to arrive, and results must not overtake each other.
  let queue = Promise.resolve();

  const modifier = () => (table.ranges && Math.trunc(modifierField.value)) || 0;
  const attempt = (source, thrown) => rollpress.drawing.draw(table, { modifier: modifier(), barred: deck(table).drawn, source, thrown });
  const newThrow = rollpress.keypad(part("keypad"), attempt, take, (thrown, message) => fill({ dice: result.faces(thrown), message }));
  const spent = () => deck(table).on && !deck(table).left(modifier());

  function fill({ dice = [], cells = [], trail = [], message = "" }) {
    part("fell").replaceChildren(...dice);
    part("text").replaceChildren(...cells);
    part("trail").replaceChildren(...trail);
    part("message").textContent = message;
    part("share").hidden = !cells.length;
    part("outcome").scrollTop = 0;
  }

  function refresh() {
    const cards = deck(table);
    cards.strikeOut();
    part("fresh").setAttribute("aria-pressed", cards.on);
    part("stock").hidden = !cards.on;
    if (cards.on) part("left").textContent = `${rollpress.dice.figure(cards.left(modifier()))} left`;
    part("own").disabled = spent() || !newThrow();
    const open = part("own").ariaExpanded === "true" && !part("own").disabled;
    part("keypad").hidden = !open;
    // Any roll of the author's can be modified, but few are, so the field is kept out of the way.
    part("modifier").hidden = !(table.ranges && (table.modified || open || modifier()));
    part("setting").hidden = part("stock").hidden && part("modifier").hidden;
  }

  function use(chosen) {
    if (chosen !== table) {
      table = chosen;
      modifierField.value = 0;
      part("which").textContent = table.title;
      tray.hidden = false;
      fill({});
    }
    refresh();
  }

  function show(drawn, rolled) {
    queue = queue
      .then(async () => {
        const { table, number } = drawn;
        const { cells, trail } = await rollpress.resolve(drawn, limits);
        shown = { text: result.text(cells), anchor: table.anchor + number, path: table.path };
        fill({ dice: rolled ? result.dice(drawn) : [], cells: result.cells(table, cells), trail: trail.map(result.step) });
        if (rolled) rollpress.record(drawn, shown.text);
        makeRoom();
        const others = trail.filter((step) => step.table?.id === table.id).map((step) => step.number);
        rollpress.mark(table.article, [number, ...others], true);
      })
      .catch((error) => fill({ message: error.message }));
  }

  function take(drawn) {
    deck(table).take(drawn.number);
    refresh();
    show(drawn, true);
  }

  function roll() {
    if (spent()) return fill({ message: "Every entry has been drawn. Put them back to go on." });
    try {
      take(attempt());
    } catch (error) {
      fill({ message: error.message });
    }
  }

  const makeRoom = () => document.documentElement.style.setProperty("--tray", `${tray.offsetHeight}px`);
  new ResizeObserver(makeRoom).observe(tray);

  const actions = {
    roll,
    fresh: () => deck(table).toggle(),
    "put-back": () => {
      deck(table).putBack();
      fill({});
    },
    own: (button) => (button.ariaExpanded = button.ariaExpanded !== "true"),
    less: () => modifierField.stepDown(),
    more: () => modifierField.stepUp(),
    copy: (button) => rollpress.copy(shown.text, button),
    link: (button) => rollpress.copy(new URL(rollpress.address(shown.path, shown.anchor), location).href, button),
    shut: () => fill({}),
  };
  for (const [name, action] of Object.entries(actions)) {
    part(name).onclick = () => {
      action(part(name));
      refresh();
      // On a phone that would raise a keyboard over the keys.
      if (name === "own" && matchMedia("(pointer: fine)").matches) part("keypad input").focus();
    };
  }
  modifierField.oninput = refresh;

  for (const [article, each] of rollpress.tableOf) {
    deck(each).strikeOut();
    article.querySelector("header .roll").onclick = () => {
      use(each);
      roll();
    };
    article.addEventListener("pick", ({ detail: number }) => {
      use(each);
      show({ table: each, number }, false);
    });
  }
  const [first] = rollpress.tableOf.values();
  if ("open" in tray.dataset) use(first);
  rollpress.shortcut("r", () => {
    use(table ?? first);
    roll();
  });
})();
