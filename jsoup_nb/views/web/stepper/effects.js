/** The sentence for each change, as `step.py` gives it. */

import { NONE } from "./log.js";
import { excerpt, textLabel } from "../kit/text.js";
import { fieldsOf, tokenLabel } from "./tokens.js";

/** @typedef {import("./log.js").Log} Log */

const PLACEHOLDER = /\{([abc]):(\w+)\}/g;

/** @type {Record<string, string>} */
const ORIGIN_WORDS = { implied: "an implied ", reopened: "a reopened ", cloned: "the cloned " };

/** @param {Log} log @param {import("./log.js").Change} change */
export function describeChange(log, change) {
  const number = (/** @type {string} */ slot) => change[/** @type {"a" | "b" | "c"} */ (slot)];
  const sentence = log.header.sentences[change.kind].find((candidate) =>
    [...candidate.matchAll(PLACEHOLDER)].every(([, slot]) => number(slot) !== NONE),
  );
  return (sentence ?? "").replace(PLACEHOLDER, (_, slot, meaning) => spell(log, meaning, number(slot)));
}

/** @param {Log} log @param {string} meaning @param {number} number */
function spell(log, meaning, number) {
  switch (meaning) {
    case "node":
      return nodeLabel(log, number);
    case "new": {
      const { kind, origin } = log.nodes[number];
      return ((kind === "element" && ORIGIN_WORDS[origin]) || "") + nodeLabel(log, number);
    }
    case "token":
      return tokenLabel(fieldsOf(log, number));
    case "state":
      return log.header.states[number];
    case "mode":
      return log.header.modes[number];
    case "quoted":
      return `"${excerpt(log.header.texts[number], 24)}"`;
  }
  return log.header.texts[number];
}

/** @param {Log} log @param {number} number */
export function nodeLabel(log, number) {
  const { kind, text, firstSize } = log.nodes[number];
  /** @type {Record<string, string>} */
  const labels = {
    document: "the document",
    fragment: number ? "the template's content" : "the fragment",
    "shadow-root": "the shadow root",
    element: `<${excerpt(text)}>`,
    comment: "a comment",
    cdata: "a CDATA section",
    declaration: "<?xml?>",
    "processing-instruction": `<?${excerpt(text.slice(2, text.search(/ |\?>/)))}?>`,
    doctype: "<!DOCTYPE>",
  };
  return labels[kind] ?? textLabel(text.slice(0, firstSize));
}
