/** The story of the chosen node, token or finding; until there is one, a key to the marks. */

import { button, fill, make, pane } from "../kit/dom.js";
import { NONE } from "./log.js";
import { Replay } from "./replay.js";
import { selectorFor } from "./selector.js";
import { excerpt, grouped, message } from "../kit/text.js";

const MOST_EVENTS = 6;

export class WhyPane {
  #body = make("div", "pane-body");
  #close = button("×", "Close the explanation", () => this.#links.choose(null));
  element = pane("why", "Why", this.#body, this.#close);
  /** @type {unknown} */
  #shown;
  /** @type {Replay | undefined} */
  #finished;
  #player;
  #links;
  #kernel;

  /**
   * @param {import("./player.js").Player} player
   * @param {import("./links.js").Links} links
   * @param {import("../kit/kernel.js").Kernel} kernel For a page too large to bring every story along.
   */
  constructor(player, links, kernel) {
    this.#player = player;
    this.#links = links;
    this.#kernel = kernel;
    this.#body.ariaLive = "polite";
  }

  update() {
    const { chosen } = this.#links;
    if (chosen === this.#shown) return;
    this.#shown = chosen;
    this.#close.hidden = !chosen;
    this.element.classList.toggle("jnb-expert", !chosen);
    this.#body.scrollTop = 0;
    if (!chosen) return fill(this.#body, ...this.#key());
    const { finding, node, token } = chosen;
    fill(
      this.#body,
      finding && make("p", "told", make("b", "", "Effect "), ...message(finding.effect)),
      finding &&
        make(
          "p",
          "told",
          make("b", "", finding.severity === "error" ? "Fix " : "Advice "),
          ...message(finding.advice),
        ),
      ...(node !== NONE ? [this.#story(node, token), this.#actions(node)] : finding ? [] : [this.#ofToken(token)]),
    );
  }

  #key() {
    const marks = Object.entries(this.#player.log.header.repairs).map(([origin, meaning]) =>
      make("span", "", make("span", `mark ${origin}`, origin), ` ${meaning}`),
    );
    return [
      make("p", "told", "Click a node, a finding or some source to see why it is where it is."),
      make("div", "faint legend", ...marks),
    ];
  }

  /** Text that joined an earlier text has a story of its own. @param {number} node @param {number} token */
  #story(node, token) {
    const { log, landmarks } = this.#player;
    const { part, first } = landmarks.tokens[token] ?? {};
    const offset =
      part === "characters" && token !== landmarks.tokenBehind(node) ? log.columns.end[first] - 1 : undefined;
    const join = offset && log.header.joins?.find(([start, end]) => start <= offset && offset < end);
    const known = join ? join[2] : log.header.stories?.[node];
    const told = make(
      "p",
      "told story",
      ...(known ? message(known) : [make("span", "faint", "Asking the kernel…")]),
    );
    if (!known)
      this.#kernel
        .ask({ ask: "why", node, offset })
        .then(({ story, problem }) => fill(told, ...message(story ?? problem)));
    return told;
  }

  /** @param {number} number */
  #ofToken(number) {
    const { start, end, ignored } = this.#player.landmarks.tokens[number];
    const written = excerpt(this.#player.log.header.source.slice(start, end));
    const fate =
      ignored < Infinity ? " was ignored, so it has no node." : " neither made nor closed a node of its own.";
    return make("p", "told story", make("span", "literal", written || "The end of the input"), fate);
  }

  /** @param {number} node */
  #actions(node) {
    const { log, landmarks } = this.#player;
    const events = landmarks.events.get(node) ?? [];
    const jumps = events
      .filter((_, at) => at < MOST_EVENTS - 1 || at === events.length - 1)
      .map(({ step, what }) =>
        button(`${what} at step ${grouped(step)}`, `Go to step ${step}, where it is ${what}`, () =>
          this.#player.goTo(step),
        ),
      );
    this.#finished ??= new Replay(log);
    this.#finished.goTo(log.length - 1);
    const selector = selectorFor(log, this.#finished, node);
    return make(
      "div",
      "bar told node-actions",
      ...jumps.map((jump) => make("span", "group", jump)),
      selector && copyable(selector),
    );
  }
}

/** @param {string} selector */
function copyable(selector) {
  const field = Object.assign(make("input", "field selector"), {
    value: selector,
    readOnly: true,
    ariaLabel: "Selector",
  });
  const copy = button("Copy", "Copy the selector", () => {
    field.select();
    // Unlike navigator.clipboard, this works on a notebook server that has no TLS.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  });
  return make("span", "cluster copyable", field, make("span", "group", copy));
}
