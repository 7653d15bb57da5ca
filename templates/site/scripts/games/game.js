// What every game on the site shares: its rules, a state that is kept, and Undo.
"use strict";

rollpress.game = (() => {
  const { element, recall, keep } = rollpress;
  const panel = document.querySelector(".play");
  const [stage, message, undo, restart] = [".stage", ".message", ".tools .undo", ".restart"].map((name) => panel.querySelector(name));
  const rules = JSON.parse(panel.querySelector("script").text);
  const name = `game:${rules.id}`;
  // The characters of storage that the states before this one may take. The last is always kept.
  const ROOM_FOR_UNDO = 100_000;
  let game, busy;

  const saved = () => recall(name, { past: [] });

  /** A copy. The author may have changed the game since it was kept, so the game mends it. */
  const state = () => game.mend(structuredClone(saved().now) ?? game.fresh());

  /** A game that no move has changed is marked with the rules that it began by. */
  const begun = () => ({ ...game.fresh(), untouched: game.start });
  const isUntouched = () => !saved().now || saved().now.untouched !== undefined;

  function save(now, past) {
    let room = ROOM_FOR_UNDO;
    const within = past.filter((each, place) => (room -= JSON.stringify(each).length) > 0 || !place);
    if (!keep(name, { now, past: within })) message.textContent = rollpress.say("This browser will not keep the game once the page is closed.");
  }

  function draw() {
    stage.replaceChildren(...game.draw(state()).filter(Boolean));
    undo.disabled = !saved().past.length;
    restart.disabled = isUntouched();
    rollpress.wakeDice?.(stage);
  }

  /** What is new in the panel comes into view, and the keyboard goes on from there. */
  function follow() {
    const latest = [...stage.querySelectorAll(".latest")].at(-1) ?? stage;
    latest.tabIndex = -1;
    latest.focus({ preventScroll: true });
    undo.scrollIntoView({ block: "nearest", behavior: "instant" });
    latest.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  /** `move` changes the state that it is given. If it fails, nothing has happened. */
  async function change(move, followed) {
    if (busy) return;
    busy = true;
    message.textContent = "";
    try {
      const now = state();
      delete now.untouched;
      await move(now);
      save(now, [saved().now ?? null, ...saved().past]);
    } catch (error) {
      message.textContent = error.message;
      followed = true;
    }
    busy = false;
    draw();
    if (followed) follow();
  }

  function goBack(now, past) {
    message.textContent = "";
    save(now, past);
    draw();
    follow();
  }

  function takeBack() {
    if (isUntouched()) game.undone?.();
    goBack(saved().past[0], saved().past.slice(1));
  }

  /**
   * `given` has `fresh()`, `mend(state)`, and `draw(state)`, which gives what the panel shows.
   * If `fresh()` rolls dice, `start` is a text that changes with the rules for them. Its
   * `restarted()` and `undone()`, if any, put back what it keeps outside its state.
   */
  function play(given) {
    game = given;
    undo.onclick = takeBack;
    restart.onclick = () => {
      game.restarted?.();
      goBack(game.start ? begun() : null, [saved().now ?? null, ...saved().past]);
    };
    if (game.start) save(isUntouched() && saved().now?.untouched !== game.start ? begun() : state(), saved().past);
    // The game may have gone on in another tab.
    addEventListener("storage", ({ key }) => key?.endsWith(name) && draw());
    addEventListener("pageshow", ({ persisted }) => persisted && draw());
    draw();
  }

  /** One of the texts in HTML, with its references followed and its dice rolled. */
  const tell = async (number) => (await rollpress.resolve({ table: rules.texts, number }, rules.limits)).cells[0];

  const button = (label, move, properties) =>
    element("button", { type: "button", className: "button", onclick: () => change(move, true), ...properties }, ...[label].flat());

  /** Dice as they fell, in HTML that can be kept. */
  const pips = (thrown) => element("div", {}, ...rollpress.result.faces(thrown)).innerHTML;
  const html = (tag, className, innerHTML) => (innerHTML ? element(tag, { className, innerHTML }) : "");

  return { rules, play, state, change, takeBack, tell, button, pips, html };
})();
