/** An exercise as a widget. The kernel checks each guess, and only then sends the answer and the trace. */

import { built, button, disclosure, fill, make, pane, uniqueId } from "../kit/dom.js";
import { KeptText } from "../kit/drafts.js";
import { changeStoredCopies, withTexts } from "../kit/notebook.js";
import { prose } from "../kit/text.js";
import { widget, widgetRoot, withoutKernel } from "../kit/widget.js";
import { StepperView } from "../stepper/view.js";
import { isAnswer } from "./answers.js";
import { OutlineEditor } from "./editor.js";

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
  #check = button("Check", "", () => this.#request("check"));
  #said = make("div", "said", { role: "status" });
  #trees = make("div", "trees");
  #outcome = make("div", "card outcome", this.#said, this.#trees);
  #replay = make("div", "bar replay");
  /** @type {import("../kit/widget.js").View | undefined} */
  #stepper;
  #wrongGuesses = new Set();
  /** @type {string | undefined} */
  #shown;
  #guess;
  #editor;
  #model;
  #kernel;

  /** @param {Model} model @param {Kernel} kernel */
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
    const help = make("div", "faint small", { id: uniqueId() }, ...prose(`${scope} ${keys}`));
    this.#guess = new KeptText(model, kernel, "guess", () => this.#showGuess());
    this.#editor = new OutlineEditor(box, {
      typed: () => (this.#guess.text = this.#editor.text),
      check: () => this.#request("check"),
      leave: () => this.#check.focus(),
    });
    this.#editor.box.onblur = () => this.#guess.sendNow();
    this.#editor.box.placeholder = example;
    this.#editor.box.setAttribute("aria-describedby", help.id);
    const hinted = make("div", "callout", { role: "note" }, ...prose(hint));
    const hinting = disclosure("Hint", "", hinted);
    const answering = button("Show the answer", "", () => this.#request("answer"));
    this.#check.classList.add("jnb-primary");
    const source = make("div", "pane-body exercise-given", { tabIndex: 0 }, ...built(given[1]));
    scrollToWanted(source);
    const title = [make("b", "", name), make("span", "faint", ["", ...facts].join(" · "))];
    const panes = [pane("markup", given[0], source), pane("guess", box, this.#editor.element)];
    const sheet = make(
      "div",
      "exercise-sheet",
      make("div", "exercise-question", ...title, question && make("div", "", ...prose(question))),
      make("div", "panes", ...panes),
      help,
      make("div", "bar", this.#check, hint ? hinting : null, reveal && answering),
      kernel.note,
      this.#guess.note,
      hinted,
      this.#outcome,
    );
    this.element = widgetRoot("exercise", `Exercise: ${name}`, sheet, this.#replay);
    this.#outcome.classList.add("jnb");
    this.#showGuess();
  }

  stop() {
    this.#stepper?.stop?.();
    this.#guess.stop();
  }

  store() {
    const { text } = this.#guess;
    const heading = isAnswer(text, this.#model.get("_shown").first) ? "Your answer" : "Markup";
    changeStoredCopies(this.#model, (old) => ({
      "text/html": withTexts(
        old["text/html"],
        [/class="jnb-typed" style="/, text.trim() ? "" : "display:none"],
        [/class="jnb-typed".*?<summary>/, text.trim() && heading],
        [/class="jnb-typed".*?class="jnb-code"[^>]*>/, text],
      ),
    }));
  }

  #showGuess() {
    if (this.#shown === this.#guess.text) return;
    delete this.#outcome.dataset.state; // it was about another guess
    this.#stepper?.stop?.();
    for (const part of [this.#said, this.#trees, this.#replay]) fill(part);
    this.#editor.text = this.#shown = this.#guess.text;
    this.store();
  }

  /** @param {"check" | "answer"} ask */
  async #request(ask) {
    const guess = this.#editor.text;
    this.#guess.sendNow();
    const { problem, state, title, said, nudge, trees, stepper, explains, line } = await this.#kernel.ask({
      ask,
      guess,
    });
    if (guess !== this.#editor.text) return;
    this.#stepper?.stop?.();
    this.#outcome.dataset.state = state ?? "unread";
    const sign = make("span", "", { ariaHidden: "true" }, OUTCOME_SIGNS[state]);
    const head = make("div", "head", sign, make("b", "", title ?? problem));
    fill(this.#said, head, ...built(nudge ?? said));
    if (line) this.#editor.goToLine(line);
    const watch = () => this.#open(stepper, "The parse, step by step").focus({ preventScroll: true });
    const showMore = () => {
      fill(this.#said, head, ...built(said));
      fill(this.#trees, ...built(trees));
      if (explains) this.#open(stepper, `Step ${stepper.index} is where the parser does it`);
      else fill(this.#replay, stepper && button("Step through the parse", "", watch));
    };
    // The trees and the stepper give the whole answer away, so a first wrong guess gets a second try.
    if (state !== "wrong" || !stepper || this.#wrongGuesses.add(guess).size > 1) return showMore();
    fill(this.#trees);
    fill(this.#replay, make("span", "faint", "Try again, or "), button("Show me why", "", showMore));
  }

  /** The stepper has no kernel, so it stays on this markup. @param {object} traits @param {string} title */
  #open(traits, title) {
    this.#stepper = withoutKernel(StepperView, { ...traits, title });
    fill(this.#replay, this.#stepper.element);
    return this.#stepper.element;
  }
}

export default widget(ExerciseView, ["guess"], "_shown");
