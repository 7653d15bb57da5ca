// The pages, as spreads or all together. Each part of a page is a button that opens its source.
import { Pages } from "./.preview/pages.js";
import { $, address, ask, known, lineOf, make, refill } from "./common.js";
import { openSource } from "./source.js";

const VIEWS = ["spreads", "large", "overview"];
const holder = $("#pages"), isOverview = () => holder.classList.contains("overview");
const pages = new Pages(holder, $("#desk"), (page, plan) => address("page.png", { page, version: plan.version, ...(isOverview() && { small: 1 }) }));
let chosen = null, shownFor = "", isSought = false;

export function showDesk(isOther = false) {
  const { plan, busy, built } = known.state.project;
  if (isOther) pages.clear();
  if (plan && plan.version !== pages.plan?.version) {
    pages.show(plan);
    // What was chosen may be on another page now.
    const marked = holder.querySelector(".chosen")?.dataset;
    chosen = marked && { file: marked.file, line: Number(marked.line), isExact: true };
  }
  // In the overview, a short book fills the desk.
  if (plan) holder.style.setProperty("--share", 0.58 / Math.sqrt(plan.sizes.length + 2));
  // Lines can move in a file while its pages stay the same.
  if (built !== shownFor) for (const page of holder.querySelectorAll(":scope > :has(.spots)")) inView.has(page) ? addSpots(page) : page.lastChild.remove();
  shownFor = built;
  for (const page of holder.children) watcher.observe(page);

  const isWaiting = busy || !known.book, failed = !isWaiting && (!plan || known.book.problems.some((each) => each.severity === "error"));
  const status = isWaiting ? "Laying out the pages…" : failed ? "Stopped by a problem" : pages.count;
  if ($("#status").textContent !== status) $("#status").textContent = status;
  $("#status").className = failed ? "failed" : "";
  Object.assign($("#desk-note"), {
    hidden: Boolean(plan) && !failed,
    className: plan ? "" : "waiting",
    textContent: plan ? "These are the last good pages. See “Problems” for what to mend." : failed ? "No pages yet: see “Problems” for what to mend." : status,
  });
}

const inView = new Set(), watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    inView[isIntersecting ? "add" : "delete"](target);
    if (isIntersecting && !target.querySelector(".spots")) addSpots(target);
  }
}, { root: $("#desk"), rootMargin: "200px" });

async function addSpots(page) {
  const number = Number(page.dataset.page), size = pages.plan?.sizes[number - 1];
  if (!size) return;
  const spots = page.querySelector(".spots") ?? page.appendChild(make("div", { className: "spots", dir: "ltr" }));
  if (isOverview()) {
    const whole = make("button", { "aria-label": `Go to page ${number}`, "data-focus": "page", onclick: () => goTo({ page: number }, true) });
    Object.assign(whole.style, { width: "100%", height: "100%" });
    return refill(spots, whole);
  }
  const parts = await ask("page", { page: number }), area = ({ rect }) => (rect.right - rect.left) * (rect.bottom - rect.top);
  if (isOverview()) return;
  const bySize = parts.toSorted((a, b) => area(b) - area(a));
  refill(spots, parts.map((part) => {
    const { file, line, rect } = part, label = `${file}, ${lineOf(file, line)}`;
    const button = make("button", { "aria-label": label, title: label, "data-focus": label, "data-file": file, "data-line": line, onclick: () => goTo(part) });
    const share = (length, side) => `${(100 * length) / size[side]}%`;
    Object.assign(button.style, {
      left: share(rect.left, 0), top: share(rect.top, 1), width: share(rect.right - rect.left, 0), height: share(rect.bottom - rect.top, 1), zIndex: bySize.indexOf(part),
    });
    return button;
  }));
  markChosen();
}

function markChosen() {
  const own = [...holder.querySelectorAll(".spots [data-file]")].filter(({ dataset }) => dataset.file === chosen?.file && dataset.line <= chosen.line);
  const isHere = (button) => !chosen.page || button.closest("[data-page]").dataset.page == chosen.page;
  const line = chosen?.isExact ? chosen.line : Math.max(...own.filter(isHere).map(({ dataset }) => dataset.line));
  for (const button of holder.querySelectorAll(".spots button")) button.classList.toggle("chosen", own.includes(button) && button.dataset.line == line);
  // A large page is taller than the desk, and its parts may come after it has been scrolled to.
  const marked = isSought && holder.querySelector(`[data-page="${chosen?.page ?? chosen?.rect?.page}"] .chosen`);
  if (!marked) return;
  isSought = false;
  marked.scrollIntoView({ block: "nearest" });
}

function view(wanted, page = pages.current + 1) {
  if (!holder.classList.contains(wanted)) {
    for (const name of VIEWS) {
      holder.classList.toggle(name, name === wanted);
      $(`#as-${name}`).setAttribute("aria-pressed", name === wanted);
    }
    if (pages.plan) pages.show(pages.plan);
    for (const spots of holder.querySelectorAll(".spots")) spots.remove();
    inView.forEach(addSpots);
  }
  holder.children[page - 1]?.scrollIntoView({ block: { overview: "center", spreads: "nearest", large: "start" }[wanted] });
}

/** Shows a place in the book, and in its file if it has one. */
export async function goTo(place, withFocus = false) {
  chosen = place;
  // The drawer takes room from the pages, so it opens before they are scrolled.
  if (place.file || place.table) await openSource(place);
  const page = place.page ?? place.rect?.page;
  isSought = holder.classList.contains("large");
  if (page) view(isSought ? "large" : "spreads", page);
  if (withFocus) $("#desk").focus({ preventScroll: true });
  markChosen();
}

for (const name of VIEWS) $(`#as-${name}`).onclick = () => view(name);
$("#drawer").addEventListener("close", () => {
  chosen = null;
  markChosen();
});
