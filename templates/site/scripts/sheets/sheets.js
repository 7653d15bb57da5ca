// A sheet remembers each blank by its name. What a rebuild takes off the sheet stays remembered,
// so a track that shrinks and grows again loses nothing.
"use strict";

// A sheet's own scripts stand after it in the page, and so run after this one.
addEventListener("DOMContentLoaded", () => {
  const { element, say } = rollpress;
  const folded = (name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
  const isEmpty = (state) => !Object.keys(state).length;
  const visit = Math.random();
  const titleOf = (given, blanks, place) =>
    given || String(Object.entries(blanks).find(([name]) => name.startsWith("field-"))?.[1] ?? "").slice(0, 60) || say("Sheet {number}", { number: place + 1 });

  /** What a blank was called on the sheet, from its name: `track-Mud-17` is "Mud 17". */
  function labelOf(name) {
    const [, max, kind, label] = name.match(/^(max-)?(?:(\w+)-)?(.*)/s);
    const words = (["field", "notes", "stat"].includes(kind) ? label : label.replace(/-(\d+)$/, " $1")).replaceAll("·", ".");
    return max ? say("{stat} max", { stat: words }) : words;
  }

  // A page can embed one sheet twice. Both printings then show the same copy.
  const tabs = new Map();
  const showings = [];
  const showAll = () => showings.forEach((show) => show());

  for (const holder of document.querySelectorAll("[data-sheet]")) {
    const find = (selector) => holder.querySelector(selector);
    const id = holder.dataset.sheet;
    const data = JSON.parse(find("script[type='application/json']").textContent);
    const blanks = [...holder.querySelectorAll(".sheet [name]")];
    const names = new Set(blanks.map((blank) => blank.name));
    // Format 1 knew the first journal by its place, and not by its label.
    const journal = [...names].find((name) => name.startsWith("journal-"))?.replace(/-1$/, "") ?? `journal-${say("Journal")}`;
    const mended = (name) => (names.has(name) ? name : name.replace(/^journal-line(?=-\d+$)/, () => journal));
    const mend = (state) => Object.fromEntries(Object.entries(state).map(([name, value]) => [mended(name), value]));
    const share = (state) => Object.keys(mend(state)).filter((name) => names.has(name)).length / Object.keys(state).length;
    const copies = rollpress.sheetCopies(id, mend);
    const files = rollpress.sheetFiles(id, names, share);
    if (!tabs.has(id)) tabs.set(id, rollpress.sheetTab(copies, showAll));
    const tab = tabs.get(id);
    let [notice, isNoticeAbove] = ["", false];

    /** The name under which each blank is kept: its own, or one that differs only in capitals. */
    function keptAs(state) {
      const strays = new Map(Object.keys(state).filter((name) => !names.has(name)).map((name) => [folded(name), name]));
      return (name) => (Object.hasOwn(state, name) ? name : (strays.get(folded(name)) ?? name));
    }

    function written(copy = tab.copy) {
      const state = copies.read(copy);
      const kept = keptAs(state);
      return Object.fromEntries([...names].map((name) => [name, state[kept(name)]]));
    }

    function write(values, change) {
      const kept = keptAs(copies.read(tab.copy));
      copies.write(tab.copy, Object.fromEntries(Object.entries(values).map(([name, value]) => [kept(name), value])), change && { ...change, visit });
      tab.used();
      showAll();
    }

    function listed() {
      const all = copies.list();
      if (!all.some((copy) => copy.id === tab.copy)) all.push({ id: tab.copy });
      return all.map((copy, place) => ({ id: copy.id, title: titleOf(copy.title, written(copy.id), place) }));
    }

    const title = () => listed().find((copy) => copy.id === tab.copy).title;

    function standing() {
      if (!copies.isSaving()) return say("This browser is not keeping what you fill in. Save the sheet to a file before you leave.");
      return say("What you fill in is kept in this browser.");
    }

    function whereElse() {
      if (tab.isShared()) return say("This sheet is also open in another tab. For one of your own, press New.");
      if (tab.isTakenOver) return say("This sheet was last open in another tab. For one of your own, press New.");
      return tab.isSecond ? say("This is a new sheet, because the last one is open in another tab.") : "";
    }

    function show() {
      const [state, values] = [copies.read(tab.copy), written()];
      for (const blank of blanks) {
        const value = values[blank.name];
        if (blank.type === "checkbox") blank.checked = value === true;
        else {
          if (blank.value !== (value ?? "")) blank.value = value ?? "";
          blank.parentNode.dataset.writing = blank.value;
        }
      }
      const shown = new Set([...names].map(keptAs(state)));
      const strays = Object.entries(state).filter(([name]) => !shown.has(name));
      const stray = ([name, value]) => element("li", {}, `${labelOf(name)}: ${value === true ? "✕" : value}`);
      find(".strays").hidden = !strays.length;
      find(".strays ul").replaceChildren(...strays.map(stray));
      find(".copies").replaceChildren(...listed().map((copy) => new Option(copy.title, copy.id, false, copy.id === tab.copy)));
      const deed = copies.lastChange(tab.copy)?.deed;
      // It keeps its place, so that a reroll does not move the sheet under a finger.
      find(".undo-roll")?.toggleAttribute("disabled", deed !== "roll");
      find(".undo-clear").hidden = deed !== "clear";
      find(".clear").hidden = deed === "clear" && isEmpty(state);
      find(".undo-delete").hidden = !copies.deleted();
      // A notice is given beside the button that led to it.
      const statuses = { ".notice": (isNoticeAbove && notice) || whereElse(), ".kept": (!isNoticeAbove && notice) || standing() };
      for (const [selector, status] of Object.entries(statuses)) {
        if (find(selector).textContent !== status) find(selector).textContent = status;
      }
    }

    function isJustRolled() {
      const last = copies.lastChange(tab.copy);
      return last?.deed === "roll" && last.visit === visit && JSON.stringify(last.after) === JSON.stringify(copies.read(tab.copy));
    }

    /** A new character goes over one that has only just been rolled, and over no other. */
    function makeRoom() {
      const isNamed = copies.list().find((copy) => copy.id === tab.copy)?.title;
      const isSpare = isJustRolled() && copies.lastChange(tab.copy).isWhole && !isNamed && !tab.isShared();
      if (!isEmpty(copies.read(tab.copy)) && !isSpare) tab.open(copies.newId());
    }

    async function roll(only) {
      const values = await rollpress.rollCharacter(data, written(), only);
      if (!only) makeRoom();
      write(values, { deed: "roll", isWhole: !only });
    }

    /** Only a roll of this visit that nothing has followed is simply taken back. */
    function undoRoll() {
      if (isJustRolled()) return undo();
      const [name, played] = [title(), copies.read(tab.copy)];
      const { before, after } = copies.lastChange(tab.copy);
      const changed = Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key]);
      tab.open(copies.add({ ...played, ...Object.fromEntries(changed.map((key) => [key, before[key]])) }, say("{sheet} (earlier)", { sheet: name })));
      notice = say("The roll is undone on a new sheet. “{sheet}” is still in the list, as you left it.", { sheet: name });
    }

    function undo() {
      const earlier = copies.undo(tab.copy);
      if (earlier) copies.add(earlier, say("{sheet} (earlier)", { sheet: title() }));
      notice = earlier ? say("Newer writing was left in place. What it replaced is in the list, as a sheet of its own.") : "";
    }

    function offer() {
      const offers = rollpress.sheetOffers(id, share);
      const item = ({ key, title, blanks }, place) => {
        const bring = () => {
          tab.open(copies.add(mend(blanks), title));
          rollpress.keep("sheets-brought", [...rollpress.recall("sheets-brought", []), key]);
          offer();
        };
        const label = say("Bring back “{sheet}”", { sheet: titleOf(title, blanks, place) });
        return element("button", { type: "button", onclick: () => attempt(bring) }, label);
      };
      Object.assign(find(".offers"), { hidden: !offers.length, open: offers.some(({ isOurs }) => isOurs) });
      find(".offers div").replaceChildren(...offers.map(item));
    }

    let pregens = 0;
    const deeds = {
      ".sheet-tools .roll": () => roll(),
      ".reroll": (button) => roll(button.dataset.step),
      ".pregen": () => {
        makeRoom();
        const emptied = Object.keys(copies.read(tab.copy)).map((name) => [name, ""]);
        write({ ...Object.fromEntries(emptied), ...data.pregens[pregens++ % data.pregens.length] }, { deed: "roll", isWhole: true });
      },
      ".new": () => tab.open(copies.add({})),
      ".undo-roll": undoRoll,
      ".undo-clear": undo,
      ".clear": () => {
        const state = copies.read(tab.copy);
        if (!isEmpty(state)) write(Object.fromEntries(Object.keys(state).map((name) => [name, ""])), { deed: "clear" });
      },
      ".rename": () => {
        const answer = prompt(say("What is this sheet called?"), title());
        if (answer !== null) copies.describe(tab.copy, { title: answer.trim() });
      },
      ".delete": () => {
        if (tab.isShared()) throw new Error(say("This sheet is open in another tab. Close it there first."));
        if (!confirm(say("Delete “{sheet}”?", { sheet: title() }))) return;
        if (isEmpty(copies.read(tab.copy))) copies.unlist(tab.copy);
        else copies.remove(tab.copy);
        tab.openFree();
      },
      ".undo-delete": () => {
        const copy = copies.deleted();
        copies.describe(copy.id, copy);
        tab.open(copy.id);
      },
      ".save": () => files.save(title(), copies.read(tab.copy)),
      ".load": () => find("[type=file]").click(),
      ".print": () => {
        holder.classList.add("printing");
        print();
      },
    };

    async function attempt(deed, button) {
      [notice, isNoticeAbove] = ["", find(".sheet-tools").contains(button ?? null)];
      try {
        await deed();
      } catch (error) {
        notice = error.message;
      }
      showAll();
    }

    for (const [selector, deed] of Object.entries(deeds)) {
      for (const button of holder.querySelectorAll(selector)) button.onclick = () => attempt(() => deed(button), button);
    }
    find(".copies").onchange = ({ target }) => attempt(() => tab.open(target.value));
    find("[type=file]").onchange = ({ target }) =>
      attempt(async () => {
        const { title, blanks } = await files.load(target.files[0]).finally(() => (target.value = ""));
        tab.open(copies.add(mend(blanks), title));
      });
    find(".sheet").addEventListener("input", ({ target }) => {
      notice = "";
      write({ [target.name]: target.type === "checkbox" ? target.checked : target.value });
    });
    // A stat has one line, so Enter goes on to the next blank.
    find(".sheet").addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || !event.target.matches(".p-stat textarea")) return;
      event.preventDefault();
      blanks[blanks.indexOf(event.target) + 1]?.focus();
    });
    offer();
    addEventListener("afterprint", () => holder.classList.remove("printing"));
    showings.push(show);
  }

  // Another tab may have the same copy open.
  addEventListener("storage", showAll);
  addEventListener("pageshow", showAll);
  showAll();
});
