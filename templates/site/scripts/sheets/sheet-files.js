// A sheet as a file that a player can carry to another browser.
"use strict";

/** `names` are the sheet's blanks, and `share(blanks)` is the share of those given that it has. */
rollpress.sheetFiles = (sheet, names, share) => {
  const FORMAT = "rollpress-sheet";
  const MOST = 0.75;

  function save(title, blanks) {
    const saved = { format: FORMAT, version: 1, zine: rollpress.zine.id, sheet, title, blanks, names: [...names] };
    const href = URL.createObjectURL(new Blob([JSON.stringify(saved, null, 2)], { type: "application/json" }));
    rollpress.element("a", { href, download: `${sheet} - ${title}.json` }).click();
  }

  /** A rules file may have been renamed since, so a name that no sheet has goes by its blanks. */
  function fits(saved) {
    const all = Array.isArray(saved.names) ? Object.fromEntries(saved.names.map((name) => [name, true])) : saved.blanks;
    if (saved.sheet === sheet) return !saved.zine || saved.zine === rollpress.zine.id || share(all) > 1 - MOST;
    const covers = !saved.names || Object.keys(all).length >= MOST * names.size;
    return !rollpress.zine.sheets.includes(saved.sheet) && share(all) >= MOST && covers;
  }

  /** Gives {title, blanks}, or throws. */
  async function load(file) {
    const saved = await file.text().then(JSON.parse).catch(() => null);
    const isSound = (value) => value === true || typeof value === "string";
    const isSheet = saved?.format === FORMAT && saved.blanks && Object.values(saved.blanks).every(isSound);
    if (!isSheet || !fits(saved)) throw new Error(rollpress.say("That file is not a saved copy of this sheet."));
    return { title: String(saved.title ?? ""), blanks: saved.blanks };
  }

  return { save, load };
};
