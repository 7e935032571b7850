/** The tree as it stands after the step. */

import { make, setStates } from "../kit/dom.js";
import { TreePane } from "../kit/tree-pane.js";
import { labelOf } from "./labels.js";
import { NONE } from "./log.js";

const DETACHED = "Outside the document, until the adoption agency puts it back";

/** @param {Player} player @param {Links} links */
export function treeOfParse(player, links) {
  const { log, replay } = player;
  const depths = new Int32Array(log.nodes.length);
  let listed = { shape: replay.shape, nodes: inDocumentOrder() };

  const view = new TreePane({
    marks: log.header.repairs,
    depthOf: (node) => depths[node],
    cursor: () => (links.pointed ?? links.chosen)?.node ?? insertionPoint(),
    moveCursor: (node) => links.point(links.ofNode(node)),
    describe: (node) => ({ label: labelOf(player, node), origin: replay.nodes[node].origin }),
    dress(row, node) {
      const role = player.adoption?.roles.get(node);
      setStates(row, { changed: player.changed.includes(node), open: player.open.includes(node) });
      row.classList.toggle("jnb-detached", node === replay.detached);
      if (node === replay.detached) row.append(make("span", "mark pill role", { title: DETACHED }, "detached"));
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
    let node = player.open.at(-1) ?? 0;
    while (replay.nodes[node].children.length) [node] = replay.nodes[node].children.slice(-1);
    return node;
  }

  function inDocumentOrder() {
    const nodes = [];
    const waiting = replay.detached === NONE ? [0] : [replay.detached, 0];
    for (let node; (node = waiting.pop()) !== undefined; ) {
      const { parent, children } = replay.nodes[node];
      nodes.push(node);
      depths[node] = parent === NONE ? 0 : depths[parent] + 1;
      for (let at = children.length - 1; at >= 0; at--) waiting.push(children[at]);
    }
    return nodes;
  }

  /** @param {string} change */
  function update(change) {
    if (change !== "index") return;
    if (listed.shape !== replay.shape) listed = { shape: replay.shape, nodes: inDocumentOrder() };
    view.show(listed.nodes, player.changed.at(-1) ?? insertionPoint());
  }
  return { element: view.element, update };
}
