/** A place among some steps, which can be moved or played. Steps count from 0, as `index` does in Python. */

const MILLISECONDS_PER_STEP = 800;

export class Playback {
  index = 0;
  speed = 1;
  /** Play waits while this is set. */
  isHeld = false;
  /** @type {((change: string) => void)[]} Each is told which field changed, such as "index". */
  listeners = [];
  #timer = 0;

  /** @param {number} length */
  constructor(length) {
    this.last = length - 1;
  }

  get playing() {
    return this.#timer !== 0;
  }

  /** The step that Forward or Back goes to. @param {1 | -1} direction */
  next(direction) {
    return this.index + direction;
  }

  /** Called at each new step, before the listeners. Returns whether Play stops there. */
  arrive() {
    return false;
  }

  /** @param {number} step */
  goTo(step) {
    this.pause();
    this.#moveTo(step);
  }

  togglePlay() {
    if (this.playing) return this.goTo(this.index);
    this.#startTimer();
    this.#moveTo(this.index === this.last ? 0 : this.next(1));
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    if (this.playing) this.#startTimer();
  }

  /** @param {string} change */
  tell(change) {
    for (const listener of this.listeners) listener(change);
  }

  #startTimer() {
    this.pause();
    this.#timer = setInterval(() => this.isHeld || this.#moveTo(this.next(1)), MILLISECONDS_PER_STEP / this.speed);
  }

  /** @param {number} step */
  #moveTo(step) {
    this.index = Math.max(0, Math.min(step, this.last));
    if (this.arrive() || this.index === this.last) this.pause();
    this.tell("index");
  }
}

/** Keeps the model's `index` and a playback's the same; `widgets/playing.py` is the other half. */
export class IndexSync {
  /** @type {Playback | undefined} */
  playback;
  #isFollowing = false;
  #model;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    const follow = () => {
      this.#isFollowing = true; // the index may belong to steps that are about to replace these
      this.playback?.goTo(model.get("index"));
      this.#isFollowing = false;
    };
    model.on("change:index", () => this.playback?.index === model.get("index") || follow());
    model.on("change:_jumps", follow); // Python chose a step, though perhaps the one on show
  }

  /** @param {Playback} playback */
  attach(playback) {
    const model = this.#model;
    (this.playback = playback).goTo(model.get("index"));
    playback.listeners.push((change) => {
      if (change !== "index" || this.#isFollowing || playback.index === model.get("index")) return;
      model.set("index", playback.index);
      if (playback.playing) model.set("_played", [model.get("_jumps"), playback.index]);
      model.save_changes();
    });
  }
}
