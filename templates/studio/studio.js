// Follows the server, and shows the start page or the open book.
import { $, Refusal, act, address, ask, known, make, notify, question } from "./common.js";
import { showContents } from "./contents.js";
import { showDesk } from "./desk.js";
import { showProblems, showTables } from "./lists.js";
import { showMakers, showTask } from "./publish.js";
import { showSettings } from "./settings.js";
import { closeSource, followSource, mayLeave } from "./source.js";
import { showStart } from "./start.js";

// In milliseconds. A hidden tab asks seldom and does not wait, since a browser has few connections.
const AFTER_FAILING = 1000, WHILE_HIDDEN = 30_000;
const tabs = [...document.querySelectorAll("[role=tab]")];
let hasQuit = false, wasBuilt = "", isDiverted = false;

function chooseTab(chosen) {
  isDiverted = false;
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    $(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
  }
}

async function showBook() {
  const { path, built } = known.state.project, book = await ask("book");
  if (known.state.project?.path !== path || known.state.project.built !== built) return;
  const isFirst = !known.book;
  known.book = book;
  $("#book-title").textContent = book.title;
  document.title = `${book.title} · rollpress studio`;
  for (const show of [showContents, showSettings, showTables, showProblems, showMakers, showTask, showDesk]) show();
  // A book that opens with errors shows them, until they are mended or another panel is chosen.
  const hasErrors = book.problems.some((problem) => problem.severity === "error");
  if (hasErrors ? isFirst : isDiverted) {
    chooseTab(hasErrors ? $("#tab-problems") : tabs[0]);
    isDiverted = hasErrors;
  }
  followSource();
}

function show(state) {
  const { project } = state, isOther = !known.state || project?.path !== known.state.project?.path;
  known.state = state;
  if (isOther) {
    known.book = null;
    closeSource();
    chooseTab(tabs[0]);
    for (const part of ["#chapters", "#settings", "#tables", "#problems", "#makers", "#book-title", "#status"]) $(part).replaceChildren();
    document.title = "rollpress studio";
    document.body.classList.toggle("has-book", Boolean(project));
    $("#book").hidden = !project;
    $("#start").hidden = Boolean(project);
    $("#site").href = state.site;
  }
  if (!project) return showStart();
  for (const [name, word] of [["undo", "Undo"], ["redo", "Redo"]]) {
    $(`#${name}`).setAttribute("aria-disabled", !project[name]);
    $(`#${name}`).title = project[name] ? `${word} ${project[name]}` : "";
  }
  showDesk(isOther);
  showTask();
  if (project.built && (isOther || project.built !== wasBuilt)) showBook();
  wasBuilt = project.built;
}

function farewell(heading, words) {
  hasQuit = true;
  closeSource();
  document.body.replaceChildren(make("main", { className: "farewell" }, make("h1", {}, heading), make("p", {}, words)));
}

function pause(milliseconds) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    document.addEventListener("visibilitychange", resolve, { once: true });
  });
}

async function follow() {
  while (!hasQuit) {
    let state;
    try {
      state = await ask("state", { after: document.hidden ? "" : known.state?.version ?? "" });
    } catch (error) {
      if (error instanceof Refusal && !known.state) return farewell("This page has no key", "Open the whole address that the studio gave when it started.");
      if (hasQuit) return;
      // The page stays as it is, since there may be words in its text box.
      $("#status").textContent = "The studio has stopped. Start it again to go on.";
      $("#status").className = "failed";
      await pause(AFTER_FAILING);
      continue;
    }
    if (!hasQuit) show(state);
    if (document.hidden) await pause(WHILE_HIDDEN);
  }
}

async function step(name) {
  const label = known.state.project?.[name];
  if (!label) return;
  try {
    await act(name);
    notify(`${name === "undo" ? "Undid" : "Redid"} ${label}`);
  } catch (refusal) {
    if (name !== "undo" || refusal.code !== "changed-on-disk") throw refusal;
    if (await question(`${refusal.message}.`, { "": "Leave it", yes: "Pass over this change, to undo earlier ones" })) await act("pass-over");
  }
}

for (const [place, tab] of tabs.entries()) {
  tab.onclick = () => chooseTab(tab);
  tab.onkeydown = ({ key }) => {
    const to = { ArrowLeft: place - 1, ArrowRight: (place + 1) % tabs.length, Home: 0, End: -1 }[key];
    if (to === undefined) return;
    chooseTab(tabs.at(to));
    tabs.at(to).focus();
  };
}
$("#undo").onclick = () => step("undo");
$("#redo").onclick = () => step("redo");
$("#show-folder").onclick = () => act("show", { file: "" });
$("#all-books").onclick = async () => (await mayLeave()) && act("close");
$("#quit").onclick = async () => {
  if (!(await mayLeave())) return;
  if (known.state?.project?.task?.running && !(await question("A file is still being made.", { "": "Wait", yes: "Stop it and quit" }))) return;
  await act("quit");
  farewell("The studio has closed", "Your book is saved in its folder. You can close this tab.");
};
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  if (event.target.closest("textarea, input:not([type=radio], [type=checkbox]), dialog")) return;
  event.preventDefault();
  step(event.shiftKey ? "redo" : "undo");
});
addEventListener("pagehide", () => hasQuit || navigator.sendBeacon(address("leave")));
addEventListener("stale", showBook);
follow();
