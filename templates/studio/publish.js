// The buttons that make files, with the progress and the result of the last one pressed.
import { $, act, address, known, make, refill } from "./common.js";
import { problemList } from "./lists.js";

let drawnFor = "";

function begin(kind, name) {
  $("#publish").scrollTo(0, 0);
  return act("make", { kind, name });
}

export function showMakers() {
  const groups = Object.entries(Object.groupBy(known.book.buttons, (button) => button.group));
  const name = $("#makers input") ?? make("input", { required: true, placeholder: "first", "data-focus": "printing" });
  const onsubmit = (event) => {
    event.preventDefault();
    begin("freeze", name.value);
  };
  refill($("#makers"),
    groups.map(([group, buttons]) => make("div", {}, make("h3", {}, group), make("ul", {}, buttons.map((each) => make("li", {},
      make("button", { className: "row", "data-focus": each.kind + each.name, onclick: () => begin(each.kind, each.name) },
        make("span", {}, make("b", {}, each.title), each.note && make("small", {}, each.note)))))))),
    known.book.tables.length > 0 && make("div", {}, make("h3", {}, "When it goes to print"),
      make("p", { className: "quiet" }, "Freeze a printing, and every roll in it will give the same entry in later ones."),
      known.book.printings.length > 0 && make("p", {}, "Frozen so far: ", make("b", {}, known.book.printings.toReversed().join(", "))),
      make("form", { onsubmit }, make("label", { className: "field" }, "Name of the printing", name), make("button", { "data-focus": "freeze" }, "Freeze"))));
}

export function showTask() {
  const { task } = known.state.project, place = $("#task");
  if (!task || !known.book) {
    drawnFor = "";
    return place.replaceChildren();
  }
  const wanted = JSON.stringify({ ...task, done: 0, total: 0 });
  if (wanted !== drawnFor) draw(task, place);
  drawnFor = wanted;
  // The last step, binding the pages, is not counted among the parts.
  if (task.running && task.total) Object.assign(place.querySelector("progress"), { max: task.total + 1, value: task.done });
}

function draw(task, place) {
  const title = known.book.buttons.find(({ kind, name }) => kind === task.kind && name === task.name)?.title ?? task.name;
  const button = (words, onclick) => make("p", { className: "buttons" }, make("button", { onclick, "data-focus": "task" }, words));
  if (task.running) {
    return refill(place, make("h2", {}, `Making: ${title}`), make("progress", { "aria-label": "Progress" }), button("Stop", () => act("stop")));
  }
  const failed = task.problems.some((each) => each.severity === "error");
  const nameOf = (file) => file.split("/").at(-1);
  // The book's own problems are in their panel already.
  const isNew = (problem) => problem.severity === "error" || !known.book.problems.some((each) => each.message === problem.message);
  refill(place,
    make("h2", {}, `${task.stopped ? "Stopped" : failed ? "Not made" : task.kind === "freeze" ? "Frozen" : "Ready"}: ${title}`),
    make("ul", { className: "files" }, task.files.map((file) => make("li", {}, make("a", { href: address("download", { file }), download: nameOf(file) }, file),
      make("ul", {}, (task.checked?.[nameOf(file)] ?? []).map((claim) => make("li", {}, claim)))))),
    problemList(task.problems.filter(isNew)),
    task.files.length > 0 && button("Show in its folder", () => act("show", { file: task.files[0] })));
}
