/** The tree that the kernel sent (`explorer_tree.py`), and which of its nodes are lit. A node is its number. */

import { countPassing } from "../kit/search.js";
import { unpacked } from "../kit/unpack.js";

/**
 * @typedef {object} TreeNode
 * @property {number} depth
 * @property {"element" | "leaf" | "indentation"} kind
 * @property {number} start -1 if it is not in the source.
 * @property {number} end
 * @property {string} mark
 * @property {[style: string, text: string][]} label
 */

/** @typedef {{version: number, source: string | null, marks: Record<string, string>, rows: any[][], isXml: boolean, opening: number}} PackedTree */

const SKELETON = /^<(html|head|body)>?$/;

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
  /** @type {[node: number, isWanted: boolean][]} The examples, and what is left out. */
  picks = [];

  /** @param {DataView<ArrayBuffer>} bytes */
  static async unpack(bytes) {
    return new ExploredTree(await unpacked(bytes).json());
  }

  /** @param {PackedTree} packed */
  constructor({ version, source, marks, rows, isXml, opening }) {
    /** The node that the panes open at if nothing matches, or -1. */
    this.opening = opening;
    this.isXml = isXml;
    this.version = version;
    this.source = source;
    this.marks = marks;
    /** @type {TreeNode[]} */
    this.nodes = rows.map(([depth, kind, start, end, mark, ...label]) => ({
      depth,
      kind,
      start,
      end,
      mark,
      label,
    }));
    /** @type {number[]} */
    const lineage = [];
    this.parents = this.nodes.map(({ depth }, node) => ((lineage[depth] = node), lineage[depth - 1] ?? -1));
    // Nearly every page has an implied html, head or body, and an outline round those would say nothing.
    this.repaired = [...this.nodes.keys()].filter(
      (node) => this.nodes[node].mark && !SKELETON.test(this.nodes[node].label[0][1]),
    );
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
    this.chosen = matches[0] ?? -1;
  }

  /** Which match the chosen node is, counting from 1; 0 if it is none. */
  get position() {
    return this.matched.has(this.chosen) ? this.#matchesBefore(this.chosen) + 1 : 0;
  }

  /** Choose the nearest match in that direction, going round at the ends. @param {1 | -1} direction */
  advance(direction) {
    const at = direction > 0 ? this.#matchesBefore(this.chosen + 1) : this.#matchesBefore(this.chosen) - 1;
    this.chosen = this.matches.at(at % this.matches.length) ?? this.chosen;
  }

  /** @param {number} node */
  #matchesBefore(node) {
    return countPassing(this.matches.length, (at) => this.matches[at] < node);
  }
}
