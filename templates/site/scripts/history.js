// The latest rolls on any table of this zine, and copying them.
"use strict";

/** The button says whether it worked. Pages on plain http have only the older way to copy. */
rollpress.copy = async (text, button) => {
  const older = () => {
    const put = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    addEventListener("copy", put);
    const worked = document.execCommand("copy");
    removeEventListener("copy", put);
    return worked;
  };
  const worked = await (navigator.clipboard?.writeText(text).then(() => true, older) ?? older());
  button.dataset.label ??= button.textContent;
  button.textContent = worked ? "Copied" : "Not copied";
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
};

rollpress.record = (() => {
  const { element, address, recall, keep } = rollpress;
  const MOST_ROLLS = 200;
  const dialog = document.querySelector(".history");
  const rolls = () => recall("history", []);

  function list() {
    const items = rolls().map(({ title, path, anchor, faces, text }) =>
      element("li", {}, element("a", { href: address(path, anchor), onclick: () => dialog.close() }, title), " ", element("small", {}, faces), element("p", {}, text)),
    );
    dialog.querySelector("ol").replaceChildren(...items);
  }

  document.querySelector(".tray .past").onclick = () => {
    list();
    dialog.showModal();
  };
  dialog.onclick = ({ target }) => target === dialog && dialog.close();
  dialog.querySelector(".copy").onclick = ({ target }) =>
    rollpress.copy(rolls().map(({ title, text }) => `${title}: ${text}`).reverse().join("\n"), target);
  dialog.querySelector(".clear").onclick = () => {
    keep("history", []);
    list();
  };

  return ({ table, number, thrown }, text) => {
    const faces = thrown.filter((landed) => !landed.fate).map(rollpress.dice.shows).join(" · ");
    const roll = { title: table.title, path: table.path, anchor: table.anchor + number, faces, text };
    keep("history", [roll, ...rolls()].slice(0, MOST_ROLLS));
  };
})();
