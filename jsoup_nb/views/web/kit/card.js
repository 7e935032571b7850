/** Builds a repr that `widgets/cards.py` sent as data. No script of ours sets HTML, so no text can become any. */

import { make } from "./dom.js";

/** @typedef {string | [name: "div", attributes: Record<string, string>, children: any[]]} Part A text or an element. */

/** @param {Part} part @returns {HTMLElement | string} */
export function built(part) {
  if (typeof part === "string") return part;
  const [name, attributes, children] = part;
  const element = make(name, "", ...children.map(built));
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  return element;
}
