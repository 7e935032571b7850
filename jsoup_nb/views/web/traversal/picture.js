/** The drawn tree of a traversal. It is built once; a step only changes classes and notes, so nothing moves. */

import { make } from "../kit/dom.js";

/**
 * @typedef {{x: number, y: number, width: number}} Place
 * @typedef {Place & {number: number, event: string}} Badge
 * @typedef {object} BoxDetails
 * @property {number} height
 * @property {string} label
 * @property {string} kind
 * @property {boolean} isRound
 * @property {string} branch The line from its parent.
 * @property {number | null} passedAt If it is never visited, the visit that settles that.
 * @property {Badge[]} badges
 * @typedef {object} Scene Sizes are in points.
 * @property {number} width
 * @property {number} height
 * @property {(Place & BoxDetails)[]} boxes
 * @property {{number: number, event: string, path: string, arrow: string}[]} legs
 * @property {string[]} labels
 * @property {string[]} results
 * @property {number[][]} visits Whether it is a tail, the label, the depth, the result and the box, or -1.
 * @typedef {{event: string, label: string, depth: number, result: string, box: number}} Visit
 */

const MARGIN = 8;
const BADGE_HEIGHT = 15;
const SMALLEST_SCALE = 0.85;
const LARGEST_SCALE = 1.7;

/** @param {Scene} scene @param {number} index @returns {Visit} */
export function visitAt(scene, index) {
  const [isTail, label, depth, result, box] = scene.visits[index];
  return { event: isTail ? "tail" : "head", label: scene.labels[label], depth, result: scene.results[result], box };
}

/**
 * @param {string} name
 * @param {string} classes
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(name, classes, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  if (classes) element.setAttribute("class", classes.replace(/\S+/g, "jnb-walk-$&"));
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value));
  element.append(...children);
  return element;
}

/** @param {Place} place @param {number} height @param {number} rx */
function plate({ x, y, width }, height, rx, classes = "") {
  return shape("rect", classes, { x: x - width / 2, y: y - height / 2, width, height, rx });
}

/** @param {Scene} scene @param {(index: number) => void} goTo */
export function traversalPicture(scene, goTo) {
  /** @type {((number: number) => void)[]} Each paints one part as it is at that visit. */
  const painters = [];
  const [width, height] = [scene.width + 2 * MARGIN, scene.height + 2 * MARGIN];
  const boxes = scene.boxes.map(boxView);
  const legs = scene.legs.map(({ number, event, path, arrow }) => {
    const lines = [shape("path", "", { d: path }), shape("path", "arrow", { d: arrow })];
    return reachedAt(number, shape("g", `leg ${event}`, {}, ...lines));
  });
  const svg = shape(
    "svg",
    "",
    { viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`, role: "img", "aria-label": "The path round the tree" },
    ...scene.boxes.map((box) => shape("path", "branch", { d: box.branch })),
    ...legs,
    ...boxes,
    ...scene.boxes.flatMap((box) => box.badges.map(badgeView)),
  );
  svg.style.minWidth = `${width * SMALLEST_SCALE}px`;
  svg.style.maxWidth = `${width * Math.min(LARGEST_SCALE, Math.max(1.1, 540 / height))}px`;
  const element = make("div", "framed walk-picture", svg);

  /** @param {number} index */
  function show(index) {
    for (const paint of painters) paint(index);
    const current = boxes[visitAt(scene, index).box];
    if (current) reveal(current);
  }

  /** Scrolls the picture alone, never the notebook. @param {Element} part */
  function reveal(part) {
    const [inner, outer] = [part.getBoundingClientRect(), element.getBoundingClientRect()];
    const room = 36;
    element.scrollBy(
      Math.min(0, inner.left - room - outer.left) || Math.max(0, inner.right + room - outer.right),
      Math.min(0, inner.top - room - outer.top) || Math.max(0, inner.bottom + room - outer.bottom),
    );
  }

  /** @param {number} number @param {SVGElement} part */
  function reachedAt(number, part) {
    painters.push((now) => {
      part.classList.toggle("jnb-walk-ahead", now < number);
      part.classList.toggle("jnb-walk-now", now === number);
    });
    return part;
  }

  /** @param {Badge} badge */
  function badgeView(badge) {
    const face = plate(badge, BADGE_HEIGHT, badge.event === "head" ? BADGE_HEIGHT / 2 : 1.5);
    const text = shape("text", "", { x: badge.x, y: badge.y }, String(badge.number));
    const group = shape("g", `badge ${badge.event}`, {}, face, text);
    group.addEventListener("click", () => goTo(badge.number));
    return reachedAt(badge.number, group);
  }

  /** @param {Place & BoxDetails} box @param {number} number */
  function boxView(box, number) {
    const hasNote = box.height > 24;
    const note = shape("text", "note", { x: box.x, y: box.y + 8 });
    const label = shape("text", "label", { x: box.x, y: box.y - (hasNote ? 5 : 0) }, box.label);
    const face = plate(box, box.height, box.isRound ? 8 : 1.5);
    const group = shape("g", `box ${box.kind.split(" ")[0].toLowerCase()}`, {}, face, label, note);
    const [first, last] = [box.badges[0], box.badges[1]];
    if (first) group.addEventListener("click", () => goTo(first.number));
    painters.push((now) => {
      const answers = (box.kind === "fold" ? [] : box.badges)
        .filter((badge) => badge.number <= now)
        .map((badge) => visitAt(scene, badge.number))
        .filter((visit) => visit.result !== "CONTINUE");
      note.textContent = answers.map((visit) => (visit.event === "tail" ? "tail: " : "") + visit.result).join(", ");
      const visit = visitAt(scene, now);
      const isEntered = Boolean(first) && first.number <= now;
      const isLeft = last ? last.number < now : answers.length > 0;
      const states = {
        now: visit.box === number,
        open: isEntered && !isLeft && (Boolean(last) || box.kind !== "fold"),
        passed: box.passedAt !== null && box.passedAt <= now,
        removed: answers.some((answer) => answer.result === "REMOVE"),
      };
      for (const [state, isOn] of Object.entries(states)) group.classList.toggle(`jnb-walk-${state}`, isOn);
    });
    return group;
  }
  return { element, show };
}
