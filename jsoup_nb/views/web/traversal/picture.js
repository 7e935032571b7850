/** The picture that `traversal_picture.py` drew. A step only changes its classes, so nothing moves. */

import { built, make, setStates } from "../kit/dom.js";
import { scrollToShow } from "../kit/scrolling.js";

/**
 * @typedef {object} Scene
 * @property {Part} picture
 * @property {number[]} folds The boxes that stand for many nodes.
 * @property {[event: string, label: string, depth: number, result: string, box: number][]} kinds -1 is no box.
 * @property {number[]} visits The kind of each.
 */

/** @param {Scene} scene @param {number} index */
export function visitAt({ kinds, visits, folds }, index) {
  const [event, label, depth, result, box] = kinds[visits[index]];
  return { event, label, depth, result, box, isFolded: folds.includes(box) };
}

/** @param {Scene} scene @param {(index: number) => void} goTo */
export function traversalPicture(scene, goTo) {
  const element = make("div", "framed walk-picture", ...built([scene.picture]));
  const changing = [...element.querySelectorAll("g, tspan")].filter((part) => part instanceof SVGElement);
  const boxes = changing.filter((part) => part.matches(".jnb-walk-box"));
  /** @type {Record<string, [first: number, last: number]>[]} When each of them is in each state. */
  const periods = changing.map((part) => JSON.parse(part.dataset.during ?? ""));
  for (const part of changing) if (part.dataset.visit) part.onclick = () => goTo(Number(part.dataset.visit));

  /** @param {number} index */
  function show(index) {
    const current = boxes[visitAt(scene, index).box];
    for (const box of boxes) setStates(box, { "walk-now": box === current });
    for (const [at, part] of changing.entries()) {
      for (const [state, [first, last]] of Object.entries(periods[at])) {
        setStates(part, { [`walk-${state}`]: first <= index && index <= last });
      }
    }
    if (current) scrollToShow(element, current.getBoundingClientRect());
  }
  return { element, show };
}
