/** An editor's versions, for Undo and Redo. A text box's own history breaks whenever a script sets its text. */

/**
 * @typedef {object} Version
 * @property {string} text
 * @property {object} [settings] What went with the text, if that was replaced along with it.
 */

const MOST_CHARACTERS = 50_000_000; // in all earlier versions together

export class History {
  /** @type {Version[]} */
  #earlier = [];
  /** @type {Version[]} */
  #later = [];
  #text = "";
  /** The run of keys that the last change belongs to, and where it left the caret. */
  #run = { kind: "", caret: 0 };

  /** @param {1 | -1} direction */
  canMove(direction) {
    return (direction < 0 ? this.#earlier : this.#later).length > 0;
  }

  /** The first text, before which there is nothing to go back to. @param {string} text */
  begin(text) {
    this.#text = text;
  }

  /** @param {string} text @param {object} [settings] Those of the text that it replaces. */
  add(text, settings) {
    this.#earlier.push({ text: this.#text, settings });
    let size = this.#earlier.reduce((sum, version) => sum + version.text.length, 0);
    while (size > MOST_CHARACTERS && this.#earlier.length > 1) size -= this.#earlier.shift()?.text.length ?? 0;
    [this.#text, this.#later, this.#run] = [text, [], { kind: "", caret: 0 }];
  }

  /** A word that is typed, or a run of Backspace, is undone at once. @param {string} text @param {number} caret @param {InputEvent} event */
  addTyped(text, caret, { inputType: kind, data }) {
    const growth = text.length - this.#text.length;
    const isOneKey = kind === "insertText" ? growth === 1 && Boolean(data?.trim()) : growth === -1;
    const isNext = caret - this.#run.caret === growth && (isOneKey || kind === "insertCompositionText");
    if (kind === this.#run.kind && isNext) this.#text = text;
    else if (text !== this.#text) this.add(text);
    else return;
    this.#run = { kind, caret };
  }

  /** Undo is -1. @param {1 | -1} direction @param {object} settings The present ones. */
  move(direction, settings) {
    const [from, to] = direction < 0 ? [this.#earlier, this.#later] : [this.#later, this.#earlier];
    const version = from.pop();
    if (!version) return undefined;
    to.push({ text: this.#text, settings: version.settings && settings });
    [this.#text, this.#run] = [version.text, { kind: "", caret: 0 }];
    return version;
  }
}
