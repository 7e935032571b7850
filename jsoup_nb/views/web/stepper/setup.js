/** What is parsed and how: the editor, the puzzles, the context and the options. These need a kernel. */

import { button, checkbox, fill, labelled, make, menu, pane, suggesting } from "../kit/dom.js";
import { Editor } from "../kit/editor.js";
import { prose } from "../kit/text.js";

/**
 * @typedef {[title: string, markup: string, question: string]} Puzzle
 * @typedef {{source?: string, context?: string, scripting?: boolean, shadow_roots?: boolean, index?: number}} Request
 */

const CONTEXTS = ["body", "div", "table", "tbody", "tr", "td", "select", "template", "title", "script", "svg svg"];
const TYPING_PAUSE = 120; // milliseconds

export class Setup {
  #text = new Editor("Markup", () => this.#typed());
  editor = Object.assign(pane("editor", "Source · editing", this.#text.element), { hidden: true });
  #edit = button("Edit", "Edit the source", () => this.#setEditing(this.editor.hidden));
  #undo = button("Back to your markup", "", () => this.#replace(this.#putAside.pop() ?? {}));
  #scripting = checkbox("scripting", (scripting) => this.#ask({ scripting }));
  #shadowRoots = checkbox("shadow roots", (shadow_roots) => this.#ask({ shadow_roots }));
  #question = make("div", "question");
  #problem = make("div", "error", { role: "alert" });
  remarks = make("div", "remarks", this.#question, this.#problem);
  /** @type {Request[]} What puzzles, files and fixes took the place of. */
  #putAside = [];
  /** @type {Request | null} Waits for the answer to the one before. */
  #queued = null;
  #isAsking = false;
  /** Whether the editor holds text that has not been parsed. */
  #isAhead = false;
  #isTypingContext = false;
  #timer = 0;
  /** @type {Player | undefined} */
  #player;
  #context;
  #puzzles;
  #menu;
  #forHtml;
  #kernel;

  /** @param {Puzzle[]} puzzles @param {Kernel} kernel */
  constructor(puzzles, kernel) {
    this.#puzzles = new Map(puzzles.map((puzzle) => [puzzle[1], puzzle]));
    this.#kernel = kernel;
    const { field, list } = suggesting("Fragment context", CONTEXTS);
    this.#context = Object.assign(field, { placeholder: "whole page", size: 12 });
    for (const kind of ["input", "change", "blur"]) {
      field.addEventListener(kind, () => (this.#isTypingContext = kind === "input"));
    }
    field.addEventListener("change", () => this.#ask({ context: field.value.trim() }));
    this.#menu = labelled(menu([["", "Puzzles…"]]), "Puzzles");
    this.#menu.append(...puzzles.map(([title, source]) => new Option(title, source)));
    this.#menu.classList.add("jnb-puzzles");
    this.#menu.addEventListener("change", () => {
      if (this.#menu.value) this.open({ source: this.#menu.value, context: "", scripting: false, index: 0 });
    });
    const context = make("label", "cluster", make("span", "faint", "context"), field, list);
    this.#forHtml = make("span", "bar expert", this.#menu, context, this.#scripting.label, this.#shadowRoots.label);
    this.element = make("span", "bar", make("span", "group", this.#edit, this.#undo), this.#forHtml);
    this.#text.box.placeholder = "Paste or type some markup here, such as\n<p>One<p>Two";
    this.#text.box.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !this.#edit.hidden) (event.preventDefault(), this.#setEditing(false));
    });
    [this.#undo.hidden, this.#edit.ariaPressed] = [true, "false"];
  }

  /** @param {Player} player Of the parse that is now on show. */
  show(player) {
    const { source, xml } = player.log.header;
    if (!this.#player && !source) [this.editor.hidden, this.#edit.ariaPressed] = [false, "true"];
    this.#player = player;
    this.#shadowRoots.label.hidden = !/shadowrootmode/i.test(source); // elsewhere it would change nothing
    this.#forHtml.hidden = xml;
    const [title, , question] = this.#puzzles.get(source) ?? [];
    fill(this.#question, ...(question ? [make("b", "", `${title}. `), ...prose(question)] : []));
    if (this.#isAsking || this.#timer) return; // the user is already ahead of it
    if (!this.editor.hidden && !this.#isAhead) this.#text.text = source;
    this.#showOptions(player);
  }

  /** @param {Player} player */
  #showOptions(player) {
    const { source, context, scripting, shadowRoots } = player.log.header;
    if (!this.#isTypingContext) this.#context.value = context;
    this.#menu.value = this.#puzzles.has(source) ? source : "";
    [this.#scripting.box.checked, this.#shadowRoots.box.checked] = [scripting, shadowRoots];
  }

  /** For a page that has room for the editor beside the source. */
  keepEditorOpen() {
    [this.editor.hidden, this.#edit.hidden] = [false, true];
    return this.#text;
  }

  /** Shows other markup, and keeps the user's own to go back to. @param {Request} request */
  open(request) {
    const { source: parsed = "", context, scripting } = this.#player?.log.header ?? {};
    const source = this.#isAhead ? this.#text.text : parsed;
    const isOwn = source && !this.#puzzles.has(source) && source !== this.#putAside.at(-1)?.source;
    if (isOwn) this.#putAside.push({ source, context, scripting, index: this.#player?.index });
    this.#replace(request);
  }

  /** @param {Request} request */
  #replace(request) {
    [this.#text.text, this.#isAhead, this.#undo.hidden] = [request.source ?? "", true, !this.#putAside.length];
    this.#ask(request);
  }

  /** @param {boolean} isOn */
  #setEditing(isOn) {
    [this.editor.hidden, this.#edit.ariaPressed] = [!isOn, `${isOn}`];
    if (!isOn || !this.#player) return this.#edit.focus();
    const { log, index } = this.#player;
    if (!this.#isAhead) this.#text.text = log.header.source;
    this.#text.focusAt(log.unitsAt(log.columns.start[index]));
  }

  #typed() {
    this.#isAhead = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#ask({ source: this.#text.text });
    }, TYPING_PAUSE);
  }

  /** @param {Request} request */
  async #ask(request) {
    if (this.#isAsking) return void (this.#queued = { ...this.#queued, index: -1, ...request });
    this.#isAsking = true;
    const before = this.#player;
    const { problem = "" } = await this.#kernel.ask({ ask: "parse", index: -1, ...request });
    const next = this.#queued;
    [this.#isAsking, this.#queued, this.#problem.textContent] = [false, null, problem];
    if (!problem && request.source === this.#text.text) this.#isAhead = false;
    if (next) this.#ask(next);
    else if (problem && this.#player) this.show(this.#player);
    // The parse may arrive before the reply or after it.
    else if (this.#player && this.#player !== before) this.#showOptions(this.#player);
  }
}
