// What a zine keeps in the reader's browser. Zines can share a host, and a zine's title and address
// can both change, so each has a store of its own, which is found by its address or its identity.
"use strict";

(() => {
  const { zine } = rollpress;
  const ZINES = "rollpress:zines";
  const MOST_REMEMBERED = 20;
  const address = new URL(rollpress.address("."), location.href).pathname;
  // Where the browser refuses storage, things last as long as the page.
  const unsaved = new Map();

  function read(key, otherwise) {
    try {
      return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key)) ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  /** False if it will not outlast the page. */
  function write(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, JSON.stringify(value));
    }
    return !unsaved.has(key);
  }

  function keys() {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith("rollpress:"));
    } catch {
      return [];
    }
  }

  // Every zine that an author previews has the same address.
  const isPreview = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const isHere = (known) => known.addresses.includes(address) && (!isPreview || known.id === zine.id || known.titles.includes(zine.title));
  // Some hosts give each upload a new address. The very same build at a second one is a copy.
  const hasMoved = (known) => known.id === zine.id && !known.builds.includes(zine.build);
  const zines = read(ZINES, []);
  const known = zines.find(isHere) ?? zines.findLast(hasMoved) ?? { store: `@${zine.id}${address}`, addresses: [], builds: [], titles: [] };
  const latest = (list, item) => [...list.filter((each) => each !== item), item].slice(-MOST_REMEMBERED);
  const own = { ...known, id: zine.id, addresses: latest(known.addresses, address), builds: latest(known.builds, zine.build), titles: latest(known.titles, zine.title) };
  if (JSON.stringify(own) !== JSON.stringify(known)) write(ZINES, [...zines.filter((each) => each !== known), own]);
  const keyOf = (name) => `rollpress:${own.store}:${name}`;

  // Format 1 kept things under the title, and an untitled zine's sheets under its address as well.
  // They are copied and not moved, since two zines of one title shared them.
  const byTitle = `rollpress:${zine.title}:`;
  const names = keys().flatMap((key) => (key.startsWith(byTitle) ? [key.slice(byTitle.length)] : []));
  for (const name of [...names.filter((name) => name.includes(`@${address}`)), ...names]) {
    const key = keyOf(name.replace(`@${address}:`, ":").replace(`@${address}`, ""));
    if (read(key) === undefined) write(key, read(byTitle + name));
  }

  rollpress.recall = (name, otherwise) => read(keyOf(name), otherwise);
  rollpress.keep = (name, value) => write(keyOf(name), value);
  rollpress.storage = {
    own: own.store,
    keys,
    read,
    /** The store of a copy of this zine, or one under a title that no zine has come for. */
    mayBeOurs: (store) => zines.some((each) => each.store === store && each.id === zine.id) || !(store.startsWith("@") || [own, ...zines].some(({ titles }) => titles.includes(store))),
  };
})();
