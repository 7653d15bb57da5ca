// The ways to begin: recent books, a folder, a starter, dropped files and a pasted list.
import { $, Refusal, act, answered, ask, cover, known, make, notify, question, refill } from "./common.js";

const KINDS = { tables: "Random tables", sheet: "A character sheet", pocketmod: "A game to fold", "dark-german": "An adventure in German" };
let accepted = "";

export async function showStart() {
  const start = await ask("start");
  accepted = start.accepted.join();
  $("#home").textContent = start.home;
  refill($("#recent"), start.recent.map(({ title, path }) => make("li", {},
    make("button", { className: "row", "data-focus": path, onclick: () => act("open", { path }) }, make("span", {}, make("b", {}, title), make("small", {}, path))))));
  refill($("#starters"), start.starters.map((starter) => make("li", {},
    make("button", { "data-focus": starter.name, title: starter.subtitle, onclick: () => act("begin", { starter: starter.name }) },
      cover(starter), make("b", {}, starter.title), make("small", {}, KINDS[starter.name] ?? `${/^[aeiou]/.test(starter.name) ? "An" : "A"} ${starter.name}`)))));
}

/** Gives the files that the user picks. */
export function chooseFiles(accept) {
  const input = Object.assign($("#files"), { accept, value: "" });
  input.click();
  return new Promise((resolve) => { input.onchange = () => resolve([...input.files]); });
}

async function addFiles(files) {
  // The first may begin a new book and give its title, which a manuscript does best and a picture cannot.
  const rank = (file) => file.type.startsWith("image/") - /\.(docx|md|markdown)$/i.test(file.name);
  files.sort((a, b) => rank(a) - rank(b));
  const added = [], refused = [];
  let project = known.state.project?.path ?? "";
  for (const file of files) {
    try {
      const namesake = project && (await ask("namesake", { name: file.name }));
      const answer = namesake ? await question(`The book already has \`${namesake}\`.`, { succeed: "Use the new one in its place", both: "Print both", "": "Cancel" }) : "both";
      if (answer === "succeed") {
        notify(`Replaced \`${await act("succeed", file, project)}\`. The old one is in the folder \`_earlier\``);
      } else if (answer) {
        const made = await act("drop", file, project);
        added.push(`\`${made.file}\``);
        project = made.project;
      }
    } catch (error) {
      refused.push(error instanceof Refusal ? error : { message: `\`${file.name}\` cannot be read`, hint: "if it is a folder, use “Open a folder”" });
    }
  }
  if (refused.length) notify(refused.map((each) => each.message).join("; "), refused[0].hint);
  else if (added.length) notify(`Added a copy, as ${added.join(", ")}`);
}

async function paste(text = "") {
  const form = $("#paste form");
  if (text) form.text.value = text;
  if (!(await answered($("#paste")))) return;
  const made = await act("paste", { title: form.heading.value, text: form.text.value });
  notify(`Added \`${made.file}\``);
  form.reset();
}

async function listFolders(path) {
  const found = await ask("folders", { path }), row = (words, note, to) =>
    make("li", {}, make("button", { type: "button", className: "row", onclick: () => listFolders(to) }, make("span", {}, words), make("span", { className: "dice" }, note)));
  $("#folders form").path.value = found.path;
  $("#folders ul").replaceChildren(
    ...(found.above ? [row("↑ The folder above", "", found.above)] : []),
    ...found.folders.map((each) => row(each.name, each.isProject && "a book", each.path)));
  if ($("#folders").open) $("#folders ul button")?.focus();
}

$("#browse").onclick = async () => {
  await listFolders("");
  if (!(await answered($("#folders")))) return;
  if (!(await act("open", { path: $("#folders form").path.value }))) notify("That folder has no book yet. The one that you begin now will go in it", "");
};
for (const button of document.querySelectorAll("[data-choose-files]")) button.onclick = async () => addFiles(await chooseFiles(accepted));
for (const button of document.querySelectorAll("[data-paste]")) button.onclick = () => paste();
addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (text.includes("\n") && !event.target.closest?.("textarea, input") && !$("dialog[open]")) {
    event.preventDefault();
    paste(text);
  }
});
addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  addFiles([...event.dataTransfer.files]);
});
