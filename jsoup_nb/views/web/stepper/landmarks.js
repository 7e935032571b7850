/** What is worth finding in a log: its tokens, its repairs, and which node belongs to which token. */

import { NONE } from "./log.js";
import { countPassing } from "../kit/search.js";
import { fieldsOf } from "./tokens.js";

/**
 * @typedef {import("./log.js").Log} Log
 *
 * @typedef {object} Token One that reached the tree builder.
 * @property {number} start In UTF-16 units, as is `end`.
 * @property {number} end
 * @property {number} first The tree builder's first step on it.
 * @property {number} last
 * @property {string} part Its kind.
 * @property {string} name A tag's.
 * @property {number} node The one that it made, added to or closed.
 * @property {number} ignored The step that ignored it, or Infinity.
 */

const REPAIRING = ["error", "clone", "move", "move-children", "detach"];

export class Landmarks {
  /** @type {Token[]} In source order. */
  tokens = [];
  /** @type {Map<number, {step: number, what: string}[]>} What happened to each node, in order. */
  events = new Map();
  /** @type {number[]} */
  errorSteps = [];
  /** @type {number[]} */
  repairSteps = [];
  #log;

  /** @param {Log} log */
  constructor(log) {
    this.#log = log;
    this.#listTokens();
    /** The steps that finish with a token. */
    this.tokenSteps = this.tokens.map((token) => token.last).sort((a, b) => a - b);
    log.nodes.forEach(({ origin, start }, node) => origin === "written" && this.#claim(start, node));
    log.forEachChange(0, log.length, this.#note.bind(this));
  }

  /** The number of the last token that begins at or before the offset. @param {number} offset */
  tokenFrom(offset) {
    return countPassing(this.tokens.length, (at) => this.tokens[at].start <= offset) - 1;
  }

  /** The number of the token that a step reads or handles, or NONE. @param {number} step */
  tokenOf(step) {
    const { token, draftStart } = this.#log.columns;
    if (token[step] === NONE) return NONE;
    const start = this.#log.unitsAt(draftStart[token[step]]);
    const found = this.tokenFrom(start);
    return found !== NONE && start <= this.tokens[found].end ? found : NONE;
  }

  /** @param {number} node */
  madeAt(node) {
    return this.events.get(node)?.[0].step ?? 0;
  }

  /** Its own tag or text; for a copy, the original's; for an implied node, what implied it. @param {number} node */
  tokenBehind(node) {
    const { start } = this.#log.nodes[node];
    if (node === 0) return NONE;
    return start >= 0 ? this.tokenFrom(this.#log.unitsAt(start)) : this.tokenOf(this.madeAt(node));
  }

  #listTokens() {
    const log = this.#log;
    const { token: drafts, start, end } = log.columns;
    for (let step = 0; step < log.length; step++) {
      if (drafts[step] === NONE || log.actionOf(step).kind !== "tree") continue;
      const latest = this.tokens.at(-1);
      // A rule may pass on the rest of a text, or release text that was held: neither is a new token.
      if (latest && log.unitsAt(start[step]) < Math.max(latest.end, latest.start + 1)) {
        latest.last = step;
        continue;
      }
      const part = log.header.parts[Number(log.header.drafts[drafts[step]][0])];
      const name = part.endsWith("tag") ? fieldsOf(log, drafts[step])[0].text : "";
      const range = { start: log.unitsAt(start[step]), end: log.unitsAt(end[step]) };
      this.tokens.push({ ...range, first: step, last: step, part, name, node: NONE, ignored: Infinity });
    }
  }

  /** @param {number} offset @param {number} node */
  #claim(offset, node) {
    const token = offset >= 0 && this.tokens[this.tokenFrom(this.#log.unitsAt(offset))];
    if (token && token.node === NONE) token.node = node;
  }

  /** @param {string} kind @param {number} a @param {number} b @param {number} c @param {number} step */
  #note(kind, a, b, c, step) {
    let repairs = REPAIRING.includes(kind);
    switch (kind) {
      case "insert":
      case "clone":
        repairs ||= c !== NONE || this.#log.nodes[a].origin !== "written";
        if (!this.events.has(a)) this.#record(a, step, "made");
        break;
      case "set-content":
      case "attach-shadow-root":
        return this.#record(b, step, "made");
      case "move":
        this.#record(a, step, "moved");
        break;
      case "extend-text":
        return this.#claim(c - 1, a);
      case "pop":
      case "remove-open":
      case "replace-open":
        return this.#close(a, step);
      case "ignore": {
        const token = this.tokens[this.tokenOf(step)];
        repairs = Boolean(token) && token.part !== "characters";
        if (repairs) token.ignored = step;
        break;
      }
      case "error":
        if (this.errorSteps.at(-1) !== step) this.errorSteps.push(step);
    }
    if (repairs && this.repairSteps.at(-1) !== step) this.repairSteps.push(step);
  }

  /** @param {number} node @param {number} step */
  #close(node, step) {
    this.#record(node, step, "closed");
    const token = this.tokens[this.tokenOf(step)];
    const isOwn =
      token?.part === "end-tag" && token.name.toLowerCase() === this.#log.nodes[node].text.toLowerCase();
    if (isOwn && token.node === NONE) token.node = node;
  }

  /** @param {number} node @param {number} step @param {string} what */
  #record(node, step, what) {
    if (!this.events.has(node)) this.events.set(node, []);
    this.events.get(node)?.push({ step, what });
  }
}
