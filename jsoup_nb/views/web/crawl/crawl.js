/** A crawl in the background: the card that the kernel draws of it, and a Stop button. */

import { built, button, make } from "../kit/dom.js";
import { widget, widgetRoot } from "../kit/widget.js";

class CrawlView {
  /** @param {Model} model @param {Kernel} kernel */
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

/** Keeps what the reader has folded, scrolled or focused. @param {HTMLElement} card @param {Part[]} parts */
function redraw(card, parts) {
  const folders = () =>
    new Map([...card.querySelectorAll("details")].map((each) => [each.querySelector("b")?.textContent, each]));
  const before = [...folders()].map(([name, folder]) => {
    const { scrollLeft = 0, scrollTop = 0 } = folder.querySelector(".jnb-scroll") ?? {};
    return { name, open: folder.open, scrollLeft, scrollTop, hasFocus: folder.matches(":focus-within") };
  });
  card.replaceChildren(...built(parts));
  const after = folders();
  for (const { name, open, scrollLeft, scrollTop, hasFocus } of before) {
    const folder = after.get(name);
    folder?.toggleAttribute("open", open);
    folder?.querySelector(".jnb-scroll")?.scrollTo(scrollLeft, scrollTop);
    if (hasFocus) folder?.querySelector("summary")?.focus({ preventScroll: true });
  }
}

export default widget(CrawlView, ["_is_running"]);
