/** What is parsed and how: the editor, the puzzles, the context and the options. These need a kernel. */

import { button, checkbox, fill, labelled, make, menu, pane, suggesting } from "../kit/dom.js";
import { Editor, isSame } from "../kit/editor.js";
import { prose } from "../kit/text.js";
import { KeptMarkup } from "./kept-markup.js";
import { copyAsPython } from "./python.js";

/**
 * @typedef {[title: string, markup: string, question: string]} Puzzle
 * @typedef {{source?: string, context?: string, scripting?: boolean, shadow_roots?: boolean, index?: number}} Request
 */

const CONTEXTS = ["body", "div", "table", "tbody", "tr", "td", "select", "template", "title", "script", "svg svg"];
const BACK = "Back to your markup";
const TYPING_PAUSE = 120; // milliseconds

export class Setup {
  #text = new Editor(
    "Markup",
    (settings, replaced) => this.#typed(settings, replaced),
    () => this.#settings(),
  );
  #copy = copyAsPython(() => ({ ...this.#markup(), xml: this.#player?.log.header.xml }));
  actions = make("span", "actions", ...this.#text.buttons, this.#copy);
  editor = Object.assign(pane("editor", "Editing", this.#text.element, this.actions), { hidden: true });
  /** @type {(request: Request) => void} Told of each change to the editor's text, before it is parsed. */
  changed = () => {};
  #edit = button("Edit", "Edit the source", () => this.#setEditing(this.editor.hidden));
  #back = button(BACK, "", () => this.#goBack());
  #scripting = checkbox("scripting", (scripting) => this.#ask({ scripting }));
  #shadowRoots = checkbox("shadow roots", (shadow_roots) => this.#ask({ shadow_roots }));
  #question = make("div", "question");
  #problem = make("div", "error", { role: "alert" });
  remarks = make("div", "remarks", this.#question, this.#problem);
  /** @type {Request[]} Each markup of the user's that other markup replaced. The next to go back to is last. */
  #putAside = [];
  /** Whether the markup on show was typed or chosen here, and not set by Python or by another view. */
  #isFromHere = false;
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
    this.remarks.append(this.#kept.note);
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

  /** Wait for this before the first `show`. */
  load() {
    return this.#kept.load();
  }

  /** @param {Player} player Of the parse that is now on show. */
  show(player) {
    const { source, xml } = player.log.header;
    const [isFirst, isNew, left] = [!this.#player, player !== this.#player, this.#markup()];
    if (isFirst && !source) [this.editor.hidden, this.#edit.ariaPressed] = [false, "true"];
    [this.#player, this.#isBehind] = [player, !this.#isAhead];
    if (isNew) this.#closeEditorOnSteps(player);
    this.#shadowRoots.label.hidden = !/shadowrootmode/i.test(source); // elsewhere it would change nothing
    this.#forHtml.hidden = xml;
    const [title, , question] = this.#puzzles.get(source) ?? [];
    fill(this.#question, ...(question ? [make("b", "", `${title}. `), ...prose(question)] : []));
    if (isFirst) this.#putAside.unshift(...this.#kept.earlier);
    if (this.#isAsking || this.#timer) return; // the user is already ahead of it
    this.#showOptions(player);
    if (isFirst) this.#recall(source);
    else if (this.#isFromHere && !this.#isAhead && !isSame(left.source, source)) {
      this.#setAside(left, source);
      this.#isFromHere = false;
    }
    if (!this.editor.hidden) this.#fillEditor();
  }

  /** The editor lies over the source, whose highlight a step is there to show. @param {Player} player */
  #closeEditorOnSteps(player) {
    let { index } = player;
    player.listeners.push(() => {
      const isBusy = this.#isAhead || this.#edit.hidden || this.editor.matches(":focus-within");
      if (player.index !== index && !isBusy) [this.editor.hidden, this.#edit.ariaPressed] = [true, "false"];
      index = player.index;
    });
  }

  /** Returns the editor, if it is open and has the markup that was parsed. @param {number} offset */
  showInEditor(offset) {
    if (this.editor.hidden || this.#isAhead) return null;
    this.#text.markLineAt(offset);
    return this.editor;
  }

  /** What was typed before the cell was run. The cell's own markup comes first, if it has any. @param {string} source */
  #recall(source) {
    if (!this.#hasTyped) this.#given = source;
    const last = source ? undefined : this.#putAside.at(-1);
    for (const each of this.#putAside) this.#text.replace(each.source ?? "", this.#settings());
    this.#setAside({}, last?.source ?? source);
    this.#isFromHere = this.#hasTyped || Boolean(last);
    if (last) {
      [this.#isAhead, this.#isBehind, this.#hasTyped] = [true, false, true];
      this.#parse(last);
    } else this.#keep(); // after a reload, the kernel has what was not saved
  }

  /** Puzzles and the cell's own markup are not worth keeping. */
  #keep() {
    if (!this.#hasTyped || !this.#player) return; // until the first parse is on show, what was kept is not read
    const markups = [...this.#putAside, this.#markup()];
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
    if (this.#isBehind) this.#text.replace(this.#markup().source, this.#settings());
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

  /** Pressed again and again, it goes round all that is set aside. */
  #goBack() {
    const next = this.#putAside.at(-1);
    if (next) this.open(next, true);
  }

  /** Shows other markup, and keeps the user's own to go back to. @param {Request} request */
  open(request, isGoingBack = false) {
    const { source = "" } = request;
    const left = { ...this.#markup(), index: this.#isAhead ? -1 : this.#player?.index };
    this.#fillEditor();
    this.#setAside(left, source, isGoingBack);
    this.#text.replace(source, this.#settings());
    [this.#isAhead, this.#isFromHere] = [true, true];
    this.#parse(request);
    this.changed(request);
  }

  /** @param {Request} left @param {string} shown What takes its place. */
  #setAside(left, shown, waitsLongest = false) {
    const { source = "" } = left;
    const others = this.#putAside.filter((each) => !isSame(each.source, source) && !isSame(each.source, shown));
    const own = source && !this.#puzzles.has(source) && !isSame(source, shown) ? [left] : [];
    const { length } = (this.#putAside = waitsLongest ? [...own, ...others] : [...others, ...own]);
    this.#back.hidden = !length;
    this.#back.textContent = length > 1 ? `${BACK} (${length})` : BACK;
    this.#back.title = length > 1 ? `${length} are set aside. Press again for the next` : BACK;
  }

  /** @param {boolean} isOn */
  #setEditing(isOn) {
    [this.editor.hidden, this.#edit.ariaPressed] = [!isOn, `${isOn}`];
    if (!isOn || !this.#player) return this.#edit.focus();
    const { log, index } = this.#player;
    this.#fillEditor();
    this.#text.focusAt(log.unitsAt(log.columns.start[index]));
  }

  /** @param {Request} [settings] Given if Undo or Redo brought back other markup. @param {string} [replaced] */
  #typed(settings, replaced) {
    [this.#isAhead, this.#isBehind, this.#hasTyped, this.#isFromHere] = [true, false, true, true];
    if (settings) this.#setAside({ source: replaced, ...this.#settings() }, this.#text.text);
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
    this.editor.closest(".jnb-frame")?.classList.toggle("jnb-refused", Boolean(problem) && this.#isAhead);
    if (next) this.#ask(next);
    else if (problem && this.#player) this.show(this.#player);
    // The parse may be on show before the reply or after it. Until then, an earlier request's may be.
    else if (this.#player && this.#player !== before && !this.#timer) {
      const { source } = this.#player.log.header;
      if (source === (request.source ?? source)) this.#showOptions(this.#player);
    }
  }
}
