// A sheet remembers each blank by its name. What a rebuild takes off the sheet stays remembered,
// so a track that shrinks and grows again loses nothing.
"use strict";

(() => {
  const { recall, keep } = rollpress;
  const sheets = [...document.querySelectorAll("[data-sheet]")];
  const nameOf = (sheet) => `sheet:${sheet.dataset.sheet}`;
  const blanks = (sheet) => [...sheet.querySelectorAll("input[name]")];
  const SAVED = "What you fill in is kept in this browser.";
  const UNSAVED = "This browser is not keeping what you fill in. Print the sheet before you leave.";
  // What "Clear" took away, until something new is filled in.
  const cleared = new Map();
  let saving = true;

  function restore() {
    for (const sheet of sheets) {
      const state = recall(nameOf(sheet), {});
      const names = new Set();
      for (const blank of blanks(sheet)) {
        names.add(blank.name);
        if (blank.type === "checkbox") blank.checked = state[blank.name] === true;
        else if (blank.value !== (state[blank.name] ?? "")) blank.value = state[blank.name] ?? "";
      }
      const off = Object.keys(state).filter((name) => !names.has(name)).length;
      const kept = off ? ` So ${off === 1 ? "is 1 mark" : `are ${off} marks`} for which this sheet no longer has room.` : "";
      sheet.querySelector(".kept").textContent = saving ? SAVED + kept : UNSAVED;
      sheet.querySelector(".clear").textContent = cleared.has(nameOf(sheet)) ? "Undo clear" : "Clear";
    }
  }

  for (const sheet of sheets) {
    const name = nameOf(sheet);
    const save = (state) => {
      saving = keep(name, state);
      restore();
    };
    sheet.addEventListener("input", ({ target }) => {
      const state = { ...recall(name, {}), [target.name]: target.type === "checkbox" ? target.checked : target.value };
      if (!state[target.name]) delete state[target.name];
      cleared.delete(name);
      save(state);
    });
    sheet.querySelector(".clear").onclick = () => {
      const earlier = cleared.get(name);
      if (!cleared.delete(name)) cleared.set(name, recall(name, {}));
      save(earlier ?? {});
    };
    sheet.querySelector(".print").onclick = () => print();
  }

  // Another tab may have the same sheet open.
  addEventListener("storage", restore);
  addEventListener("pageshow", restore);
  restore();
})();
