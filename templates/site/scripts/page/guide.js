// "On this page": open beside the text where there is room, with the reader's heading marked.
"use strict";

(() => {
  const guide = document.querySelector(".on-this-page details");
  const links = [...guide.querySelectorAll("a")];
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  const beside = () => getComputedStyle(guide.parentElement).position === "fixed";
  const fit = () => (guide.open = beside() || location.hash === "#contents");
  let wasBeside = beside();
  fit();
  addEventListener("resize", () => wasBeside !== (wasBeside = beside()) && fit());
  addEventListener("hashchange", () => location.hash === "#contents" && fit());

  function follow() {
    const here = headings.findLastIndex((heading) => heading.getBoundingClientRect().top < innerHeight / 4);
    if (links[here]?.hasAttribute("aria-current")) return;
    guide.querySelector("[aria-current]")?.removeAttribute("aria-current");
    links[here]?.setAttribute("aria-current", "location");
    if (beside() && links[here]) guide.parentElement.scrollTop = links[here].offsetTop - innerHeight / 3;
  }
  addEventListener("scroll", follow, { passive: true });
  follow();
})();
