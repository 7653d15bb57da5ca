// The latest rolls anywhere in this zine, and copying them.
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
  button.textContent = worked ? rollpress.say("Copied") : rollpress.say("Not copied");
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
};

/** Takes {title, path, anchor, faces, text}, and gives a function that takes the roll back. */
rollpress.record = (() => {
  const { element, address, recall, keep } = rollpress;
  const MOST_ROLLS = 200;
  const dialog = document.querySelector(".history");
  const rolls = () => recall("history", []);
  const cleared = () => recall("history-cleared", []);

  function list() {
    const items = rolls().map(({ title, path, anchor, faces, text }) => {
      const name = path ? element("a", { href: address(path, anchor), onclick: () => dialog.close() }, title) : title;
      return element("li", {}, name, " ", element("small", {}, faces), element("p", {}, text));
    });
    dialog.querySelector("ol").replaceChildren(...items);
    dialog.querySelector(".none").hidden = items.length > 0;
    dialog.querySelector(".restore").hidden = !cleared().length;
  }

  function replace(kept, setAside) {
    keep("history", kept.slice(0, MOST_ROLLS));
    keep("history-cleared", setAside);
    list();
  }

  if (dialog) {
    document.querySelector(".tray .past").onclick = () => {
      list();
      dialog.showModal();
    };
    // The second of a double tap on History lands outside it.
    dialog.onclick = ({ target, detail }) => target === dialog && detail < 2 && dialog.close();
    dialog.querySelector(".copy").onclick = ({ target }) =>
      rollpress.copy(rolls().map(({ title, text }) => `${title}: ${text}`).reverse().join("\n"), target);
    dialog.querySelector(".clear").onclick = () => rolls().length && replace([], rolls());
    dialog.querySelector(".restore").onclick = () => replace([...rolls(), ...cleared()], []);
  }

  return (roll) => {
    keep("history", [roll, ...rolls()].slice(0, MOST_ROLLS));
    return () => {
      const place = rolls().findIndex((each) => JSON.stringify(each) === JSON.stringify(roll));
      keep("history", rolls().filter((_, other) => other !== place));
    };
  };
})();
