/** The explorer as a widget. The kernel runs the queries; this shows its answers and steps through them. */

import { button, fill, icon, make } from "../kit/dom.js";
import { Advice, matchCount } from "./advice.js";
import { ExplorerSourcePane } from "./source-pane.js";
import { ExplorerTreePane } from "./tree-pane.js";
import { ExploredTree } from "./tree.js";
import { grouped } from "../kit/text.js";

/**
 * @typedef {object} Model The part of anywidget's model that we use.
 * @property {(trait: string) => any} get
 * @property {(trait: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(message: object) => void} send
 * @property {(event: string, listener: (message: any) => void) => void} on
 */

const PAUSE_BEFORE_WHY = 350; // milliseconds; half-typed names match nothing, and need no reason
const PAUSE_BEFORE_SELECTOR = 60; // so that a held arrow key asks once
const WAITING = "Waiting for the kernel, which runs the queries. It may be busy or stopped.";
const ROWS_OF_PANES = { fewest: 8, most: 22 };

class ExplorerView {
  #box = Object.assign(make("input", "field query-box"), {
    type: "text",
    ariaLabel: "Selector",
    placeholder: "Type a selector, such as li > a",
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
  });
  #count = Object.assign(make("span", "match-count"), { role: "status" });
  #steppers = [
    button(icon("M8 4l6 7H2z"), "Previous match", () => this.#advance(-1)),
    button(icon("M8 12L2 5h12z"), "Next match", () => this.#advance(1)),
  ];
  #advice = new Advice((query) => this.#use(query));
  #panesElement = make("div", "explorer-panes", make("p", "faint", "Loading the tree…"));
  element = make(
    "div",
    "widget explorer",
    make("div", "query-bar", this.#box, this.#count, make("span", "group", ...this.#steppers)),
    make("div", "advice-strip", this.#advice.element, make("div", "kernel-note", WAITING)),
    this.#panesElement,
  );
  /** @type {{update(): void}[]} */
  #panes = [];
  /** @type {ExploredTree | null} */
  #tree = null;
  /** @type {string | null} The query whose matches are lit. */
  #litFor = null;
  /** @type {Record<string, unknown> | null} What the advice waits for. Other replies are late, or another view's. */
  #request = null;
  #timer = 0;
  #model;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    this.element.classList.add("jnb", "tex2jax_ignore", "mathjax_ignore");
    Object.assign(this.element, { role: "group", ariaLabel: "Selector explorer" });
    this.element.dataset.lmSuppressShortcuts = "true";
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.element.addEventListener("focusin", ({ relatedTarget }) => {
      const isFromOutside = !(relatedTarget instanceof Node && this.element.contains(relatedTarget));
      if (isFromOutside) model.send({ ask: "edits" });
    });
    this.#box.addEventListener("input", () => this.#submit(this.#box.value));
    model.on("change:query", () => this.#showQuery());
    model.on("change:_answer", () => this.#showAnswer());
    model.on("change:_tree", () => this.#load());
    model.on("msg:custom", (reply) => this.#showReply(reply));
    this.#showQuery();
    this.#load();
  }

  forgetRequest() {
    clearTimeout(this.#timer);
    this.#request = null;
  }

  async #load() {
    const bytes = this.#model.get("_tree");
    const tree = await ExploredTree.unpack(bytes);
    if (bytes !== this.#model.get("_tree")) return; // a newer one is on its way
    const panes = [ExplorerTreePane, ExplorerSourcePane].map(
      (Pane) => new Pane(tree, (node) => this.#choose(node)),
    );
    const rows = Math.max(ROWS_OF_PANES.fewest, Math.min(tree.nodes.length, ROWS_OF_PANES.most));
    this.#panesElement.style.setProperty("--rows", `${rows}`);
    fill(this.#panesElement, ...panes.map((pane) => pane.element));
    [this.#tree, this.#panes, this.#litFor] = [tree, panes, null];
    this.#showAnswer();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    event.stopPropagation();
    if (event.key !== "Enter" || event.isComposing || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    this.#advance(event.shiftKey ? -1 : 1);
  }

  /** @param {string} query */
  #submit(query) {
    this.#model.set("query", query);
    this.#model.save_changes();
  }

  /** @param {string} query */
  #use(query) {
    this.#box.focus();
    this.#submit(query);
  }

  #showQuery() {
    const query = this.#model.get("query").replace(/[\r\n]/g, " "); // a box would drop these, and join the words
    if (this.#box.value !== query) this.#box.value = query;
    this.forgetRequest();
    if (!this.#showWaiting()) this.#showAnswer(); // typed and taken back, so no new answer may come
  }

  #showWaiting() {
    const isWaiting = this.#model.get("query") !== this.#model.get("_answer").query;
    this.element.classList.toggle("jnb-waiting", isWaiting);
    return isWaiting;
  }

  #showAnswer() {
    const [tree, { version, matched, rows, error }] = [this.#tree, this.#model.get("_answer")];
    if (!tree || tree.version !== version) return;
    const isWaiting = this.#showWaiting();
    if (matched !== this.#litFor) {
      const { chosen } = tree;
      tree.light(rows);
      if (tree.matched.has(chosen)) tree.chosen = chosen;
      this.#litFor = matched;
    }
    this.forgetRequest();
    this.#box.ariaInvalid = `${Boolean(error)}`;
    if (error) this.#advice.complain(error, matched);
    else if (!matched) this.#advice.hint("Click a node in the tree or the source to get its selector.");
    else if (rows.length) this.#advice.hint("Enter goes to the next match. Click a node to get its selector.");
    else {
      this.#advice.hint("Nothing matches. Finding out why…");
      if (!isWaiting) this.#ask({ ask: "why", version, query: matched }, PAUSE_BEFORE_WHY);
    }
    this.#update();
  }

  /** @param {Record<string, unknown>} request @param {number} pause */
  #ask(request, pause) {
    this.forgetRequest();
    this.#request = request;
    this.#timer = setTimeout(() => this.#model.send(request), pause);
  }

  /** @param {any} reply */
  #showReply(reply) {
    if (!this.#request || Object.entries(this.#request).some(([key, value]) => reply[key] !== value)) return;
    if (reply.ask === "why") this.#advice.explain(reply);
    else this.#advice.offer(reply);
  }

  /** @param {number} node */
  #choose(node) {
    if (!this.#tree) return;
    this.#tree.chosen = node;
    this.#advice.hint("Asking the kernel for its selector…");
    this.#ask({ ask: "selector", version: this.#tree.version, row: node }, PAUSE_BEFORE_SELECTOR);
    this.#update();
  }

  /** @param {1 | -1} direction */
  #advance(direction) {
    if (!this.#tree?.matches.length) return;
    this.#tree.advance(direction);
    this.#showAnswer(); // what was offered was for the node that is now left
  }

  #update() {
    if (!this.#tree) return;
    const { matches, position } = this.#tree;
    const which = position && matches.length > 1 ? `${grouped(position)} of ` : "";
    this.#count.textContent = this.#litFor ? which + matchCount(matches.length) : "";
    for (const stepper of this.#steppers) stepper.disabled = !matches.length;
    for (const pane of this.#panes) pane.update();
  }
}

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const view = new ExplorerView(model);
  el.append(view.element);
  return () => view.forgetRequest();
}

export default { render };
