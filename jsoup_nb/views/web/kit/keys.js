/** The keys that move a playback. */

import { make } from "./dom.js";

/**
 * @template {Playback} P
 * @typedef {[keys: string[], meaning: string, act: (playback: P, direction: 1 | -1) => void]} Keys The first goes back.
 */

/** @type {Keys<Playback>[]} */
export const PLAYBACK_KEYS = [
  [["←", "→"], "Back and forward", (playback, direction) => playback.goTo(playback.next(direction))],
  [["Home", "End"], "First and last", (playback, direction) => playback.goTo(direction * Infinity)],
  [["Space"], "Play and pause", (playback) => playback.togglePlay()],
];
/** @type {Record<string, string>} */
const FACES = { ArrowLeft: "←", ArrowRight: "→", " ": "Space" };

/** @template {Playback} P @param {HTMLElement} root @param {Keys<P>[]} table @param {() => P | undefined} current */
export function listenToKeys(root, table, current) {
  root.tabIndex = 0;
  root.addEventListener("click", ({ detail }) => {
    // After a click with the mouse, Space should play, and not press that button again.
    if (detail && root.querySelector("button:focus")) root.focus({ preventScroll: true });
  });
  const pressed = (/** @type {KeyboardEvent} */ event) => {
    const { key, target } = event;
    // A menu keeps only ↑, ↓ and Enter, or → would choose the next puzzle or speed when a step was meant.
    const usesKey = `:read-write${key === " " ? ", button, [type=checkbox]" : ""}`;
    const playback = current();
    if (!playback || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof Element && target.matches(usesKey)) return;
    const name = (event.shiftKey ? "Shift " : "") + (FACES[key] ?? (key.length === 1 ? key.toUpperCase() : key));
    const [keys, , act] = table.find(([each]) => each.includes(name)) ?? [];
    if (!keys || !act) return;
    event.preventDefault();
    act(playback, keys[0] === name ? -1 : 1);
  };
  root.addEventListener("keydown", pressed, { capture: true }); // before a pane can take Home and End
}

/** Redraw; if that takes away the control that had the focus, the keys stay ours. @param {HTMLElement} root @param {() => void} redraw */
export function keepingFocus(root, redraw) {
  const focused = root.querySelector(":focus"); // unlike document.activeElement, this sees into marimo's shadow root
  redraw();
  if (focused && (!focused.isConnected || focused.closest("[hidden], :disabled")))
    root.focus({ preventScroll: true });
}

/** @param {[keys: string[], meaning: string, ...unknown[]][]} table */
export function keyList(table) {
  const cells = table.flatMap(([keys, meaning]) => [
    make("span", "chips", ...keys.map((key) => make("kbd", "chip", key))),
    make("span", "", meaning),
  ]);
  return make("div", "popover key-list", ...cells);
}
