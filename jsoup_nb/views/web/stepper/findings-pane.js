/** What `diagnose` found. Each finding leads to the step at its cause. */

import { make, pane } from "../kit/dom.js";
import { NONE } from "./log.js";
import { grouped, message } from "../kit/text.js";

export class FindingsPane {
  /** @type {Map<import("./log.js").Finding, HTMLElement>} */
  #entries = new Map();
  #links;

  /** @param {import("./player.js").Player} player @param {import("./links.js").Links} links */
  constructor({ log, landmarks }, links) {
    this.#links = links;
    const { findings, findingCount } = log.header;
    for (const finding of findings) {
      const entry = make(
        "button",
        "finding-entry",
        make("span", finding.severity === "error" ? "error" : "faint", finding.severity),
        make("span", "faint", finding.place),
        make("span", "", ...message(finding.message)),
      );
      const offset = log.unitsAt(finding.start);
      const before = landmarks.tokenFrom(offset);
      const token = offset < landmarks.tokens[before]?.end ? before : NONE;
      const subject = { token, node: landmarks.tokens[token]?.node ?? NONE };
      entry.addEventListener("pointermove", (event) => (event.stopPropagation(), links.point(subject)));
      entry.addEventListener("click", () => {
        const reading = log.columns.end.findIndex((end) => end > finding.start);
        const step = token === NONE ? (reading < 0 ? Infinity : reading) : undefined;
        links.choose({ ...subject, finding }, step);
      });
      this.#entries.set(finding, entry);
    }
    const more = findingCount - findings.length;
    const rest = more ? `+ ${grouped(more)} more; diagnose() has them all.` : !findingCount && "No mistakes.";
    const body = make("div", "pane-body", ...this.#entries.values(), rest && make("div", "faint", rest));
    this.element = pane("findings", "Findings", body, findingCount > 0 && ` · ${grouped(findingCount)}`);
  }

  update() {
    for (const [finding, entry] of this.#entries) {
      const isChosen = `${finding === this.#links.chosen?.finding}`;
      if (entry.ariaPressed !== isChosen) entry.ariaPressed = isChosen;
    }
  }
}
