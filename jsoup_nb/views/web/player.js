/** Where in a log we are. The panes read it, and the controls move it. */

import { Replay } from "./replay.js";

const MILLISECONDS_PER_STEP = 600;

export class Player {
  index = 0;
  /** @type {import("./log.js").Change[]} Those of the current step. */
  changes = [];
  /** @type {(() => void)[]} */
  listeners = [];
  #timer = 0;

  /** @param {import("./log.js").Log} log */
  constructor(log) {
    this.log = log;
    this.replay = new Replay(log);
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

  play() {
    this.#timer = setInterval(() => this.#moveTo(this.index + 1), MILLISECONDS_PER_STEP);
    this.#moveTo(this.atEnd ? 0 : this.index + 1);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  /** @param {number} step */
  #moveTo(step) {
    this.index = Math.max(0, Math.min(step, this.log.length - 1));
    this.replay.goTo(this.index);
    this.changes = this.log.changesIn(this.index);
    if (this.atEnd) this.pause();
    for (const listener of this.listeners) listener();
  }
}
