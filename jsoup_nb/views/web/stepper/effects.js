/** The sentence for each change, as `step.py` gives it. */

import { NONE } from "./log.js";
import { nameOf } from "./labels.js";
import { excerpt } from "../kit/text.js";
import { fieldsOf, tokenLabel } from "./tokens.js";

const PLACEHOLDER = /\{([abc]):(\w+)\}/g;

/** @type {Record<string, string>} */
const ORIGIN_WORDS = { implied: "an implied ", reopened: "a reopened ", cloned: "the cloned " };

/** @param {Log} log @param {Change} change */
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
      return nameOf(log, number);
    case "new": {
      const { kind, origin } = log.nodes[number];
      return ((kind === "element" && ORIGIN_WORDS[origin]) || "") + nameOf(log, number);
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
