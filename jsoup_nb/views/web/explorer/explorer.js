/** The explorer as a widget. The kernel runs the queries; this shows its answers and steps through them. */

import { button, fill, icon, make, removable } from "../kit/dom.js";
import { grouped, message } from "../kit/text.js";
import { unpacked } from "../kit/unpack.js";
import { widget, widgetRoot } from "../kit/widget.js";
import { adviceLines, matchCount } from "./advice.js";
import { exploredPage } from "./page.js";
import { exploredNodes, exploredSource } from "./panes.js";
import { pointedTable } from "./table.js";
import { ExploredTree } from "./tree.js";

const PAUSE_BEFORE_WHY = 350; // milliseconds; half-typed names match nothing, and need no reason
const PAUSE_BEFORE_SELECTOR = 60;
const PAUSE_BEFORE_STORY = 150;
const ROWS_OF_PANES = { fewest: 8, most: 13 };

class ExplorerView {
  #box = make("input", "field query-box", {
    type: "text",
    ariaLabel: "Selector",
    placeholder: "Type a selector, such as li > a, or some text that you see",
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
  });
  #count = make("span", "match-count", { role: "status" });
  #steppers = [
    button(icon("M8 4l6 7H2z"), "Previous match", () => this.#advance(-1)),
    button(icon("M8 12L2 5h12z"), "Next match", () => this.#advance(1)),
  ];
  #advice = make("div", "advice-lines", { role: "status" });
  #panesElement = make("div", "explorer-panes", make("p", "faint", "Loading the tree…"));
  #picks = make("div", "bar");
  #table = pointedTable();
  /** @type {{element: HTMLElement, update(focus: number): void, say?(text: string): void}[]} */
  #panes = [];
  /** @type {ExploredTree | null} */
  #tree = null;
  /** @type {string | null} The query whose matches are lit. */
  #litFor = null;
  #story = make("div", "explorer-story", { role: "note" });
  /** @type {number | null} The node that the story is of. */
  #told = null;
  #forAdvice;
  #forStory;
  #model;
  #kernel;

  /** @param {Model} model @param {Kernel} kernel */
  constructor(model, kernel) {
    this.#model = model;
    this.#kernel = kernel;
    this.#forAdvice = kernel.latestOnly((reply) => this.#advise(reply));
    this.#forStory = kernel.latestOnly(({ story, problem }) =>
      fill(this.#story, make("b", "", "Why "), ...message(story ?? problem ?? "")),
    );
    const bar = make("div", "bar", this.#box, this.#count, make("span", "group", ...this.#steppers));
    const strip = make("div", "advice-strip", this.#advice, this.#picks);
    this.element = widgetRoot(
      "explorer",
      "Selector explorer",
      kernel.note,
      bar,
      strip,
      this.#panesElement,
      this.#table.element,
      this.#story,
    );
    this.element.tabIndex = -1;
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || event.target instanceof HTMLButtonElement) return;
      this.#advance(event.shiftKey ? -1 : 1);
    });
    this.element.addEventListener("focusin", ({ relatedTarget }) => {
      const isFromOutside = !(relatedTarget instanceof Node && this.element.contains(relatedTarget));
      if (isFromOutside) kernel.ask({ ask: "edits" });
    });
    this.#box.addEventListener("input", () => this.#submit(this.#box.value));
    model.on("msg:custom", ({ progress }) => progress && this.#panes[0]?.say?.(progress));
    model.on("change:query", () => this.#showQuery());
    model.on("change:_answer", () => this.#showAnswer());
    model.on("change:_tree", () => this.#load());
    this.#showQuery();
    this.#load();
  }

  stop() {
    this.#forAdvice.cancel();
  }

  async #load() {
    const bytes = this.#model.get("_tree");
    const tree = new ExploredTree(await unpacked(bytes).json());
    if (bytes !== this.#model.get("_tree")) return; // a newer one is on its way
    const actions = { point: this.#point.bind(this), choose: this.#choose.bind(this), pick: this.#pick.bind(this) };
    const kinds = [...(tree.isXml ? [] : [exploredPage]), exploredNodes, exploredSource];
    const panes = kinds.map((pane) => pane(tree, actions, this.#kernel));
    for (const { element } of panes) element.onpointerleave = () => this.#point(-1, element);
    const rows = Math.max(ROWS_OF_PANES.fewest, Math.min(tree.nodes.length, ROWS_OF_PANES.most));
    this.#panesElement.style.setProperty("--rows", `${rows}`);
    fill(this.#panesElement, ...panes.map((pane) => pane.element));
    [this.#tree, this.#panes, this.#litFor, this.#told] = [tree, panes, null, null];
    for (const pane of panes) pane.update(tree.opening);
    this.#showAnswer();
  }

  /** @param {string} query */
  async #submit(query) {
    this.#model.set("query", query);
    this.#model.save_changes();
    const { problem } = await this.#kernel.ask({ ask: "edits" });
    if (!problem) return;
    this.#tree?.light([]); // they were another query's
    this.#litFor = null;
    this.#advise({ problem });
    this.#update();
  }

  /** @param {Reply} reply */
  #advise(reply) {
    fill(this.#advice, ...adviceLines(reply, (query) => (this.#box.focus(), this.#submit(query))));
  }

  #showQuery() {
    const query = this.#model.get("query").replace(/[\r\n]/g, " "); // a box would drop these, and join the words
    if (this.#box.value !== query) this.#box.value = query;
    this.stop();
    this.#showAnswer(); // it may have been typed and taken back, and then no new answer comes
  }

  #showAnswer() {
    const tree = this.#tree;
    const { version, query, matched, rows, isWrong, said, picks, table, items } = this.#model.get("_answer");
    const isCurrent = query === this.#model.get("query");
    if (!tree || tree.version !== version || (!isCurrent && this.#kernel.isGone)) return;
    if (matched !== this.#litFor) tree.light(rows);
    this.#litFor = matched;
    tree.picks = picks;
    tree.items = items;
    this.#table.show(table);
    const chips = tree.picks.map(([node, isWanted, face]) =>
      removable(isWanted ? "example" : "left-out", `Forget ${face}`, () => this.#pick(node, false), face),
    );
    fill(this.#picks, ...chips);
    this.stop();
    this.#box.ariaInvalid = `${isWrong}`;
    this.#advise({ said });
    if (isCurrent && matched && !isWrong && !rows.length)
      this.#forAdvice.ask({ ask: "why", version }, PAUSE_BEFORE_WHY);
    this.#update();
  }

  /** @param {number} node */
  #choose(node) {
    if (!this.#tree) return;
    this.#tree.chosen = node;
    fill(this.#advice, make("div", "faint", "Asking the kernel for its selector…"));
    this.#forAdvice.ask({ ask: "selector", version: this.#tree.version, row: node }, PAUSE_BEFORE_SELECTOR);
    this.#update(true);
  }

  /** @param {number} node @param {HTMLElement} from It is not redrawn, or a click on it could be lost. */
  #point(node, from) {
    if (!this.#tree || this.#tree.pointed === node) return;
    this.#tree.pointed = node;
    for (const pane of this.#panes) {
      if (pane.element !== from) pane.update(node);
      else if (from.matches(".jnb-page-pane")) pane.update(-1);
    }
  }

  /** @param {number} node @param {boolean} isLeftOut */
  async #pick(node, isLeftOut) {
    const tree = this.#tree;
    if (!tree) return;
    const question = { ask: "pick", version: tree.version, row: node, isWanted: !isLeftOut };
    const { problem } = await this.#kernel.ask(question);
    if (problem) this.#advise({ problem });
    if (tree !== this.#tree) return; // it was edited, and that row is now another node
    tree.chosen = node;
    this.#update(true);
  }

  /** @param {1 | -1} direction */
  #advance(direction) {
    if (!this.#tree?.matches.length) return;
    this.#tree.advance(direction);
    this.#showAnswer(); // what was offered was for the node that is now left
  }

  /** @param {boolean} wasClicked Only then is the node's story asked for, since that takes a trace. */
  #update(wasClicked = false) {
    if (!this.#tree) return;
    const { matches, chosen, version } = this.#tree;
    const position = matches.indexOf(chosen) + 1;
    if (chosen !== this.#told) {
      this.#told = wasClicked ? chosen : null;
      this.#forStory.cancel();
      fill(this.#story);
      if (wasClicked) this.#forStory.ask({ ask: "story", version, row: chosen }, PAUSE_BEFORE_STORY);
    }
    const which = position && matches.length > 1 ? `${grouped(position)} of ` : "";
    this.#count.textContent = this.#litFor ? which + matchCount(matches.length) : "";
    for (const stepper of this.#steppers) stepper.disabled = !matches.length;
    for (const pane of this.#panes) pane.update(chosen);
  }
}

export default widget(ExplorerView, ["_answer"]);
