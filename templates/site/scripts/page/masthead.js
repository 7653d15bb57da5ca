// The switch between light and dark, and the key for search. Not deferred, so that a page never
// flashes in the wrong colours.
"use strict";

(() => {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const page = document.documentElement;
  page.dataset.colours = rollpress.recall("colours", "");
  const opensDark = () => system.matches || getComputedStyle(page).getPropertyValue("--opens").trim() === "dark";
  const isDark = () => (page.dataset.colours ? page.dataset.colours === "dark" : opensDark());

  addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector(".colours");
    if (!button) return;
    const show = () => button.setAttribute("aria-pressed", isDark());
    button.onclick = () => {
      const dark = !isDark();
      // Going back to the system's colours means following the system again.
      page.dataset.colours = dark === opensDark() ? "" : dark ? "dark" : "light";
      rollpress.keep("colours", page.dataset.colours);
      show();
    };
    system.onchange = show;
    show();
  });

  rollpress.shortcut("/", () => {
    const field = document.querySelector("[type=search]");
    if (field) field.select();
    else location.assign(rollpress.address("search.html"));
  });
})();
