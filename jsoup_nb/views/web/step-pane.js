/** What the step does and why. */

import { fill, make, pane } from "./dom.js";
import { describeChange } from "./effects.js";
import { grouped, message, prose } from "./text.js";

/** @typedef {import("./player.js").Player} Player */

const MOST_CHANGES = 30;

export class StepPane {
  #body = make("div", "pane-body");
  element = pane("step", "What happens", this.#body);
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#body.ariaLive = "polite";
  }

  update() {
    const { log, index, changes } = this.#player;
    const { kind, name, sentence, url } = log.actionOf(index);
    const link = make("a", "standard", "The standard ↗");
    Object.assign(link, { href: url, target: "_blank", rel: "noopener" });
    const errors = changes.filter((change) => change.kind === "error").slice(0, MOST_CHANGES);
    const effects = changes.filter((change) => change.kind !== "error");
    const more = effects.length - MOST_CHANGES;
    const who = kind === "tree" ? "Tree builder" : "Tokenizer";
    fill(
      this.#body,
      make("div", "rule", make("span", `who by-${kind}`, who), kind === "tree" ? name : `${name} state`),
      make("p", "explanation", make("span", "sentence", ...prose(sentence)), " ", link),
      ...errors.map(({ a }) => errorView(log.error(a))),
      make(
        "ul",
        "effects",
        ...effects.slice(0, MOST_CHANGES).map((change) => make("li", "", ...message(describeChange(log, change)))),
        more > 0 && make("li", "faint", `+ ${grouped(more)} more`),
      ),
    );
  }
}

/** @param {import("./log.js").ParseError} error */
function errorView({ code, line, column, message: text }) {
  const title = make("div", "", make("span", "error", code), make("span", "faint", ` at ${line}:${column}`));
  return make("div", "problem", title, ...message(text));
}
