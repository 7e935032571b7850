/** The explorer's source, with the start tags of the matches lit. A click chooses the node written there. */

import { make, pane } from "../kit/dom.js";
import { Rows } from "../kit/rows.js";
import { countPassing } from "../kit/search.js";
import { sourceText, WrappedSource } from "../kit/wrapping.js";

/** @typedef {import("./tree.js").ExploredTree} ExploredTree */

export class ExplorerSourcePane {
  #rows = new Rows(this.#draw.bind(this), () => {
    this.#isMeasured = true;
    this.update();
  });
  #isMeasured = false;
  #note = make("span", "source-note");
  element = pane("source", "Source", this.#rows.element, this.#note);
  /** @type {WrappedSource | null} */
  #wrapped = null;
  /** The starts of the matches. A copy that the parser made has its original's. */
  #litStarts = new Set();
  /** @type {number[] | null} */
  #litFor = null;
  /** The nodes that have a place, in source order; one for each place. */
  #written;
  #tree;
  #choose;

  /** @param {ExploredTree} tree @param {(node: number) => void} choose */
  constructor(tree, choose) {
    this.#tree = tree;
    this.#choose = choose;
    const { nodes } = tree;
    const isCopy = (/** @type {number} */ node) => Number(["cloned", "reopened"].includes(nodes[node].mark));
    this.#written = [...nodes.keys()]
      .filter((node) => nodes[node].start >= 0)
      .sort((a, b) => nodes[a].start - nodes[b].start || isCopy(a) - isCopy(b))
      .filter((node, at, sorted) => !at || nodes[node].start !== nodes[sorted[at - 1]].start);
    Object.assign(this.#rows.element, { role: "group", ariaLabel: "Lines of source" });
  }

  update() {
    if (!this.#isMeasured) return;
    const { source, nodes, matches, chosen } = this.#tree;
    if (source === null) {
      this.#note.textContent = "none: this tree was built, not parsed";
      return;
    }
    if (this.#wrapped?.columns !== this.#rows.columns) {
      this.#wrapped = new WrappedSource(source, this.#rows.columns);
      this.element.style.setProperty("--gutter", this.#wrapped.gutterWidth);
    }
    if (this.#litFor !== matches) {
      [this.#litStarts, this.#litFor] = [new Set(matches.map((node) => nodes[node].start)), matches];
    }
    const node = nodes[chosen];
    this.#note.textContent = node?.start < 0 && node.mark ? `this ${node.mark} node is not in the source` : "";
    // When one element of a page is explored, the source opens at that element.
    const place = node ? node.start : this.#rows.element.scrollTop ? -1 : nodes[0].start;
    this.#rows.show(this.#wrapped.lines.length, this.#wrapped.rowAt(place));
  }

  /** @param {number} first @param {number} stop */
  #draw(first, stop) {
    const wrapped = this.#wrapped;
    if (!wrapped) return [];
    return wrapped.lines.slice(first, stop).map((_, at) => {
      const row = first + at;
      return make("div", "row", wrapped.gutter(row), ...this.#pieces(wrapped.starts[row], wrapped.starts[row + 1]));
    });
  }

  /** The source between two offsets, cut where each node starts and ends. @param {number} from @param {number} to */
  #pieces(from, to) {
    const { nodes, chosen, source } = this.#tree;
    const written = this.#written;
    const pieces = [];
    let next = countPassing(written.length, (at) => nodes[written[at]].start <= from);
    while (from < to) {
      const [node, nextStart] = [nodes[written[next - 1]], nodes[written[next]]?.start ?? Infinity];
      const isInside = node && from < node.end;
      const end = Math.min(to, nextStart, isInside ? node.end : Infinity);
      const piece = make("span", "faint", ...sourceText(source?.slice(from, end) ?? ""));
      if (isInside) {
        const [number, isLit] = [written[next - 1], this.#litStarts.has(node.start)];
        piece.className = node.kind === "element" ? "jnb-tag" : "";
        piece.classList.toggle("jnb-match", isLit);
        piece.classList.toggle("jnb-chosen", node.start === nodes[chosen]?.start);
        if (node.kind !== "indentation") piece.onclick = () => isSelectingText() || this.#choose(number);
      }
      pieces.push(piece);
      if ((from = end) === nextStart) next++;
    }
    return pieces;
  }
}

/** A drag to copy some source ends in a click too. */
function isSelectingText() {
  return getSelection()?.type === "Range";
}
