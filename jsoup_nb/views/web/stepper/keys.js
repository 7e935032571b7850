/** The stepper's keys. None reaches the notebook while the stepper has the focus. */

import { make } from "../kit/dom.js";

/** @typedef {import("./player.js").Player} Player */

/** @type {[keys: string[], meaning: string, act: (player: Player, direction: 1 | -1) => void][]} */
const KEYS = [
  [["←", "→"], "Back and forward", (player, direction) => player.move(direction)],
  [["Shift ←", "Shift →"], "By token", (player, direction) => player.move(direction, "token")],
  [["Shift R", "R"], "To a repair or error", (player, direction) => player.move(direction, "repair")],
  [["Shift B", "B"], "To a breakpoint", (player, direction) => player.move(direction, "breakpoint")],
  [["Home", "End"], "First and last step", (player, direction) => player.goTo(direction * Infinity)],
  [["Space"], "Play and pause", (player) => player.togglePlay()],
];
/** @type {Record<string, string>} */
const FACES = { ArrowLeft: "←", ArrowRight: "→", " ": "Space" };

/** @param {HTMLElement} root @param {() => Player | undefined} currentPlayer */
export function listenToKeys(root, currentPlayer) {
  root.tabIndex = 0;
  root.dataset.lmSuppressShortcuts = "true"; // JupyterLab hears keys before we do
  root.addEventListener("click", ({ detail }) => {
    // After a click with the mouse, Space should play, and not press that button again.
    if (detail && document.activeElement?.matches("button")) root.focus({ preventScroll: true });
  });
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    event.stopPropagation();
    // A menu keeps only ↑, ↓ and Enter, or → would choose the next puzzle or speed when a step was meant.
    const usesKey = `:read-write${key === " " ? ", button, [type=checkbox]" : ""}`;
    const player = currentPlayer();
    if (!player || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof Element && target.matches(usesKey)) return;
    const name = (event.shiftKey ? "Shift " : "") + (FACES[key] ?? (key.length === 1 ? key.toUpperCase() : key));
    const [keys, , act] = KEYS.find(([each]) => each.includes(name)) ?? [];
    if (!keys || !act) return;
    event.preventDefault();
    act(player, keys[0] === name ? -1 : 1);
  });
}

/** Redraw; if that takes away the control that had the focus, the keys stay ours. @param {HTMLElement} root @param {() => void} redraw */
export function keepingFocus(root, redraw) {
  const focused = root.contains(document.activeElement) && document.activeElement;
  redraw();
  if (focused && (!focused.isConnected || focused.closest("[hidden], :disabled")))
    root.focus({ preventScroll: true });
}

export function keyList() {
  const rows = [...KEYS, /** @type {const} */ ([["↑", "↓", "Enter"], "Choose a node, in the tree"])];
  const cells = rows.flatMap(([keys, meaning]) => [
    make("span", "", ...keys.map((key) => make("kbd", "keycap", key))),
    make("span", "", meaning),
  ]);
  return make("div", "key-list", ...cells);
}
