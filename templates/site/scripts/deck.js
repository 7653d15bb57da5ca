// Draws without repeats: the entries of a table that have come up, kept until they are put back.
"use strict";

rollpress.deck = (table) => {
  const name = `drawn:${table.id}`;
  const saved = rollpress.recall(name, {});
  const on = Boolean(saved.on);
  const drawn = new Set(on && saved.stamp === table.stamp ? saved.drawn : []);
  const save = (on, drawn) => rollpress.keep(name, { on, drawn, stamp: table.stamp });

  return {
    on,
    drawn,
    toggle: () => save(!on, []),
    putBack: () => save(on, []),
    take: (number) => on && save(on, [...drawn, number]),
    left: (modifier) => [...rollpress.drawing.possible(table, modifier)].filter((number) => !drawn.has(number)).length,
    strikeOut() {
      for (const place of table.article.querySelectorAll("[data-entry]")) {
        place.classList.toggle("drawn", drawn.has(+place.dataset.entry));
      }
    },
  };
};
