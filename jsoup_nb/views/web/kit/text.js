/** Ways to show a page's text, and our sentences about it. They match `strings.py`, `labels.py` and `markup.py`. */

import { make } from "./dom.js";

export const INVISIBLE = /[^ \u3000\P{Z}]|\p{C}/gu;

/** @type {Record<string, string>} */
const SHORT_ESCAPES = { "\n": "\\n", "\t": "\\t", "\r": "\\r" };

/** @param {string} char */
export function spelled(char) {
  const digits = (char.codePointAt(0) ?? 0).toString(16);
  const [letter, width] = digits.length <= 2 ? ["x", 2] : digits.length <= 4 ? ["u", 4] : ["U", 8];
  return SHORT_ESCAPES[char] ?? `\\${letter}${digits.padStart(width, "0")}`;
}

/** The start of the text, on one line, with invisible characters spelled out. @param {string} text */
export function excerpt(text, length = 40) {
  const chars = [...text.slice(0, 2 * length + 2)];
  const kept = chars.length <= length ? chars.join("") : `${chars.slice(0, length - 1).join("")}…`;
  return kept.replace(INVISIBLE, spelled);
}

/** Where text must be cut, indentation goes first, so that the words show. @param {string} text */
export function quoted(text, length = 40) {
  const words = text.trimStart();
  const losesIndent = text.length > length && words && text.length - words.length > 3;
  return losesIndent ? `"…${excerpt(words, length)}"` : `"${excerpt(text, length)}"`;
}

/** @param {string} text */
export function textLabel(text) {
  return `the text "${excerpt(text.trim() || text, 24)}"`;
}

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/** One of our own sentences, with what is between backticks set as code. @param {string} sentence */
export function prose(sentence) {
  return alternating(sentence.split("`"));
}

/** A sentence that may quote a page, with the tags in it set as code. @param {string} text */
export function message(text) {
  return alternating(text.split(/(<\/?[^<>\s]+>)/));
}

/** Prose and code in turn. @param {string[]} parts */
function alternating(parts) {
  return parts.map((part, at) => (at % 2 ? make("span", "literal", part) : part));
}
