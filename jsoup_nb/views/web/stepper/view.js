/** The stepper: it puts the parts together, and keeps them in step with the model. */

import { button, disclosure, fill, icon, make } from "../kit/dom.js";
import { keepingFocus, keyList, listenToKeys } from "../kit/keys.js";
import { IndexSync } from "../kit/playback.js";
import { widgetRoot } from "../kit/widget.js";
import { controls } from "./controls.js";
import { drawingOfParse } from "./drawing.js";
import { findingsPane } from "./findings-pane.js";
import { Links } from "./links.js";
import { Log } from "./log.js";
import { builderPane, tokenizerPane } from "./machine-panes.js";
import { pageOfParse } from "./page.js";
import { KEYS, Player } from "./player.js";
import { copyAsPython } from "./python.js";
import { sourceOfParse } from "./source.js";
import { statesOfParse } from "./states.js";
import { stepPane } from "./step-pane.js";
import { withTabs } from "./tabs.js";
import { treeOfParse } from "./tree.js";
import { whyPane } from "./why-pane.js";

const CORNERS = "M2 2h5v1.6H3.6V7H2zM14 2v5h-1.6V3.6H9V2zM2 14V9h1.6v3.4H7V14zM14 14H9v-1.6h3.4V9H14z";

export class StepperView {
  #board = make("div", "board", make("p", "faint", "Loading the trace…"));
  #detail = button("", "Show or hide the details", () => this.#set("simple", !this.#model.get("simple")));
  #path = make("span", "path");
  /** @type {Player | undefined} */
  #player;
  #sync;
  #setup;
  #model;
  #kernel;

  /** @param {Model} model @param {Kernel} kernel @param {import("./setup.js").Setup} [setup] It needs a kernel. */
  constructor(model, kernel, setup) {
    this.#model = model;
    this.#kernel = kernel;
    this.#sync = new IndexSync(model);
    this.#setup = setup;
    const lead = setup?.element ?? make("span", "faint lead", model.get("title"));
    const copy = !setup && model.get("_is_edited") && copyAsPython(() => this.#player?.log.header);
    // The editor lies over the source pane but is not rebuilt with it, so typing is never interrupted.
    const frame = make(
      "div",
      "frame",
      make("div", "bar setup", lead, copy, this.#tools(), setup?.remarks, this.#path),
      this.#board,
      setup?.editor,
    );
    this.element = widgetRoot("stepper", "Parser stepper", kernel.note, frame);
    listenToKeys(this.element, KEYS, () => this.#player);
    setup?.takeUndoKeys(this.element);
    model.on("change:_log", () => this.#load());
    model.on("change:breakpoints", () => this.#player?.setBreakpoints(model.get("breakpoints")));
    model.on("change:simple", () => this.#showDetail());
    model.on("change:tabs", () => this.#player?.tell("tabs"));
    this.#showDetail();
    this.#load();
  }

  stop() {
    this.#player?.pause();
  }

  async #load() {
    const bytes = this.#model.get("_log");
    this.stop();
    this.#sync.playback = undefined;
    const [log] = await Promise.all([Log.unpack(bytes), this.#setup?.load()]);
    if (bytes !== this.#model.get("_log")) return; // a newer one is on its way
    const { speed = 1, stride = "state" } = this.#player ?? {};
    const player = (this.#player = Object.assign(new Player(log), { speed, stride }));
    const board = make("div", "board");
    const links = new Links(player, board);
    const parts = this.#parts(player, links);
    fill(board, ...parts.map((part) => part.element));
    keepingFocus(this.element, () => this.#board.replaceWith(board));
    this.#board = board;
    this.#path.textContent = log.header.caption;
    player.replay.goTo(player.last); // once through now, so that no later jump is the slow first one
    player.listeners.push((change) => {
      keepingFocus(this.element, () => parts.forEach((part) => part.update(change)));
      if (change === "breakpoints") this.#set("breakpoints", [...player.breakpoints.keys()]);
    });
    this.#sync.attach(player);
    player.setBreakpoints(this.#model.get("breakpoints"));
    this.#setup?.show(player);
  }

  /** @param {Player} player @param {Links} links @returns {import("./tabs.js").View[]} */
  #parts(player, links) {
    const [kernel, model] = [this.#kernel, this.#model];
    const states = {
      title: "States",
      names: ["states", "modes"],
      make: () => statesOfParse(player, kernel, model),
    };
    const drawing = { title: "Drawing", names: ["drawing"], make: () => drawingOfParse(player, links) };
    const page = { title: "Page", names: ["page"], make: () => pageOfParse(player, links) };
    /** A finding's answer is its line, where there is an editor to fix it in. @param {HTMLElement} why */
    const reveal = (why) => {
      const start = links.chosen?.finding?.start;
      const answer = (start !== undefined && this.#setup?.showInEditor(player.log.unitsAt(start))) || why;
      queueMicrotask(() => answer.scrollIntoView({ block: "nearest" })); // once the other panes have their sizes
    };
    return [
      controls(player),
      sourceOfParse(player, links),
      withTabs(stepPane(player, links), [states], model),
      withTabs(treeOfParse(player, links), player.log.header.xml ? [drawing] : [drawing, page], model),
      whyPane(player, links, kernel, reveal),
      findingsPane(player, links, kernel),
      tokenizerPane(player, links),
      builderPane(player, links),
    ];
  }

  /** @param {string} trait @param {unknown} value */
  #set(trait, value) {
    if (`${value}` === `${this.#model.get(trait)}`) return;
    this.#model.set(trait, value);
    this.#model.save_changes();
    this.#showDetail();
  }

  #showDetail() {
    const isSimple = this.element.classList.toggle("jnb-simple", Boolean(this.#model.get("simple")));
    this.#detail.ariaLabel = this.#detail.textContent = isSimple ? "Full view" : "Simple view";
  }

  #tools() {
    const keys = keyList([
      ...KEYS,
      [["↑", "↓", "Enter"], "Choose a node, in the tree"],
      [["Esc"], "Leave the stepper"],
    ]);
    const help = disclosure("Keys", "Show the keys", keys);
    const enlarge = button(icon(CORNERS), "Full screen", () =>
      document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen(),
    );
    return make("span", "tools", make("span", "group", this.#detail, help, enlarge), keys);
  }
}
