/** The depth, and the callbacks made so far. */

import { fill, make, pane } from "../kit/dom.js";
import { Rows } from "../kit/rows.js";
import { visitAt } from "./picture.js";

const DEEPEST_INDENT = 10;

/** @type {Record<string, string>} */
const MEANINGS = {
  SKIP_CHILDREN: "Its children are skipped; its tail still comes.",
  SKIP_ENTIRELY: "Its children and its tail are skipped.",
  REMOVE: "It is removed, with all below it.",
  STOP: "The traversal ends here.",
};

/** @param {Scene} scene @param {(index: number) => void} goTo */
export function traversalLog(scene, goTo) {
  const rows = new Rows(draw);
  const status = make("div", "one-line walk-status", { role: "status" });
  let now = 0;

  /** @param {number} index */
  function show(index) {
    now = index;
    rows.show(index + 1, index);
    const visit = visitAt(scene, index);
    const depth = make("span", "pill", "depth ", make("b", "", String(visit.depth)));
    fill(status, depth, " ", callView(visit), " ", make("span", "faint", meaningOf(visit)));
  }

  /** @param {ReturnType<visitAt>} visit */
  function callView({ event, label, depth, result }) {
    const answer = result !== "CONTINUE" && make("b", "walk-answer", ` → ${result}`);
    return make("span", "walk-call", make("b", `walk-${event}`, event), `(${label}, ${depth})`, answer);
  }

  /** @param {ReturnType<visitAt>} visit */
  function meaningOf({ event, result, box, isFolded }) {
    const isTooLate = event === "tail" && result.startsWith("SKIP");
    const usual = event === "head" ? "On the way in, before any children." : "On the way out, after any children.";
    const meaning = isTooLate ? "At the tail there is nothing left to skip." : (MEANINGS[result] ?? usual);
    if (box < 0) return `${meaning} This node is not drawn.`;
    return isFolded ? `${meaning} This node is in the fold.` : meaning;
  }

  /** @param {number} first @param {number} stop */
  function draw(first, stop) {
    const visits = Array.from({ length: stop - first }, (_, at) => visitAt(scene, first + at));
    const shallowest = Math.min(...visits.map(({ depth }) => depth));
    return visits.map((visit, at) => {
      const [index, call] = [first + at, callView(visit)];
      call.style.marginLeft = `${Math.min(visit.depth - shallowest, DEEPEST_INDENT) * 0.6}em`;
      const properties = { title: call.textContent, ariaCurrent: `${index === now}`, onclick: () => goTo(index) };
      return make("div", "row one-line choice", properties, make("span", "gutter", `${index}`), call);
    });
  }
  const element = pane("callbacks", "Callbacks", rows.element);
  element.style.setProperty("--gutter", `${`${scene.visits.length}`.length + 1}ch`);
  return { element, status, show };
}
