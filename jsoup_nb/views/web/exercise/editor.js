/** The box in which a student writes an outline. */

import { make } from "../kit/dom.js";

const INDENT = "  ";
const FEWEST_ROWS = 6;

export class OutlineEditor {
  element = Object.assign(make("textarea", "guess"), {
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
    rows: FEWEST_ROWS,
  });

  /** @param {{changed: (text: string) => void, check: () => void, leave: () => void}} actions */
  constructor({ changed, check, leave }) {
    this.element.addEventListener("input", () => {
      this.#fit();
      changed(this.element.value);
    });
    this.element.addEventListener("keydown", (event) => {
      const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
      if (event.isComposing || altKey) return;
      if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) check();
      else if (key === "Enter") this.#breakLine();
      else if (key === "Tab" && !ctrlKey && !metaKey) this.#shift(shiftKey);
      else if (key === "Escape") leave();
      else return;
      event.preventDefault();
    });
  }

  /** @param {string} text */
  show(text) {
    if (this.element.value !== text) this.element.value = text;
    this.#fit();
  }

  /** Put the caret at the end of a line. @param {number} number From 1. */
  goToLine(number) {
    const end = this.element.value.split("\n", number).join("\n").length;
    this.element.focus();
    this.element.setSelectionRange(end, end);
  }

  #fit() {
    this.element.rows = Math.max(FEWEST_ROWS, this.element.value.split("\n").length + 1);
  }

  /** @param {number} offset */
  #startOfLine(offset) {
    return this.element.value.slice(0, offset).lastIndexOf("\n") + 1;
  }

  #breakLine() {
    const { value, selectionStart } = this.element;
    const line = value.slice(this.#startOfLine(selectionStart), selectionStart);
    this.#type(`\n${line.slice(0, line.length - line.trimStart().length)}`);
  }

  /** Indent the lines that the selection touches, or take one level away. @param {boolean} isBack */
  #shift(isBack) {
    const { value, selectionStart: from, selectionEnd: to } = this.element;
    const start = this.#startOfLine(from);
    const end = `${value}\n`.indexOf("\n", Math.max(from, to - 1));
    const lines = value.slice(start, end).split("\n");
    const shifted = lines.map((line) => (isBack ? line.replace(/^( {1,2}|\t)/, "") : INDENT + line));
    const text = shifted.join("\n");
    if (text.length === end - start) return;
    this.element.setSelectionRange(start, end);
    this.#type(text);
    const moved = (shifted[0] ?? "").length - (lines[0] ?? "").length;
    this.element.setSelectionRange(
      Math.max(start, from + moved),
      Math.max(start, to + text.length - (end - start)),
    );
  }

  /** This old command is the only way to edit that Undo knows of. @param {string} text */
  #type(text) {
    document.execCommand(text ? "insertText" : "delete", false, text);
  }
}
