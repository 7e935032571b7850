/** The story of the chosen node, token or finding; until there is one, a key to the marks. */

import { button, fill, make, pane } from "../kit/dom.js";
import { NONE } from "./log.js";
import { Replay } from "./replay.js";
import { selectorFor } from "./selector.js";
import { mark } from "../kit/tree-pane.js";
import { excerpt, grouped, message } from "../kit/text.js";

const MOST_EVENTS = 6;

/**
 * @param {import("./player.js").Player} player
 * @param {import("./links.js").Links} links
 * @param {import("../kit/kernel.js").Kernel} kernel For a page too large to bring every story along.
 */
export function whyPane(player, links, kernel) {
  const { log, landmarks } = player;
  const body = make("div", "pane-body", { ariaLive: "polite" });
  const close = button("×", "Close the explanation", () => links.choose(null));
  const element = pane("why", "Why", body, close);
  /** @type {unknown} */
  let shown;
  /** @type {Replay | undefined} */
  let finished;

  function update() {
    const { chosen } = links;
    if (chosen === shown) return;
    shown = chosen;
    close.hidden = !chosen;
    element.classList.toggle("jnb-expert", !chosen);
    body.scrollTop = 0;
    if (!chosen) return fill(body, ...key());
    const { finding, node, token } = chosen;
    fill(
      body,
      finding && headed("Effect", finding.effect),
      finding && headed(finding.severity === "error" ? "Fix" : "Advice", finding.advice),
      ...(node !== NONE ? [storyOf(node, token), actions(node)] : finding ? [] : [ofToken(token)]),
    );
  }

  function key() {
    const marks = Object.entries(log.header.repairs).map(([origin, meaning]) =>
      make("span", "", mark(origin, meaning), ` ${meaning}`),
    );
    return [
      make("p", "told", "Click a node, a finding or some source to see why it is where it is."),
      make("div", "bar faint legend", ...marks),
    ];
  }

  /** Text that joined an earlier text has a story of its own. @param {number} node @param {number} token */
  function storyOf(node, token) {
    const { part, first } = landmarks.tokens[token] ?? {};
    const offset =
      part === "characters" && token !== landmarks.tokenBehind(node) ? log.columns.end[first] - 1 : undefined;
    const join = offset && log.header.joins?.find(([start, end]) => start <= offset && offset < end);
    const known = join ? join[2] : log.header.stories?.[node];
    if (known) return make("p", "told story", ...message(known));
    const told = make("p", "told story", make("span", "faint", "Asking the kernel…"));
    kernel.ask({ ask: "why", node, offset }).then(({ story, problem }) => fill(told, ...message(story ?? problem)));
    return told;
  }

  /** @param {number} number */
  function ofToken(number) {
    const { start, end, ignored } = landmarks.tokens[number];
    const written = excerpt(log.header.source.slice(start, end));
    const fate =
      ignored < Infinity ? " was ignored, so it has no node." : " neither made nor closed a node of its own.";
    return make("p", "told story", make("span", "literal", written || "The end of the input"), fate);
  }

  /** @param {number} node */
  function actions(node) {
    const events = landmarks.events.get(node) ?? [];
    const jumps = events
      .filter((_, at) => at < MOST_EVENTS - 1 || at === events.length - 1)
      .map(({ step, what }) =>
        button(`${what} at step ${grouped(step)}`, `Go to step ${step}, where it is ${what}`, () =>
          player.goTo(step),
        ),
      );
    finished ??= new Replay(log);
    finished.goTo(log.length - 1);
    const selector = selectorFor(log, finished, node);
    return make("div", "bar told", ...jumps, selector && copyable(selector));
  }
  return { element, update };
}

/** @param {string} heading @param {string} text */
function headed(heading, text) {
  return make("p", "told", make("b", "", `${heading} `), ...message(text));
}

/** @param {string} selector */
function copyable(selector) {
  const field = make("input", "field selector", { value: selector, readOnly: true, ariaLabel: "Selector" });
  const copy = button("Copy", "Copy the selector", () => {
    field.select();
    // Unlike navigator.clipboard, this works on a notebook server that has no TLS.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  });
  return make("span", "cluster copyable", field, copy);
}
