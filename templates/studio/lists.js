// The lists of problems and of tables. Each line leads to its source and its page.
import { $, known, lineOf, make, refill, worded } from "./common.js";
import { goTo } from "./desk.js";

const SEVERITIES = ["error", "warning", "note"];

export const folio = (page) => page && make("span", { className: "folio" }, `p. ${page}`);

export function problemList(problems) {
  const inOrder = problems.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return make("ul", {}, inOrder.map((problem) => {
    const { file, line, severity, message, hint, page } = problem;
    const place = [file, line && lineOf(file, line), page && `page ${page}`].filter(Boolean).join(", ");
    const words = make("span", {}, make("b", {}, severity), " ", worded(message), hint && make("small", {}, worded(hint)), make("small", {}, place));
    // Some are about a PDF or a whole folder, which has no text to open.
    const isSource = file && !/^([A-Za-z]:)?[\\/]|\.(pdf|zip)$/.test(file);
    const row = isSource ? make("button", { className: "row", "data-focus": place, onclick: () => goTo(problem) }, words) : make("p", { className: "row" }, words);
    return make("li", { className: `problem ${severity}` }, row);
  }));
}

export function showProblems() {
  const { problems } = known.book, serious = problems.filter((each) => each.severity !== "note");
  Object.assign($("#problem-count"), {
    hidden: !serious.length,
    textContent: serious.length,
    className: serious.some((each) => each.severity === "error") ? "failed" : "",
  });
  refill($("#problems"), problems.length ? problemList(problems) : make("p", { className: "empty" }, "Nothing is wrong."));
}

export function showTables() {
  const rows = known.book.tables.map((table) => make("li", {},
    make("button", { className: "row", "data-focus": table.id, onclick: () => goTo({ ...table, table: table.id }) },
      make("span", {}, table.title), make("span", { className: table.dice ? "dice" : "folio" }, table.dice || "not rolled"), folio(table.page))));
  refill($("#tables"), rows.length ? make("ul", {}, rows) : make("p", { className: "empty" }, "This book has no tables yet. Drop in a spreadsheet, or paste a list."));
}
