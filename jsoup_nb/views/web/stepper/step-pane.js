/** What the step does and why. */

import { phasesOf } from "./adoption.js";
import { fill, make, pane } from "../kit/dom.js";
import { describeChange, nodeLabel } from "./effects.js";
import { grouped, message, prose } from "../kit/text.js";

/** @typedef {import("./player.js").Player} Player */

const MOST_CHANGES = 30;

export class StepPane {
  #body = make("div", "pane-body");
  element = pane("step", "What happens", this.#body);
  #shown = 0;
  #player;
  #links;

  /** @param {Player} player @param {import("./links.js").Links} links */
  constructor(player, links) {
    this.#player = player;
    this.#links = links;
  }

  update() {
    const { log, index, changes } = this.#player;
    const { kind, name, sentence, url } = log.actionOf(index);
    if (this.#shown !== index) [this.#shown, this.#body.scrollTop] = [index, 0];
    this.#body.ariaLive = this.#player.playing ? "off" : "polite";
    const link = make("a", "standard", "The standard ↗");
    Object.assign(link, { href: url, target: "_blank", rel: "noopener" });
    const errors = changes.filter((change) => change.kind === "error").slice(0, MOST_CHANGES);
    const effects = changes.filter((change) => change.kind !== "error");
    const more = effects.length - MOST_CHANGES;
    const who = kind === "tree" ? "Tree builder" : "Tokenizer";
    fill(
      this.#body,
      make("div", "rule", make("span", `who by-${kind}`, who), kind === "tree" ? name : `${name} state`),
      ...this.#adoption(),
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

  #adoption() {
    const { log, adoption } = this.#player;
    if (!adoption) return [];
    const names = phasesOf(adoption);
    const phases = names.flatMap((name, at) => {
      const isSkipped = at < names.indexOf(adoption.phase) && !adoption.done.includes(name);
      const phase = make("span", isSkipped ? "phase skipped" : "phase", name);
      if (name === adoption.phase) phase.ariaCurrent = "step";
      return [at > 0 && " › ", phase];
    });
    const roles = [...adoption.roles].reverse().map(([node, role]) => {
      const named = make(
        "span",
        "",
        make("span", "mark role", role),
        " ",
        make("span", "literal tag", nodeLabel(log, node)),
      );
      return this.#links.link(named, "node", node);
    });
    return [make("div", "phases", ...phases), roles.length > 0 && make("div", "bar roles", ...roles)];
  }
}

/** @param {import("./log.js").ParseError} error */
function errorView({ code, line, column, message: text }) {
  const title = make("div", "", make("span", "error", code), make("span", "faint", ` at ${line}:${column}`));
  return make("div", "problem", title, ...message(text));
}
