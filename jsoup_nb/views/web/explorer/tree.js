/** The tree that the kernel sent (`explorer_tree.py`), and which of its nodes are lit. A node is its number. */

/**
 * @typedef {object} TreeNode
 * @property {number} depth
 * @property {"element" | "leaf" | "indentation"} kind
 * @property {number} start -1 if it is not in the source.
 * @property {number} end
 * @property {string} origin Empty if it has no mark.
 * @property {Label} label
 */

/** @typedef {[depth: number, label: number, kind: TreeNode["kind"], start: number, end: number, origin: string]} PackedNode */
/** @typedef {{version: number, source: string | null, marks: Record<string, string>, nodes: PackedNode[], labels: Label[], repaired: number[], isXml: boolean, opening: number}} PackedTree */

export class ExploredTree {
  /** @type {number[]} In document order. */
  matches = [];
  /** @type {Set<number>} */
  matched = new Set();
  /** @type {Set<number>} Where the matches are in the source. */
  matchedStarts = new Set();
  /** @type {number[]} The nodes that have a row; indentation has one only if it matches. */
  listed = [];
  /** The node that is on show: a match that was stepped to, or a node that was clicked. */
  chosen = -1;
  /** The node under the pointer, in any pane. */
  pointed = -1;
  /** @type {[node: number, isWanted: boolean, face: string][]} The examples, and what is left out. */
  picks = [];
  /** @type {number[]} The elements that the table's rows are read from. */
  items = [];

  /** @param {PackedTree} packed */
  constructor({ version, source, marks, nodes, labels, repaired, isXml, opening }) {
    this.version = version;
    this.source = source;
    this.marks = marks;
    /** @type {TreeNode[]} */
    this.nodes = nodes.map(([depth, at, kind, start, end, origin]) => ({
      depth,
      label: labels[at],
      kind,
      start,
      end,
      origin,
    }));
    this.repaired = repaired;
    this.isXml = isXml;
    /** The node that the panes open at if nothing matches, or -1. */
    this.opening = opening;
    /** @type {number[]} */
    const lineage = [];
    this.parents = this.nodes.map(({ depth }, node) => ((lineage[depth] = node), lineage[depth - 1] ?? -1));
    this.light([]);
  }

  /** @param {number[]} matches */
  light(matches) {
    this.matches = matches;
    this.matched = new Set(matches);
    this.matchedStarts = new Set(matches.map((node) => this.nodes[node].start));
    this.listed = [...this.nodes.keys()].filter(
      (node) => this.nodes[node].kind !== "indentation" || this.matched.has(node),
    );
    if (!this.matched.has(this.chosen)) this.chosen = matches[0] ?? -1;
  }

  /** Choose the nearest match in that direction, going round at the ends. @param {1 | -1} direction */
  advance(direction) {
    const inTurn = direction > 0 ? this.matches : this.matches.toReversed();
    this.chosen = inTurn.find((node) => direction * (node - this.chosen) > 0) ?? inTurn[0];
  }
}
