/** The story of the chosen node, token or finding; until there is one, a key to the marks. */

import { copyButton } from "../kit/copying.js";
import { button, fill, make, pane, setStates } from "../kit/dom.js";
import { NONE } from "./log.js";
import { mark } from "../kit/tree-pane.js";
import { excerpt, grouped, message } from "../kit/text.js";

const MOST_EVENTS = 6;

/**
 * @param {Player} player
 * @param {Links} links
 * @param {Kernel} kernel For a page too large to bring every story along.
 * @param {(pane: HTMLElement) => void} reveal Called when there is a new answer to see.
 */
export function whyPane(player, links, kernel, reveal) {
  const { log, landmarks } = player;
  const body = make("div", "pane-body", { ariaLive: "polite" });
  const close = button("×", "Close the explanation", () => links.choose(null));
  const element = pane("why", "Why", body, close);
  /** @type {unknown} */
  let shown;

  function update() {
    const { chosen } = links;
    if (chosen === shown) return;
    shown = chosen;
    close.hidden = !chosen;
    setStates(element, { expert: !chosen, key: !chosen });
    if (!chosen) return fill(body, key());
    const { finding, node, token } = chosen;
    fill(
      body,
      finding && headed("Effect", finding.effect),
      finding && headed(finding.severity === "error" ? "Fix" : "Advice", finding.advice),
      ...(node !== NONE ? ofNode(node, token) : finding ? [] : [ofToken(token)]),
    );
    reveal(element);
  }

  function key() {
    const marks = Object.entries(log.header.repairs).map(([origin, meaning]) =>
      make("span", "", mark(origin, meaning), ` ${meaning}`),
    );
    const hint = make("b", "", "Click a node, a finding or some source to see why it is where it is.");
    return make("div", "bar faint small legend", hint, ...marks);
  }

  /** Text that joined an earlier text has a story of its own. @param {number} node @param {number} token */
  function ofNode(node, token) {
    const [told, actions] = [make("p", "told story"), make("div", "bar told", ...jumps(node))];
    const show = (/** @type {Reply} */ { story, selector, problem }) => {
      fill(told, ...message(story ?? problem));
      if (selector) actions.append(copyable(selector));
      if (told.isConnected) reveal(element);
    };
    const { stories, joins, selectors = {} } = log.header;
    const { part, first } = landmarks.tokens[token] ?? {};
    const isJoined = part === "characters" && token !== landmarks.firstTokenOf(node);
    const offset = isJoined ? log.columns.end[first] - 1 : undefined;
    const join = offset && joins?.find(([start, end]) => start <= offset && offset < end);
    const steps = [];
    for (let at = node; at in selectors; at = selectors[at][1]) steps.push(selectors[at][0]);
    show({
      story: join ? join[2] : (stories?.[node] ?? "Asking the kernel…"),
      selector: steps.reverse().join(" > "),
    });
    if (!stories) kernel.ask({ ask: "why", node, offset }).then(show);
    return [told, actions];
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
  function jumps(node) {
    const events = landmarks.events.get(node) ?? [];
    return events
      .filter((_, at) => at < MOST_EVENTS - 1 || at === events.length - 1)
      .map(({ step, what }) =>
        button(`${what} at step ${grouped(step)}`, `Go to step ${step}, where it is ${what}`, () =>
          player.goTo(step),
        ),
      );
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
  const copy = copyButton("Copy", "Copy the selector", async () => selector);
  return make("span", "cluster copyable", field, copy);
}
