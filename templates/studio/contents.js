// The chapters and what is in them, which can be moved by dragging or with the arrow keys.
import { $, act, inTurn, known, make, refill } from "./common.js";
import { goTo } from "./desk.js";
import { folio } from "./lists.js";

const list = $("#chapters");
// As shown, which may be ahead of the last build; and as zine.yaml is known to list them.
let chapters = [], listed = [], unsaved = 0, isDragging = false;
// The orders that have been changed here, and that a build which was under way may yet bring.
const outdated = new Set();

export function showContents() {
  if (list.firstChild && outdated.delete(JSON.stringify(known.book.listed))) return;
  // Drawing them again would take the handle from under the pointer.
  if (unsaved || isDragging) return;
  ({ chapters, listed } = known.book);
  outdated.clear();
  draw();
}

const nameOf = (chapter) => chapter.title || "Chapter with no title";

const row = (place, focus) => make("button", { className: "row", "data-focus": focus, onclick: () => goTo(place) }, make("span", {}, place.title), folio(place.page));

function draw() {
  const handle = (name, focus, chapter, item) => make("button", {
    className: "handle", "aria-label": `Move ${name}`, "aria-describedby": "how-to-move", "data-focus": focus,
    onkeydown: (event) => byKey(event, chapter, item), onpointerdown: (event) => drag(event, chapter, item),
  });
  refill(list, chapters.map((chapter) => make("li", { chapter },
    (chapter.title || chapters.length > 1) && make("div", { className: "line" },
      handle(nameOf(chapter), `chapter ${chapter.title || chapter.contents[0]?.id}`, chapter), make("span", { className: chapter.title ? "" : "untitled" }, nameOf(chapter))),
    make("ol", {}, chapter.contents.map((item) => make("li", { className: "line", chapter, item },
      handle(item.title, `move ${item.id}`, chapter, item),
      row(item, item.id),
      item.headings?.length > 0 && make("ul", { className: "headings" }, item.headings.map((each) => make("li", {}, row(each, `${item.id} ${each.line}`))))))))));
}

/** Puts a chapter at `place` in the book, or an item at `place` in the chapter `to`. */
function move(chapter, item, to, place) {
  const [from, into, moved] = item ? [chapter.contents, to.contents, item] : [chapters, chapters, chapter];
  if (from === into && from.indexOf(moved) === place) return;
  // An empty chapter is kept only for the sake of its title.
  if (item && from !== into && from.length === 1 && !chapter.title) chapters.splice(chapters.indexOf(chapter), 1);
  from.splice(from.indexOf(moved), 1);
  into.splice(place, 0, moved);
  draw();
  $("#said").textContent = `${item ? item.title : nameOf(chapter)} is ${place + 1} of ${into.length}${item ? ` in ${nameOf(to)}` : ""}`;
  const was = listed, order = chapters.map(({ title, contents }) => [title, contents.map((each) => each.id)]);
  listed = order;
  outdated.add(JSON.stringify(was));
  outdated.delete(JSON.stringify(order));
  unsaved += 1;
  inTurn(() => act("order", { was, chapters: order })).finally(() => { unsaved -= 1; }).catch((refusal) => {
    outdated.clear();
    dispatchEvent(new Event("stale"));
    throw refusal;
  });
}

function byKey(event, chapter, item) {
  const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!way) return;
  event.preventDefault();
  const own = item ? chapter.contents : chapters, place = own.indexOf(item ?? chapter) + way, next = chapters[chapters.indexOf(chapter) + way];
  if (own[place]) move(chapter, item, chapter, place);
  else if (item && next) move(chapter, item, next, way > 0 ? 0 : next.contents.length);
}

function drag(event, chapter, item) {
  if (event.button) return;
  const handle = event.currentTarget, own = handle.closest("li"), panel = $("#contents");
  const rows = [...list.querySelectorAll(item ? ".line" : ":scope > li")];
  let over = null, isAfter = false;
  const end = () => {
    isDragging = false;
    handle.onpointermove = handle.onpointerup = null;
    over?.classList.remove("before", "after");
    own.classList.remove("dragged");
  };
  isDragging = true;
  handle.setPointerCapture(event.pointerId);
  handle.onpointercancel = end;
  handle.onpointermove = ({ clientY }) => {
    const room = panel.getBoundingClientRect();
    panel.scrollBy(0, clientY < room.top + 30 ? -12 : clientY > room.bottom - 30 ? 12 : 0);
    own.classList.add("dragged");
    over?.classList.remove("before", "after");
    over = rows.find((row) => row.getBoundingClientRect().bottom > clientY) ?? rows.at(-1);
    const { top, height } = over.getBoundingClientRect();
    // An item that is dropped on a chapter's title goes first in it.
    isAfter = clientY > top + height / 2 || Boolean(item && !over.item);
    over.classList.add(isAfter ? "after" : "before");
  };
  handle.onpointerup = () => {
    end();
    if (!over || over === own) return;
    const target = over.closest("li"), others = (item ? target.chapter.contents : chapters).filter((each) => each !== (item ?? chapter));
    move(chapter, item, target.chapter, others.indexOf(item ? target.item : target.chapter) + isAfter);
  };
}
