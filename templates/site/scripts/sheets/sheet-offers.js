// Sheets that this browser keeps where no page shows them: under the old name of a rules file, an
// old title of the zine, or another of its addresses.
"use strict";

/** Gives {key, title, blanks, isOurs} for each that `share(blanks)` finds to be like this sheet. */
rollpress.sheetOffers = (sheet, share) => {
  const { storage, zine, recall } = rollpress;
  const COPY = /^(rollpress:(.*):sheet:([^:@]+)(?:@[^:]*)?)(?::(\d+-\d+))?$/;
  const taken = recall("sheets-brought", []);

  return storage.keys().sort().flatMap((key) => {
    const [, home, store, id, copy = "first"] = key.match(COPY) ?? [];
    if (!home || taken.includes(key)) return [];
    const isOurs = store === storage.own;
    if (isOurs ? zine.sheets.includes(id) || home.includes(`:sheet:${id}@`) : id !== sheet || !storage.mayBeOurs(store)) return [];
    const listed = storage.read(`${home}:list`, [{ id: "first" }]).find((each) => each.id === copy);
    const blanks = storage.read(key, {});
    return listed && share(blanks) > (isOurs ? 0 : 0.5) ? [{ key, title: listed.title, blanks, isOurs }] : [];
  });
};
