/** What is parsed and how: the editor, the puzzles, the context and the options. These need a kernel. */

import { button, checkbox, fill, labelled, make, menu, pane, suggesting } from "../kit/dom.js";
import { Editor } from "../kit/editor.js";
import { prose } from "../kit/text.js";
import { KeptMarkup } from "./kept-markup.js";
import { copyAsPython } from "./python.js";

/**
 * @typedef {[title: string, markup: string, question: string]} Puzzle
 * @typedef {{source?: string, context?: string, scripting?: boolean, shadow_roots?: boolean, index?: number}} Request
 */

const CONTEXTS = ["body", "div", "table", "tbody", "tr", "td", "select", "template", "title", "script", "svg svg"];
const TYPING_PAUSE = 120; // milliseconds

export class Setup {
  #text = new Editor(
    "Markup",
    (settings) => this.#typed(settings),
    () => this.#settings(),
  );
  #copy = copyAsPython(() => ({ ...this.#markup(), xml: this.#player?.log.header.xml }));
  actions = make("span", "actions", ...this.#text.buttons, this.#copy);
  editor = Object.assign(pane("editor", "Editing", this.#text.element, this.actions), { hidden: true });
  /** @type {(request: Request) => void} Told of each change to the editor's text, before it is parsed. */
  changed = () => {};
  #edit = button("Edit", "Edit the source", () => this.#setEditing(this.editor.hidden));
  #back = button("Back to your markup", "", () => this.#putAside && this.open(this.#putAside));
  #scripting = checkbox("scripting", (scripting) => this.#ask({ scripting }));
  #shadowRoots = checkbox("shadow roots", (shadow_roots) => this.#ask({ shadow_roots }));
  #question = make("div", "question");
  #problem = make("div", "error", { role: "alert" });
  remarks = make("div", "remarks", this.#question, this.#problem);
  /** @type {Request | undefined} The user's own markup that was last replaced. Undo reaches the rest. */
  #putAside;
  /** Whether the user has typed anything, so that there is more to keep than the cell's code has. */
  #hasTyped = false;
  /** @type {Request | null} Waits for the answer to the one before. */
  #queued = null;
  #isAsking = false;
  /** Whether the editor holds text that has not been parsed. */
  #isAhead = false;
  /** Whether the parse on show is yet to be put in the editor. That is slow for a large page, so a closed one waits. */
  #isBehind = false;
  /** The markup of the cell's own code. */
  #given = "";
  #isTypingContext = false;
  #timer = 0;
  /** @type {Player | undefined} */
  #player;
  #context;
  #puzzles;
  #menu;
  #forHtml;
  #kept;
  #kernel;

  /** @param {Model} model @param {Kernel} kernel */
  constructor(model, kernel) {
    /** @type {Puzzle[]} */
    const puzzles = model.get("_puzzles");
    this.#kept = new KeptMarkup(model);
    this.#hasTyped = Boolean(model.get("_is_edited"));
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
    this.element = make("span", "bar", make("span", "group", this.#edit, this.#back), this.#forHtml);
    this.#text.box.placeholder = "Paste or type some markup here, such as\n<p>One<p>Two";
    this.#text.box.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !this.#edit.hidden) (event.preventDefault(), this.#setEditing(false));
    });
    [this.#back.hidden, this.#edit.ariaPressed] = [true, "false"];
  }

  /** @param {Player} player Of the parse that is now on show. */
  show(player) {
    const { source, xml } = player.log.header;
    const isFirst = !this.#player;
    if (isFirst && !source) [this.editor.hidden, this.#edit.ariaPressed] = [false, "true"];
    [this.#player, this.#isBehind] = [player, !this.#isAhead];
    this.#shadowRoots.label.hidden = !/shadowrootmode/i.test(source); // elsewhere it would change nothing
    this.#forHtml.hidden = xml;
    const [title, , question] = this.#puzzles.get(source) ?? [];
    fill(this.#question, ...(question ? [make("b", "", `${title}. `), ...prose(question)] : []));
    if (this.#isAsking || this.#timer) return; // the user is already ahead of it
    this.#showOptions(player);
    if (isFirst) this.#recall(source);
    if (!this.editor.hidden) this.#fillEditor();
  }

  /** What was typed before the cell was run. The cell's own markup comes first, if it has any. @param {string} source */
  #recall(source) {
    if (!this.#hasTyped) this.#given = source;
    const kept = this.#kept.read().filter((each) => each.source !== source);
    for (const each of kept) this.#text.text = each.source;
    const last = source ? undefined : kept.pop();
    this.#setAside(kept.at(-1));
    if (last) {
      [this.#isAhead, this.#isBehind, this.#hasTyped] = [true, false, true];
      this.#parse(last);
    } else this.#keep(); // after a reload, the kernel has what was not saved
  }

  /** Puzzles and the cell's own markup are not worth keeping. */
  #keep() {
    if (!this.#hasTyped) return;
    const markups = [...(this.#putAside ? [this.#putAside] : []), this.#markup()];
    this.#kept.write(
      markups.filter(({ source }) => source && source !== this.#given && !this.#puzzles.has(source)),
    );
  }

  #markup() {
    const parsed = this.#player?.log.header.source ?? "";
    return { source: this.#isBehind || this.#text.holds(parsed) ? parsed : this.#text.text, ...this.#settings() };
  }

  #settings() {
    return { context: this.#context.value.trim(), scripting: this.#scripting.box.checked };
  }

  #fillEditor() {
    if (this.#isBehind) this.#text.text = this.#markup().source;
    this.#isBehind = false;
  }

  /** @param {HTMLElement} area */
  takeUndoKeys(area) {
    this.#text.takeUndoKeys(area);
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
    [this.editor.hidden, this.#edit.hidden, this.#copy.hidden] = [false, true, true];
    return this.#text;
  }

  /** Shows other markup, and keeps the user's own to go back to. @param {Request} request */
  open(request) {
    const { source = "" } = request;
    const left = { ...this.#markup(), index: this.#isAhead ? -1 : this.#player?.index };
    this.#fillEditor();
    if (left.source && !this.#puzzles.has(left.source) && !this.#text.holds(source)) this.#setAside(left);
    else if (source === this.#putAside?.source) this.#setAside(undefined);
    this.#text.replace(source, this.#settings());
    this.#isAhead = true;
    this.#parse(request);
    this.changed(request);
  }

  /** @param {Request | undefined} markup */
  #setAside(markup) {
    [this.#putAside, this.#back.hidden] = [markup, !markup];
  }

  /** @param {boolean} isOn */
  #setEditing(isOn) {
    [this.editor.hidden, this.#edit.ariaPressed] = [!isOn, `${isOn}`];
    if (!isOn || !this.#player) return this.#edit.focus();
    const { log, index } = this.#player;
    this.#fillEditor();
    this.#text.focusAt(log.unitsAt(log.columns.start[index]));
  }

  /** @param {Request} [settings] Those that Undo or Redo brought back. */
  #typed(settings) {
    [this.#isAhead, this.#isBehind, this.#hasTyped] = [true, false, true];
    if (this.#back.hidden && !settings) this.#putAside = undefined; // Undo went back to it, and the user went on
    this.#back.hidden = !this.#putAside || this.#text.holds(this.#putAside.source ?? "");
    clearTimeout(this.#timer);
    if (settings) this.#parse({ ...settings, source: this.#text.text });
    else this.#timer = setTimeout(() => this.#parse({ source: this.#text.text }), TYPING_PAUSE);
    this.changed(settings ?? {});
  }

  /** It takes the place of a parse that was waiting for a pause in typing. @param {Request} request */
  #parse(request) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#context.value = request.context ?? this.#context.value;
    this.#scripting.box.checked = request.scripting ?? this.#scripting.box.checked;
    this.#ask(request);
  }

  /** @param {Request} request */
  async #ask(request) {
    this.#keep();
    if (this.#isAsking) return void (this.#queued = { ...this.#queued, index: -1, ...request });
    this.#isAsking = true;
    const before = this.#player;
    const { problem = "" } = await this.#kernel.ask({ ask: "parse", index: -1, ...request });
    const next = this.#queued;
    [this.#isAsking, this.#queued, this.#problem.textContent] = [false, null, problem];
    if (!problem && request.source !== undefined && this.#text.holds(request.source)) this.#isAhead = false;
    if (next) this.#ask(next);
    else if (problem && this.#player) this.show(this.#player);
    // The parse may be on show before the reply or after it. Until then, an earlier request's may be.
    else if (this.#player && this.#player !== before && !this.#timer) {
      const { source } = this.#player.log.header;
      if (source === (request.source ?? source)) this.#showOptions(this.#player);
    }
  }
}
