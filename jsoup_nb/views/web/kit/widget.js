/** What every widget does: it runs with a kernel or without one, and shares the keyboard with the notebook. */

import { make } from "./dom.js";
import { Kernel } from "./kernel.js";
import { changeStoredCopies, storedCopies } from "./notebook.js";
import { afterPause } from "./pause.js";

/**
 * @typedef {{element: HTMLElement, stop?: () => void, store?: () => void}} View `store` renews the stored copy.
 * @typedef {new (model: Model, kernel: Kernel) => View} ViewClass
 */

const PAUSE_BEFORE_STORING = 400; // milliseconds

/**
 * What anywidget takes.
 * @param {ViewClass} View
 * @param {string[]} stored The traits that the stored copy shows.
 * @param {string} [builtFrom] A trait that the view reads only when it is made.
 */
export function widget(View, stored, builtFrom) {
  return {
    /** @param {{model: Model, el: HTMLElement}} context */
    render({ model, el }) {
      const kernel = new Kernel(model);
      let view = new View(model, kernel);
      const rebuild = () => {
        view.stop?.();
        view.element.replaceWith((view = new View(model, kernel)).element);
      };
      if (builtFrom) model.on(`change:${builtFrom}`, rebuild);
      const copy = `.jnb-stored-${CSS.escape(model.get("_id"))}`;
      const hidingCopy = make("style", "", `${copy}, .jp-OutputArea-child:has(> * > ${copy}) {display: none}`);
      el.append(view.element, hidingCopy);
      watchConnection(model, kernel).catch(() => {}); // only Jupyter's own front ends can tell
      const store = afterPause(PAUSE_BEFORE_STORING, () => {
        if (!storedCopies(model).length) kernel.tell({ ask: "store" });
        else if (view.store) view.store();
        else kernel.tell({ ask: "copy" });
      });
      model.on("msg:custom", (message) => message.copy && changeStoredCopies(model, () => message.copy));
      if (view.store) store(); // the notebook may have been saved before the last keys
      for (const trait of stored) model.on(`change:${trait}`, store);
      return () => view.stop?.();
    },
    withoutKernel: (/** @type {Record<string, unknown>} */ traits) => withoutKernel(View, traits),
  };
}

/** @param {ViewClass} View @param {Record<string, unknown>} traits */
export function withoutKernel(View, traits) {
  /** @type {Model} */
  const model = {
    get: (name) => traits[name],
    set: (name, value) => (traits[name] = value),
    save_changes() {},
    on() {},
  };
  return new View(model, new Kernel(model));
}

/** @param {Model} model @param {Kernel} kernel */
async function watchConnection(model, kernel) {
  const whole = await model.widget_manager?.get_model(model.get("_id"));
  if (typeof whole.comm_live !== "boolean") return;
  model.on("comm_live_update", () => kernel.setGone(!whole.comm_live));
  if (!whole.comm_live) return kernel.setGone(true);
  // A model that missed anywidget's two seconds to start refuses all messages. Its base class still takes them.
  await whole._handle_comm_msg({ content: { data: {} } }).catch(() => {
    whole.comm.on_msg(Object.getPrototypeOf(Object.getPrototypeOf(whole))._handle_comm_msg.bind(whole));
    whole.comm.send({ method: "request_state" });
  });
}

/** A widget's outermost element. @param {string} kind @param {string} label @param {Child[]} children */
export function widgetRoot(kind, label, ...children) {
  const root = make("div", `widget ${kind}`, { role: "group", ariaLabel: label }, ...children);
  root.classList.add("jnb", "tex2jax_ignore", "mathjax_ignore");
  root.dataset.lmSuppressShortcuts = "true"; // JupyterLab's way to leave the keys to a widget
  root.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") return save(root, event);
    event.stopPropagation();
    if (event.key !== "Escape" || event.defaultPrevented || event.isComposing) return;
    if (event.target instanceof HTMLElement) event.target.blur();
    const outer = root.closest(".jp-Cell") ?? root.parentElement?.closest("[tabindex]");
    if (outer instanceof HTMLElement) outer.focus({ preventScroll: true });
  });
  return root;
}

/** JupyterLab ignores keys in a widget, so they are pressed again outside it. @param {HTMLElement} root @param {KeyboardEvent} event */
function save(root, event) {
  const cell = root.closest(".jp-Cell");
  if (!cell || event.defaultPrevented) return;
  event.preventDefault();
  const again = new KeyboardEvent("keydown", event);
  setTimeout(() => cell.dispatchEvent(again), 2 * PAUSE_BEFORE_STORING);
}
