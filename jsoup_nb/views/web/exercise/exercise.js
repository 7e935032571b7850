/** An exercise as a widget. The kernel checks each guess, and only then sends the answer and the trace. */

import { button, disclosure, fill, make, pane, uniqueId } from "../kit/dom.js";
import { prose } from "../kit/text.js";
import { widget, widgetRoot, withoutKernel } from "../kit/widget.js";
import { StepperView } from "../stepper/view.js";
import { OutlineEditor } from "./editor.js";

/**
 * @typedef {string | [name: "div", classes: string, title: string, children: any[]]} Part A text or an element.
 */

/** @type {Record<string, [box: string, example: string, help: string]>} */
const KINDS = {
  tree: [
    "Your tree",
    'One node a line,\nchildren indented:\n\ndiv\n  "some text"\n  img src="a.png"',
    'Write a text as `"text"`, a comment as `<!--comment-->` and a doctype as `<!DOCTYPE html>`.',
  ],
  tokens: [
    "Your tokens",
    'One token a line:\n\n<div id="a">\n"some text"\n</div>',
    "Write a comment as `<!--comment-->` and a doctype as `<!DOCTYPE html>`.",
  ],
  repair: [
    "Your markup",
    "",
    "Edit the markup until it gives the wanted tree and has no mistake. Spacing does not count.",
  ],
  pick: ["Your selector", "A CSS selector", "It must match the marked elements, and no others."],
};
/** @type {Record<string, string>} */
const OUTCOME_SIGNS = { right: "✓", wrong: "✗", unread: "?" };

/** @param {Part} part @returns {Node | string} */
function fromPart(part) {
  if (typeof part === "string") return part;
  const [name, className, title, children] = part;
  const element = Object.assign(make(name, "", ...children.map(fromPart)), { className }, title && { title });
  if (className === "jnb-is-fold") element.setAttribute("colspan", "2");
  return element;
}

/** A pane has no height until it is on show. @param {HTMLElement} source */
function scrollToWanted(source) {
  const wanted = source.querySelector(".jnb-wanted");
  if (!(wanted instanceof HTMLElement)) return;
  new ResizeObserver((_, observer) => {
    if (!source.clientHeight) return;
    source.scrollTop = wanted.offsetTop - (source.clientHeight * 2) / 3;
    observer.disconnect();
  }).observe(source);
}

class ExerciseView {
  #editor = new OutlineEditor({
    changed: (guess) => (this.#model.set("guess", guess), this.#model.save_changes()),
    check: () => this.#request("check"),
    leave: () => this.#check.focus(),
  });
  #check = button("Check", "Check", () => this.#request("check"));
  #said = Object.assign(make("div", "said"), { role: "status" });
  #trees = make("div", "trees");
  #outcome = make("div", "card outcome", this.#said, this.#trees);
  #replay = make("div", "replay");
  /** @type {import("../kit/widget.js").View | undefined} */
  #stepper;
  #wrongGuesses = new Set();
  #model;
  #kernel;

  /** @param {import("../kit/kernel.js").Model} model @param {import("../kit/kernel.js").Kernel} kernel */
  constructor(model, kernel) {
    this.#model = model;
    this.#kernel = kernel;
    const { kind, title: name, given, question, hint, context, facts, reveal } = model.get("_shown");
    const [box, example, howToWrite] = KINDS[kind];
    const part = context
      ? `Write only what goes inside the \`<${context}>\`.`
      : "If the head stays empty, you may leave out `html`, `head` and `body`.";
    const scope = kind === "tree" ? `${howToWrite} ${part}` : howToWrite;
    const keys = "Tab indents, Esc leaves the box, Shift+Enter checks.";
    const help = Object.assign(make("div", "faint exercise-help", ...prose(`${scope} ${keys}`)), {
      id: uniqueId(),
    });
    const wrap = kind === "tree" ? "off" : "soft"; // a tree's indentation would be hard to follow
    Object.assign(this.#editor.element, { placeholder: example, ariaLabel: box, wrap });
    this.#editor.element.setAttribute("aria-describedby", help.id);
    const hinted = Object.assign(make("div", "exercise-hint", ...prose(hint)), { role: "note" });
    const hinting = disclosure("Hint", "Hint", hinted);
    const answering = button("Show the answer", "Show the answer", () => this.#request("answer"));
    this.#check.classList.add("jnb-primary");
    const source = Object.assign(make("div", "exercise-given", ...given[1].map(fromPart)), { tabIndex: 0 });
    scrollToWanted(source);
    const title = [make("b", "", name), make("span", "faint", ["", ...facts].join(" · "))];
    const panes = [pane("markup", given[0], source), pane("guess", box, this.#editor.element)];
    const unkept = Object.assign(make("div", "kernel-note", model.get("_problem")), { role: "alert" });
    model.on("change:_problem", () => fill(unkept, model.get("_problem")));
    const sheet = make(
      "div",
      "exercise-sheet",
      make("div", "exercise-question", ...title, question && make("div", "", ...prose(question))),
      make("div", "exercise-panes", ...panes),
      help,
      make("div", "bar exercise-buttons", this.#check, hint ? hinting : null, reveal && answering),
      kernel.note,
      unkept,
      hinted,
      this.#outcome,
    );
    this.element = widgetRoot("exercise", `Exercise: ${name}`, sheet, this.#replay);
    this.#outcome.classList.add("jnb");
    model.on("change:guess", () => this.#showGuess());
    this.#showGuess();
  }

  stop() {
    this.#stepper?.stop?.();
  }

  #showGuess() {
    delete this.#outcome.dataset.state; // it was about another guess
    this.stop();
    for (const part of [this.#said, this.#trees, this.#replay]) fill(part);
    this.#editor.show(this.#model.get("guess"));
  }

  /** @param {"check" | "answer"} ask */
  async #request(ask) {
    const guess = this.#editor.element.value;
    const { problem, state, title, said, trees, stepper, explains, line } = await this.#kernel.ask({ ask, guess });
    if (guess !== this.#editor.element.value) return;
    this.stop();
    this.#outcome.dataset.state = state ?? "unread";
    const sign = Object.assign(make("span", "", OUTCOME_SIGNS[state]), { ariaHidden: "true" });
    fill(this.#said, make("div", "head", sign, make("b", "", title ?? problem)), ...(said ?? []).map(fromPart));
    if (line) this.#editor.goToLine(line);
    const watch = () => this.#open(stepper, "The parse, step by step").focus({ preventScroll: true });
    const showMore = () => {
      fill(this.#trees, ...(trees ?? []).map(fromPart));
      if (explains) this.#open(stepper, `Step ${stepper.index} is where the parser does it`);
      else fill(this.#replay, stepper && button("Step through the parse", "Step through the parse", watch));
    };
    // The trees and the stepper give the whole answer away, so a first wrong guess gets a second try.
    if (state !== "wrong" || !stepper || this.#wrongGuesses.add(guess).size > 1) return showMore();
    fill(this.#trees);
    fill(this.#replay, make("span", "faint", "Try again, or "), button("Show me why", "Show me why", showMore));
  }

  /** The stepper has no kernel, so it stays on this markup. @param {object} traits @param {string} title */
  #open(traits, title) {
    this.#stepper = withoutKernel(StepperView, { ...traits, title });
    fill(this.#replay, this.#stepper.element);
    return this.#stepper.element;
  }
}

export default widget(ExerciseView, ["guess"], "_shown");
