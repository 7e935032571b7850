/** The traversal stepper as a widget: its controls and keys, and keeping `index` in step with the kernel. */

import { button, fill, icon, labelled, make } from "../kit/dom.js";
import { TraversalLog } from "./log.js";
import { TraversalPicture, visitAt } from "./picture.js";

/**
 * @typedef {object} Model The part of anywidget's model that we use.
 * @property {(trait: string) => any} get
 * @property {(trait: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 */

const WALK_ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10 2.5 11.5 4l-4 4 4 4-1.5 1.5L4.5 8z",
  play: "M4 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  forward: "M6 2.5 4.5 4l4 4-4 4L6 13.5 11.5 8z",
  over: "M1 9a7 7 0 0 1 11.6-4.2L14.5 3v6h-6l2.7-2.8A5 5 0 0 0 3 9zM8 10.5a2 2 0 1 0 .01 0z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
};
const MILLISECONDS_PER_VISIT = { Slow: 1500, Normal: 700, Fast: 150 };
const REPORT_DELAY = 60;

class TraversalView {
  index = -1;
  #timer = 0;
  #slider = labelled(make("input", "walk-slider"), "Visit");
  #speed = labelled(make("select", "walk-speed"), "Speed");
  #counter = make("span", "walk-counter");
  #play = button(icon(WALK_ICONS.play), "Play", () => this.#togglePlay());
  #scene;
  #picture;
  #log;
  #onMove;

  /** @param {import("./picture.js").Scene} scene @param {() => void} onMove */
  constructor(scene, onMove) {
    this.#scene = scene;
    this.#onMove = onMove;
    this.#picture = new TraversalPicture(scene, (index) => this.goTo(index));
    this.#log = new TraversalLog(scene, (index) => this.goTo(index));
    const stage = make("div", "walk-stage", this.#picture.element, this.#log.element);
    this.element = make("div", "traversal", this.#controls(), this.#log.status, stage);
    this.element.classList.add("jnb", "tex2jax_ignore", "mathjax_ignore");
    this.element.classList.toggle("jnb-walk-wide", scene.width > 620);
    Object.assign(this.element, { tabIndex: 0, role: "group", ariaLabel: "Traversal stepper" });
    this.element.dataset.lmSuppressShortcuts = "true"; // JupyterLab's own way to leave keys to a widget
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  get #last() {
    return this.#scene.visits.length - 1;
  }

  /** @param {number} index */
  goTo(index) {
    this.pause();
    this.#moveTo(index);
  }

  pause() {
    if (this.#timer) this.#setTimer(0);
  }

  redraw() {
    this.#picture.show(this.index);
    this.#log.show(this.index);
  }

  #controls() {
    Object.assign(this.#slider, { type: "range", min: 0, max: this.#last });
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    for (const [name, delay] of Object.entries(MILLISECONDS_PER_VISIT))
      this.#speed.add(new Option(name, String(delay), false, name === "Normal"));
    this.#speed.addEventListener("change", () => this.#timer && this.#run());
    const buttons = make(
      "span",
      "walk-buttons",
      button(icon(WALK_ICONS.first), "First visit", () => this.goTo(0)),
      button(icon(WALK_ICONS.back), "Back", () => this.goTo(this.index - 1)),
      this.#play,
      button(icon(WALK_ICONS.forward), "Forward", () => this.goTo(this.index + 1)),
      button(icon(WALK_ICONS.over), "Step over", () => this.goTo(this.#over())),
      button(icon(WALK_ICONS.last), "Last visit", () => this.goTo(this.#last)),
    );
    return make("div", "walk-controls", buttons, this.#speed, this.#slider, this.#counter);
  }

  /** The next visit that is neither below this node nor in the same fold. */
  #over() {
    const { event, depth, box } = visitAt(this.#scene, this.index);
    const isFold = this.#scene.boxes[box]?.kind === "fold";
    let index = this.index + 1;
    for (; index < this.#last; index++) {
      const visit = visitAt(this.#scene, index);
      if (isFold ? visit.box !== box && visit.box >= 0 : event === "tail" || visit.depth <= depth) break;
    }
    return index;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    event.stopPropagation();
    if (event.key === "Escape") return this.#leave();
    if (event.target === this.#speed || (event.key === " " && event.target instanceof HTMLButtonElement)) return;
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.goTo(this.index - 1),
      ArrowRight: () => this.goTo(event.shiftKey ? this.#over() : this.index + 1),
      Home: () => this.goTo(0),
      End: () => this.goTo(this.#last),
      " ": () => this.#togglePlay(),
    };
    if (event.key in actions) event.preventDefault();
    actions[event.key]?.();
  }

  /** Hands the keyboard back to the notebook. */
  #leave() {
    const outer = this.element.closest(".jp-Cell") ?? this.element.parentElement?.closest("[tabindex]");
    if (outer instanceof HTMLElement) outer.focus({ preventScroll: true });
  }

  #togglePlay() {
    if (this.#timer) return this.pause();
    this.#run();
    this.#moveTo(this.index === this.#last ? 0 : this.index + 1);
  }

  #run() {
    this.#setTimer(setInterval(() => this.#moveTo(this.index + 1), Number(this.#speed.value)));
  }

  /** @param {number} timer */
  #setTimer(timer) {
    clearInterval(this.#timer);
    this.#timer = timer;
    fill(labelled(this.#play, timer ? "Pause" : "Play"), icon(timer ? WALK_ICONS.pause : WALK_ICONS.play));
    this.#log.status.ariaLive = timer ? "off" : "polite"; // a screen reader could not keep up
  }

  /** @param {number} index */
  #moveTo(index) {
    this.index = Math.max(0, Math.min(index, this.#last));
    if (this.index === this.#last) this.pause();
    const [now, all] = [this.index + 1, this.#last + 1].map((number) => number.toLocaleString("en"));
    fill(this.#counter, "visit ", make("b", "", now), ` of ${all}`);
    this.#counter.style.minWidth = `${2 * all.length + 8}ch`; // so that the slider keeps its length
    this.#slider.valueAsNumber = this.index;
    this.#slider.ariaValueText = this.#counter.textContent;
    this.redraw();
    this.#onMove();
  }
}

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  let report = 0;
  const view = new TraversalView(model.get("_scene"), () => {
    clearTimeout(report);
    report = setTimeout(() => {
      if (view.index === model.get("index")) return;
      model.set("index", view.index);
      model.save_changes();
    }, REPORT_DELAY);
  });
  const follow = () => view.index !== model.get("index") && view.goTo(model.get("index"));
  el.append(view.element);
  follow();
  model.on("change:index", follow);
  // Nothing can be scrolled into view until the widget has a size.
  const sizes = new ResizeObserver(() => view.redraw());
  sizes.observe(view.element);
  return () => {
    view.pause();
    clearTimeout(report);
    sizes.disconnect();
    model.off("change:index", follow);
  };
}

export default { render };
