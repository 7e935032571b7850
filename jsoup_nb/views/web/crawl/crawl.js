/** A crawl in the background: the card that the kernel draws of it, and a button to stop or resume it. */

import { built, labelled, make, uniqueId } from "../kit/dom.js";
import { widget, widgetRoot } from "../kit/widget.js";

class CrawlView {
  /** @param {Model} model @param {Kernel} kernel */
  constructor(model, kernel) {
    const card = make("div", "crawl-card");
    const control = make("button", "button", { type: "button" });
    const controls = make("div", "bar crawl-controls", control);
    this.element = widgetRoot("crawl", "Crawl", kernel.note, make("div", "crawl-frame", controls, card));

    control.onclick = (event) => {
      if (event.detail > 1) return; // the second half of a double click would undo the first
      const action = model.get("_action");
      if (action.name === "stop" && !kernel.isGone) control.textContent = "Stopping…";
      const click = { ask: "click", action };
      // Both ways, since not every kernel listens on the control channel.
      if (!kernel.isGone && sendAhead(model, action)) kernel.tell({ id: uniqueId(), ...click });
      else kernel.ask(click);
    };
    const showAction = () => {
      const { name } = model.get("_action");
      controls.hidden = !name;
      control.textContent = name === "stop" ? "Stop" : "Resume";
      labelled(control, `${control.textContent} the crawl`);
    };
    const showCard = () => redraw(card, model.get("_card"));
    model.on("change:_action", showAction);
    model.on("change:_card", showCard);
    showAction();
    showCard();
    if (model.get("_action").name !== "stop") kernel.tell({ ask: "store" }); // it may have ended before this was drawn
  }
}

/**
 * Sends a click on the control channel, where it need not wait for the running cell. Returns whether it could.
 * @param {Model} model @param {object} action
 */
function sendAhead(model, action) {
  const connection = /** @type {any} */ (model.widget_manager)?.kernel;
  try {
    const header = {
      msg_type: "jsoup_nb_crawl_click",
      msg_id: uniqueId(),
      session: connection.clientId,
      username: connection.username,
      date: new Date().toISOString(),
      version: "5.3",
    };
    const content = { widget: model.get("_id"), action };
    connection.sendControlMessage({ channel: "control", header, parent_header: {}, metadata: {}, content });
    return true;
  } catch {
    return false; // only Jupyter's own front ends have such a connection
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

export default widget(CrawlView, ["_action"]);
