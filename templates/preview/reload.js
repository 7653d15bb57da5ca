// Reloads the page when `rollpress serve` has rebuilt. It asks briefly and often, because a browser
// keeps only six connections to one server, and a waiting request in each tab would use them up.
(() => {
  const shown = document.currentScript.dataset.version;
  const OFTEN = 100, WHILE_STOPPED = 2000; // milliseconds

  async function look() {
    try {
      if (!document.hidden && (await (await fetch("/.preview/version")).text()) !== shown) {
        location.reload();
      } else {
        setTimeout(look, OFTEN);
      }
    } catch {
      setTimeout(look, WHILE_STOPPED);
    }
  }
  look();
})();
