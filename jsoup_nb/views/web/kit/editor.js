/** A box for markup, with line numbers and Undo. An unseen copy of the text wraps as it does, and carries the numbers. */

import { button, icon, make } from "./dom.js";
import { History } from "./history.js";

const UNDO = "M1 6l5-4v3h4a4.5 4.5 0 010 9H6v-2h4a2.5 2.5 0 000-5H6v3z";
const REDO = "M15 6l-5-4v3H6a4.5 4.5 0 000 9h4v-2H6a2.5 2.5 0 010-5h4v3z";

/** Are they one text to a text box? It has only one kind of line end. */
export function isSame(one = "", other = "") {
  const [first, second] = [one, other].map((text) => text.replace(/\r\n?/g, "\n").toWellFormed());
  return first === second;
}

export class Editor {
  #copy = make("div", "editor-lines", { ariaHidden: "true" });
  #history = new History();
  #hasBegun = false;
  #undo = button(icon(UNDO), "Undo", () => this.#move(-1));
  #redo = button(icon(REDO), "Redo", () => this.#move(1));
  buttons = [this.#undo, this.#redo];
  #typed;
  #settings;

  /**
   * @param {string} label
   * @param {(settings?: object, replaced?: string) => void} typed Also called for Undo and Redo, with any
   *   settings that they bring back and the text that they replace.
   * @param {() => object} settings
   */
  constructor(label, typed, settings = () => ({})) {
    this.#typed = typed;
    this.#settings = settings;
    this.box = make("textarea", "editor", { ariaLabel: label, spellcheck: false, autocapitalize: "off" });
    this.element = make("div", "editor-scroll", make("div", "editor-sheet", this.#copy, this.box));
    this.box.addEventListener("input", (event) => {
      this.#hasBegun = true;
      this.#history.addTyped(this.box.value, this.box.selectionEnd, /** @type {InputEvent} */ (event));
      this.#redraw();
      typed();
    });
    // The browser's menus send this.
    this.box.addEventListener("beforeinput", (event) => {
      if (!event.inputType.startsWith("history")) return;
      event.preventDefault();
      this.#move(event.inputType === "historyUndo" ? -1 : 1);
    });
    this.takeUndoKeys(this.box);
    this.#redraw();
  }

  get text() {
    return this.box.value.toWellFormed();
  }

  /** Undo brings back what it replaces. */
  set text(text) {
    this.replace(text);
  }

  /** @param {string} text @param {object} [settings] Those of the text that is replaced, for Undo to bring back. */
  replace(text, settings) {
    if (!this.holds(text)) {
      this.box.value = text;
      if (this.#hasBegun) this.#history.add(this.box.value, settings);
      else this.#history.begin(this.box.value);
      this.#redraw();
    }
    this.#hasBegun = true;
  }

  /** @param {string} text */
  holds(text) {
    return isSame(this.text, text);
  }

  /** Ctrl+Z and its kin work anywhere in this element, except in another text field. @param {HTMLElement} area */
  takeUndoKeys(area) {
    area.addEventListener("keydown", (event) => {
      const { key, code, target, shiftKey } = event;
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
      if (target !== this.box && target instanceof Element && target.matches(":read-write")) return;
      const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace("Key", ""); // as on a Greek keyboard
      if (letter !== "Z" && (letter !== "Y" || !event.ctrlKey)) return;
      event.preventDefault();
      this.#move(letter === "Y" || shiftKey ? 1 : -1);
    });
  }

  /** Leaves the caret at the end of what changed. @param {1 | -1} direction */
  #move(direction) {
    const [version, old] = [this.#history.move(direction, this.#settings()), this.box.value];
    if (!version) return;
    const { text, settings } = version;
    let same = 0;
    while (same < Math.min(old.length, text.length) && old.at(-1 - same) === text.at(-1 - same)) same++;
    this.box.value = text;
    this.#redraw();
    this.focusAt(text.length - same);
    this.#typed(settings, old);
  }

  /** @param {number} offset */
  focusAt(offset) {
    this.#goTo(offset);
    this.box.focus({ preventScroll: true });
  }

  /** It takes no focus, which would bring up a phone's keyboard. @param {number} offset */
  markLineAt(offset) {
    this.#unmark();
    this.#goTo(offset).classList.add("jnb-changed");
  }

  #unmark() {
    this.#copy.querySelector(".jnb-changed")?.classList.remove("jnb-changed");
  }

  /** Puts the caret there, and returns the line. @param {number} offset */
  #goTo(offset) {
    const before = this.box.value.slice(0, offset).split("\n");
    const [line, range] = [this.#copy.children[before.length - 1], new Range()];
    range.setStart(line.firstChild ?? line, before[before.length - 1].length);
    const top =
      (range.getClientRects()[0] ?? line.getBoundingClientRect()).top - this.#copy.getBoundingClientRect().top;
    this.box.setSelectionRange(offset, offset);
    const { scrollTop, clientHeight } = this.element;
    if (top < scrollTop || top > scrollTop + clientHeight * 0.8) this.element.scrollTop = top - clientHeight / 2;
    return line;
  }

  #redraw() {
    this.#unmark();
    [this.#undo.disabled, this.#redo.disabled] = [!this.#history.canMove(-1), !this.#history.canMove(1)];
    const [lines, copy] = [this.box.value.split("\n"), this.#copy];
    const rows = [...copy.children];
    rows.slice(lines.length).forEach((row) => row.remove());
    lines.forEach((line, at) => {
      const row = rows[at] ?? copy.appendChild(make("div", ""));
      if (row.textContent !== line) row.textContent = line;
    });
    this.element.style.setProperty("--gutter", `${String(lines.length).length + 3}ch`);
  }
}
