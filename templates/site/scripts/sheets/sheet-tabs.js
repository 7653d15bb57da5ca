// Which copy of a sheet a tab shows: the one it had before a reload, or else the one last used,
// unless another tab has that open. Then it is a new one, for a second player.
"use strict";

rollpress.sheetTab = (copies, onChange) => {
  const { recall, keep } = rollpress;
  // A tab that was killed leaves its claim behind. One that is alive renews it when it is doubted.
  const PATIENCE = 1500;
  const [CLAIMS, LAST] = [copies.nameOf("claims"), copies.nameOf("last")];
  const OWN = `${rollpress.storage.own}:${copies.nameOf("tab")}`;
  const me = copies.newId();
  const tab = { copy: "", isSecond: false };

  function session(value) {
    try {
      return value ? sessionStorage.setItem(OWN, JSON.stringify(value)) : JSON.parse(sessionStorage.getItem(OWN));
    } catch {
      return null;
    }
  }

  function claim(isOpen) {
    const { [me]: _, ...others } = recall(CLAIMS, {});
    keep(CLAIMS, isOpen ? { ...others, [me]: tab.copy } : others);
    session({ copy: tab.copy, isOpen });
  }

  const isClaimed = (copy) => Object.entries(recall(CLAIMS, {})).some(([by, id]) => by !== me && id === copy);

  tab.isShared = () => isClaimed(tab.copy);
  /** Open a copy that no other tab has open, or else a new one. */
  tab.openFree = () => tab.open(copies.list().find(({ id }) => !isClaimed(id))?.id ?? copies.newId());
  tab.used = () => keep(LAST, tab.copy);
  /** `isTakenOver` if a tab that claimed it has not answered, and may only be asleep. */
  tab.open = (copy, isTakenOver = false) => {
    Object.assign(tab, { copy, isSecond: false, isTakenOver });
    if (isClaimed(copy)) keep(CLAIMS, {});
    claim(true);
    if (copies.list().some(({ id }) => id === copy)) tab.used();
    onChange();
  };

  const listed = copies.list().map(({ id }) => id);
  const last = [recall(LAST, "first"), ...listed].find((id) => listed.includes(id)) ?? copies.newId();
  const own = session();
  // A duplicated tab inherits a session that is still open.
  if (own && !own.isOpen && listed.includes(own.copy)) {
    tab.copy = own.copy;
    if (isClaimed(own.copy)) keep(CLAIMS, {});
  } else if (!isClaimed(last)) tab.copy = last;
  else {
    Object.assign(tab, { copy: copies.newId(), isSecond: true });
    keep(CLAIMS, {});
    setTimeout(() => {
      const isBlank = !Object.keys(copies.read(tab.copy)).length;
      if (tab.isSecond && isBlank && !isClaimed(last)) tab.open(last, true);
    }, PATIENCE);
  }
  claim(true);

  addEventListener("storage", () => me in recall(CLAIMS, {}) || claim(true));
  addEventListener("pageshow", () => claim(true));
  addEventListener("pagehide", () => claim(false));
  return tab;
};
