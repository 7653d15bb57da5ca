// How a roll is shown: the dice as they fell, the text, and the rolls that went into it.
"use strict";

rollpress.result = (() => {
  const { element, address, say, sayCount } = rollpress;
  const { shows, figure, signed } = rollpress.dice;
  const MOST_DICE_SHOWN = 40;
  const withDieNames = (roll) => roll.replace(/\b(\d*)d(\d+|%|F)/g, (_, count, sides) => count + say("d{sides}", { sides }));
  const note = (fate) => ({ again: say("rerolled"), spare: say("roll again"), repeat: say("repeat"), dropped: say("dropped") })[fate];

  /** A note follows each run of dice that did not count. */
  function faces(thrown) {
    const last = thrown.slice(-MOST_DICE_SHOWN);
    const shown = last.flatMap((landed, place) => {
      const { die, fate } = landed;
      const face = element("span", { className: `pip d${die.shape ?? die.sides}`, role: "img", title: die.name }, shows(landed));
      face.setAttribute("aria-label", `${die.name}: ${shows(landed)}`);
      if (fate) face.dataset.fate = fate;
      return fate && fate !== last[place + 1]?.fate ? [face, element("small", {}, note(fate))] : [face];
    });
    return last.length < thrown.length ? ["…", ...shown] : shown;
  }

  /** The total of an author's roll, where the dice alone do not show it. */
  function sum({ table, thrown, modifier, total }) {
    if (!table?.ranges) return "";
    if (modifier) return `${figure(total - modifier)} ${signed(modifier)} = ${figure(total)}`;
    return thrown.length === 1 && shows(thrown[0]) === String(total) ? "" : `= ${figure(total)}`;
  }

  function dice(drawn) {
    const repeats = drawn.repeats > 1 ? [element("small", {}, sayCount("after {count} repeat", "after {count} repeats", drawn.repeats))] : [];
    return [...faces(drawn.thrown), element("b", {}, sum(drawn)), ...repeats];
  }

  /** The build has already made the headings and cells safe HTML. */
  const cells = (table, html) =>
    html.flatMap((innerHTML, column) => {
      const heading = html.length > 1 && table.columns[column];
      const label = heading ? [element("small", { innerHTML: heading }), " "] : [];
      return innerHTML ? [element("p", {}, ...label, element("span", { innerHTML }))] : [];
    });

  /** Each cell of a row of several, after the name of its column. */
  const headed = (html) =>
    html.map((cell, column) => (cell && html.length > 1 && html.headings?.[column] ? `${html.headings[column]}: ${cell}` : cell));

  function plain(innerHTML) {
    const { content } = element("template", { innerHTML });
    for (const line of content.querySelectorAll("br")) line.replaceWith(" ");
    for (const picture of content.querySelectorAll("img")) picture.replaceWith(picture.alt);
    return content.textContent.replace(/\s+/g, " ").trim();
  }

  function step(made) {
    const { table, thrown, number, depth } = made;
    const name = table ? element("a", { href: address(table.path, table.anchor + number) }, table.title) : withDieNames(made.expression);
    const fell = thrown.slice(-MOST_DICE_SHOWN).flatMap((landed) => [" ", element(landed.fate ? "s" : "b", {}, shows(landed))]);
    const total = table ? sum(made) : shows(thrown[0]) === String(made.total) ? "" : `= ${figure(made.total)}`;
    return element("li", {}, depth ? "↳ " : "", name, ...fell, total && (made.modifier ? `, ${total}` : ` ${total}`));
  }

  /** The dice that counted and what they came to, as text. */
  function summary(drawn) {
    const counted = drawn.thrown.filter((landed) => !landed.fate).map(shows);
    const total = sum(drawn);
    if (!drawn.modifier) return [counted.join(" · "), total].filter(Boolean).join(" ");
    const plain = String(counted) === figure(drawn.total - drawn.modifier);
    return plain || !counted.length ? total : `${counted.join(" · ")}, ${total}`;
  }

  return { summary, faces, dice, cells, step, headed, plain, text: (html) => headed(html).map(plain).join(" | ") };
})();
