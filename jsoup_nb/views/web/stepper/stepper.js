/** The stepper: it puts the parts together, and keeps them in step with the model. */

import { Controls } from "./controls.js";
import { button, fill, icon, make, uniqueId } from "../kit/dom.js";
import { FindingsPane } from "./findings-pane.js";
import { keepingFocus, keyList, listenToKeys } from "./keys.js";
import { Links } from "./links.js";
import { Log } from "./log.js";
import { BuilderPane, TokenizerPane } from "./machine-panes.js";
import { Player } from "./player.js";
import { Setup } from "./setup.js";
import { SourcePane } from "./source-pane.js";
import { StepPane } from "./step-pane.js";
import { Timeline } from "./timeline.js";
import { TreePane } from "./tree-pane.js";
import { WhyPane } from "./why-pane.js";

/**
 * @typedef {object} Model The part of anywidget's model that we use. A saved page has no `send`.
 * @property {(trait: string) => any} get
 * @property {(trait: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: (message: any) => void) => void} on
 * @property {(message: object) => void} [send]
 */

const CORNERS = "M2 2h5v1.6H3.6V7H2zM14 2v5h-1.6V3.6H9V2zM2 14V9h1.6v3.4H7V14zM14 14H9v-1.6h3.4V9H14z";

export class StepperView {
  #board = make("div", "board", make("p", "faint", "Loading the trace…"));
  /** @type {Player | undefined} */
  #player;
  /** @type {import("./player.js").Pace} */
  #pace = { stride: "state", speed: 1 };
  /** @type {Map<string, (answer: string) => void>} Other views of the model hear the answers too. */
  #questions = new Map();
  #isSyncing = false;
  #setup;
  #model;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    const setup = (this.#setup = model.send
      ? new Setup(model.get("_puzzles"), (parse) =>
          this.#ask({ parse }).then((problem) => setup?.answered(problem)),
        )
      : undefined);
    // The editor lies over the source pane but is not rebuilt with it, so typing is never interrupted.
    const frame = make("div", "frame", this.#board, setup?.editor);
    this.element = make("div", "widget stepper", frame);
    const lead = setup?.element ?? make("b", "", document.title);
    frame.prepend(make("div", "bar setup", lead, this.#tools(), setup?.remarks));
    this.element.classList.add("jnb", "tex2jax_ignore", "mathjax_ignore");
    Object.assign(this.element, { role: "group", ariaLabel: "Parser stepper" });
    listenToKeys(this.element, () => this.#player);
    model.on("change:_log", () => this.#load());
    model.on("change:index", () => this.#follow());
    model.on("change:_jumps", () => this.#follow(true));
    model.on("change:breakpoints", () => this.#follow());
    model.on("msg:custom", ({ id, answer }) => this.#questions.get(id)?.(answer));
    this.#load();
  }

  stop() {
    this.#player?.pause();
  }

  async #load() {
    const bytes = this.#model.get("_log");
    this.stop();
    this.#player = undefined;
    const log = await Log.unpack(bytes);
    if (bytes !== this.#model.get("_log")) return; // a newer one is on its way
    const player = new Player(log, this.#pace);
    const board = make("div", "board");
    const links = new Links(player, board);
    const kinds = [Controls, Timeline, SourcePane, StepPane, TreePane, TokenizerPane, BuilderPane, FindingsPane];
    const parts = [
      ...kinds.map((Part) => new Part(player, links)),
      new WhyPane(player, links, (why) => this.#ask({ why })),
    ];
    fill(board, ...parts.map((part) => part.element));
    keepingFocus(this.element, () => this.#board.replaceWith(board));
    this.#board = board;
    player.setBreakpoints(this.#model.get("breakpoints"));
    player.goTo(Infinity); // once through now, so that no later jump is the slow first one
    const redraw = () => parts.forEach((part) => part.update());
    player.listeners.push(
      () => keepingFocus(this.element, redraw),
      () => this.#report(player),
    );
    player.goTo(this.#model.get("index"));
    this.#player = player;
    this.#setup?.show(log.header);
  }

  /** @param {boolean} pauses Python chose a step, though perhaps the one on show. */
  #follow(pauses = false) {
    const [player, index, breakpoints] = [this.#player, this.#model.get("index"), this.#model.get("breakpoints")];
    if (!player || this.#isSyncing) return;
    this.#isSyncing = true;
    if (`${[...player.breakpoints.keys()]}` !== `${breakpoints}`) player.setBreakpoints(breakpoints);
    if (pauses || player.index !== index) player.goTo(index);
    this.#isSyncing = false;
  }

  /** @param {Player} player */
  #report(player) {
    if (this.#isSyncing) return;
    const values = Object.entries({ index: player.index, breakpoints: [...player.breakpoints.keys()] });
    const changed = values.filter(([trait, value]) => `${value}` !== `${this.#model.get(trait)}`);
    this.#isSyncing = true;
    for (const [trait, value] of changed) this.#model.set(trait, value);
    if (changed.length && player.playing) this.#model.set("_played", [this.#model.get("_jumps"), player.index]);
    this.#isSyncing = false;
    if (changed.length) this.#model.save_changes();
  }

  /** @param {object} question @returns {Promise<string>} */
  #ask(question) {
    const id = uniqueId();
    this.#model.send?.({ id, ...question });
    return new Promise((resolve) => this.#questions.set(id, resolve)).finally(() => this.#questions.delete(id));
  }

  #tools() {
    const keys = Object.assign(keyList(), { hidden: true });
    const help = button("Keys", "Show the keys", () => {
      keys.hidden = !keys.hidden;
      help.ariaExpanded = `${!keys.hidden}`;
    });
    const enlarge = button(icon(CORNERS), "Full screen", () =>
      document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen(),
    );
    return make("span", "tools", make("span", "group", help, enlarge), keys);
  }
}

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const view = new StepperView(model);
  el.append(view.element);
  return () => view.stop();
}

export default { render };
