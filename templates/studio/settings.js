// zine.yaml as a form. Each field is saved by itself, as soon as it is changed.
import { $, act, cover, inTurn, known, make, refill } from "./common.js";
import { goTo } from "./desk.js";
import { chooseFiles } from "./start.js";

const panel = $("#settings"), OTHER = "\0";
let drawnFor = "";

/** A choice that the form does not offer, and a value that only the text can hold, are shown too. */
function select(field, choices) {
  const isDeep = typeof field.value !== "string", value = isDeep ? OTHER + OTHER : field.value;
  const usual = choices.find(([word]) => word === field.usual)?.[1];
  const none = field.control === "picture" || field.key === "print.shop" ? "None" : "Automatic";
  const options = [["", usual ?? none], ...choices.filter(([word]) => word !== field.usual)];
  const shown = value === field.usual ? "" : value;
  if (!options.some(([word]) => word === shown)) options.push([value, isDeep ? "As zine.yaml has it" : value]);
  if (field.control === "open-choice") options.push([OTHER, "Another…"]);
  return make("select", {}, options.map(([word, name]) => make("option", { value: word, selected: word === shown }, name)));
}

function control(field) {
  if (field.control === "picture") return select(field, known.book.settings.pictures.map((name) => [name, name]));
  if (field.choices.length || typeof field.value !== "string") return select(field, field.choices);
  const text = { value: field.value, placeholder: field.usual, dir: "auto" };
  if (field.control === "long") return make("textarea", { ...text, rows: 3 });
  return make("input", field.control === "number" ? { ...text, inputMode: "decimal", placeholder: field.usual || "Automatic" } : text);
}

async function save(field, value) {
  try {
    await inTurn(async () => {
      await act("set", { key: field.key, was: field.value, value });
      field.value = value.trim();
    });
  } catch (refusal) {
    drawnFor = "";
    dispatchEvent(new Event("stale"));
    throw refusal;
  }
}

function wired(field, input) {
  input.dataset.focus = field.key;
  input.oninput = () => { input.isTyped = input.tagName !== "SELECT"; };
  input.onchange = () => {
    input.isTyped = false;
    if (!input.value.startsWith(OTHER)) return save(field, input.value);
    if (input.value !== OTHER) return;
    const typed = wired(field, make("input", { value: typeof field.value === "string" ? field.value : "", placeholder: field.choices.at(-1)[0] }));
    input.replaceWith(typed);
    typed.focus();
  };
  return input;
}

function drawn(field) {
  if (field.control === "theme") {
    const chosen = String(field.value || field.usual).toLowerCase();
    return make("fieldset", { className: "theme" }, make("legend", {}, field.label), make("div", { className: "themes" }, known.book.themes.map((theme) => make("label", {},
      make("input", { type: "radio", name: "theme", checked: theme.name.toLowerCase() === chosen, "data-focus": `theme ${theme.name}`, onchange: () => save(field, theme.name) }),
      cover(theme), theme.name))));
  }
  const label = make("label", { className: `field ${field.control === "picture" ? "" : field.control}` }, field.label, wired(field, control(field)));
  if (field.control !== "picture") return label;
  const onclick = async () => {
    const [file] = await chooseFiles("image/*");
    if (file) await save(field, (await act("drop", file)).file);
  };
  return make("div", { className: "picture" }, label, make("button", { onclick, "aria-label": `Choose a file: ${field.label}`, "data-focus": `choose ${field.key}` }, "Choose…"));
}

export function showSettings() {
  const { settings, themes } = known.book, wanted = JSON.stringify([settings, themes]);
  if (wanted === drawnFor && panel.firstChild) return;
  // The form is left alone while there is typing in it, and drawn again when that is saved.
  if (panel.contains(document.activeElement) && document.activeElement.isTyped) return;
  drawnFor = wanted;
  const groups = Object.entries(Object.groupBy(settings.fields, (field) => field.group)), isOpen = panel.querySelector("details")?.open;
  refill(panel,
    groups.map(([name, fields]) => {
      const inside = make("div", { className: "fields" }, fields.map(drawn));
      return name === "More" ? make("details", { open: isOpen }, make("summary", { "data-focus": "more" }, "More settings"), inside) : make("fieldset", {}, make("legend", {}, name), inside);
    }),
    !groups.length && make("p", { className: "empty" }, "zine.yaml cannot be read. Mend its text first."),
    make("p", { className: "buttons" }, make("button", { "data-focus": "text", onclick: () => goTo({ file: "zine.yaml" }) }, "Show zine.yaml")));
}
