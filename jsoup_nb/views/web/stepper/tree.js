/** The tree as it stands after the step. */

import { make, setStates } from "../kit/dom.js";
import { TreePane } from "../kit/tree-pane.js";
import { labelOf } from "./labels.js";

const TREE_CHANGES = ["insert", "move", "extend-text", "add-attribute", "attach-shadow-root"];

/** @param {Player} player @param {Links} links */
export function treeOfParse(player, links) {
  const { log, replay } = player;
  const depths = new Int32Array(log.nodes.length);
  /** @type {number[]} */
  let changed = [];
  /** @type {number[]} */
  let open = [];
  let listed = { shape: replay.shape, nodes: inDocumentOrder() };

  const view = new TreePane({
    marks: log.header.repairs,
    depthOf: (node) => depths[node],
    cursor: () => (links.pointed ?? links.chosen)?.node ?? insertionPoint(),
    moveCursor: (node) => links.point(links.ofNode(node)),
    describe: (node) => ({ label: labelOf(player, node), origin: replay.nodes[node].origin }),
    dress(row, node) {
      const role = player.adoption?.roles.get(node);
      setStates(row, { changed: changed.includes(node), open: open.includes(node) });
      if (role) row.append(make("span", "mark pill role", role));
      links.link(row, "node", node);
    },
  });
  view.element.addEventListener(
    "keydown",
    ({ key }) => key === "Enter" && links.pointed && links.choose(links.pointed),
  );

  /** The node after which the next one would appear. */
  function insertionPoint() {
    let node = open.at(-1) ?? 0;
    while (replay.nodes[node].children.length) [node] = replay.nodes[node].children.slice(-1);
    return node;
  }

  function inDocumentOrder() {
    const nodes = [];
    const waiting = [0];
    for (let node; (node = waiting.pop()) !== undefined; ) {
      const { parent, children } = replay.nodes[node];
      nodes.push(node);
      if (node) depths[node] = depths[parent] + 1;
      for (let at = children.length - 1; at >= 0; at--) waiting.push(children[at]);
    }
    return nodes;
  }

  /** @param {string} change */
  function update(change) {
    if (change !== "index") return;
    if (listed.shape !== replay.shape) listed = { shape: replay.shape, nodes: inDocumentOrder() };
    changed = player.changes
      .filter(({ kind }) => TREE_CHANGES.includes(kind))
      .map(({ kind, a, b }) => (kind === "attach-shadow-root" ? b : a));
    // A template that became a shadow root has no row; that root is the next node made.
    open = replay.open.map((node) => (log.nodes[node + 1]?.kind === "shadow-root" ? node + 1 : node));
    view.show(listed.nodes, changed.at(-1) ?? insertionPoint());
  }
  return { element: view.element, update };
}
