// Rolls a sheet's pieces, as kinds/sheet/characters.py does, from the steps that it wrote out.
"use strict";

rollpress.tables ??= new Map();

/**
 * What to write in each blank. With `only`, that step is rolled, and those that use it.
 * `written` is the sheet as it stands, which gives the values of the steps that are not rolled.
 */
rollpress.rollCharacter = async ({ steps, limits }, written, only) => {
  const { cast, atRandom, figure } = rollpress.dice;
  const TICKED = ["track", "clock", "checks"];
  const values = new Map();
  // The entries of each step that is one roll on a table.
  const entries = new Map();
  const whole = (cells) => cells.filter(Boolean).join(", ");
  const column = ({ step, place }) => entries.get(step).map((cells) => cells[place]);
  const inWords = (value) => (typeof value === "number" ? figure(value) : [value].flat().join("; "));

  function amount(tree) {
    if (tree.of) return values.get(tree.of);
    const known = (_, node) => {
      if (!node?.of) return node;
      const number = Number.parseInt(inWords(values.get(node.of)).replace("−", "-").replaceAll(",", ""), 10);
      return Number.isNaN(number) ? 0 : number;
    };
    return cast(JSON.parse(JSON.stringify(tree), known), atRandom, []);
  }

  function asText(innerHTML) {
    const { content } = rollpress.element("template", { innerHTML });
    for (const each of content.querySelectorAll("br, img")) each.replaceWith(each.alt ?? " ");
    return content.textContent;
  }

  async function results({ table: id, times, modifier, fresh }) {
    const table = rollpress.tables.get(id) ?? (await rollpress.load(`assets/tables/${id}.js`));
    const [found, barred] = [[], new Set()];
    for (let left = amount(times); left > 0; left--) {
      const drawn = rollpress.drawing.draw(table, { modifier, barred });
      if (fresh) barred.add(drawn.number);
      const { cells } = await rollpress.resolve(drawn, limits);
      found.push(cells.map(asText));
    }
    return found;
  }

  async function line(parts, { name, shown }) {
    if (parts.length === 1 && parts[0].table) {
      entries.set(name, await results(parts[0]));
      return shown ? column(shown) : entries.get(name).map(whole);
    }
    let text = "";
    for (const part of parts) {
      if (part.table) text += (await results(part)).map(whole).join("; ") || rollpress.say("nothing");
      else if (part.step) text += column(part).join("; ");
      else text += typeof part === "string" ? part : inWords(amount(part.roll));
    }
    return [text];
  }

  async function rolled(step) {
    const { kind, lines } = step;
    const [[first, ...rest], ...others] = lines;
    if (kind !== "slots" && !rest.length && !others.length && first?.roll !== undefined) {
      return TICKED.includes(kind) ? Math.max(0, amount(first.roll)) : amount(first.roll);
    }
    const texts = [];
    for (const parts of lines) texts.push(...(await line(parts, step)).map((text) => text.replace(/\s+/g, " ").trim()));
    return kind === "slots" ? texts : texts.join("; ");
  }

  function standing({ kind, keys }) {
    const filled = keys.map((key) => written[key]).filter(Boolean);
    if (TICKED.includes(kind)) return filled.length;
    // A stat's greatest value is the one that was rolled.
    return kind === "slots" ? filled : filled.at(-1);
  }

  function blanks({ kind, keys }, value) {
    if (!TICKED.includes(kind)) return keys.map((key, place) => [key, kind === "slots" ? value[place] : inWords(value)]);
    const left = [...keys];
    const next = () => left.splice(kind === "checks" ? atRandom({ sides: left.length }) - 1 : 0, 1)[0];
    const ticked = Array.from({ length: Math.min(value, keys.length) }, next);
    return keys.map((key) => [key, ticked.includes(key)]);
  }

  const wanted = new Set(only ? [only] : steps.map((step) => step.name));
  const named = new Map(steps.map((step) => [step.name, step]));
  // A set's loop reaches what is added to it meanwhile.
  for (const name of wanted) {
    const { uses, lines } = named.get(name);
    for (const step of steps) if (step.uses.includes(name)) wanted.add(step.name);
    // A blank that is needed is rolled too, and the columns of one entry are rolled together.
    for (const used of uses) if (standing(named.get(used)) === undefined) wanted.add(used);
    for (const part of lines.flat()) if (part.step) wanted.add(part.step);
  }

  const filling = [];
  for (const step of steps) {
    values.set(step.name, wanted.has(step.name) ? await rolled(step) : standing(step));
    if (wanted.has(step.name)) filling.push(...blanks(step, values.get(step.name)));
  }
  return Object.fromEntries(filling);
};
