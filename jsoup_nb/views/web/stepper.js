/** The stepper as a widget: it puts the panes together and keeps `index` in step with the kernel. */

import { Controls } from "./controls.js";
import { fill, make } from "./dom.js";
import { Log } from "./log.js";
import { BuilderPane, TokenizerPane } from "./machine-panes.js";
import { Player } from "./player.js";
import { SourcePane } from "./source-pane.js";
import { StepPane } from "./step-pane.js";
import { TreePane } from "./tree-pane.js";

/**
 * @typedef {object} Model The part of anywidget's model that we use.
 * @property {(trait: string) => any} get
 * @property {(trait: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 */

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const root = el.appendChild(make("div", "stepper", make("p", "faint", "Loading the trace…")));
  root.classList.add("jnb", "tex2jax_ignore", "mathjax_ignore");
  /** @type {Player | null} */
  let player = null;

  async function load() {
    const bytes = model.get("_log");
    player?.pause();
    player = null;
    const loaded = new Player(await Log.unpack(bytes));
    if (bytes !== model.get("_log")) return; // a newer one is on its way
    const parts = [Controls, SourcePane, StepPane, TreePane, TokenizerPane, BuilderPane].map(
      (Part) => new Part(loaded),
    );
    fill(root, make("div", "panes", ...parts.map((part) => part.element)));
    loaded.listeners.push(...parts.map((part) => () => part.update()), () => report(loaded.index));
    player = loaded;
    player.goTo(model.get("index"));
  }

  /** @param {number} index */
  function report(index) {
    if (index === model.get("index")) return;
    model.set("index", index);
    model.save_changes();
  }

  model.on("change:_log", load);
  model.on("change:index", () => {
    if (player && player.index !== model.get("index")) player.goTo(model.get("index"));
  });
  load();
  return () => player?.pause();
}

export default { render };
