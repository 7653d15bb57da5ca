// The dice and decks that a game's rules use, beside its sheet, and sets of cards (site/kits.py).
"use strict";

addEventListener("DOMContentLoaded", () => {
  const { element, recall, keep, result, say, sayCount } = rollpress;
  const { cast, atRandom, shows, figure } = rollpress.dice;

  /** The entry that a table which is read from one card has for this one. */
  function lookUp(table, face) {
    const [die, ...others] = table.roll[2]?.dice ?? [];
    if (table.ranges || die?.sides !== 52 || others.length || table.roll[2].parts) return null;
    return table.roll[2].cells[die.picks ? die.picks[face - 1] : face - 1];
  }

  for (const kit of document.querySelectorAll(".kit")) {
    const { id, dice, decks, tables, limits } = JSON.parse(kit.querySelector("script").text);
    const outcome = kit.querySelector(".came-up");
    const show = (...parts) => outcome.replaceChildren(...parts);
    const words = (text) => element("small", {}, text);

    kit.querySelectorAll(".throw").forEach((form, place) => {
      form.onsubmit = (event) => {
        event.preventDefault();
        const [thrown, count] = [[], form.querySelector("input")?.valueAsNumber];
        const text = figure(cast(dice[place].roll, atRandom, thrown, new Map([["count", count]])));
        const counted = thrown.filter((landed) => !landed.fate).map(shows);
        const isPlain = String(counted) === text && !dice[place].counts;
        show(isPlain ? "" : element("b", {}, `${text} `), ...result.faces(thrown));
        rollpress.record({ title: dice[place].name, faces: isPlain ? "" : counted.join(" · "), text });
      };
    });

    kit.querySelectorAll(".pack").forEach((pack, place) => {
      const { name, cards } = decks[place];
      // The cards that are a table's entries are drawn and put back as that table's are.
      const table = rollpress.tables?.get(decks[place].table);
      const entries = () => table && rollpress.deck(table);
      const drawn = () => [...saved().drawn, ...(entries()?.drawn ?? [])];
      const [draw, shuffle, undo] = pack.querySelectorAll("button");
      const key = `pack:${id}:${name}`;
      const saved = () => recall(key, { drawn: [] });

      // A set of cards has a face for each. Those that are drawn lie on the page, the latest first.
      const hand = kit.parentElement.querySelector(":scope > .hand");
      const faces = new Map(Array.from(hand?.children ?? [], (face, place) => [cards[place].key, face]));

      function layOut() {
        hand.replaceChildren(...drawn().toReversed().flatMap((key) => faces.get(key)?.cloneNode(true) ?? []));
        rollpress.wakeDice?.(hand);
      }

      function left() {
        const copies = new Map(cards.map((card) => [card.key, card.copies]));
        for (const each of drawn()) copies.set(each, copies.get(each) - 1);
        return cards.map((card) => Math.max(copies.get(card.key), 0));
      }

      function refresh() {
        const count = left().reduce((sum, each) => sum + each, 0);
        draw.querySelector("small").textContent = sayCount("{count} left", "{count} left", count);
        draw.disabled = !count;
        shuffle.disabled = !drawn().length;
        shuffle.hidden = !(undo.hidden = !saved().returned || drawn().length > 0);
        if (hand) layOut();
      }

      async function meaning(card) {
        for (const id of card.table ? [card.table] : card.face ? tables : []) {
          const table = rollpress.tables.get(id) ?? (await rollpress.load(`assets/tables/${id}.js`));
          const number = card.number ?? lookUp(table, card.face);
          if (number) return result.text((await rollpress.resolve({ table, number }, limits)).cells);
        }
        return card.text ?? "";
      }

      function change(now) {
        keep(key, now);
        rollpress.showDraws?.();
        refresh();
      }

      draw.onclick = async () => {
        const card = cards[rollpress.dice.weighted(left())];
        if (card.table && !entries().on) entries().toggle();
        if (card.table) entries().take([card.number]);
        change({ drawn: card.table ? saved().drawn : [...saved().drawn, card.key] });
        const text = await meaning(card).catch((error) => error.message);
        show(card.label && element("span", { className: "pip d52" }, card.label), element("span", {}, text));
        rollpress.record({ title: name, faces: text && card.label, text: text || card.label });
      };
      shuffle.onclick = () => {
        entries()?.putBack();
        change({ drawn: [], returned: saved().drawn });
        show(words(say("Every card is back in the deck.")));
      };
      undo.onclick = () => {
        entries()?.undo();
        change({ drawn: saved().returned });
        show();
      };
      for (const event of ["storage", "draws"]) addEventListener(event, refresh);
      refresh();
    });
  }
});
