/** The source: what has been read, the token under way, and the characters of this step. */

import { make, pane } from "./dom.js";
import { NONE } from "./log.js";
import { Rows } from "./rows.js";
import { countPassing } from "./search.js";
import { INVISIBLE, spelled } from "./text.js";

/** @typedef {import("./player.js").Player} Player */

const WIDE_FROM = 0x1100; // from here on most characters take two columns, or are spelled out

export class SourcePane {
  #rows = new Rows(this.#draw.bind(this), () => this.update());
  element = pane("source", "Source", this.#rows.element);
  /** @type {number[]} Where each row begins, and then the end of the source. */
  #starts = [];
  /** @type {number[]} The line that each row is part of. */
  #lines = [];
  #wrappedAt = 0;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  update() {
    if (this.#wrappedAt !== this.#rows.columns) this.#wrap();
    const { log, index } = this.#player;
    this.#rows.show(this.#lines.length, this.#rowAt(log.unitsAt(log.columns.start[index])));
  }

  #wrap() {
    const { source } = this.#player.log.header;
    const digits = String(source.split("\n").length).length;
    const room = Math.max(this.#rows.columns - digits - 5, 10);
    this.element.style.setProperty("--gutter", `${digits + 1}ch`);
    [this.#starts, this.#lines, this.#wrappedAt] = [[0], [1], this.#rows.columns];
    for (let start = 0, line = 1; ; ) {
      const end = rowEnd(source, start, room);
      if (source[end - 1] === "\n" && end > start) line++;
      else if (end === source.length) break;
      this.#starts.push((start = end));
      this.#lines.push(line);
    }
    this.#starts.push(source.length);
  }

  /** @param {number} offset */
  #rowAt(offset) {
    return countPassing(this.#lines.length, (row) => this.#starts[row] <= offset) - 1;
  }

  /** @param {number} first @param {number} stop */
  #draw(first, stop) {
    const { log, index } = this.#player;
    const { start, end, token, draftStart } = log.columns;
    const tokenStart = token[index] === NONE ? start[index] : Math.min(draftStart[token[index]], start[index]);
    const cuts = [0, tokenStart, start[index], end[index]].map((offset) => log.unitsAt(offset));
    const styles = ["read", "in-token", "current", "unread"];
    return this.#lines.slice(first, stop).map((line, at) => {
      const row = first + at;
      const [from, to] = [this.#starts[row], this.#starts[row + 1]];
      const pieces = styles.map((style, piece) => {
        const text = log.header.source.slice(Math.max(from, cuts[piece]), Math.min(to, cuts[piece + 1] ?? to));
        return text ? make("span", style, ...sourceText(text)) : null;
      });
      const atEnd = row === this.#lines.length - 1 && cuts[2] === to && make("span", "current end-of-input");
      return make(
        "div",
        "row",
        make("span", "gutter", line === this.#lines[row - 1] ? "" : `${line}`),
        ...pieces,
        atEnd,
      );
    });
  }
}

/**
 * Where a row ends: after its line break, or else between words or tags if that wastes little room.
 * @param {string} source @param {number} start @param {number} room In columns.
 */
function rowEnd(source, start, room) {
  let [end, goodEnd] = [start, 0];
  for (let used = 0; end < source.length && (used < room || source[end] === "\n"); ) {
    const code = source.codePointAt(end) ?? 0;
    end += code > 0xffff ? 2 : 1;
    used += code >= WIDE_FROM ? 2 : 1;
    if (code === 10) return end;
    if ((code === 32 || code === 62) && used > room * 0.6) goodEnd = end;
  }
  return end < source.length && goodEnd ? goodEnd : end;
}

/** The text, with a sign for each character that would not show. @param {string} text */
function sourceText(text) {
  /** @type {(string | HTMLElement)[]} */
  const parts = [];
  let from = 0;
  for (const { 0: char, index } of text.matchAll(INVISIBLE)) {
    const sign = make("span", char === "\n" || char === "\t" ? "sign space" : "sign", char);
    sign.dataset.sign = char === "\n" ? "↵" : char === "\t" ? "→" : spelled(char);
    parts.push(text.slice(from, index), sign);
    from = index + char.length;
  }
  return [...parts, text.slice(from)];
}
