/** The page as a browser renders it (`inert.py`). No script runs in the frame; ours only reaches into it. */

import { button, checkbox, make, pane } from "../kit/dom.js";
import { unpacked } from "../kit/unpack.js";

const DESKTOP = 1280; // pixels

/**
 * @param {ExploredTree} tree
 * @param {import("./panes.js").Actions} actions
 * @param {Kernel} kernel
 */
export function exploredPage(tree, actions, kernel) {
  const frame = make("iframe", "page-frame", { title: "The page, rendered", tabIndex: -1 });
  frame.sandbox.add("allow-same-origin");
  const note = make("span", "title-note");
  const repairs = checkbox("Outline repairs", () => update(-1));
  const fixes = checkbox("With fixes", () => load());
  const desktop = checkbox("Desktop width", () => ((isWidthChosen = true), fit(), update(tree.chosen)));
  const overlays = checkbox("Hide overlays", () => update(-1));
  const fetcher = Object.assign(
    button("Load styles and pictures", "", () => load(true)),
    { hidden: true },
  );
  const viewport = make("div", "page-viewport", frame);
  const element = pane("page", "Page", viewport, note, make("span", "bar title-note switches", fetcher));
  element.append(make("div", "bar page-options", desktop.label, overlays.label, repairs.label, fixes.label));
  let isWidthChosen = false;
  /** @type {Map<number, Element>} */
  let shown = new Map();
  /** @type {Record<string, number[]>} The nodes in each state of `page.css`. */
  let painted = {};
  /** @type {number[] | null} */
  let above = null;
  const sheet = make("style", "");

  function fit() {
    const scale = desktop.box.checked ? Math.min(viewport.clientWidth / DESKTOP, 1) || 1 : 1;
    viewport.style.setProperty("--scale", `${scale}`);
  }
  new ResizeObserver(fit).observe(viewport);

  /** What floats above the page, unless that is the page itself. */
  function floating() {
    const floats = (/** @type {Element} */ each) =>
      frame.contentWindow?.getComputedStyle(each).position === "fixed" || each.localName === "dialog";
    const isMostOfPage = (/** @type {Element} */ each) => 2 * each.querySelectorAll("*").length > shown.size;
    return [...shown].flatMap(([node, each]) => (floats(each) && !isMostOfPage(each) ? node : []));
  }

  /** @param {boolean} fetch Whether the kernel may now use the network for the page's linked files. */
  async function load(fetch = false) {
    const fixed = fixes.box.checked;
    note.textContent = "loading…";
    fetcher.hidden = true;
    const reply = await kernel.ask({ ask: "page", version: tree.version, fixed, fetch });
    const page = reply.page && (await unpacked(reply.page).text());
    if (fixed !== fixes.box.checked) return;
    note.textContent = reply.problem ?? reply.note ?? "";
    fetcher.hidden = !reply.fetchable;
    fetcher.title = `The kernel fetches what the page links to: ${reply.fetchable} files, and what they name`;
    if (!isWidthChosen) desktop.box.checked = Boolean(reply.hasFiles);
    fit();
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
    [painted, above] = [{}, null];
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
    paint("overlay", overlays.box.checked ? (above ??= floating()) : []);
    frame.contentDocument?.documentElement?.toggleAttribute("data-jnb-unlocked", overlays.box.checked);
    paint("item", tree.items);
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
  return { element, update, say: (/** @type {string} */ text) => (note.textContent = text) };
}
