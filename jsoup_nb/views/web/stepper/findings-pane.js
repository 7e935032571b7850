/** What `diagnose` found. Each finding leads to the step at its cause. */

import { fill, make, pane } from "../kit/dom.js";
import { grouped, message } from "../kit/text.js";

/**
 * @param {Player} player
 * @param {Links} links
 * @param {Kernel} kernel A large page is diagnosed once it is on show.
 */
export function findingsPane({ log, landmarks }, links, kernel) {
  /** @type {Map<Finding, HTMLElement>} */
  const entries = new Map();
  const body = make("div", "pane-body", make("div", "faint", "Looking for mistakes…"));
  const count = make("span", "");
  const show = (/** @type {Reply} */ { findings = [], total = 0, problem }) => {
    for (const finding of findings) {
      const severity = make("span", finding.severity === "error" ? "error" : "faint", finding.severity);
      const said = make("span", "", ...message(finding.message));
      const entry = make("button", "choice finding-entry", severity, make("span", "faint", finding.place), said);
      entry.title = `${finding.effect} ${finding.advice}`;
      const offset = log.unitsAt(finding.start);
      const subject = links.ofToken(landmarks.tokenAt(offset));
      entry.addEventListener("pointermove", (event) => (event.stopPropagation(), links.point(subject)));
      entry.addEventListener("click", () => links.choose({ ...subject, finding }, landmarks.stepAt(offset)));
      entries.set(finding, entry);
    }
    const more = total - findings.length;
    const rest = problem ?? (more ? `+ ${grouped(more)} more; diagnose() has them all.` : !total && "No mistakes.");
    fill(body, ...entries.values(), rest && make("div", "faint", rest));
    fill(count, total > 0 && ` · ${grouped(total)}`);
  };
  if (log.header.diagnosis) show(log.header.diagnosis);
  else kernel.ask({ ask: "findings" }).then(show);

  function update() {
    for (const [finding, entry] of entries) {
      const isChosen = `${finding === links.chosen?.finding}`;
      if (entry.ariaCurrent !== isChosen) entry.ariaCurrent = isChosen;
    }
  }
  return { element: pane("findings", "Findings", body, count), update };
}
