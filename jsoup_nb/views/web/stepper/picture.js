/** A frame for a picture, which it fits to the pane as far as the words stay readable, and scrolls past that. */

import { make } from "../kit/dom.js";

const SMALLEST = 0.07; // em for each point
const LARGEST = 0.115;

/** @param {Element} svg @param {() => void} resized */
export function pictureFrame(svg, resized) {
  const [width, height] = `${svg.getAttribute("viewBox")}`.split(" ").slice(2).map(Number);
  const fitting = `min(100cqw, ${width / height} * var(--fitted-height))`;
  svg.setAttribute("style", `width: clamp(${SMALLEST * width}em, ${fitting}, ${LARGEST * width}em)`);
  const frame = make("div", "picture", { tabIndex: 0 }, svg);
  new ResizeObserver(resized).observe(frame);
  return frame;
}
