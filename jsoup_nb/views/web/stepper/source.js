/** The stepper's source: what has been read, the token under way, and the characters of this step. */

import { make } from "../kit/dom.js";
import { isSelectingText, SourcePane } from "../kit/source-pane.js";
import { sourceText } from "../kit/wrapping.js";
import { NONE } from "./log.js";

const PROGRESS = ["read", "in-token", "current", "unread"];

/** @param {Player} player @param {Links} links */
export function sourceOfParse(player, links) {
  const { log, landmarks } = player;
  const { source } = log.header;
  /** @type {number[]} Between the stretches of PROGRESS. */
  let cuts = [];

  const view = new SourcePane({
    source,
    stretches: landmarks.tokens,
    piece(from, to, number) {
      const parts = PROGRESS.map((style, at) => {
        const text = source.slice(Math.max(from, cuts[at - 1] ?? 0), Math.min(to, cuts[at] ?? to));
        return text ? make("span", style, ...sourceText(text)) : null;
      });
      const { ignored, last, part } = landmarks.tokens[number] ?? {};
      const span = make("span", ignored <= player.index ? "ignored" : last <= player.index ? part : "", ...parts);
      if (ignored <= player.index) span.title = "The tree builder ignored this";
      if (number === NONE)
        span.onclick = (click) => isSelectingText(click) || links.choose(null, landmarks.stepAt(from));
      return links.link(span, "token", number);
    },
    dress(row, line, isLast) {
      if (isLast && cuts[1] === source.length) row.append(make("span", "current end-of-input"));
      if (!line) return;
      const gutter = Object.assign(row.children[0], { title: "Stop at this line" });
      gutter.classList.add("jnb-choice");
      gutter.classList.toggle("jnb-stops", player.breakpoints.has(`line: ${line}`));
      gutter.addEventListener("click", () => player.toggleBreakpoint(`line: ${line}`));
    },
  });

  /** @param {string} change */
  function update(change) {
    const [{ start, end, token, draftStart }, { index }] = [log.columns, player];
    const tokenStart = token[index] === NONE ? start[index] : Math.min(draftStart[token[index]], start[index]);
    cuts = [tokenStart, start[index], end[index]].map((offset) => log.unitsAt(offset));
    view.show(change === "index" ? cuts[1] : NONE);
  }
  return { element: view.element, update };
}
