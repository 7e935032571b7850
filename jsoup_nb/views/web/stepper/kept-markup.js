/** Markup that was typed or pasted is kept in the cell's metadata, so that running the cell does not erase it. */

import { cellValue } from "../kit/notebook.js";

const VERSION = 1;

export class KeptMarkup {
  /** @type {ReturnType<typeof cellValue>} */
  #found;
  #model;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
  }

  /** @returns {(import("./setup.js").Request & {source: string})[]} The latest is last. */
  read() {
    const { version, markups } = this.#value()?.get() ?? {};
    if (version !== VERSION || !Array.isArray(markups)) return [];
    return markups
      .filter((each) => typeof each?.source === "string")
      .map(({ source, context, scripting }) => ({ source, context: `${context ?? ""}`, scripting: !!scripting }));
  }

  /** @param {import("./setup.js").Request[]} requests */
  write(requests) {
    const markups = requests.map(({ source, context, scripting }) => ({ source, context, scripting }));
    this.#value()?.set(markups.length ? { version: VERSION, markups } : undefined);
  }

  /** Once the cell is run again, its outputs no longer lead to it. */
  #value() {
    return (this.#found ??= cellValue(this.#model, "jsoup_nb_markup"));
  }
}
