/** The lines under the explorer's box: what is wrong, why nothing matches, or selectors for a node. */

import { fill, make, removable } from "../kit/dom.js";
import { alternating, excerpt, grouped } from "../kit/text.js";

/** @typedef {{reason: string, before: string, at: string, after: string}} Complaint */
/** @typedef {[query: string, count: number][]} Offers */

const LONGEST_OFFER = 300;

/** @param {number} count */
export function matchCount(count) {
  return count ? `${grouped(count)} ${count === 1 ? "match" : "matches"}` : "No matches";
}

/** An example, or something left out, named by its first words. @param {import("./tree.js").ExploredTree} tree @param {[number, boolean]} pick @param {() => void} forget */
export function pickChip({ nodes }, [node, isWanted], forget) {
  const next = nodes
    .slice(node + 1, node + 12)
    .find(({ kind, depth }) => kind === "leaf" || depth <= nodes[node].depth);
  const { label } = next && next.depth > nodes[node].depth ? next : nodes[node];
  const face = excerpt(label.map(([, piece]) => piece).join(""), 28);
  return removable(isWanted ? "example" : "left-out", `Forget ${face}`, forget, face);
}

export class Advice {
  element = make("div", "advice-lines", { role: "status" });
  #use;

  /** @param {(query: string) => void} use */
  constructor(use) {
    this.#use = use;
  }

  /** @param {string} text */
  hint(text) {
    fill(this.element, make("div", "faint", text));
  }

  /** @param {Complaint} complaint @param {string} kept The query whose matches stay lit. */
  complain({ reason, before, at, after }, kept) {
    fill(
      this.element,
      make("div", "", make("span", "error", "Not a selector. "), reason),
      make(
        "div",
        "bar",
        make("span", "literal quoted-query", before, make("mark", "wrong-place", at || " "), after),
        kept && make("span", "faint", "Still showing ", make("span", "literal", excerpt(kept, 60))),
      ),
    );
  }

  /** @param {{sentences?: string[][], note?: string, offers?: Offers, problem?: string}} reply Each sentence is prose and code in turn. */
  show({ sentences = [], note, offers = [], problem }) {
    if (problem) return this.hint(problem);
    const lead = note || (sentences.length ? "Try" : "Select it with");
    const told = sentences.map((parts) => make("div", "", ...alternating(parts)));
    fill(this.element, ...told, (note || offers.length > 0) && this.#offerLine(lead, offers));
  }

  /** @param {string} lead @param {Offers} offers */
  #offerLine(lead, offers) {
    const buttons = offers.map(([query, count]) => {
      const face = [
        make("span", "literal", excerpt(query, LONGEST_OFFER)),
        " · ",
        make("span", "faint one-line", matchCount(count)),
      ];
      return make(
        "button",
        "choice offer",
        { title: "Use this selector", onclick: () => this.#use(query) },
        ...face,
      );
    });
    return make("div", "bar", lead, ...buttons);
  }
}
