// Search over every entry and page. All the words and quoted phrases must occur.
"use strict";

(() => {
  const { element, address, visit, say, sayCount } = rollpress;
  const { fold, terms, places } = rollpress.finding;
  const [field, status, list, more] = ["[type=search]", ".found", ".hits", ".further"].map((name) => document.querySelector(name));
  const AT_ONCE = 50;
  const BEFORE = 50;
  const LONGEST = 220;
  // From the last to the first.
  const RANKS = ["appendix", "appendix title", "page", "entry and title", "inside a word", "entry", "title"];
  let records, hits, words;

  async function index() {
    const { texts, tables } = await rollpress.load("assets/search-data.js");
    const record = ({ title, path, place, appendix }, text, anchor) => ({ title, heading: fold(title), path, place, appendix, anchor, text, folded: fold(text) });
    return [
      ...texts.map((page) => record(page, page.text)),
      ...tables.flatMap((table) => table.entries.map((entry, place) => record(table, entry, table.anchor + (place + 1)))),
    ];
  }

  function rank({ heading, folded, anchor, appendix }) {
    if (!words.every((word) => folded.includes(word) || heading.includes(word))) return null;
    const titled = words.every((word) => heading.includes(word));
    if (appendix) return titled ? "appendix title" : "appendix";
    if (!anchor) return titled ? "title" : "page";
    const own = words.filter((word) => folded.includes(word));
    if (own.length < words.length) return own.length ? "entry and title" : null;
    // "eel" should find eels before steel.
    return words.every((word) => ` ${folded}`.includes(` ${word}`)) ? "entry" : "inside a word";
  }

  function excerpt({ text, heading }) {
    const found = places(text, words);
    // What was sought by its name is shown from its beginning, where a creature has its figures.
    const first = words.every((word) => heading.includes(word)) ? 0 : found[0]?.start ?? 0;
    const start = text.length > LONGEST && first > BEFORE ? Math.max(text.lastIndexOf(" ", first - BEFORE) + 1, first - 2 * BEFORE) : 0;
    const limit = start + LONGEST;
    const end = limit < text.length ? Math.max(text.lastIndexOf(" ", limit), limit - 20) : text.length;
    const pieces = [start ? "…" : ""];
    let done = start;
    for (const each of found.filter((each) => each.start < end)) {
      pieces.push(text.slice(done, each.start), element("mark", {}, text.slice(each.start, (done = each.end))));
    }
    return [...pieces, text.slice(done, end), end < text.length ? "…" : ""];
  }

  function item(hit) {
    const [page, id] = address(hit.path, hit.anchor ?? hit.place).split("#");
    const href = `${page}?${new URLSearchParams({ find: field.value })}${id ? `#${id}` : ""}`;
    const link = element("a", { href }, element("b", {}, hit.title), " ", element("span", {}, ...excerpt(hit)));
    return element("li", { className: hit.anchor ? "entry" : "whole" }, link);
  }

  function showMore(count = AT_ONCE) {
    const next = hits.slice(list.children.length, list.children.length + count).map(item);
    list.append(...next);
    more.hidden = list.children.length === hits.length;
    return next;
  }

  async function search(count) {
    try {
      records ??= await index();
    } catch (error) {
      status.textContent = error.message;
      return;
    }
    words = terms(field.value);
    const ranked = words.length ? records.map((record) => [RANKS.indexOf(rank(record)), record]) : [];
    hits = ranked.filter(([score]) => score >= 0).sort((a, b) => b[0] - a[0]).map(([, record]) => record);
    if (hits.length) status.textContent = sayCount("{count} found", "{count} found", hits.length);
    else status.textContent = words.length ? say("Nothing found. Try fewer or shorter words.") : "";
    list.replaceChildren();
    showMore(count);
  }

  /** So that Back returns to this list, as long as it was, and to the hit that was followed. */
  function remember(followed) {
    const place = [...list.children].indexOf(followed);
    visit.keep("list", { count: Math.max(list.children.length, AT_ONCE), place, top: scrollY }, `?${new URLSearchParams({ q: field.value })}`);
  }

  field.oninput = () => search();
  field.onchange = () => remember();
  list.onclick = ({ target }) => remember(target.closest("li"));
  field.form.onsubmit = (event) => {
    event.preventDefault();
    remember();
    list.querySelector("a")?.focus();
  };
  more.onclick = () => {
    showMore()[0].firstChild.focus();
    remember();
  };

  const earlier = visit.recall("list");
  field.value = new URLSearchParams(location.search).get("q") ?? "";
  if (!(earlier?.place >= 0)) field.focus();
  if (!field.value) return;
  search(earlier?.count).then(async () => {
    if (!earlier) return;
    list.children[earlier.place]?.firstChild.focus({ preventScroll: true });
    await document.fonts.ready;
    scrollTo({ top: earlier.top, behavior: "instant" });
  });
})();
