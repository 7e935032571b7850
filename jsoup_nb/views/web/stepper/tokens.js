/** Tokens, read from the drafts that `drafts.py` describes. */

import { excerpt, textLabel } from "../kit/text.js";

/**
 * @typedef {{part: string, text: string}} Field The first of a token's fields has its kind.
 */

/** @param {Log} log @param {number} number @param {number} length How much of the draft is written. */
export function fieldsOf(log, number, length = Infinity) {
  const draft = log.header.drafts[number];
  /** @type {Field[]} */
  const fields = [];
  for (const item of draft.slice(0, length)) {
    if (typeof item === "string") fields[fields.length - 1].text += item;
    else fields.push({ part: log.header.parts[item], text: "" });
  }
  return fields;
}

/** A few words for a sentence, as `str(token)` gives them. @param {Field[]} fields */
export function tokenLabel([{ part, text }]) {
  /** @type {Record<string, string>} */
  const labels = {
    "start-tag": `<${excerpt(text)}>`,
    "end-tag": `</${excerpt(text)}>`,
    characters: textLabel(text),
    cdata: "a CDATA section",
    comment: "a comment",
    instruction: `<?${excerpt(text)}?>`,
    doctype: "<!DOCTYPE>",
  };
  return labels[part] ?? "the end of the input";
}
