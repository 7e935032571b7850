/** A crawl in the background: the card that the kernel draws of it, and a Stop button. */

import { button, make } from "../kit/dom.js";
import { widget, widgetRoot } from "../kit/widget.js";

/** @typedef {string | {tag: string, classes: string, style: string, parts: Part[]}} Part */

const TAGS = /** @type {const} */ ([
  "div",
  "b",
  "i",
  "details",
  "summary",
  "table",
  "thead",
  "tbody",
  "tr",
  "th",
  "td",
]);

class CrawlView {
  /** @param {import("../kit/kernel.js").Model} model @param {import("../kit/kernel.js").Kernel} kernel */
  constructor(model, kernel) {
    const card = make("div", "crawl-card");
    const stop = button("Stop", "Stop the crawl", () => {
      Object.assign(stop, { disabled: true, textContent: "Stopping…" });
      kernel.ask({ ask: "stop" });
    });
    const controls = make("div", "bar crawl-controls", stop);
    this.element = widgetRoot("crawl", "Crawl", kernel.note, make("div", "crawl-frame", controls, card));

    const show = () => {
      controls.hidden = !model.get("_is_running");
      redraw(card, model.get("_card"));
    };
    for (const trait of ["_card", "_is_running"]) model.on(`change:${trait}`, show);
    show();
    if (!model.get("_is_running")) kernel.tell({ ask: "store" }); // it may have ended before this view was drawn
  }
}

/** Only the tags of a card are made, and a string is always text. @param {Part} part @returns {HTMLElement | string} */
function built(part) {
  if (typeof part === "string") return part;
  const element = make(TAGS.find((tag) => tag === part.tag) ?? "span", "", ...part.parts.map(built));
  element.className = part.classes;
  element.style.cssText = part.style;
  if (element instanceof HTMLDetailsElement) element.open = true;
  return element;
}

/** Keeps what the reader has folded, scrolled or focused. @param {HTMLElement} card @param {Part} part */
function redraw(card, part) {
  const folders = () =>
    new Map([...card.querySelectorAll("details")].map((each) => [each.querySelector("b")?.textContent, each]));
  const before = [...folders()].map(([name, folder]) => {
    const { scrollLeft = 0, scrollTop = 0 } = folder.querySelector(".jnb-scroll") ?? {};
    return { name, open: folder.open, scrollLeft, scrollTop, hasFocus: folder.matches(":focus-within") };
  });
  card.replaceChildren(built(part));
  const after = folders();
  for (const { name, open, scrollLeft, scrollTop, hasFocus } of before) {
    const folder = after.get(name);
    folder?.toggleAttribute("open", open);
    folder?.querySelector(".jnb-scroll")?.scrollTo(scrollLeft, scrollTop);
    if (hasFocus) folder?.querySelector("summary")?.focus({ preventScroll: true });
  }
}

export default widget(CrawlView, ["_is_running"]);
