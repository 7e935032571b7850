/** The record of a parse, as `payload.py` sends it. */

import { countPassing } from "../kit/search.js";

/**
 * @typedef {{kind: "tokenizer" | "tree", name: string, sentence: string, url: string, rulesOf: string | null}} Action
 * @typedef {{kind: string, a: number, b: number, c: number}} Change
 * @typedef {{code: string, message: string, line: number, column: number}} ParseError
 * @typedef {[name: string, value: string]} Attribute
 *
 * @typedef {object} NodeRecord A node as it was made. Text and attributes that came later follow the rest.
 * @property {string} kind
 * @property {string} origin
 * @property {number} start
 * @property {number} end
 * @property {string} text An element's name, or any other node's content.
 * @property {string} namespace
 * @property {Attribute[]} attributes
 * @property {number} firstSize How long the text, or for an element the list of attributes, was at first.
 *
 * @typedef {Record<"severity" | "place" | "message" | "effect" | "advice", string> & {start: number}} Finding
 *
 * @typedef {object} Header
 * @property {string} source
 * @property {boolean} xml
 * @property {boolean} scripting
 * @property {boolean} shadowRoots
 * @property {string} context Empty for a whole document.
 * @property {Attribute[]} contextAttributes Those of the element around a fragment.
 * @property {string[]} states
 * @property {string[]} modes The one that XML is always in is null.
 * @property {Action[]} actions
 * @property {string[]} changeKinds
 * @property {Record<string, string[]>} sentences
 * @property {string[]} parts
 * @property {Record<string, string>} repairs
 * @property {(string | number)[][]} drafts
 * @property {string[]} texts
 * @property {[string, string, number, number, string, string?, Attribute[]?][]} nodes
 * @property {[string, string, number, number][]} errors
 * @property {string[]} errorCodes All that there are.
 * @property {Finding[]} findings The first of them.
 * @property {number} findingCount
 * @property {string[] | null} stories What `why` says of each node.
 * @property {Record<string, number>} columns
 */

export const NONE = -1;

export class Log {
  /** @param {DataView<ArrayBuffer> | Uint8Array<ArrayBuffer>} compressed */
  static async unpack(compressed) {
    const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Log(await new Response(stream).arrayBuffer());
  }

  /** @param {ArrayBuffer} bytes */
  constructor(bytes) {
    let at = 4 + new DataView(bytes).getInt32(0, true);
    /** @type {Header} */
    this.header = JSON.parse(new TextDecoder().decode(bytes.slice(4, at)));
    /** @type {Record<string, Int32Array>} */
    this.columns = {};
    for (const [name, length] of Object.entries(this.header.columns)) {
      this.columns[name] = new Int32Array(bytes, at, length);
      at += 4 * length;
    }
    this.length = this.columns.action.length;
    /** @type {NodeRecord[]} */
    this.nodes = this.header.nodes.map(([kind, origin, start, end, text, namespace = "", attributes = []]) => {
      const firstSize = kind === "element" ? attributes.length : text.length;
      return { kind, origin, start, end, text, namespace, attributes, firstSize };
    });
    this.forEachChange(0, this.length, (kind, a, b, c) => {
      if (kind === "extend-text") this.nodes[a].text += this.header.texts[b];
      if (kind === "add-attribute") this.nodes[a].attributes.push([this.header.texts[b], this.header.texts[c]]);
    });
  }

  /**
   * @param {number} firstStep
   * @param {number} stop The step after the last.
   * @param {(kind: string, a: number, b: number, c: number, step: number) => void} visit
   */
  forEachChange(firstStep, stop, visit) {
    const { changes, firstChange } = this.columns;
    for (let step = firstStep; step < stop; step++) {
      for (let at = firstChange[step]; at < firstChange[step + 1]; at += 4) {
        visit(this.header.changeKinds[changes[at]], changes[at + 1], changes[at + 2], changes[at + 3], step);
      }
    }
  }

  /** @param {number} step */
  changesIn(step) {
    /** @type {Change[]} */
    const changes = [];
    this.forEachChange(step, step + 1, (kind, a, b, c) => changes.push({ kind, a, b, c }));
    return changes;
  }

  /** @param {number} step */
  actionOf(step) {
    return this.header.actions[this.columns.action[step]];
  }

  /** The tokenizer's state as the step begins. @param {number} step */
  stateAt(step) {
    return this.header.states[this.columns.state[step]];
  }

  /** The insertion mode as the step begins. @param {number} step */
  modeAt(step) {
    return this.header.modes[this.columns.mode[step]];
  }

  /** @param {number} number @returns {ParseError} */
  error(number) {
    const [code, message, line, column] = this.header.errors[number];
    return { code, message, line, column };
  }

  /** From an offset in code points, as the log has them, to one in `header.source`. @param {number} offset */
  unitsAt(offset) {
    const { astral } = this.columns;
    return offset + countPassing(astral.length, (at) => astral[at] < offset);
  }
}
