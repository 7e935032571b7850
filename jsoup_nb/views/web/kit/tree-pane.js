/** A tree as indented rows, with keys to move through them. A node is a number. */

import { make, pane, uniqueId } from "./dom.js";
import { Rows } from "./rows.js";

const DEEPEST_INDENT = 20;
/** @type {Record<string, number>} */
const ROWS_BY_KEY = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15, End: Infinity, Home: -Infinity };

/**
 * @typedef {[style: string, text: string][]} Label
 * @typedef {object} TreeContent
 * @property {Record<string, string>} marks What each origin that has a mark means.
 * @property {(node: number) => number} depthOf
 * @property {(node: number) => {label: Label, origin: string}} describe
 * @property {(row: HTMLElement, node: number) => void} dress
 * @property {() => number} cursor The node that the keys move from.
 * @property {(node: number) => void} moveCursor
 */

export class TreePane {
  #rows = new Rows(this.#draw.bind(this));
  element = pane("tree", "Tree", this.#rows.element);
  /** @type {number[]} The node of each row. */
  #nodes = [];
  #cursorId = uniqueId();
  #content;

  /** @param {TreeContent} content */
  constructor(content) {
    this.#content = content;
    const list = Object.assign(this.#rows.element, { role: "tree", ariaLabel: "Nodes" });
    list.setAttribute("aria-activedescendant", this.#cursorId);
    list.addEventListener("keydown", (event) => {
      if (!(event.key in ROWS_BY_KEY) || event.defaultPrevented) return;
      event.preventDefault();
      const row = this.#nodes.lastIndexOf(content.cursor()) + ROWS_BY_KEY[event.key];
      content.moveCursor(this.#nodes[Math.max(0, Math.min(row, this.#nodes.length - 1))]);
      this.show(this.#nodes, content.cursor());
    });
  }

  /** @param {number[]} nodes In document order. @param {number} focus One to scroll to, or -1. */
  show(nodes, focus) {
    this.#nodes = nodes;
    this.#rows.show(nodes.length, focus < 0 ? -1 : nodes.lastIndexOf(focus));
  }

  /** @param {number} first @param {number} stop */
  #draw(first, stop) {
    const [{ marks, depthOf, describe, dress }, cursor] = [this.#content, this.#content.cursor()];
    const inView = this.#nodes.slice(first, stop);
    // Deep in a page, the levels that no row in view has would only push the rows out of sight.
    const outermost = Math.max(0, Math.min(...inView.map(depthOf)) - 2);
    return inView.map((node) => {
      const indent = make("span", "indent");
      indent.style.width = `${Math.min(depthOf(node) - outermost, DEEPEST_INDENT)}em`;
      const row = make("div", "row", { role: "treeitem", ariaLevel: `${depthOf(node) + 1}` }, indent);
      const { label, origin } = describe(node);
      row.append(make("span", "label", ...label.map(([style, text]) => make("span", style, text))));
      if (marks[origin]) row.append(mark(origin, marks[origin]));
      if (node === cursor) row.id = this.#cursorId;
      dress(row, node);
      return row;
    });
  }
}

/** What a repair made of a node. @param {string} name @param {string} title */
export function mark(name, title) {
  return make("span", `mark ${name}`, { title }, name);
}
