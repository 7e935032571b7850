/** The lines under the explorer's box: what `explorer_advice.py` says, and the selectors that it offers. */

import { built, make } from "../kit/dom.js";
import { excerpt, grouped } from "../kit/text.js";

const LONGEST_OFFER = 300;

/** @param {number} count */
export function matchCount(count) {
  return count ? `${grouped(count)} ${count === 1 ? "match" : "matches"}` : "No matches";
}

/** @param {Reply} reply @param {(query: string) => void} use */
export function adviceLines({ said, note, offers = [], problem }, use) {
  if (problem) return [make("div", "faint", problem)];
  const buttons = offers.map((/** @type {[string, number]} */ [query, count]) => {
    const [code, found] = [excerpt(query, LONGEST_OFFER), make("span", "faint one-line", matchCount(count))];
    const properties = { title: "Use this selector", onclick: () => use(query) };
    return make("button", "choice offer", properties, make("span", "literal", code), " · ", found);
  });
  const lead = note || (said?.length ? "Try" : "Select it with");
  return [...built(said), (note || offers.length > 0) && make("div", "bar", lead, ...buttons)];
}
