/** The box in which a student writes an outline: an editor that indents. */

import { Editor } from "../kit/editor.js";

const INDENT = "  ";

export class OutlineEditor extends Editor {
  /** @param {string} label @param {{typed: () => void, check: () => void, leave: () => void}} actions */
  constructor(label, { typed, check, leave }) {
    super(label, typed);
    this.box.addEventListener("keydown", (event) => {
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

  /** Put the caret at the end of a line. @param {number} number From 1. */
  goToLine(number) {
    this.focusAt(this.text.split("\n", number).join("\n").length);
  }

  /** @param {number} offset */
  #startOfLine(offset) {
    return this.box.value.slice(0, offset).lastIndexOf("\n") + 1;
  }

  #breakLine() {
    const { value, selectionStart } = this.box;
    const line = value.slice(this.#startOfLine(selectionStart), selectionStart);
    this.#type(`\n${line.slice(0, line.length - line.trimStart().length)}`);
  }

  /** Indent the lines that the selection touches, or take one level away. @param {boolean} isBack */
  #shift(isBack) {
    const { value, selectionStart: from, selectionEnd: to } = this.box;
    const start = this.#startOfLine(from);
    const end = `${value}\n`.indexOf("\n", Math.max(from, to - 1));
    const lines = value.slice(start, end).split("\n");
    const shifted = lines.map((line) => (isBack ? line.replace(/^( {1,2}|\t)/, "") : INDENT + line));
    const text = shifted.join("\n");
    if (text.length === end - start) return;
    this.box.setSelectionRange(start, end);
    this.#type(text);
    const [firstMoved, lastMoved] = [shifted[0].length - lines[0].length, text.length - (end - start)];
    this.box.setSelectionRange(Math.max(start, from + firstMoved), Math.max(start, to + lastMoved));
  }

  /** This old command edits as a key would, with the same events. @param {string} text */
  #type(text) {
    document.execCommand(text ? "insertText" : "delete", false, text);
  }
}
