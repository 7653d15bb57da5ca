// The tables on this page: their data, and which of their entries is marked.
"use strict";

(() => {
  const places = (article, number) => [...article.querySelectorAll(`[data-entry="${number}"]`)];
  // By id. A page can embed a table twice, and then `tableOf` tells the two apart.
  rollpress.tables = new Map();
  rollpress.tableOf = new Map();

  for (const data of document.querySelectorAll(".table > script")) {
    const table = { ...JSON.parse(data.text), article: data.parentElement };
    table.read = (number) => {
      const place = places(table.article, number)[0].cloneNode(true);
      for (const found of place.querySelectorAll("mark.sought")) found.replaceWith(...found.childNodes);
      place.querySelector(".bracketed")?.remove();
      // Columns that cannot stand side by side run on in one cell, without the empty ones.
      if (place.querySelector("[data-column]")) {
        return table.columns.map((_, column) => place.querySelector(`[data-column="${column}"]`)?.innerHTML ?? "");
      }
      return [...(place.matches("td") ? [place] : place.querySelectorAll("td"))].map((cell) => cell.innerHTML);
    };
    rollpress.tables.set(table.id, table);
    rollpress.tableOf.set(table.article, table);
  }

  /** Mark the first of these entries, and more lightly the others. */
  rollpress.mark = (article, [number, ...others], scroll) => {
    document.body.classList.add("marking");
    for (const place of document.querySelectorAll("[data-entry]:is([aria-current], .also)")) {
      place.removeAttribute("aria-current");
      place.classList.remove("also");
    }
    for (const place of others.flatMap((other) => places(article, other))) place.classList.add("also");
    for (const place of places(article, number)) place.setAttribute("aria-current", "true");
    if (scroll) rollpress.showMarked();
  };

  /** Bring the marked entry into the room between the headings that stick and the tray. */
  rollpress.showMarked = () => {
    const place = document.querySelector("[data-entry][aria-current]");
    if (!place) return;
    const { top, bottom, height } = place.getBoundingClientRect();
    const ceiling = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
    const floor = document.querySelector(".tray:not([hidden])")?.getBoundingClientRect().top ?? innerHeight;
    const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
    if (top < ceiling || bottom > floor) place.scrollIntoView({ block: height > floor - ceiling ? "start" : "center", behavior });
  };

  addEventListener("hashchange", () => {
    const place = document.querySelector("[data-entry]:target");
    if (place) rollpress.mark(place.closest(".table"), [place.dataset.entry]);
  });

  // Tapping an entry puts its link in the address bar, and the entry in the tray.
  addEventListener("click", ({ target }) => {
    const place = target.closest("[data-entry]");
    if (!place || target.closest("a") || String(getSelection())) return;
    const [article, number] = [place.closest(".table"), +place.dataset.entry];
    rollpress.mark(article, [number]);
    const named = places(article, number).find((each) => each.id);
    if (named) rollpress.visit.keep("entry", number, `#${encodeURIComponent(named.id)}`);
    article.dispatchEvent(new CustomEvent("pick", { detail: number }));
  });
})();
