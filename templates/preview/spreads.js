// The printed pages of `rollpress serve`, with the problems of the last build.
import { Pages } from "./pages.js";

const OFTEN = 100; // milliseconds
const pages = new Pages(document.querySelector("main"), window, (page, plan) => `page-${page}.png?${plan.version}`);
const status = document.querySelector("[role=status]");

async function look() {
  try {
    const plan = document.hidden ? null : await (await fetch("spreads.json")).json();
    if (plan?.stopped) {
      pages.clear();
    } else if (plan && plan.version !== pages.plan?.version) {
      pages.show(plan);
    }
    const words = plan && (plan.stopped ? "Not laid out: mend the problem below, and save" : pages.count);
    if (words && words !== status.textContent) status.textContent = words;
  } catch {
    // reload.js says that the preview has stopped.
  }
  setTimeout(look, OFTEN);
}

async function showProblems() {
  const page = new DOMParser().parseFromString(await (await fetch("panel.html")).text(), "text/html");
  document.querySelector("#problems").replaceChildren(...page.querySelectorAll("#preview-problems"));
}

addEventListener("rebuilt", (event) => {
  event.preventDefault();
  showProblems();
});
look();
