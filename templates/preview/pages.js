// The printed pages as pictures. After a save, the heading that the reader was at stays where it was.
export class Pages {
  plan = null;

  /** `holder` has the pages and `scroller` scrolls it. `address` gives a page's picture. */
  constructor(holder, scroller, address) {
    Object.assign(this, { holder, scroller, address });
    holder.classList.add("pages");
  }

  /** The first page in view, from 0. */
  get current() {
    const below = (page) => page.getBoundingClientRect().bottom > innerHeight / 3;
    return Math.max([...this.holder.children].findIndex(below), 0);
  }

  get count() {
    return this.plan.sizes.length === 1 ? "1 page" : `${this.plan.sizes.length} pages`;
  }

  show(plan) {
    const { holder, current } = this, pages = holder.children;
    // A heading on the facing page is in view too.
    const isReached = (at) => at <= current || pages[at].offsetTop === pages[current].offsetTop;
    const marks = Object.entries(this.plan?.places ?? {}).filter(([, at]) => isReached(at));
    const [mark, was] = marks.sort((a, b) => a[1] - b[1]).at(-1) ?? [];
    const top = mark && pages[was].getBoundingClientRect().top;
    holder.dir = plan.rightToLeft ? "rtl" : "ltr";
    holder.classList.toggle("facing", plan.facing);
    holder.classList.toggle("single", plan.sizes.length === 1);
    holder.style.setProperty("--shape", plan.sizes[0][0] / plan.sizes[0][1]);
    while (pages.length > plan.sizes.length) holder.lastChild.remove();
    // An image keeps its old picture until the new one has come.
    plan.sizes.forEach(([width, height], number) => {
      const page = pages[number] ?? holder.appendChild(document.createElement("div"));
      const image = page.firstChild ?? page.appendChild(new Image());
      page.dataset.page = number + 1;
      Object.assign(image, { loading: "lazy", alt: `Page ${number + 1}`, width, height, src: this.address(number, plan) });
    });
    if (mark in plan.places) this.scroller.scrollBy(0, pages[plan.places[mark]].getBoundingClientRect().top - top);
    this.plan = plan;
  }

  clear() {
    this.holder.replaceChildren();
    this.plan = null;
  }
}
