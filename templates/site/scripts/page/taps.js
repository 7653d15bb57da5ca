// A control that turns up under the finger takes no taps for a moment: the second of a double tap
// was meant for the one that stood there before.
"use strict";

(() => {
  const CONTROLS = "button, a, input, select, summary, [role=button], [data-entry]";
  // Milliseconds for which a tap may still bring a change, and for which a new control is deaf.
  const [WATCHED, DEAF] = [1000, 450];
  const FINGER = [[0, 0], [-10, 0], [10, 0], [0, -10], [0, 10]];
  let stop;

  function watch({ clientX, clientY, detail, target }) {
    stop?.();
    if (!detail || !target.closest("button")) return;
    const under = () => FINGER.map(([x, y]) => document.elementFromPoint(clientX + x, clientY + y)?.closest(CONTROLS)).filter(Boolean);
    // A panel that is drawn afresh has new buttons that do what the old ones did.
    const seen = new Set(under().flatMap((control) => [control, control.textContent]));
    const observer = new MutationObserver(() => {
      for (const control of under().filter((each) => !seen.has(each) && !seen.has(each.textContent))) {
        seen.add(control);
        control.style.pointerEvents = "none";
        setTimeout(() => control.style.removeProperty("pointer-events"), DEAF);
      }
    });
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled", "open"] });
    const timer = setTimeout(() => stop(), WATCHED);
    stop = () => {
      observer.disconnect();
      clearTimeout(timer);
    };
  }

  addEventListener("click", watch, { capture: true });
})();
