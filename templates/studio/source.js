// The drawer: a file's text at one line, and how a table was understood.
import { $, act, ask, make, notify, question, refill } from "./common.js";

const drawer = $("#drawer"), box = $("#source");
// The file as it was last read or saved, and as another program has saved it since.
let opened = null, theirs = null, table = "", cameFrom = null;

const isChanged = () => opened?.text != null && box.value !== opened.text;

/** Whether the text box may be left. It asks first if there is typing to save. */
export async function mayLeave() {
  if (!isChanged()) return true;
  const answer = await question(`Save your change to \`${opened.file}\`?`, { save: "Save", drop: "Do not save", "": "Go back" });
  return answer === "drop" || (answer === "save" && save());
}

export async function openSource(place) {
  const isSame = opened && opened.file === place.file;
  if (!isSame && !(await mayLeave())) return;
  if (!drawer.contains(document.activeElement)) cameFrom = document.activeElement;
  table = place.table ?? "";
  const file = place.file ? ask("source", { file: place.file }) : { file: table, text: null, fixed: "" };
  const [source] = await Promise.all([file, showTable()]);
  if (!isSame || !isChanged()) take(source);
  drawer.hidden = false;
  select(place.line ?? 1);
}

export function closeSource() {
  opened = theirs = null;
  drawer.hidden = true;
  drawer.dispatchEvent(new Event("close"));
}

/** After a build or a save: shows what another program saved, unless that would lose typing. */
export async function followSource() {
  const was = opened;
  if (!was) return;
  showTable();
  if (was.version === undefined) return;
  const source = await ask("source", { file: was.file });
  if (opened !== was) return followSource();
  if (source.version === was.version) return;
  if (isChanged() && source.text !== box.value) theirs = source;
  else take(source);
  showButtons();
}

function take(source) {
  const { selectionStart, scrollTop } = box;
  opened = source;
  theirs = null;
  $("#source-name").textContent = source.file;
  if (box.value !== source.text) Object.assign(box, { value: source.text ?? "", selectionStart, selectionEnd: selectionStart, scrollTop });
  Object.assign(box, { hidden: source.text === null, readOnly: Boolean(source.fixed) });
  showButtons();
}

function showButtons() {
  $("#clash").hidden = !theirs;
  $("#save").hidden = box.hidden || box.readOnly;
  $("#save").setAttribute("aria-disabled", !isChanged());
  $("#show-file").textContent = opened.isDocument ? "Open it in its program" : "Show its folder";
  $("#refile").hidden = !/^(tables|records)\/[^/]+\.(xlsx?|ods|csv|tsv)$/i.test(opened.file);
  $("#refile").textContent = opened.file.startsWith("tables/") ? "Print as stat blocks" : "Print as a table";
  $("#take-out").hidden = !/^(pages|tables|records|rules)\//.test(opened.file);
  $("#source-note").textContent = opened.fixed || (isChanged() ? "Not saved yet" : "");
}

function select(line) {
  if (box.hidden) return $("#close-drawer").focus();
  if (opened.isDocument) line = 2 * line - 1;
  const text = box.value, lines = text.split("\n"), start = lines.slice(0, line - 1).join("\n").length + (line > 1);
  // Long lines wrap, so the way down to this one is measured, on a copy that ends there.
  const copy = Object.assign(box.cloneNode(), { id: "", value: text.slice(0, start) }), style = getComputedStyle(box);
  Object.assign(copy.style, { position: "absolute", height: 0, width: `${box.clientWidth}px`, overflow: "hidden", border: 0 });
  for (const name of ["fontFamily", "fontSize", "lineHeight", "paddingLeft", "paddingRight", "tabSize"]) copy.style[name] = style[name];
  box.after(copy);
  const depth = copy.scrollHeight;
  copy.remove();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.focus({ preventScroll: true });
  box.scrollTop = depth - box.clientHeight / 3;
}

async function save(version = opened.version) {
  if (!isChanged()) return true;
  const was = opened, { file } = was, text = box.value;
  try {
    const written = await act("save", { file, version, text });
    if (opened?.file !== file) return true;
    opened = { ...was, text, version: written };
    theirs = null;
    // Another program may have saved the file while the answer was on its way.
    followSource();
  } catch (refusal) {
    if (refusal.code !== "changed-on-disk") throw refusal;
    theirs = await ask("source", { file });
  }
  showButtons();
  return !theirs;
}

async function showTable() {
  const id = table, found = id && (await ask("table", { id }));
  if (id !== table) return;
  $("#understood").hidden = !id;
  if (!id) return;
  const { title = id, how = "Not rolled: it prints as it stands.", rolled = false, isWritten = true, instruction, entries = [] } = found ?? {};
  const cells = (tag, roll, text, chance) => make("tr", {},
    rolled && make(tag, { className: "roll" }, roll), make(tag, {}, text), rolled && make(tag, { className: "chance" }, chance));
  const onchange = ({ target }) => act("roll", { id, rolled: !target.checked }).catch((refusal) => {
    target.checked = !target.checked;
    throw refusal;
  });
  refill($("#understood"),
    make("h3", {}, title), make("p", {}, how), instruction && make("p", { className: "quiet" }, instruction),
    isWritten && make("label", {}, make("input", { type: "checkbox", role: "switch", checked: !rolled, "data-focus": "rolled", onchange }), "This is not rolled"),
    entries.length > 0 && make("table", {}, make("thead", {}, cells("th", "Roll", "Entry", "Chance")), make("tbody", {}, entries.map((entry) =>
      cells("td", entry.rolls, make("button", { className: "row", dir: "auto", onclick: () => select(entry.line ?? 1) }, entry.text || "(blank)"), entry.chance)))));
}

async function close() {
  if (!(await mayLeave())) return;
  closeSource();
  (cameFrom?.isConnected ? cameFrom : $("#desk")).focus();
}

box.oninput = showButtons;
$("#save").onclick = () => save();
$("#keep-mine").onclick = async () => (await save(theirs.version)) && notify("Saved. Undo brings their version back");
$("#take-theirs").onclick = async () => (await question("Drop what you typed here?", { "": "Go back", yes: "Drop it" })) && take(theirs);
$("#show-file").onclick = () => act("show", { file: opened.file });
$("#refile").onclick = async () => {
  if (!(await mayLeave())) return;
  const file = await act("refile", { file: opened.file });
  closeSource();
  await openSource({ file });
  notify(`Moved to \`${file}\``);
};
$("#take-out").onclick = async () => {
  const { file } = opened;
  if (!(await mayLeave()) || !(await question(`Take all of \`${file}\` out of the book?`, { yes: "Take it out", "": "Go back" }))) return;
  const kept = await act("take-out", { file });
  closeSource();
  notify(`It is kept as \`${kept}\``);
};
$("#close-drawer").onclick = close;
drawer.onkeydown = (event) => {
  if (event.key === "Escape") {
    event.preventDefault();
    close();
  }
};
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
  event.preventDefault();
  if (opened) save();
});
addEventListener("beforeunload", (event) => isChanged() && event.preventDefault());
