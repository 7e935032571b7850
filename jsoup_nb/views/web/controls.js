/** The buttons and the slider. */

import { button, fill, icon, labelled, make } from "./dom.js";
import { grouped } from "./text.js";

/** @typedef {import("./player.js").Player} Player */

const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10 2.5 11.5 4l-4 4 4 4-1.5 1.5L4.5 8z",
  play: "M4 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  forward: "M6 2.5 4.5 4l4 4-4 4L6 13.5 11.5 8z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
};

export class Controls {
  #slider = labelled(make("input", "slider"), "Step");
  #counter = make("span", "counter");
  #playing = false;
  #play;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#play = button(icon(ICONS.play), "Play", () =>
      player.playing ? player.goTo(player.index) : player.play(),
    );
    Object.assign(this.#slider, { type: "range", min: 0, max: player.log.length - 1 });
    this.#slider.addEventListener("input", () => player.goTo(this.#slider.valueAsNumber));
    const buttons = make(
      "span",
      "group",
      button(icon(ICONS.first), "First step", () => player.goTo(0)),
      button(icon(ICONS.back), "Back", () => player.goTo(player.index - 1)),
      this.#play,
      button(icon(ICONS.forward), "Forward", () => player.goTo(player.index + 1)),
      button(icon(ICONS.last), "Last step", () => player.goTo(Infinity)),
    );
    this.element = make("div", "controls", buttons, this.#slider, this.#counter);
  }

  update() {
    const { index, log, playing } = this.#player;
    this.#slider.valueAsNumber = index;
    fill(this.#counter, "step ", make("b", "index", grouped(index)), ` of ${grouped(log.length - 1)}`);
    if (playing !== this.#playing) {
      fill(labelled(this.#play, playing ? "Pause" : "Play"), icon(playing ? ICONS.pause : ICONS.play));
      this.#playing = playing;
    }
  }
}
