/** Gives a pane further views, as tabs in its title. A view is made when it is first shown. */

import { button, fill, make } from "../kit/dom.js";

/**
 * @typedef {{element: HTMLElement, update(change: string): void}} View
 * @typedef {object} Tab
 * @property {string} title
 * @property {string[]} names Any of these among the stepper's `tabs` opens it. A click sets the first.
 * @property {() => View} make
 */

/** @param {View} pane @param {Tab[]} tabs @param {Model} model */
export function withTabs(pane, tabs, model) {
  const [header, own] = /** @type {HTMLElement[]} */ ([...pane.element.children]);
  /** @type {Map<Tab, View>} */
  const views = new Map();
  const names = tabs.flatMap((tab) => tab.names);
  const buttons = [undefined, ...tabs].map((tab) => {
    const control = button(tab?.title ?? header.textContent, "", () => {
      chooseTab(model, names, tab?.names[0]);
      update("tabs");
    });
    return Object.assign(control, { className: "jnb-tab", role: "tab", title: "" });
  });
  fill(Object.assign(header, { role: "tablist" }), ...buttons);
  pane.element.classList.add("jnb-tabbed");

  /** @param {string} change */
  function update(change) {
    pane.update(change);
    const open = tabs.find((tab) => tab.names.some((name) => model.get("tabs").includes(name)));
    if (open && !views.has(open)) views.set(open, open.make());
    for (const [tab, view] of views) {
      if (!view.element.parentNode) pane.element.append(view.element);
      view.element.classList.toggle("jnb-behind", tab !== open);
      if (tab === open) view.update(change);
    }
    if (pane.element.dataset.tab === (open?.names[0] ?? "")) return;
    pane.element.dataset.tab = open?.names[0] ?? "";
    own.classList.toggle("jnb-behind", Boolean(open));
    buttons.forEach((control, at) => (control.ariaSelected = `${tabs[at - 1] === open}`));
  }
  return { element: pane.element, update };
}

/** @param {Model} model @param {string[]} rivals The names that share its pane. @param {string} [name] */
export function chooseTab(model, rivals, name) {
  const others = model.get("tabs").filter((/** @type {string} */ each) => !rivals.includes(each));
  model.set("tabs", name ? [...others, name] : others);
  model.save_changes();
}

/** In place of a view that cannot be shown. @param {string} reason @returns {View} */
export function refusal(reason) {
  return { element: make("div", "pane-body faint", reason), update() {} };
}
