/** The tree as boxes, in the places that `figures/layout.py` gave them. A box is kept, so that a move is seen. */

import { built, fill, setStates } from "../kit/dom.js";
import { scrollToShow } from "../kit/scrolling.js";
import { pictureFrame } from "./picture.js";
import { refusal } from "./tabs.js";

/**
 * @typedef {[node: number, first: number, stop: number, x: number, y: number, width: number, height: number,
 *   label: string, note: string, paint: string, style: string, branch: string]} Spot It holds until before `stop`.
 * @typedef {{width: number, height: number, spots: Spot[], problem?: string}} TreeScene
 */

/** @param {string} name @param {Record<string, any>} attributes @param {string[]} text */
function shape(name, attributes = {}, ...text) {
  return /** @type {SVGElement} */ (built([[name, attributes, text]], "http://www.w3.org/2000/svg")[0]);
}

/** @param {Player} player @param {Links} links */
export function drawingOfParse(player, links) {
  const { width, height, spots, problem } = player.log.header.drawing;
  if (problem) return refusal(problem);
  const [branches, boxes] = [shape("g", { class: "jnb-branches" }), shape("g")];
  const svg = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The tree as boxes" });
  svg.append(branches, boxes);
  const element = pictureFrame(svg, follow);
  /** @type {Map<number, {spot?: Spot, box: SVGElement, line: SVGElement}>} */
  const drawn = new Map();

  /** @param {Spot} spot */
  function draw(spot) {
    const [node, , , x, y, across, down, label, note, paint, style, branch] = spot;
    const parts = drawn.get(node) ?? {
      box: boxes.appendChild(shape("g")),
      line: branches.appendChild(shape("path")),
    };
    if (parts.spot !== spot) {
      const rectangle = (/** @type {number} */ rim) =>
        shape("rect", {
          x: -across / 2 - rim,
          y: -down / 2 - rim,
          width: across + 2 * rim,
          height: down + 2 * rim,
        });
      const words = [shape("text", { y: note ? -5 : 0 }, label), note && shape("text", { y: 8 }, note)];
      fill(parts.box, rectangle(4), rectangle(0), ...words);
      parts.box.setAttribute("class", `box ${style}`.replace(/\S+/g, "jnb-$&"));
      parts.box.setAttribute("style", `--paint: ${paint}; translate: ${x}px ${y}px`);
      parts.line.setAttribute("d", branch);
    }
    drawn.set(node, { ...parts, spot });
    const isChanged = player.changed.includes(node) || Boolean(player.adoption?.roles.has(node));
    setStates(parts.box, { open: player.open.includes(node), changed: isChanged });
    links.link(parts.box, "node", node);
  }

  /** By where the box is going, since it may still be on its way. */
  function follow() {
    const spot = drawn.get(player.changed.at(-1) ?? player.open.at(-1) ?? 0)?.spot;
    if (!spot) return;
    const whole = svg.getBoundingClientRect();
    const [x, y, across, down] = spot.slice(3, 7).map((length) => (Number(length) * whole.width) / width);
    scrollToShow(element, new DOMRect(whole.x + x - across / 2, whole.y + y - down / 2, across, down));
  }

  function update() {
    const now = spots.filter(([, first, stop]) => first <= player.index && player.index < stop);
    const nodes = new Set(now.map(([node]) => node));
    for (const [node, { box, line }] of drawn) {
      if (!nodes.has(node)) (box.remove(), line.remove(), drawn.delete(node));
    }
    now.forEach(draw);
    follow();
  }
  return { element, update };
}
