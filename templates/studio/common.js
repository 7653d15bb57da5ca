// What every part of the studio uses: talking to its server, making elements, and telling the user.
const key = new URLSearchParams(location.search).get("key") ?? "";

/** What the server last said: `state` changes often, and `book` once for each build. */
export const known = { state: null, book: null };

export const $ = (selector) => document.querySelector(selector);

/** An element. Its children may be text, which is never read as markup. */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role" || name === "list") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Replaces an element's children. The focus goes to the new one that has the same `data-focus`. */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.focus;
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (focused) element.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus();
}

/** A message of rollpress's, with its `quotations` set as code. */
export function worded(text) {
  const sentence = text.replace(/^(?!rollpress)./, (letter) => letter.toUpperCase());
  return sentence.split("`").map((piece, place) => (place % 2 ? make("code", {}, piece) : piece));
}

export const lineOf = (file, line) => `${/\.docx$/i.test(file) ? "paragraph" : /\.(xlsx?|ods)$/i.test(file) ? "row" : "line"} ${line}`;

export const address = (name, query = {}) => `api/${name}?${new URLSearchParams({ ...query, key })}`;

export class Refusal extends Error {}

async function answer(response) {
  const { value, refusal } = await response.json();
  if (refusal) throw Object.assign(new Refusal(), refusal);
  return value;
}

export const ask = async (name, query) => answer(await fetch(address(name, query)));

/** Has the server change something. `given` is a file, or values. */
export async function act(name, given = {}, project = known.state?.project?.path ?? "") {
  const isFile = given instanceof File;
  const query = isFile ? { project, name: given.name } : { project };
  return answer(await fetch(address(name, query), { method: "POST", body: isFile ? given : JSON.stringify(given) }));
}

let lastChange = Promise.resolve();

/** Calls `change` once those before it have ended, so that the server gets them in order. */
export function inTurn(change) {
  const made = lastChange.then(change);
  lastChange = made.catch(() => {});
  return made;
}

let fading;

/** A notice with a `hint`, even an empty one, stays until it is dismissed. */
export function notify(message, hint) {
  const notice = $("#notice"), dismiss = () => notice.replaceChildren();
  const words = make("p", {}, worded(message), hint && [". ", worded(hint)], ".");
  notice.replaceChildren(words, make("button", { onclick: dismiss }, "Dismiss"));
  clearTimeout(fading);
  if (hint === undefined) fading = setTimeout(dismiss, 6000);
}

/** Gives the value of the answer that is chosen, or "" for Escape. `answers` has their words by their values. */
export function question(text, answers) {
  $("#question-text").replaceChildren(...worded(text));
  const buttons = Object.entries(answers).map(([value, words], place) => make("button", { value, className: place ? "" : "main" }, words));
  $("#question .buttons").replaceChildren(...buttons);
  return answered($("#question"));
}

export function answered(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

export function cover({ name, picture }) {
  return picture ? make("img", { className: "cover", src: picture, alt: "" }) : make("span", { className: "cover", "aria-hidden": true }, name);
}

// Whatever the server refuses, and nothing else deals with, is shown.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  notify(event.reason.message, event.reason.hint);
});
