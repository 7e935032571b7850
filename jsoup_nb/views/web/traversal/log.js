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

/** @param {import("./picture.js").Scene} scene @param {(index: number) => void} goTo */
export function traversalLog(scene, goTo) {
  const rows = Object.assign(make("ol", "walk-rows"), { ariaLabel: "Callback log" });
  const status = Object.assign(make("div", "one-line walk-status"), { role: "status" });

  /** @param {number} index */
  function show(index) {
    const first = Math.max(0, index - ROWS + 1);
    const indices = Array.from({ length: index - first + 1 }, (_, offset) => first + offset);
    const shallowest = Math.min(...indices.map((each) => visitAt(scene, each).depth));
    fill(rows, ...indices.map((each) => rowAt(each, shallowest)));
    rows.lastElementChild?.setAttribute("aria-current", "step");
    rows.scrollTop = rows.scrollHeight;

    const visit = visitAt(scene, index);
    const depth = make("span", "walk-depth", "depth ", make("b", "", String(visit.depth)));
    fill(status, depth, " ", callView(visit), " ", make("span", "faint", meaningOf(visit)));
  }

  /** @param {import("./picture.js").Visit} visit */
  function callView({ event, label, depth, result }) {
    const answer = result !== "CONTINUE" && make("b", "walk-answer", ` → ${result}`);
    return make("span", "walk-call", make("b", `walk-${event}`, event), `(${label}, ${depth})`, answer);
  }

  /** @param {import("./picture.js").Visit} visit */
  function meaningOf({ event, result, box }) {
    const isTooLate = event === "tail" && result.startsWith("SKIP");
    const usual = event === "head" ? "On the way in, before any children." : "On the way out, after any children.";
    const meaning = isTooLate ? "At the tail there is nothing left to skip." : (MEANINGS[result] ?? usual);
    if (box < 0) return `${meaning} This node is not drawn.`;
    return scene.boxes[box].kind === "fold" ? `${meaning} This node is in the fold.` : meaning;
  }

  /** @param {number} index @param {number} shallowest */
  function rowAt(index, shallowest) {
    const visit = visitAt(scene, index);
    const call = callView(visit);
    call.style.marginLeft = `${Math.min(visit.depth - shallowest, DEEPEST_INDENT) * 0.6}em`;
    const row = make("li", "one-line", make("span", "faint walk-number", String(index)), " ", call);
    row.title = call.textContent ?? "";
    row.addEventListener("click", () => goTo(index));
    return row;
  }
  return { element: make("div", "walk-log", make("div", "title", "Callbacks"), rows), status, show };
}
