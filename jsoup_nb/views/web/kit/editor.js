/** A box for markup, with line numbers. An unseen copy of the text wraps as it does, and carries the numbers. */

import { make } from "./dom.js";

export class Editor {
  #copy = make("div", "editor-lines", { ariaHidden: "true" });

  /** @param {string} label @param {() => void} typed */
  constructor(label, typed) {
    this.box = make("textarea", "editor", { ariaLabel: label, spellcheck: false, autocapitalize: "off" });
    this.element = make("div", "editor-scroll", make("div", "editor-sheet", this.#copy, this.box));
    this.box.addEventListener("input", () => (this.#number(), typed()));
    this.#number();
  }

  get text() {
    return this.box.value.toWellFormed();
  }

  set text(text) {
    if (this.box.value !== text) this.box.value = text;
    this.#number();
  }

  /** @param {number} offset */
  focusAt(offset) {
    const before = this.box.value.slice(0, offset).split("\n");
    const [line, range] = [this.#copy.children[before.length - 1], new Range()];
    range.setStart(line.firstChild ?? line, before[before.length - 1].length);
    const top =
      (range.getClientRects()[0] ?? line.getBoundingClientRect()).top - this.#copy.getBoundingClientRect().top;
    this.box.setSelectionRange(offset, offset);
    this.box.focus({ preventScroll: true });
    this.element.scrollTop = top - this.element.clientHeight / 2;
  }

  #number() {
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
