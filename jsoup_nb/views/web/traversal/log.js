/** The depth, and the callbacks made so far. Only the latest are drawn, so a step costs the same on any page. */

import { fill, make } from "../kit/dom.js";
import { visitAt } from "./picture.js";

const ROWS = 80;
const DEEPEST_INDENT = 10;

/** @type {Record<string, string>} */
const MEANINGS = {
  SKIP_CHILDREN: "Its children are skipped; its tail still comes.",
  SKIP_ENTIRELY: "Its children and its tail are skipped.",
  REMOVE: "It is removed, with all below it.",
  STOP: "The traversal ends here.",
};

export class TraversalLog {
  #rows = make("ol", "walk-rows");
  #scene;
  #goTo;
  status = make("div", "walk-status");

  /** @param {import("./picture.js").Scene} scene @param {(index: number) => void} goTo */
  constructor(scene, goTo) {
    this.#scene = scene;
    this.#goTo = goTo;
    this.status.role = "status";
    this.#rows.ariaLabel = "Callback log";
    this.element = make("div", "walk-log", make("div", "title", "Callbacks"), this.#rows);
  }

  /** @param {number} index */
  show(index) {
    const first = Math.max(0, index - ROWS + 1);
    const indices = Array.from({ length: index - first + 1 }, (_, offset) => first + offset);
    const shallowest = Math.min(...indices.map((each) => visitAt(this.#scene, each).depth));
    fill(this.#rows, ...indices.map((each) => this.#row(each, shallowest)));
    this.#rows.lastElementChild?.setAttribute("aria-current", "step");
    this.#rows.scrollTop = this.#rows.scrollHeight;

    const visit = visitAt(this.#scene, index);
    fill(
      this.status,
      make("span", "walk-depth", "depth ", make("b", "", String(visit.depth))),
      " ",
      make("span", "walk-call", ...this.#call(visit)),
      " ",
      make("span", "faint", this.#meaning(visit)),
    );
  }

  /** @param {import("./picture.js").Visit} visit */
  #call({ event, label, depth, result }) {
    const answer = result !== "CONTINUE" && make("b", "walk-answer", ` → ${result}`);
    return [make("b", `walk-${event}`, event), `(${label}, ${depth})`, answer];
  }

  /** @param {import("./picture.js").Visit} visit */
  #meaning({ event, result, box }) {
    const isTooLate = event === "tail" && result.startsWith("SKIP");
    const usual = event === "head" ? "On the way in, before any children." : "On the way out, after any children.";
    const meaning = isTooLate ? "At the tail there is nothing left to skip." : (MEANINGS[result] ?? usual);
    if (box < 0) return `${meaning} This node is not drawn.`;
    return this.#scene.boxes[box].kind === "fold" ? `${meaning} This node is in the fold.` : meaning;
  }

  /** @param {number} index @param {number} shallowest */
  #row(index, shallowest) {
    const visit = visitAt(this.#scene, index);
    const call = make("span", "walk-call", ...this.#call(visit));
    call.style.marginLeft = `${Math.min(visit.depth - shallowest, DEEPEST_INDENT) * 0.6}em`;
    const row = make("li", "", make("span", "walk-number", String(index)), " ", call);
    row.title = call.textContent ?? "";
    row.addEventListener("click", () => this.#goTo(index));
    return row;
  }
}
