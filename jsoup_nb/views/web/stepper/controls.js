/** The bar that moves through the steps, and the timeline under it. */

import { button, make } from "../kit/dom.js";
import { Transport } from "../kit/transport.js";
import { breakpointBar } from "./breakpoint-bar.js";
import { timeline } from "./timeline.js";

/** @type {[import("./player.js").Stride, string][]} */
const STRIDES = [
  ["state", "Step by state: one tokenizer state or one rule"],
  ["token", "Step by token"],
  ["repair", "Step by repair or error"],
];

/** @param {Player} player */
export function controls(player) {
  const transport = new Transport(player, "step");
  const [stopAt, strip] = [breakpointBar(player), timeline(player, transport.slider)];
  const strides = STRIDES.map(([stride, label]) =>
    button(stride, label, () => ((player.stride = stride), player.tell("stride"))),
  );
  const bar = make(
    "div",
    "bar",
    make("span", "cluster", transport.buttons, make("span", "expert", transport.speed)),
    make("span", "cluster expert", make("span", "faint", "by"), make("span", "group", ...strides)),
    stopAt.element,
    transport.counter,
    stopAt.list,
  );
  /** @param {string} change */
  function update(change) {
    for (const part of [transport, stopAt, strip]) part.update(change);
    strides.forEach((each, at) => (each.ariaPressed = `${STRIDES[at][0] === player.stride}`));
  }
  return { element: make("div", "controls", bar, strip.element), update };
}
