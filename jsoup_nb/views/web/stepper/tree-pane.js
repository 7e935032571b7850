/** The tree as it stands after the step. */

import { make, pane, uniqueId } from "../kit/dom.js";
import { NONE } from "./log.js";
import { nodeView, repairMark } from "./node-view.js";
import { Rows } from "../kit/rows.js";

/** @typedef {import("./player.js").Player} Player */

const TREE_CHANGES = ["insert", "move", "extend-text", "add-attribute", "attach-shadow-root"];
const DEEPEST_INDENT = 24;

export class TreePane {
  #rows = new Rows(this.#draw.bind(this), () => this.#resized());
  element = pane("tree", "Tree", this.#rows.element);
  #listedShape = NONE;
  #followed = NONE;
  #count = 0;
  #pointedId = uniqueId();
  /** @type {Set<number>} */
  #changed = new Set();
  #player;
  #links;
  #nodes;
  #depths;

  /** @param {Player} player @param {import("./links.js").Links} links */
  constructor(player, links) {
    this.#player = player;
    this.#links = links;
    const list = Object.assign(this.#rows.element, { role: "tree", ariaLabel: "Nodes" });
    list.setAttribute("aria-activedescendant", this.#pointedId);
    list.addEventListener("keydown", (event) => this.#pressed(event));
    this.#nodes = new Int32Array(player.log.nodes.length);
    this.#depths = new Int32Array(player.log.nodes.length);
  }

  /** @param {boolean} follows Whether to scroll to what the step did. */
  update(follows = this.#followed !== this.#player.moves) {
    const { replay, changes, moves } = this.#player;
    this.#followed = moves;
    if (this.#listedShape !== replay.shape) this.#list();
    const changed = changes
      .filter(({ kind }) => TREE_CHANGES.includes(kind))
      .map(({ kind, a, b }) => (kind === "attach-shadow-root" ? b : a));
    this.#changed = new Set(changed);
    this.#rows.show(this.#count, follows ? this.#rowOf(changed.at(-1) ?? this.#insertionPoint()) : NONE);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const { pointed, chosen } = this.#links;
    const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Enter" && pointed) this.#links.choose(pointed);
    if (!move) return;
    event.preventDefault();
    const from = this.#rowOf((pointed ?? chosen)?.node ?? this.#insertionPoint());
    const row = Math.max(0, Math.min(from + move, this.#count - 1));
    this.#links.point(this.#links.ofNode(this.#nodes[row]));
    this.#rows.show(this.#count, row);
  }

  /** The node after which the next one would appear. */
  #insertionPoint() {
    const { replay } = this.#player;
    let node = this.#shownAs(replay.open.at(-1) ?? 0);
    while (replay.lastChild(node) !== NONE) node = replay.lastChild(node);
    return node;
  }

  /** A template that became a shadow root has no row; that root is the next node made. @param {number} open */
  #shownAs(open) {
    return this.#player.log.nodes[open + 1]?.kind === "shadow-root" ? open + 1 : open;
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

  #resized() {
    this.update(!this.#rows.isScrolledAway);
  }

  /** @param {number} first @param {number} stop */
  #draw(first, stop) {
    const open = this.#player.replay.open.map((node) => this.#shownAs(node));
    const roles = this.#player.adoption?.roles;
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
        roles?.has(node) && make("span", "mark role", roles.get(node)),
      );
      row.role = "treeitem";
      row.ariaLevel = `${depth + 1}`;
      if (node === this.#links.pointed?.node) row.id = this.#pointedId;
      return this.#links.link(row, "node", node);
    });
  }
}
