// What the other scripts share. Each adds one thing to `rollpress`. They are not modules, and load
// data as scripts, because a page opened from a folder may neither import nor fetch.
"use strict";

const rollpress = (() => {
  const { root } = document.currentScript.dataset;
  document.documentElement.classList.add("js");

  /** Strings among the children become text, never markup. */
  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  const address = (path, id) =>
    root + path.split("/").map(encodeURIComponent).join("/") + (id ? `#${encodeURIComponent(id)}` : "");

  const files = new Map();

  /** The data that a file hands to `deliver`. A failed load is tried again when next asked for. */
  function load(path) {
    if (!files.has(path)) {
      const arrival = new Promise((resolve, reject) => {
        const script = element("script", { src: address(path), resolve });
        script.onerror = () => {
          files.delete(path);
          reject(new Error(rollpress.say("{file} could not be loaded. Check the connection, and try again.", { file: path })));
        };
        document.head.append(script);
      });
      files.set(path, arrival);
    }
    return files.get(path);
  }

  const deliver = (data) => document.currentScript.resolve(data);

  /** What this visit to the page has come to. Back and Reload return to it; a new visit does not. */
  const visit = {
    recall: (name) => history.state?.[name],
    keep(name, value, url) {
      try {
        history.replaceState({ ...history.state, [name]: value }, "", url);
      } catch {
        // Safari limits how often this may be done.
      }
    },
  };

  /** Run `action` on a letter key, unless the reader is typing or has a dialog open. */
  function shortcut(letter, action) {
    addEventListener("keydown", (event) => {
      const busy = event.target.matches("input:not([type=checkbox]), textarea, select, dialog *");
      if (event.key !== letter || busy || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    });
  }

  // The search leads here with its words in the address.
  if (new URLSearchParams(location.search).has("find")) {
    for (const name of ["finding", "found"]) {
      document.head.append(element("script", { src: address(`assets/scripts/${name}.js`), async: false }));
    }
  }

  return { element, address, load, deliver, visit, shortcut };
})();
