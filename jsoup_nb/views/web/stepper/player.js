/** Where in a log we are. The panes read it, and the controls move it. */

import { adoptionAt } from "./adoption.js";
import { stepsAt } from "./breakpoints.js";
import { Landmarks } from "./landmarks.js";
import { Replay } from "./replay.js";
import { countPassing } from "../kit/search.js";

/**
 * @typedef {"state" | "token" | "repair" | "breakpoint"} Stride
 * @typedef {{stride: Stride, speed: number}} Pace It outlives a player, when the source is edited.
 */

const MILLISECONDS_PER_STEP = 800;

export class Player {
  index = 0;
  /** Counts the moves, so that a pane can tell one from a change of pace or of breakpoints. */
  moves = 0;
  /** Play waits while this is set. */
  isHeld = false;
  /** @type {import("./log.js").Change[]} Those of the current step. */
  changes = [];
  /** @type {import("./adoption.js").Adoption | null} */
  adoption = null;
  /** @type {Map<string, number[]>} Each with the steps that it stops at. */
  breakpoints = new Map();
  /** @type {number[]} Those of all breakpoints, in order. */
  stops = [];
  /** @type {(() => void)[]} */
  listeners = [];
  #timer = 0;

  /** @param {import("./log.js").Log} log @param {Pace} pace */
  constructor(log, pace) {
    this.log = log;
    this.pace = pace;
    this.replay = new Replay(log);
    this.landmarks = new Landmarks(log);
  }

  get playing() {
    return this.#timer !== 0;
  }

  get atEnd() {
    return this.index === this.log.length - 1;
  }

  /** @param {number} step */
  goTo(step) {
    this.pause();
    this.#moveTo(step);
  }

  /** @param {1 | -1} direction @param {Stride} stride */
  move(direction, stride = this.pace.stride) {
    this.goTo(this.#next(direction, stride));
  }

  togglePlay() {
    if (this.playing) return this.goTo(this.index);
    this.#startTimer();
    if (this.atEnd) this.#moveTo(0);
    else this.#tick();
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  /** @param {Partial<Pace>} change */
  setPace(change) {
    Object.assign(this.pace, change);
    if (this.playing) this.#startTimer();
    this.#tell();
  }

  /** @param {string[]} names */
  setBreakpoints(names) {
    const steps = (/** @type {string} */ name) =>
      this.breakpoints.get(name) ?? stepsAt(this.log, this.landmarks, name);
    this.breakpoints = new Map(names.map((name) => [name, steps(name)]));
    this.stops = [...this.breakpoints.values()].flat().sort((a, b) => a - b);
    this.#tell();
  }

  /** @param {string} name */
  toggleBreakpoint(name) {
    const others = [...this.breakpoints.keys()].filter((each) => each !== name);
    this.setBreakpoints(this.breakpoints.has(name) ? others : [...others, name]);
  }

  /** The breakpoints that the current step is at. */
  get hits() {
    const hitsHere = (/** @type {number[]} */ steps) => beyond(steps, this.index - 1, 1) === this.index;
    return [...this.breakpoints].filter(([, steps]) => hitsHere(steps)).map(([name]) => name);
  }

  /** No stride passes a breakpoint. @param {1 | -1} direction @param {Stride} stride */
  #next(direction, stride) {
    const { tokenSteps, repairSteps } = this.landmarks;
    const steps = { state: [this.index + direction], token: tokenSteps, repair: repairSteps, breakpoint: [] }[
      stride
    ];
    const candidates = [steps, this.stops].map((each) => beyond(each, this.index, direction));
    return direction > 0 ? Math.min(...candidates) : Math.max(...candidates);
  }

  #startTimer() {
    this.pause();
    this.#timer = setInterval(() => this.isHeld || this.#tick(), MILLISECONDS_PER_STEP / this.pace.speed);
  }

  #tick() {
    const step = this.#next(1, this.pace.stride);
    if (step === beyond(this.stops, this.index, 1)) this.pause();
    this.#moveTo(step);
  }

  /** @param {number} step */
  #moveTo(step) {
    this.index = Math.max(0, Math.min(step, this.log.length - 1));
    this.moves++;
    this.replay.goTo(this.index);
    this.changes = this.log.changesIn(this.index);
    this.adoption = adoptionAt(this.log, this.index);
    if (this.atEnd) this.pause();
    this.#tell();
  }

  #tell() {
    for (const listener of this.listeners) listener();
  }
}

/** The nearest of some sorted steps in that direction. @param {number[]} steps @param {number} from @param {1 | -1} direction */
function beyond(steps, from, direction) {
  const behind = countPassing(steps.length, (at) => (direction > 0 ? steps[at] <= from : steps[at] < from));
  return steps[direction > 0 ? behind : behind - 1] ?? direction * Infinity;
}
