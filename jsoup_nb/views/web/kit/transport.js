/** The buttons, speed, slider and counter of a playback. Each widget lays them out. */

import { button, fill, icon, labelled, make, menu } from "./dom.js";
import { grouped } from "./text.js";

const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10 2.5 11.5 4l-4 4 4 4-1.5 1.5L4.5 8z",
  play: "M4 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  forward: "M6 2.5 4.5 4l4 4-4 4L6 13.5 11.5 8z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
};
const SPEEDS = [0.5, 1, 2, 4, 16];

export class Transport {
  counter = make("span", "counter");
  speed = labelled(menu(SPEEDS.map((each) => [`${each}`, `${each}×`])), "Speed");
  #play;
  #playback;
  #unit;

  /** @param {Playback} playback @param {string} unit What a step is called. */
  constructor(playback, unit) {
    this.#playback = playback;
    this.#unit = unit;
    this.#play = button(icon(ICONS.play), "Play", () => playback.togglePlay());
    this.buttons = make(
      "span",
      "group",
      button(icon(ICONS.first), `First ${unit}`, () => playback.goTo(0)),
      button(icon(ICONS.back), "Back", () => playback.goTo(playback.next(-1))),
      this.#play,
      button(icon(ICONS.forward), "Forward", () => playback.goTo(playback.next(1))),
      button(icon(ICONS.last), `Last ${unit}`, () => playback.goTo(Infinity)),
    );
    this.speed.value = `${playback.speed}`;
    this.speed.addEventListener("change", () => playback.setSpeed(Number(this.speed.value)));
    const ariaLabel = unit[0].toUpperCase() + unit.slice(1);
    this.slider = make("input", "slider", { type: "range", min: "0", max: `${playback.last}`, ariaLabel });
    this.slider.addEventListener("input", () => playback.goTo(this.slider.valueAsNumber));
    this.counter.style.minWidth = `${2 * grouped(playback.last).length + unit.length + 4}ch`; // so that its neighbours keep still
  }

  update() {
    const { index, last, playing } = this.#playback;
    fill(this.counter, `${this.#unit} `, make("b", "index", grouped(index)), ` of ${grouped(last)}`);
    this.slider.valueAsNumber = index;
    const action = playing ? "Pause" : "Play";
    if (this.#play.title !== action) fill(labelled(this.#play, action), icon(playing ? ICONS.pause : ICONS.play));
  }
}
