/** What is worth finding in a log: its tokens, its repairs, and which node belongs to which token. */

import { NONE } from "./log.js";
import { countPassing } from "../kit/search.js";
import { fieldsOf } from "./tokens.js";

/**
 * @typedef {object} Token One that reached the tree builder.
 * @property {number} start In UTF-16 units, as is `end`.
 * @property {number} end
 * @property {number} first The tree builder's first step on it.
 * @property {number} last
 * @property {string} part Its kind.
 * @property {string} name A tag's.
 * @property {number} node The one that it made, added to or closed.
 * @property {number} acts The step at which it did so, or NONE.
 * @property {number} ignored The step that ignored it, or Infinity.
 */

const REPAIRING = ["error", "clone", "move", "move-children", "detach", "foster-text"];

export class Landmarks {
  /** @type {Token[]} In source order. */
  tokens = [];
  /** @type {Map<number, {step: number, what: string}[]>} What happened to each node, in order. */
  events = new Map();
  /** @type {number[]} */
  errorSteps = [];
  /** @type {number[]} */
  repairSteps = [];
  /** @type {Map<number, {token: number, rank: number}>} For a text of several pieces, the one that matters most. */
  #pieces = new Map();
  #log;

  /** @param {Log} log */
  constructor(log) {
    this.#log = log;
    this.#listTokens();
    /** The steps that finish with a token. */
    this.tokenSteps = this.tokens.map((token) => token.last);
    log.forEachChange(0, log.length, this.#note.bind(this));
  }

  /** The number of the last token that begins at or before the offset. @param {number} offset */
  tokenFrom(offset) {
    return countPassing(this.tokens.length, (at) => this.tokens[at].start <= offset) - 1;
  }

  /** The number of the token that is written there, or NONE. @param {number} offset */
  tokenAt(offset) {
    const before = this.tokenFrom(offset);
    return offset < this.tokens[before]?.end ? before : NONE;
  }

  /** The step that dealt with what is written there; for what makes no token, that read it. @param {number} offset */
  stepAt(offset) {
    const { acts, last } = this.tokens[this.tokenAt(offset)] ?? {};
    if (last !== undefined) return acts === NONE ? last : acts;
    const reading = this.#log.stepReading(offset);
    return reading < 0 ? this.#log.length - 1 : reading;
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

  /** Of a text, the piece that was moved or else its first words; otherwise its first token. @param {number} node */
  tokenBehind(node) {
    return this.#pieces.get(node)?.token ?? this.firstTokenOf(node);
  }

  /** Its own tag or text; for a copy, the original's; for an implied node, what implied it. @param {number} node */
  firstTokenOf(node) {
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
      this.tokens.push({
        ...range,
        first: step,
        last: step,
        part,
        name,
        node: NONE,
        acts: NONE,
        ignored: Infinity,
      });
    }
  }

  /** Gives a node the tokens in a stretch; text that was held back is several. @param {number} node @param {number} start @param {number} end @param {number} step */
  #claim(node, start, end, step) {
    const first = Math.max(0, this.tokenFrom(this.#log.unitsAt(start)));
    for (const token of this.tokens.slice(first, this.tokenFrom(this.#log.unitsAt(end) - 1) + 1)) {
      const isText = token.part === "characters";
      // A rule may place a text's leading white space, and leave its words to a later one.
      if (!isText && (token.node !== NONE || token !== this.tokens[first])) continue;
      token.node = node;
      // White space that a table held back is placed by a step on the next tag, which is not its own.
      if (this.#log.unitsAt(this.#log.columns.start[step]) < token.end) token.acts = step;
    }
  }

  /** @param {string} kind @param {number} a @param {number} b @param {number} c @param {number} step */
  #note(kind, a, b, c, step) {
    let repairs = REPAIRING.includes(kind);
    switch (kind) {
      case "insert":
      case "clone": {
        const { origin, start, end, text } = this.#log.nodes[a];
        repairs ||= c !== NONE || origin !== "written";
        if (this.events.has(a)) break;
        this.#record(a, step, "made");
        if (origin === "written" && start >= 0) this.#claim(a, start, end, step);
        if (this.#log.nodes[a].kind === "text") this.#weighPiece(a, this.firstTokenOf(a), text, c !== NONE);
        break;
      }
      case "set-content":
      case "attach-shadow-root":
        return this.#record(b, step, "made");
      case "move":
        this.#record(a, step, "moved");
        break;
      case "foster-text":
        this.#record(a, step, "moved");
        break;
      case "extend-text": {
        const isMoved = this.events.get(a)?.at(-1)?.step === step && this.madeAt(a) !== step;
        this.#weighPiece(a, this.tokenFrom(this.#log.unitsAt(c) - 1), this.#log.header.texts[b], isMoved);
        return this.#claim(a, Math.min(this.#log.columns.start[step], c - 1), c, step);
      }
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

  /** @param {number} node @param {number} token @param {string} text @param {boolean} isMoved */
  #weighPiece(node, token, text, isMoved) {
    const rank = /[^\t\n\f ]/.test(text) ? 1 + Number(isMoved) : 0;
    if (rank > (this.#pieces.get(node)?.rank ?? 0)) this.#pieces.set(node, { token, rank });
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
