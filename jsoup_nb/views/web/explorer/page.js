/** The page as a browser renders it (`inert.py`). No script runs in the frame; ours only reaches into it. */

import { checkbox, make, pane } from "../kit/dom.js";
import { unpacked } from "../kit/unpack.js";

/**
 * @param {ExploredTree} tree
 * @param {import("./panes.js").Actions} actions
 * @param {Kernel} kernel
 */
export function exploredPage(tree, actions, kernel) {
  const frame = make("iframe", "page-frame", { title: "The page, rendered", tabIndex: -1 });
  frame.sandbox.add("allow-same-origin");
  const note = make("span", "title-note");
  const [repairs, fixes] = [checkbox("Outline repairs", () => update(-1)), checkbox("With fixes", load)];
  const switches = make("span", "bar title-note switches", repairs.label, fixes.label);
  const element = pane("page", "Page", frame, note, switches);
  /** @type {Map<number, Element>} */
  let shown = new Map();
  /** @type {Record<string, number[]>} The nodes in each state of `page.css`. */
  let painted = {};
  const sheet = make("style", "");

  async function load() {
    const fixed = fixes.box.checked;
    note.textContent = "loading…";
    const reply = await kernel.ask({ ask: "page", version: tree.version, fixed });
    const page = reply.page && (await unpacked(reply.page).text());
    if (fixed !== fixes.box.checked) return;
    note.textContent = reply.problem ?? reply.note ?? "";
    sheet.textContent = reply.styles ?? "";
    frame.srcdoc = page ?? "";
  }

  // It also loads again whenever the notebook takes the cell off the page and puts it back.
  frame.addEventListener("load", () => {
    const inside = /** @type {Document} */ (frame.contentDocument);
    const find = (/** @type {string} */ query) => Document.prototype.querySelectorAll.call(inside, query);
    find(":root")[0].append(sheet.cloneNode(true));
    const numbers = new Map(
      [...find("[data-jnb]")].map((each) => [each, parseInt(each.getAttribute("data-jnb") ?? "")]),
    );
    shown = new Map([...numbers].filter(([, node]) => tree.nodes[node]).map(([each, node]) => [node, each]));
    const nodeAt = (/** @type {Event} */ event) =>
      event
        .composedPath()
        .map((each) => numbers.get(/** @type {Element} */ (each)) ?? -1)
        .find((node) => shown.has(node)) ?? -1;
    const view = /** @type {Window} */ (frame.contentWindow);
    view.addEventListener("pointerover", (event) => actions.point(nodeAt(event), element));
    view.addEventListener("mousedown", (event) => {
      event.preventDefault(); // the keys stay with the widget
      /** @type {HTMLElement} */ (element.closest(".jnb-widget")).focus({ preventScroll: true });
    });
    view.addEventListener("click", (event) => {
      event.preventDefault();
      if (nodeAt(event) >= 0) actions.pick(nodeAt(event), event.shiftKey);
    });
    painted = {};
    update(tree.chosen < 0 ? tree.opening : tree.chosen);
  });

  /** Text has no element of its own. @param {number} node */
  const elementOf = (node) =>
    shown.get(node) ?? (tree.nodes[node]?.kind === "leaf" ? shown.get(tree.parents[node]) : undefined);

  /** @param {string} state @param {number[]} nodes */
  function paint(state, nodes) {
    if (painted[state] === nodes) return;
    for (const node of painted[state] ?? []) elementOf(node)?.removeAttribute(`data-jnb-${state}`);
    for (const node of (painted[state] = nodes)) elementOf(node)?.setAttribute(`data-jnb-${state}`, "");
  }

  /** @param {number} focus A node to scroll to, or -1. */
  function update(focus) {
    const picked = (/** @type {boolean} */ kind) => tree.picks.flatMap(([node, is]) => (is === kind ? node : []));
    paint("repaired", repairs.box.checked && !fixes.box.checked ? tree.repaired : []);
    paint("match", tree.matches);
    paint("example", picked(true));
    paint("excluded", picked(false));
    paint("pointed", [tree.pointed]);
    paint("chosen", [tree.chosen]);
    const box = elementOf(focus)?.getBoundingClientRect();
    // scrollIntoView would move the notebook too.
    if (box?.height && (box.bottom < 8 || box.top > frame.clientHeight - 16)) {
      frame.contentWindow?.scrollBy({ top: box.top - frame.clientHeight / 3, behavior: "instant" });
    }
  }
  load();
  return { element, update };
}
