// An entry's text with its references followed and its dice rolled, as `rollpress roll` gives it.
"use strict";

/**
 * Gives `cells` in HTML, with their `headings`, and the `trail` of further rolls that made them.
 * With `dealt(table)`, the entries drawn so far from a table that has no repeats, rolls on it give
 * new ones. The first table is `dry` if it could not give all that its entry asked for.
 */
rollpress.resolve = async (first, limits, dealt) => {
  const { cast, atRandom, figure } = rollpress.dice;
  const { draw, left } = rollpress.drawing;
  const trail = [];
  const named = new Map();
  let [rolls, dry] = [0, false];

  // Results are fitted into their sentence as in tables/references/phrasing.py.
  const unstopped = (html) => html.replace(/(?<!\.)\.(?=(<\/\w+>)*$)/, "");
  const endsSentence = (html) => /[.!?…。](<\/\w+>|&quot;|["'”’)])*$/.test(html);
  const asHtml = (text) => rollpress.element("span", {}, text).innerHTML;
  const ended = (html) => (endsSentence(html) ? html : `${html}.`);
  const listed = (items, between) =>
    items
      .filter(Boolean)
      .map((item, place, kept) => (place < kept.length - 1 ? unstopped(item) : item))
      .join(between);

  /** Within a sentence a row is its first cell, then the others in brackets. Figures keep their headings. */
  function inSentence(cells) {
    const named = rollpress.result.headed(cells);
    const [lead = "", ...others] = cells.map((cell, column) => (/\d/.test(rollpress.result.plain(cell)) ? named[column] : cell)).filter(Boolean);
    return others.length ? `${unstopped(lead)} (${unstopped(listed(others, ", "))})` : lead;
  }

  function phrased({ opens, closes, stop }, rows) {
    const results = rows.map((cells) => (opens && closes ? listed(rollpress.result.headed(cells), ", ") : inSentence(cells)));
    if (opens && closes && results.length > 1 && results.some(endsSentence)) return results.map((html) => `<span class="rolled">${ended(html)}</span>`).join(" ");
    const html = listed(results, "; ") || (results.length ? "" : asHtml(rollpress.say("nothing")));
    return !closes ? unstopped(html) : stop ? ended(html) : html;
  }

  function rollDice(table, expression, depth) {
    const thrown = [];
    const total = cast(table.dice[expression], atRandom, thrown);
    if (thrown.length) trail.push({ depth, expression, thrown, total });
    return total;
  }

  async function follow(reference, times, depth) {
    const table = rollpress.tables?.get(reference.table) ?? (await rollpress.load(`assets/tables/${reference.table}.js`));
    const { modifier = 0, without, fresh } = reference;
    const barred = new Set(without ? [without] : []);
    const gone = dealt?.(table);
    const results = [];
    while (results.length < times) {
      if (gone) {
        for (const number of gone) barred.add(number);
        for (const each of [first, ...trail]) if (each.table?.id === table.id) barred.add(each.number);
        if (!left(table, modifier, new Set([...barred, ...(table.rollsAgain ?? [])]))) {
          if (table.id !== first.table.id) throw new Error(rollpress.say("Every entry of {table} has been drawn. Put them back on its page.", { table: table.title }));
          dry = true;
          if (!results.length) return null;
          break;
        }
      }
      const drawn = draw(table, { modifier, barred });
      if (fresh) barred.add(drawn.number);
      trail.push({ depth, ...drawn });
      results.push(await entry(drawn, depth + 1));
    }
    if (reference.name) named.set(reference.name, phrased({}, results));
    return phrased(reference, results);
  }

  async function filled(table, innerHTML, depth) {
    const cell = rollpress.element("template", { innerHTML });
    for (const part of cell.content.querySelectorAll("[data-roll]")) {
      const roll = table.rolls[part.dataset.roll];
      part.className = roll.dice && !roll.table ? "rolled amount" : "rolled";
      if (roll.repeats) part.innerHTML = named.get(roll.repeats) ?? part.innerHTML;
      else if (roll.options?.length) part.innerHTML = await filled(table, roll.options[atRandom({ sides: roll.options.length }) - 1], depth);
      else if (roll.options) part.remove();
      else {
        const amount = rollDice(table, roll.dice, depth);
        const html = roll.table ? await follow(roll, amount, depth) : figure(amount);
        if (html !== null) part.innerHTML = roll.beside ? part.innerHTML + roll.beside.replace("{}", () => html) : html;
        part.classList.toggle("beside", Boolean(roll.beside));
      }
    }
    return cell.innerHTML;
  }

  async function entry({ table, number }, depth) {
    if (depth > limits.depth) throw new Error(rollpress.say("One result went past {limit} references deep.", { limit: limits.depth }));
    if (++rolls > limits.rolls) throw new Error(rollpress.say("One result went past {limit} rolls.", { limit: figure(limits.rolls) }));
    const cells = [];
    for (const html of table.cells?.[number] ?? table.read(number)) {
      const result = await filled(table, html, depth);
      cells.push(depth ? result : rollpress.inAgreement(result));
    }
    return Object.assign(cells, { headings: table.columns });
  }

  return { cells: await entry(first, 0), trail, dry };
};

/** Capitals, "a" and "an" around what was rolled, as in tables/references/agreement.py. */
rollpress.inAgreement = (innerHTML) => {
  const SENTENCE_ENDED = /(?:(?<!\.)(?<!\b[a-zA-Z])(?<!\b(?:[DM]r|Ms|St|vs|cf|ca))\.|[!?])["”’)]?\s+["“‘(]*$/;
  const VOWEL_SOUND = /^(?:(?!e[uw]|onc?e\b|u(?:ni(?![mnd])|nani|[bkrstv][aeiou]))[aeiouàâäéèêîïôöæ]|h(?:our|eir|ono|onest)|8|1[18](?:,\d{3})*(?!\d))/i;
  const ARTICLE = /(?<![\p{L}\d'’-])([aA]n?)(?=(\s["“‘(\s]*)([\p{L}\d][\p{L}\d,]*))/gu;

  // Each letter of the text with the node that holds it, and the places where results start and end.
  const cell = rollpress.element("template", { innerHTML });
  const letters = [];
  const [starts, edges] = [[], []];
  (function gather(node) {
    const isResult = node.matches?.(".rolled:not(.beside)");
    if (isResult) starts.push(letters.length);
    if (node.nodeName === "BR") letters.push({ letter: " " });
    if (node.nodeType === Node.TEXT_NODE) for (const letter of node.data.split("")) letters.push({ node, letter });
    node.childNodes.forEach(gather);
    if (isResult) edges.push(letters.length);
  })(cell.content);
  if (!starts.length) return innerHTML;
  edges.push(...starts);

  const text = letters.map(({ letter }) => letter).join("");
  const isFirst = (place) => /^["“‘(\s]*$/.test(text.slice(0, place));
  const followsSentence = (place) => SENTENCE_ENDED.test(text.slice(Math.max(place - 12, 0), place));
  const inEnglish = /^en\b/i.test(document.documentElement.lang);
  for (const { index, 1: article, 2: between, 3: word } of inEnglish ? text.matchAll(ARTICLE) : []) {
    const end = index + article.length;
    const isLabel = article === "A" && !isFirst(index) && !followsSentence(index);
    if (isLabel || !edges.some((edge) => edge >= end && edge <= end + between.length)) continue;
    const vowel = /^[A-Z]{1,3}\b/.test(word) ? "AEFHILMNORSX".includes(word[0]) : VOWEL_SOUND.test(word);
    letters[end - 1].letter = (article.length > 1 ? "" : article) + (vowel ? "n" : "");
  }
  for (const start of starts) {
    const first = /^["“‘(]*\p{L}/u.exec(text.slice(start));
    if (!first || !(isFirst(start) ? /[.!?](?![\p{L}\d])/u.test(text) : followsSentence(start))) continue;
    const place = letters[start + first[0].length - 1];
    place.letter = place.letter[0].toUpperCase() + place.letter.slice(1);
  }
  for (const { node } of letters) if (node) node.data = "";
  for (const { node, letter } of letters) node?.appendData(letter);
  return cell.innerHTML;
};
