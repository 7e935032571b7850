/** Ties source, tokens, stack entries and tree nodes together: pointing at one lights the others. */

import { setStates } from "../kit/dom.js";
import { isSelectingText } from "../kit/source-pane.js";
import { NONE } from "./log.js";

/**
 * @typedef {{node: number, token: number}} Subject Either may be NONE.
 * @typedef {Subject & {finding?: Finding}} Choice
 */

export class Links {
  /** @type {Choice | null} What was last clicked. */
  chosen = null;
  /** @type {Subject | null} */
  pointed = null;
  #root;
  #player;

  /** @param {Player} player @param {HTMLElement} root */
  constructor(player, root) {
    this.#player = player;
    this.#root = root;
    // A step redraws what is under a resting pointer, which must not count as pointing.
    root.addEventListener("pointermove", (event) => this.point(this.#subjectAt(event)));
    root.addEventListener("pointerleave", () => this.point(null));
    // A click is lost if a step redraws its target between the press and the release.
    root.addEventListener("pointerdown", ({ button, target }) => {
      player.isHeld = button === 0 && target instanceof Element && target.closest(".jnb-pane") !== null;
    });
    for (const release of ["pointerup", "pointercancel", "pointerleave"]) {
      root.addEventListener(release, () => (player.isHeld = false));
    }
    root.addEventListener("click", (event) => {
      const subject = this.#subjectAt(event);
      if (subject && !isSelectingText(event)) this.choose(subject);
    });
  }

  /** @template {HTMLElement | SVGElement} Shown @param {Shown} element @param {"node" | "token"} kind @param {number} number */
  link(element, kind, number) {
    if (number === NONE) return element;
    element.dataset[kind] = `${number}`;
    element.classList.add("jnb-choice");
    this.#paint(element);
    return element;
  }

  /** @param {number} node @returns {Subject} */
  ofNode(node) {
    return { node, token: this.#player.landmarks.tokenBehind(node) };
  }

  /** @param {number} token @returns {Subject} */
  ofToken(token) {
    return { node: this.#player.landmarks.tokens[token]?.node ?? NONE, token };
  }

  /** @param {Subject | null} subject */
  point(subject) {
    if (subject?.node === this.pointed?.node && subject?.token === this.pointed?.token) return;
    this.pointed = subject;
    for (const element of this.#root.querySelectorAll("[data-node], [data-token]")) {
      if (element instanceof HTMLElement || element instanceof SVGElement) this.#paint(element);
    }
  }

  /** Go to the step that dealt with the token, or that made a node with no token of its own. @param {Choice | null} choice */
  choose(choice, step = choice ? this.#stepOf(choice) : this.#player.index) {
    [this.chosen, this.pointed] = [choice, null];
    this.#player.goTo(step);
  }

  /** @param {Subject} subject */
  #stepOf({ node, token }) {
    const { landmarks } = this.#player;
    const isOwn = landmarks.tokens[token]?.node === node;
    return isOwn ? landmarks.stepAt(landmarks.tokens[token].start) : landmarks.madeAt(node);
  }

  /** @param {Event} event @returns {Subject | null} */
  #subjectAt({ target }) {
    const linked = target instanceof Element && target.closest("[data-node], [data-token]");
    if (!(linked instanceof HTMLElement || linked instanceof SVGElement)) return null;
    const { node, token } = linked.dataset;
    return node ? this.ofNode(Number(node)) : this.ofToken(Number(token));
  }

  /** @param {HTMLElement | SVGElement} element */
  #paint(element) {
    const token = Number(element.dataset.token ?? NONE);
    const node = Number(element.dataset.node ?? this.#player.landmarks.tokens[token].node);
    const isPart = (/** @type {Subject | null} */ subject) =>
      subject !== null && ((token !== NONE && token === subject.token) || (node !== NONE && node === subject.node));
    setStates(element, { lit: isPart(this.pointed), chosen: isPart(this.chosen) });
  }
}
