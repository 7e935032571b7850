/** What the step does and why. */

import { phasesOf } from "./adoption.js";
import { fill, make, pane } from "../kit/dom.js";
import { describeChange } from "./effects.js";
import { nameOf } from "./labels.js";
import { grouped, message, prose } from "../kit/text.js";

const MOST_CHANGES = 30;

/** @param {Player} player @param {Links} links */
export function stepPane(player, links) {
  const body = make("div", "pane-body");
  let shown = 0;

  function update() {
    const { log, index, changes } = player;
    const { kind, name, sentence, url } = log.actionOf(index);
    if (shown !== index) [shown, body.scrollTop] = [index, 0];
    body.ariaLive = player.playing ? "off" : "polite";
    const link = make(
      "a",
      "one-line standard",
      { href: url, target: "_blank", rel: "noopener" },
      "The standard ↗",
    );
    const effects = changes.filter((change) => change.kind !== "error");
    const more = effects.length - MOST_CHANGES;
    const who = kind === "tree" ? "Tree builder" : "Tokenizer";
    fill(
      body,
      make("b", "rule", make("span", `pill by-${kind}`, who), kind === "tree" ? name : `${name} state`),
      ...adoptionView(),
      make("p", "explanation", make("span", "sentence", ...prose(sentence)), " ", link),
      ...log.errorsIn(index).slice(0, MOST_CHANGES).map(errorView),
      make(
        "ul",
        "effects",
        ...effects.slice(0, MOST_CHANGES).map((change) => make("li", "", ...message(describeChange(log, change)))),
        more > 0 && make("li", "faint", `+ ${grouped(more)} more`),
      ),
    );
  }

  function adoptionView() {
    const { log, adoption } = player;
    if (!adoption) return [];
    const names = phasesOf(adoption);
    const phases = names.flatMap((name, at) => {
      const isSkipped = at < names.indexOf(adoption.phase) && !adoption.done.includes(name);
      const phase = make("span", `one-line phase${isSkipped ? " skipped" : ""}`, name);
      if (name === adoption.phase) phase.ariaCurrent = "step";
      return [at > 0 && " › ", phase];
    });
    const roles = [...adoption.roles].reverse().map(([node, role]) => {
      const label = make("span", "literal tag", nameOf(log, node));
      return links.link(make("span", "", make("span", "mark pill role", role), " ", label), "node", node);
    });
    return [make("div", "faint small phases", ...phases), roles.length > 0 && make("div", "bar roles", ...roles)];
  }
  return { element: pane("step", "What happens", body), update };
}

/** @param {import("./log.js").ParseError} error */
function errorView([code, text, line, column]) {
  const title = make("div", "", make("span", "error", code), make("span", "faint", ` at ${line}:${column}`));
  return make("div", "problem", title, ...message(text));
}
