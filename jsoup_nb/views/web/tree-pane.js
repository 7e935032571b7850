/** The tree as it stands after the step. */

import { make, pane } from "./dom.js";
import { NONE } from "./log.js";
import { nodeView, repairMark } from "./node-view.js";
import { Rows } from "./rows.js";

/** @typedef {import("./player.js").Player} Player */

const TREE_CHANGES = ["insert", "move", "extend-text", "add-attribute"];
const DEEPEST_INDENT = 24;

export class TreePane {
  #rows = new Rows(this.#draw.bind(this), () => this.update());
  element = pane("tree", "Tree", this.#rows.element);
  #listedShape = NONE;
  #count = 0;
  /** @type {Set<number>} */
  #changed = new Set();
  #player;
  #nodes;
  #depths;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#nodes = new Int32Array(player.log.nodes.length);
    this.#depths = new Int32Array(player.log.nodes.length);
  }

  update() {
    const { replay, changes } = this.#player;
    if (this.#listedShape !== replay.shape) this.#list();
    const changed = changes.filter(({ kind }) => TREE_CHANGES.includes(kind)).map(({ a }) => a);
    this.#changed = new Set(changed);
    this.#rows.show(this.#count, this.#rowOf(changed.at(-1) ?? this.#insertionPoint()));
  }

  /** The node after which the next one would appear. */
  #insertionPoint() {
    const { replay } = this.#player;
    let node = replay.open.at(-1) ?? NONE;
    while (node !== NONE && replay.lastChild(node) !== NONE) node = replay.lastChild(node);
    return node;
  }

  /** @param {number} node */
  #rowOf(node) {
    return this.#nodes.lastIndexOf(node, this.#count - 1);
  }

  /** Put the nodes in document order. */
  #list() {
    const { replay } = this.#player;
    let count = 0;
    for (let node = 0, depth = 0; node !== NONE; ) {
      this.#nodes[count] = node;
      this.#depths[count++] = depth;
      if (replay.firstChild(node) !== NONE) {
        node = replay.firstChild(node);
        depth++;
        continue;
      }
      for (; node !== 0 && replay.nextSibling(node) === NONE; depth--) node = replay.parent(node);
      node = replay.nextSibling(node);
    }
    [this.#count, this.#listedShape] = [count, replay.shape];
  }

  /** @param {number} first @param {number} stop */
  #draw(first, stop) {
    const { open } = this.#player.replay;
    // Deep in a page, the levels that no row in view has would only push the rows out of sight.
    const outermost = Math.max(0, Math.min(...this.#depths.subarray(first, stop)) - 2);
    return [...this.#nodes.subarray(first, stop)].map((node, at) => {
      const depth = this.#depths[first + at];
      const indent = make("span", "indent");
      indent.style.width = `${Math.min(depth - outermost, DEEPEST_INDENT)}em`;
      const label = make("span", open.includes(node) ? "label open" : "label", ...nodeView(this.#player, node));
      const row = make(
        "div",
        this.#changed.has(node) ? "row changed" : "row",
        indent,
        label,
        repairMark(this.#player, node),
      );
      row.role = "treeitem";
      row.ariaLevel = `${depth + 1}`;
      return row;
    });
  }
}
