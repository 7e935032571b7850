/** Numbered lines of source, cut wherever one of some stretches begins or ends. */

import { make, pane } from "./dom.js";
import { Rows } from "./rows.js";
import { countPassing } from "./search.js";
import { WrappedSource } from "./wrapping.js";

/**
 * @typedef {object} SourceContent Offsets are in UTF-16 units.
 * @property {string} source
 * @property {{start: number, end: number}[]} stretches In source order.
 * @property {(from: number, to: number, stretch: number) => HTMLElement} piece Its stretch is -1 between two.
 * @property {(row: HTMLElement, line: number, isLast: boolean) => void} [dress] The line is 0 where one goes on.
 */

export class SourcePane {
  #rows = new Rows(this.#draw.bind(this), () => this.show(this.#rows.isScrolledAway ? -1 : this.#focus));
  note = make("span", "title-note");
  element = pane("source", "Source", this.#rows.element, this.note);
  #wrapped = new WrappedSource("", 0);
  #focus = -1;
  #content;

  /** @param {SourceContent} content */
  constructor(content) {
    this.#content = content;
    Object.assign(this.#rows.element, { role: "group", ariaLabel: "Lines of source" });
  }

  /** @param {number} focus An offset to scroll to, or -1. */
  show(focus) {
    if (focus >= 0) this.#focus = focus;
    if (!this.#rows.columns) return; // not yet on the page
    if (this.#wrapped.columns !== this.#rows.columns) {
      this.#wrapped = new WrappedSource(this.#content.source, this.#rows.columns);
      this.element.style.setProperty("--gutter", this.#wrapped.gutterWidth);
    }
    this.#rows.show(this.#wrapped.lines.length, this.#wrapped.rowAt(focus));
  }

  /** @param {number} first @param {number} stop */
  #draw(first, stop) {
    const { starts, lines, folds } = this.#wrapped;
    return lines.slice(first, stop).map((line, at) => {
      const [from, to, isNew] = [starts[first + at], starts[first + at + 1], line !== lines[first + at - 1]];
      const shownFrom = folds.get(from) ?? from;
      const title = "The indentation is deeper than shown";
      const folded = shownFrom > from && make("span", "folded-indent", { title }, ...this.#pieces(from, shownFrom));
      const gutter = make("span", "gutter", isNew && `${line}`);
      const row = make("div", "row", gutter, folded, ...this.#pieces(shownFrom, to));
      this.#content.dress?.(row, isNew ? line : 0, first + at === lines.length - 1);
      return row;
    });
  }

  /** @param {number} from @param {number} to */
  *#pieces(from, to) {
    const { stretches, piece } = this.#content;
    while (from < to) {
      const next = countPassing(stretches.length, (at) => stretches[at].start <= from);
      const isInside = from < stretches[next - 1]?.end;
      const end = Math.min(to, stretches[next]?.start ?? to, isInside ? stretches[next - 1].end : to);
      yield piece(from, end, isInside ? next - 1 : -1);
      from = end;
    }
  }
}

/** A drag to copy some source ends in a click too. @param {Event} click */
export function isSelectingText({ currentTarget }) {
  const selection = getSelection();
  return (
    selection?.type === "Range" && currentTarget instanceof Node && selection.containsNode(currentTarget, true)
  );
}
