/** Source text, cut into rows that fit a pane. Offsets here are in UTF-16 units. */

import { make } from "./dom.js";
import { countPassing } from "./search.js";
import { INVISIBLE, spelled } from "./text.js";

const WIDE_FROM = 0x1100; // from here on most characters take two columns, or are spelled out

export class WrappedSource {
  /** Where each row begins, and then the end of the source. */
  starts = [0];
  /** The line that each row is part of. */
  lines = [1];
  /** @type {Map<number, number>} From the start of a deeply indented line to where it is shown from. */
  folds = new Map();

  /** @param {string} source With LF for every line end. @param {number} columns Those of the pane. */
  constructor(source, columns) {
    this.columns = columns;
    const digits = String(source.split("\n").length).length;
    /** For the pane's `--gutter`. */
    this.gutterWidth = `${digits + 1.5}ch`;
    const room = Math.max(columns - digits - 5, 10);
    for (let start = 0, line = 1; ; ) {
      const beginsLine = start === 0 || source[start - 1] === "\n";
      const excess = beginsLine ? indentAt(source, start) - Math.floor(room / 3) : 0;
      if (excess > 1) this.folds.set(start, start + excess); // the sign for a fold takes one column
      const end = excess > 1 ? rowEnd(source, start + excess, room - 1) : rowEnd(source, start, room);
      if (source[end - 1] === "\n" && end > start) line++;
      else if (end === source.length) break;
      this.starts.push((start = end));
      this.lines.push(line);
    }
    this.starts.push(source.length);
  }

  /** @param {number} offset */
  rowAt(offset) {
    return countPassing(this.lines.length, (row) => this.starts[row] <= offset) - 1;
  }
}

/** @param {string} source @param {number} start */
function indentAt(source, start) {
  let end = start;
  while (source[end] === " " || source[end] === "\t") end++;
  return end - start;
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
export function sourceText(text) {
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
