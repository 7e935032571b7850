/** The explorer's tree and source, with the matches lit. A click in either chooses a node. */

import { make, setStates } from "../kit/dom.js";
import { isSelectingText, SourcePane } from "../kit/source-pane.js";
import { TreePane } from "../kit/tree-pane.js";
import { sourceText } from "../kit/wrapping.js";

/**
 * @typedef {object} Actions
 * @property {(node: number, pane: HTMLElement) => void} point
 * @property {(node: number) => void} choose
 * @property {(node: number, isLeftOut: boolean) => void} pick As an example.
 */

/** @param {ExploredTree} tree @param {Actions} actions */
export function exploredNodes(tree, actions) {
  const { nodes, marks } = tree;
  const view = new TreePane({
    marks,
    depthOf: (node) => nodes[node].depth,
    cursor: () => tree.chosen,
    moveCursor: actions.choose,
    describe: (node) => nodes[node],
    dress(row, node) {
      const [{ label, origin }, match, chosen] = [nodes[node], tree.matched.has(node), node === tree.chosen];
      row.ariaSelected = `${chosen}`;
      row.ariaLabel = [label.map(([, text]) => text).join(""), origin, match && "match"].filter(Boolean).join(", ");
      setStates(row, { match, chosen, lit: node === tree.pointed });
      link(row, node, actions);
    },
  });
  return { element: view.element, update: (/** @type {number} */ focus) => view.show(tree.listed, focus) };
}

/** @param {ExploredTree} tree @param {Actions} actions */
export function exploredSource(tree, actions) {
  const { nodes, source } = tree;
  const isCopy = (/** @type {number} */ node) => Number(["cloned", "reopened"].includes(nodes[node].origin));
  // One node for each place in the source. A copy that the parser made has its original's.
  const written = [...nodes.keys()]
    .filter((node) => nodes[node].start >= 0)
    .sort((a, b) => nodes[a].start - nodes[b].start || isCopy(a) - isCopy(b))
    .filter((node, at, sorted) => !at || nodes[node].start !== nodes[sorted[at - 1]].start);
  const view = new SourcePane({
    source: source ?? "",
    stretches: written.map((node) => nodes[node]),
    piece(from, to, at) {
      const node = nodes[written[at]];
      const style = !node ? "faint" : node.kind === "element" ? "tag" : "";
      const piece = make("span", style, ...sourceText(source?.slice(from, to) ?? ""));
      if (!node) return piece;
      const isHere = (/** @type {number} */ other) => node.start === nodes[other]?.start;
      const match = tree.matchedStarts.has(node.start);
      setStates(piece, { match, chosen: isHere(tree.chosen), lit: isHere(tree.pointed) });
      if (node.kind !== "indentation") link(piece, written[at], actions);
      return piece;
    },
  });
  view.show(nodes[0].start); // when one element of a page is explored, the source opens at that element

  /** @param {number} focus A node to scroll to, or -1. */
  function update(focus) {
    const { start = -1, origin } = nodes[tree.chosen] ?? {};
    const absent = start < 0 && origin ? `this ${origin} node is not in the source` : "";
    view.note.textContent = source === null ? "none: this tree was built, not parsed" : absent;
    view.show(nodes[focus]?.start ?? -1);
  }
  return { element: view.element, update };
}

/** @param {HTMLElement} element @param {number} node @param {Actions} actions */
function link(element, node, { choose, point }) {
  element.classList.add("jnb-choice");
  element.onclick = (click) => isSelectingText(click) || choose(node);
  element.onpointermove = () => point(node, /** @type {HTMLElement} */ (element.closest(".jnb-pane")));
}
