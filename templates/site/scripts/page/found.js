// A page that the search has led to: its words are marked, and brought into view.
"use strict";

addEventListener("load", async () => {
  const { terms, places } = rollpress.finding;
  const BLOCKS = "[data-entry], p, li, td, th, dt, dd, pre, figcaption, summary, h1, h2, h3, h4, h5, h6, div";
  const sought = terms(new URLSearchParams(location.search).get("find"));
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const entry = target?.closest("[data-entry]");

  /** Each block's pieces of text: a phrase may run across emphasis. */
  function blocks(within) {
    const found = new Map();
    const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (node.parentElement.closest("script, svg, nav, button, select, textarea, [hidden], .play")) continue;
      const block = node.parentElement.closest(BLOCKS) ?? within;
      if (!found.has(block)) found.set(block, []);
      found.get(block).push(node);
    }
    return found.values();
  }

  /** Gives the first mark, and how many of the terms it found. */
  function mark(nodes) {
    const text = nodes.map((node) => node.data).join("");
    const found = places(text, sought);
    let [first, offset] = [null, text.length];
    // From the end, so that the places of those still to come do not move.
    for (const node of nodes.reverse()) {
      const length = node.length;
      offset -= length;
      for (const { start, end } of found.filter((each) => each.start < offset + length && each.end > offset).reverse()) {
        const range = new Range();
        range.setStart(node, Math.max(start - offset, 0));
        range.setEnd(node, Math.min(end - offset, length));
        range.surroundContents((first = rollpress.element("mark", { className: "sought" })));
      }
    }
    return { first, count: new Set(found.map((each) => each.term)).size };
  }

  const marked = Array.from(blocks(entry ?? document.querySelector("main")), mark).filter((each) => each.first);
  if (rollpress.visit.recall("found")) return;
  rollpress.visit.keep("found", true);
  // A hit on a heading covers the text as far as the next one.
  const follows = (node, other) => other.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
  const headings = [...document.querySelectorAll("main .head[id]")];
  const next = headings.find((heading) => !target || (follows(heading, target) && !target.contains(heading)));
  const own = marked.filter(({ first }) => (!target || follows(first, target)) && !(next && follows(first, next)));
  const [best] = (own.length ? own : marked).sort((a, b) => b.count - a.count);
  if (!best) return;
  best.first.closest("details")?.setAttribute("open", "");
  await document.fonts.ready;
  best.first.scrollIntoView({ block: "center", behavior: "instant" });
});
