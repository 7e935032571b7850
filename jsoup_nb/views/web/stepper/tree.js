/** The tree as it stands after the step. */

import { make, setStates } from "../kit/dom.js";
import { TreePane } from "../kit/tree-pane.js";
import { NONE } from "./log.js";
import { labelOf } from "./labels.js";

const TREE_CHANGES = ["insert", "move", "extend-text", "add-attribute", "attach-shadow-root"];

/** @param {Player} player @param {Links} links */
export function treeOfParse(player, links) {
  const { log, replay } = player;
  const depths = new Int32Array(log.nodes.length);
  /** @type {Record<"listed" | "changed" | "open", number[]>} */
  const nodes = { listed: [], changed: [], open: [] };
  let [listedShape, followed] = [NONE, NONE];

  const view = new TreePane({
    marks: log.header.repairs,
    depthOf: (node) => depths[node],
    cursor: () => (links.pointed ?? links.chosen)?.node ?? insertionPoint(),
    moveCursor: (node) => links.point(links.ofNode(node)),
    describe: (node) => ({ label: labelOf(player, node), origin: replay.origin(node) }),
    dress(row, node) {
      const role = player.adoption?.roles.get(node);
      setStates(row, { changed: nodes.changed.includes(node), open: nodes.open.includes(node) });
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
    let node = nodes.open.at(-1) ?? 0;
    while (replay.lastChild(node) !== NONE) node = replay.lastChild(node);
    return node;
  }

  function inDocumentOrder() {
    const listed = [];
    for (let node = 0, depth = 0; node !== NONE; ) {
      listed.push(node);
      depths[node] = depth;
      if (replay.firstChild(node) !== NONE) {
        node = replay.firstChild(node);
        depth++;
        continue;
      }
      for (; node !== 0 && replay.nextSibling(node) === NONE; depth--) node = replay.parent(node);
      node = replay.nextSibling(node);
    }
    return listed;
  }

  function update() {
    if (listedShape !== replay.shape) [nodes.listed, listedShape] = [inDocumentOrder(), replay.shape];
    nodes.changed = player.changes
      .filter(({ kind }) => TREE_CHANGES.includes(kind))
      .map(({ kind, a, b }) => (kind === "attach-shadow-root" ? b : a));
    // A template that became a shadow root has no row; that root is the next node made.
    nodes.open = replay.open.map((node) => (log.nodes[node + 1]?.kind === "shadow-root" ? node + 1 : node));
    view.show(nodes.listed, followed === player.moves ? NONE : (nodes.changed.at(-1) ?? insertionPoint()));
    followed = player.moves;
  }
  return { element: view.element, update };
}
