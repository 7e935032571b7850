/** The explorer's tree, with the matches lit. A node is chosen by a click or with the arrow keys. */

import { make, pane, uniqueId } from "../kit/dom.js";
import { Rows } from "../kit/rows.js";
import { countPassing } from "../kit/search.js";

/** @typedef {import("./tree.js").ExploredTree} ExploredTree */

const DEEPEST_INDENT = 16;
/** @type {Record<string, number>} */
const ROWS_BY_KEY = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15, End: Infinity, Home: -Infinity };

export class ExplorerTreePane {
  #rows = new Rows(this.#draw.bind(this), () => {
    this.#isMeasured = true;
    this.update();
  });
  #isMeasured = false;
  element = pane("tree", "Tree", this.#rows.element);
  #id = uniqueId();
  /** @type {number[]} The node of each row. */
  #listed = [];
  /** @type {Set<number> | null} */
  #listedFor = null;
  #tree;
  #choose;

  /** @param {ExploredTree} tree @param {(node: number) => void} choose */
  constructor(tree, choose) {
    this.#tree = tree;
    this.#choose = choose;
    Object.assign(this.#rows.element, { role: "tree", ariaLabel: "Nodes" });
    this.#rows.element.addEventListener("keydown", (event) => {
      if (!(event.key in ROWS_BY_KEY)) return;
      event.preventDefault();
      const row = this.#rowOf(tree.chosen) + ROWS_BY_KEY[event.key];
      choose(this.#listed[Math.max(0, Math.min(row, this.#listed.length - 1))]);
    });
  }

  update() {
    if (!this.#isMeasured) return;
    const { nodes, matched, chosen } = this.#tree;
    if (this.#listedFor !== matched) {
      this.#listed = [...nodes.keys()].filter((node) => nodes[node].kind !== "indentation" || matched.has(node));
      this.#listedFor = matched;
    }
    this.#rows.element.setAttribute("aria-activedescendant", chosen < 0 ? "" : `${this.#id}-${chosen}`);
    this.#rows.show(this.#listed.length, this.#rowOf(chosen));
  }

  /** @param {number} node */
  #rowOf(node) {
    return countPassing(this.#listed.length, (row) => this.#listed[row] <= node) - 1;
  }

  /** @param {number} first @param {number} stop */
  #draw(first, stop) {
    const { nodes, matched, chosen, marks } = this.#tree;
    const inView = this.#listed.slice(first, stop);
    // Deep in a page, the levels that no row in view has would only push the rows out of sight.
    const outermost = Math.max(0, Math.min(...inView.map((node) => nodes[node].depth)) - 2);
    return inView.map((node) => {
      const { depth, label, mark } = nodes[node];
      const indent = make("span", "indent");
      indent.style.width = `${Math.min(depth - outermost, DEEPEST_INDENT)}em`;
      const row = make(
        "div",
        `row ${matched.has(node) ? "match" : ""} ${node === chosen ? "chosen" : ""}`,
        indent,
        make("span", "label", ...label.map(([style, text]) => make("span", style === "text" ? "" : style, text))),
        mark && Object.assign(make("span", `mark ${mark}`, mark), { title: marks[mark] }),
      );
      row.addEventListener("click", () => this.#choose(node));
      return Object.assign(row, {
        id: `${this.#id}-${node}`,
        role: "treeitem",
        ariaLevel: `${depth + 1}`,
        ariaSelected: `${node === chosen}`,
        ariaLabel: [label.map(([, text]) => text).join(""), mark, matched.has(node) && "match"]
          .filter(Boolean)
          .join(", "),
      });
    });
  }
}
