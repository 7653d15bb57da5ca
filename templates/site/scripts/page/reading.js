// Charts keep their labels readable at any width, and a table that scrolls takes the keyboard.
"use strict";

(() => {
  const LEAST = 12; // pixels, before the frame is widened for the labels

  function fit(chart, frame, usual) {
    const size = Math.max(usual, (LEAST * frame.width) / chart.getBoundingClientRect().width);
    chart.style.fontSize = `${size}px`;
    const kept = [];
    for (const label of chart.querySelectorAll("text")) {
      label.style.display = "";
      if (size === usual) continue;
      const box = label.getBBox();
      const crowds = (other) =>
        Math.abs(box.y - other.y) < size * 0.9 && box.x < other.x + other.width + size / 4 && other.x < box.x + box.width + size / 4;
      // Of two numbers on an axis that would touch, the second is left out.
      if (/\d/.test(label.textContent) && kept.some(crowds)) label.style.display = "none";
      else kept.push(box);
    }
    const [left, top] = ["x", "y"].map((side) => Math.min(0, ...kept.map((box) => box[side])));
    const right = Math.max(frame.width, ...kept.map((box) => box.x + box.width));
    const bottom = Math.max(frame.height, ...kept.map((box) => box.y + box.height));
    chart.setAttribute("viewBox", [left, top, right - left, bottom - top].join(" "));
  }

  const charts = Array.from(document.querySelectorAll(".charts svg"), (chart) => {
    const { width, height } = chart.viewBox.baseVal;
    return [chart, { width, height }, +chart.getAttribute("font-size")];
  });

  function fitAll() {
    for (const chart of charts) fit(...chart);
    for (const table of document.querySelectorAll("main table:not([class])")) {
      if (table.scrollWidth > table.clientWidth) table.tabIndex = 0;
    }
  }

  fitAll();
  document.fonts.ready.then(fitAll);
  addEventListener("resize", fitAll);
})();
