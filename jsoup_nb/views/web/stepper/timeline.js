/** The whole parse as a strip: insertion modes in colour, errors above it and breakpoints below. */

import { fill, make } from "../kit/dom.js";
import { grouped } from "../kit/text.js";

const MOST_SLICES = 400;
const MOST_MARKS = 150;

/** @type {[RegExp, number][]} Related modes get related hues. */
const HUES = [
  [/^in head/, 305],
  [/^in body/, 255],
  [/^text/, 185],
  [/^in (cell|caption)/, 140],
  [/^in row/, 105],
  [/^in (table body|column)/, 80],
  [/^in table/, 50],
  [/^in (template|frameset)/, 350],
];

/** @param {Player} player @param {HTMLInputElement} slider It lies over the strip. */
export function timeline(player, slider) {
  const { log } = player;
  const [stops, readout] = [make("div", "marks stop-marks"), make("span", "popover readout")];
  slider.addEventListener("pointermove", (event) => read(event.offsetX / slider.offsetWidth));
  const errors = make("div", "marks error-marks", ...marks(player.landmarks.errorSteps));
  const modes = make("div", "modes", ...stretches());
  for (const picture of [errors, modes, stops, readout]) picture.ariaHidden = "true";

  /** @param {string} change */
  function update(change) {
    slider.ariaValueText = describe(player.index);
    if (change === "breakpoints") fill(stops, ...marks(player.stops));
  }

  /** @param {number} step */
  function describe(step) {
    return [`step ${grouped(step)}`, log.modeAt(step), log.errorsIn(step)[0]?.[0]].filter(Boolean).join(" · ");
  }

  /** @param {number} across From 0 to 1. */
  function read(across) {
    across = Math.max(0, Math.min(across, 1));
    readout.textContent = describe(Math.round(across * (log.length - 1)));
    Object.assign(readout.style, { left: `${100 * across}%`, translate: `${-100 * across}%` });
  }

  /** @param {number[]} steps */
  function marks(steps) {
    const last = Math.max(1, log.length - 1);
    const spaced = new Map(steps.map((step) => [Math.round((MOST_MARKS * step) / last), step]));
    return [...spaced.values()].map((step) => {
      const mark = make("i", "");
      mark.style.left = `${(100 * step) / last}%`;
      return mark;
    });
  }

  function stretches() {
    const slices = Math.min(log.length, MOST_SLICES);
    /** @type {{mode: string, size: number}[]} */
    const runs = [];
    for (let slice = 0; slice < slices; slice++) {
      const mode = log.modeAt(Math.floor((slice * log.length) / slices)) ?? "XML has no insertion modes";
      if (runs.at(-1)?.mode !== mode) runs.push({ mode, size: 0 });
      runs[runs.length - 1].size += slice === 0 || slice === slices - 1 ? 0.5 : 1; // the ends are at the edges
    }
    return runs.map(({ mode, size }) => {
      const stretch = make("span", "stretch", make("span", "one-line", mode));
      const hue = HUES.find(([pattern]) => pattern.test(mode))?.[1];
      stretch.style.flexGrow = `${2 * size}`;
      stretch.style.background = hue ? `oklch(0.72 0.15 ${hue} / 0.42)` : "#8883";
      return stretch;
    });
  }
  return { element: make("div", "timeline", errors, modes, stops, slider, readout), update };
}
