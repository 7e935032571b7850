/** The record of a parse, as `payload.py` sends it. */

import { countPassing } from "../kit/search.js";
import { unpacked } from "../kit/unpack.js";

/**
 * @typedef {{kind: "tokenizer" | "tree", name: string, sentence: string, url: string, rulesOf: string | null}} Action
 * @typedef {{kind: string, a: number, b: number, c: number}} Change
 * @typedef {[code: string, message: string, line: number, column: number]} ParseError
 * @typedef {[name: string, value: string]} Attribute
 *
 * @typedef {object} NodeRecord A node as it was made.
 * @property {string} kind
 * @property {string} origin
 * @property {number} start
 * @property {number} end
 * @property {string} text An element's name, or a text's content.
 * @property {string} namespace
 * @property {Attribute[]} attributes
 *
 * @typedef {Record<"severity" | "place" | "message" | "effect" | "advice", string> & {start: number}} Finding
 *
 * @typedef {object} Header
 * @property {string} source
 * @property {string} caption For a template, the path that is shown.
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
 * @property {any[]} nodes The fields of one node after another; see `readNodes`.
 * @property {Record<number, {name: string, label: Label}>} words For what is neither an element nor a text.
 * @property {import("./drawing.js").TreeScene} drawing
 * @property {ParseError[]} errors
 * @property {string[]} errorCodes All that there are.
 * @property {{findings: Finding[], total: number}} [diagnosis] For a large page, this and the next three are asked for.
 * @property {string[]} [stories] What `why` says of each node.
 * @property {[start: number, end: number, story: string][]} [joins] The same of each text that joined an earlier one.
 * @property {Record<number, [step: string, above: number]>} [selectors]
 * @property {Record<string, number>} columns
 */

export const NONE = -1;

/** @param {Uint8Array} planes The lowest byte of every number, then the next byte of every number, and so on. */
function readColumn(planes) {
  const length = planes.length / 4;
  const column = new Int32Array(length);
  for (let at = 0; at < length; at++) {
    const high = (planes[at + 2 * length] << 16) | (planes[at + 3 * length] << 24);
    column[at] = planes[at] | (planes[at + length] << 8) | high;
  }
  return column;
}

/** @param {any[]} fields */
function readNodes(fields) {
  /** @type {NodeRecord[]} */
  const nodes = [];
  for (let at = 0; at < fields.length; ) {
    const [kind, origin, start, end, text, namespace, count] = fields.slice(at, (at += 7));
    /** @type {Attribute[]} */
    const attributes = Array.from({ length: count }, () => [fields[at++], fields[at++]]);
    nodes.push({ kind, origin, start, end, text, namespace, attributes });
  }
  return nodes;
}

export class Log {
  /** @param {DataView<ArrayBuffer> | string} packed */
  static async unpack(packed) {
    return new Log(await unpacked(packed).arrayBuffer());
  }

  /** @param {ArrayBuffer} bytes */
  constructor(bytes) {
    let at = 4 + new DataView(bytes).getInt32(0, true);
    /** @type {Header} */
    this.header = JSON.parse(new TextDecoder().decode(bytes.slice(4, at)));
    /** @type {Record<string, Int32Array>} */
    this.columns = {};
    for (const [name, length] of Object.entries(this.header.columns)) {
      this.columns[name] = readColumn(new Uint8Array(bytes, at, 4 * length));
      at += 4 * length;
    }
    this.length = this.columns.action.length;
    this.nodes = readNodes(this.header.nodes);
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

  /** @param {number} step @returns {ParseError[]} */
  errorsIn(step) {
    const found = this.changesIn(step).filter(({ kind }) => kind === "error");
    return found.map(({ a }) => this.header.errors[a]);
  }

  /** The first step to read past an offset in `header.source`, or NONE. @param {number} offset */
  stepReading(offset) {
    return this.columns.end.findIndex((end) => this.unitsAt(end) > offset);
  }

  /** From an offset in code points, as the log has them, to one in `header.source`. @param {number} offset */
  unitsAt(offset) {
    const { astral } = this.columns;
    return offset + countPassing(astral.length, (at) => astral[at] < offset);
  }
}
