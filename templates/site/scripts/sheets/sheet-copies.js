// A player's copies of one sheet. Each is kept apart, as {blank's name: text or true}, and is read
// afresh before every change, so that no tab writes over what another has added.
"use strict";

/** `mend(blanks)` gives what was kept in an earlier format the names that it has in this one. */
rollpress.sheetCopies = (sheet, mend) => {
  const { recall, keep } = rollpress;
  const MOST_UNDONE = 50;
  const nameOf = (id, part = "") => `sheet:${sheet}${id === "first" ? "" : `:${id}`}${part}`;
  let saving = true;
  const put = (name, value) => (saving = keep(name, value));

  const list = () => recall(nameOf("list"), [{ id: "first" }]);
  const read = (id) => mend(recall(nameOf(id), {}));
  const changes = (id) => recall(nameOf(id, ":undo"), []).map((change) => ({ ...change, before: mend(change.before), after: mend(change.after) }));
  const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

  /** A copy joins the list when it is first written in or named. */
  function describe(id, details = {}) {
    const all = list();
    if (!all.some((copy) => copy.id === id)) all.push({ id });
    put(nameOf("list"), all.map((copy) => (copy.id === id ? { ...copy, ...details } : copy)));
  }

  /** An empty value empties its blank. With a `change`, which names the deed, it can be undone. */
  function write(id, values, change) {
    const before = read(id);
    const after = Object.fromEntries(Object.entries({ ...before, ...values }).filter(([, value]) => value));
    describe(id);
    if (change) put(nameOf(id, ":undo"), [...changes(id), { ...change, before, after }].slice(-MOST_UNDONE));
    put(nameOf(id), after);
  }

  function add(values, title) {
    const id = newId();
    describe(id, { title });
    write(id, values);
    return id;
  }

  /** Newer writing stays. If it stands where something would have come back, gives the old sheet. */
  function undo(id) {
    const earlier = changes(id);
    const { before, after } = earlier.pop() ?? { before: {}, after: {} };
    const now = read(id);
    const changed = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
    const untouched = (name) => now[name] === after[name] || now[name] === before[name];
    write(id, Object.fromEntries(changed.filter(untouched).map((name) => [name, before[name]])));
    put(nameOf(id, ":undo"), earlier);
    return changed.some((name) => before[name] && !untouched(name)) ? before : null;
  }

  /** The copy leaves the list. It is kept, and can be restored, until another is deleted. */
  function remove(id) {
    const earlier = deleted();
    if (earlier && earlier.id !== id) {
      put(nameOf(earlier.id), {});
      put(nameOf(earlier.id, ":undo"), []);
    }
    put(nameOf("deleted"), list().find((copy) => copy.id === id) ?? { id });
    unlist(id);
  }

  const unlist = (id) => put(nameOf("list"), list().filter((copy) => copy.id !== id));

  function deleted() {
    const copy = recall(nameOf("deleted"));
    return list().some(({ id }) => id === copy?.id) ? undefined : copy;
  }

  // Mended names are stored at once, while the sheet's pieces still stand as they did.
  for (const { id } of list()) {
    if (JSON.stringify(read(id)) === JSON.stringify(recall(nameOf(id), {}))) continue;
    put(nameOf(id), read(id));
    put(nameOf(id, ":undo"), changes(id));
  }

  const lastChange = (id) => changes(id).at(-1);
  return { nameOf, list, read, newId, describe, write, add, undo, remove, unlist, deleted, lastChange, isSaving: () => saving };
};
