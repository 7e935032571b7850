/** What is parsed and how: the editor, the puzzles, the context and the options. These need a kernel. */

import { button, fill, labelled, make, menu, pane, suggesting } from "../kit/dom.js";
import { prose } from "../kit/text.js";

/**
 * @typedef {[title: string, markup: string, question: string]} Puzzle
 * @typedef {{source?: string, context?: string, scripting?: boolean, shadow_roots?: boolean, index?: number}} Request
 */

const CONTEXTS = ["body", "div", "table", "tbody", "tr", "td", "select", "template", "title", "script", "svg svg"];
const TYPING_PAUSE = 120; // milliseconds
const PATIENCE = 1500;

export class Setup {
  #text = labelled(make("textarea", "editor"), "Markup");
  editor = pane("editor", "Source · editing", this.#text);
  #edit = button("Edit", "Edit the source", () => this.#setEditing(this.editor.hidden));
  #scripting = Object.assign(make("input", ""), { type: "checkbox" });
  #shadowRoots = Object.assign(make("input", ""), { type: "checkbox" });
  #shadowRootsLabel = make("label", "cluster", this.#shadowRoots, "shadow roots");
  #question = make("div", "question");
  #problem = make("div", "error");
  remarks = make("div", "remarks", this.#question, this.#problem);
  /** @type {Request | null} Waits for the answer to the one before. */
  #queued = null;
  #isAsking = false;
  #timers = { typing: 0, patience: 0 };
  #source = "";
  #context;
  #puzzles;
  #forHtml;
  #send;

  /** @param {Puzzle[]} puzzles @param {(request: Request) => void} send */
  constructor(puzzles, send) {
    this.#send = send;
    const { field, list } = suggesting("Fragment context", CONTEXTS);
    this.#context = Object.assign(field, { placeholder: "whole page", size: 12 });
    field.addEventListener("change", () => this.#ask({ context: field.value.trim() }));
    this.#scripting.addEventListener("change", () => this.#ask({ scripting: this.#scripting.checked }));
    this.#shadowRoots.addEventListener("change", () => this.#ask({ shadow_roots: this.#shadowRoots.checked }));
    this.#puzzles = this.#puzzleMenu(puzzles);
    this.#forHtml = make(
      "span",
      "bar",
      this.#puzzles,
      make("label", "cluster", make("span", "faint", "context"), field, list),
      make("label", "cluster", this.#scripting, "scripting"),
      this.#shadowRootsLabel,
    );
    this.element = make("span", "bar", make("span", "group", this.#edit), this.#forHtml);
    this.#problem.role = "alert";
    Object.assign(this.#text, { spellcheck: false, title: "" });
    this.#text.addEventListener("input", () => this.#typed());
    this.#text.addEventListener("keydown", ({ key }) => key === "Escape" && this.#setEditing(false));
    [this.editor.hidden, this.#edit.ariaPressed] = [true, "false"];
  }

  /** @param {import("./log.js").Header} header Of the parse that is now on show. */
  show({ source, context, scripting, shadowRoots, xml }) {
    this.#shadowRootsLabel.hidden = !/shadowrootmode/i.test(source); // elsewhere it would change nothing
    this.#forHtml.hidden = xml;
    this.#source = source;
    if (this.#isAsking || this.#timers.typing) return; // the user is already ahead of it
    if (this.#question.dataset.about !== source) this.#leavePuzzle();
    if (!this.editor.hidden && this.#text.value !== source) this.#text.value = source;
    [this.#context.value, this.#scripting.checked, this.#shadowRoots.checked] = [context, scripting, shadowRoots];
  }

  /** @param {string} problem Empty if the request was met. */
  answered(problem) {
    clearTimeout(this.#timers.patience);
    this.#problem.textContent = problem;
    const next = this.#queued;
    [this.#isAsking, this.#queued] = [false, null];
    if (next) this.#ask(next);
  }

  /** @param {Puzzle[]} puzzles */
  #puzzleMenu(puzzles) {
    const choices = labelled(menu([["", "Puzzles…"]]), "Puzzles");
    choices.append(...puzzles.map(([title], at) => new Option(title, `${at}`)));
    choices.classList.add("jnb-puzzles");
    choices.addEventListener("change", () => {
      if (!choices.value) return this.#leavePuzzle();
      const [title, source, question] = puzzles[Number(choices.value)];
      fill(this.#question, make("b", "", `${title}. `), ...prose(question));
      this.#question.dataset.about = this.#text.value = source;
      this.#ask({ source, context: "", scripting: false, index: 0 });
    });
    return choices;
  }

  #leavePuzzle() {
    this.#puzzles.value = "";
    fill(this.#question);
  }

  /** @param {boolean} isOn */
  #setEditing(isOn) {
    [this.editor.hidden, this.#edit.ariaPressed] = [!isOn, `${isOn}`];
    const holdsUnparsedText = this.#isAsking || this.#problem.textContent;
    if (isOn && !(holdsUnparsedText && this.#text.value)) this.#text.value = this.#source;
    (isOn ? this.#text : this.#edit).focus();
  }

  #typed() {
    this.#leavePuzzle();
    clearTimeout(this.#timers.typing);
    this.#timers.typing = setTimeout(() => {
      this.#timers.typing = 0;
      this.#ask({ source: this.#text.value.toWellFormed() });
    }, TYPING_PAUSE);
  }

  /** @param {Request} request */
  #ask(request) {
    if (this.#isAsking) return void (this.#queued = { ...this.#queued, index: -1, ...request });
    this.#isAsking = true;
    this.#timers.patience = setTimeout(
      () => (this.#problem.textContent = "Waiting for the kernel to parse this…"),
      PATIENCE,
    );
    this.#send({ index: -1, ...request });
  }
}
