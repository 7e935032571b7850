/** An exercise as a widget. The kernel checks each guess, and only then sends the answer and the trace. */

import { button, fill, make, pane, uniqueId } from "../kit/dom.js";
import { OutlineEditor } from "./editor.js";
import { StepperView } from "../stepper/stepper.js";

/**
 * @typedef {object} ExerciseModel The part of anywidget's model that we use.
 * @property {(trait: string) => any} get
 * @property {(trait: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(message: object) => void} send
 * @property {(event: string, listener: (message: any, buffers: DataView[]) => void) => void} on
 *
 * @typedef {string | [name: "div", classes: string, title: string, children: any[]]} Part A text or an element.
 *
 * @typedef {object} Reply
 * @property {string} id
 * @property {"right" | "wrong" | "unread" | "answer"} state
 * @property {string} title
 * @property {Part[]} said
 * @property {Part[]} trees
 * @property {number} step
 * @property {boolean} explains
 * @property {number | null} [line]
 */

const EXAMPLE = 'One node a line, children indented:\n\ndiv\n  "some text"\n  img src="a.png"';
const OUTCOME_SIGNS = { right: "✓", wrong: "✗", unread: "?", answer: "" };
const NO_KERNEL = "Waiting for the kernel, which checks the answers. If it has restarted, run this cell again.";
const PAUSE_BEFORE_DOUBT = 1500; // milliseconds

/** @param {string} sentence What is between backticks is code. */
function withCode(sentence) {
  return sentence.split("`").map((part, at) => (at % 2 ? make("span", "literal", part) : part));
}

/** @param {Part} part @returns {Node | string} */
function fromPart(part) {
  if (typeof part === "string") return part;
  const [name, className, title, children] = part;
  const element = Object.assign(make(name, "", ...children.map(fromPart)), { className }, title && { title });
  if (className === "jnb-is-fold") element.setAttribute("colspan", "2");
  return element;
}

class ExerciseView {
  #editor = new OutlineEditor({
    changed: (guess) => this.#save(guess),
    check: () => this.#request("check"),
    leave: () => this.#check.focus(),
  });
  #check = button("Check", "Check", () => this.#request("check"));
  #waiting = Object.assign(make("span", "faint"), { role: "status" });
  #said = Object.assign(make("div", "said"), { role: "status" });
  #trees = make("div", "trees");
  #outcome = make("div", "card outcome", this.#said, this.#trees);
  #replay = make("div", "replay");
  /** @type {StepperView | undefined} */
  #stepper;
  /** The reply that this view waits for. Others are late, or another view's. */
  #awaited = "";
  #timer = 0;
  #model;

  /** @param {ExerciseModel} model */
  constructor(model) {
    this.#model = model;
    const { markup, question, hint, context, facts } = model.get("_task");
    const scope = context
      ? `Write only what goes inside the \`<${context}>\`.`
      : "If the head stays empty, you may leave out `html`, `head` and `body`.";
    const keys = "Tab indents, Esc leaves the box, Shift+Enter checks.";
    const help = Object.assign(make("div", "exercise-help", ...withCode(`${scope} ${keys}`)), { id: uniqueId() });
    this.#editor.element.placeholder = EXAMPLE;
    this.#editor.element.setAttribute("aria-describedby", help.id);
    const hinted = Object.assign(make("div", "exercise-hint", ...withCode(hint)), { hidden: true, role: "note" });
    const hinting = button("Hint", "Hint", () => {
      hinted.hidden = !hinted.hidden;
      hinting.ariaExpanded = `${!hinted.hidden}`;
    });
    hinting.ariaExpanded = "false";
    const answering = button("Show the answer", "Show the answer", () => this.#request("answer"));
    this.#check.classList.add("jnb-primary");
    const source = Object.assign(make("div", "pane-body exercise-markup", markup), { tabIndex: 0 });
    const title = make(
      "div",
      "",
      make("b", "", "Predict the tree"),
      make("span", "faint", ["", ...facts].join(" · ")),
    );
    const sheet = make(
      "div",
      "exercise-sheet",
      make("div", "exercise-question", title, question && make("div", "", ...withCode(question))),
      make(
        "div",
        "exercise-panes",
        pane("markup", "Markup", source),
        pane("guess", "Your tree", this.#editor.element),
      ),
      help,
      make("div", "exercise-buttons", this.#check, hint ? hinting : null, answering, this.#waiting),
      hinted,
      this.#outcome,
    );
    this.element = make("div", "widget exercise", sheet, this.#replay);
    this.element.classList.add("jnb", "tex2jax_ignore", "mathjax_ignore");
    this.#outcome.classList.add("jnb");
    Object.assign(this.element, { role: "group", ariaLabel: "Exercise: predict the tree" });
    this.element.dataset.lmSuppressShortcuts = "true";
    this.element.addEventListener("keydown", (event) => event.stopPropagation());
    model.on("change:guess", () => this.#editor.show(model.get("guess")));
    model.on("msg:custom", (reply, [log]) => reply.id === this.#awaited && this.#show(reply, log));
    this.#editor.show(model.get("guess"));
  }

  stop() {
    clearTimeout(this.#timer);
    this.#stepper?.stop();
  }

  /** @param {string} guess */
  #save(guess) {
    this.#model.set("guess", guess);
    this.#model.save_changes();
  }

  /** @param {"check" | "answer"} ask */
  #request(ask) {
    this.#awaited = uniqueId();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => fill(this.#waiting, NO_KERNEL), PAUSE_BEFORE_DOUBT);
    this.#model.send({ id: this.#awaited, ask, guess: this.#editor.element.value });
  }

  /** @param {Reply} reply @param {DataView | undefined} log */
  #show({ state, title, said, trees, step, explains, line }, log) {
    this.stop();
    fill(this.#waiting);
    this.#outcome.dataset.state = state;
    const sign = Object.assign(make("span", "", OUTCOME_SIGNS[state]), { ariaHidden: "true" });
    fill(this.#said, make("div", "head", sign, make("b", "", title)), ...said.map(fromPart));
    fill(this.#trees, ...trees.map(fromPart));
    fill(this.#replay);
    if (line) this.#editor.goToLine(line);
    if (!log) return;
    if (explains) return this.#open(log, step, `Step ${step} is where the parser does it`);
    const watch = () => {
      this.#open(log, step, "The parse, step by step");
      this.#stepper?.element.focus({ preventScroll: true });
    };
    fill(this.#replay, button("Step through the parse", "Step through the parse", watch));
  }

  /** The stepper runs as in a saved page, so it stays on this markup. @param {DataView} log @param {number} index @param {string} title */
  #open(log, index, title) {
    /** @type {Record<string, unknown>} */
    const traits = { _log: log, index, breakpoints: [] };
    this.#stepper = new StepperView({
      get: (trait) => traits[trait],
      set: (trait, value) => (traits[trait] = value),
      save_changes() {},
      on() {},
    });
    this.#stepper.element.querySelector(".jnb-setup > b")?.replaceChildren(title);
    fill(this.#replay, this.#stepper.element);
  }
}

/** @param {{model: ExerciseModel, el: HTMLElement}} context */
function renderExercise({ model, el }) {
  const view = new ExerciseView(model);
  el.append(view.element);
  return () => view.stop();
}

export default { render: renderExercise };
