/** The buttons that move through the steps, and how far and fast they go. */

import { BreakpointBar } from "./breakpoint-bar.js";
import { button, fill, icon, labelled, make, menu } from "../kit/dom.js";
import { grouped } from "../kit/text.js";

const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10 2.5 11.5 4l-4 4 4 4-1.5 1.5L4.5 8z",
  play: "M4 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  forward: "M6 2.5 4.5 4l4 4-4 4L6 13.5 11.5 8z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
};
/** @type {[import("./player.js").Stride, string][]} */
const STRIDES = [
  ["state", "Step by state: one tokenizer state or one rule"],
  ["token", "Step by token"],
  ["repair", "Step by repair or error"],
];
const SPEEDS = [0.5, 1, 2, 4, 16];

export class Controls {
  #counter = make("span", "counter");
  #playing = false;
  #play;
  #strides;
  #breakpoints;
  #player;

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.#player = player;
    this.#play = button(icon(ICONS.play), "Play", () => player.togglePlay());
    this.#strides = STRIDES.map(([stride, label]) => button(stride, label, () => player.setPace({ stride })));
    const speed = labelled(menu(SPEEDS.map((each) => [`${each}`, `${each}×`])), "Speed");
    speed.value = `${player.pace.speed}`;
    speed.addEventListener("change", () => player.setPace({ speed: Number(speed.value) }));
    const moves = make(
      "span",
      "group",
      button(icon(ICONS.first), "First step", () => player.goTo(0)),
      button(icon(ICONS.back), "Back", () => player.move(-1)),
      this.#play,
      button(icon(ICONS.forward), "Forward", () => player.move(1)),
      button(icon(ICONS.last), "Last step", () => player.goTo(Infinity)),
    );
    const strides = make("span", "cluster", make("span", "faint", "by"), make("span", "group", ...this.#strides));
    this.#breakpoints = new BreakpointBar(player);
    const { element: stopAt, list } = this.#breakpoints;
    this.element = make(
      "div",
      "bar controls",
      make("span", "cluster", moves, speed),
      strides,
      stopAt,
      this.#counter,
      list,
    );
  }

  update() {
    const { index, log, playing, pace } = this.#player;
    fill(this.#counter, "step ", make("b", "index", grouped(index)), ` of ${grouped(log.length - 1)}`);
    this.#breakpoints.update();
    this.#strides.forEach((each, at) => (each.ariaPressed = `${STRIDES[at][0] === pace.stride}`));
    if (playing !== this.#playing) {
      fill(labelled(this.#play, playing ? "Pause" : "Play"), icon(playing ? ICONS.pause : ICONS.play));
      this.#playing = playing;
    }
  }
}
