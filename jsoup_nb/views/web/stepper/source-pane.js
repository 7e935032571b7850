/** The source: what has been read, the token under way, and the characters of this step. */

import { make, pane } from "../kit/dom.js";
import { NONE } from "./log.js";
import { Rows } from "../kit/rows.js";
import { sourceText, WrappedSource } from "../kit/wrapping.js";

const PROGRESS = ["read", "in-token", "current", "unread"];

export class SourcePane {
  #rows = new Rows(this.#draw.bind(this), () => this.#resized());
  element = pane("source", "Source", this.#rows.element);
  #wrapped = new WrappedSource("", 0);
  #followed = NONE;
  #player;
  #links;

  /** @param {import("./player.js").Player} player @param {import("./links.js").Links} links */
  constructor(player, links) {
    this.#player = player;
    this.#links = links;
  }

  /** @param {boolean} follows Whether to scroll to the step. */
  update(follows = this.#followed !== this.#player.moves) {
    const { log, index, moves } = this.#player;
    this.#followed = moves;
    if (this.#wrapped.columns !== this.#rows.columns) {
      this.#wrapped = new WrappedSource(log.header.source, this.#rows.columns, { foldsIndents: true });
      this.element.style.setProperty("--gutter", this.#wrapped.gutterWidth);
    }
    const row = follows ? this.#wrapped.rowAt(log.unitsAt(log.columns.start[index])) : NONE;
    this.#rows.show(this.#wrapped.lines.length, row);
  }

  #resized() {
    this.update(!this.#rows.isScrolledAway);
  }

  /** @param {number} first @param {number} stop */
  #draw(first, stop) {
    const { log, index } = this.#player;
    const { start, end, token, draftStart } = log.columns;
    const { starts, lines } = this.#wrapped;
    const tokenStart = token[index] === NONE ? start[index] : Math.min(draftStart[token[index]], start[index]);
    const cuts = [tokenStart, start[index], end[index]].map((offset) => log.unitsAt(offset));
    return lines.slice(first, stop).map((_, at) => {
      const row = first + at;
      const [from, to] = [starts[row], starts[row + 1]];
      const atEnd = row === lines.length - 1 && cuts[1] === to && make("span", "current end-of-input");
      const shownFrom = this.#wrapped.folds.get(from) ?? from;
      const folded = shownFrom > from && make("span", "folded-indent", ...this.#tokens(from, shownFrom, cuts));
      if (folded) folded.title = "The indentation is deeper than shown";
      return make("div", "row", this.#gutter(row), folded, ...this.#tokens(shownFrom, to, cuts), atEnd);
    });
  }

  /** @param {number} row */
  #gutter(row) {
    const gutter = this.#wrapped.gutter(row);
    const breakpoint = `line: ${gutter.textContent}`;
    if (!gutter.textContent) return gutter;
    gutter.title = "Stop at this line";
    gutter.classList.toggle("jnb-stops", this.#player.breakpoints.has(breakpoint));
    gutter.addEventListener("click", () => this.#player.toggleBreakpoint(breakpoint));
    return gutter;
  }

  /** A span for each token in that stretch, and for what lies between. @param {number} from @param {number} to @param {number[]} cuts */
  *#tokens(from, to, cuts) {
    const { landmarks, index } = this.#player;
    while (from < to) {
      const number = landmarks.tokenFrom(from);
      const token = landmarks.tokens[number];
      const isInside = token && from < token.end;
      const stop = Math.min(to, isInside ? token.end : (landmarks.tokens[number + 1]?.start ?? to));
      const pieces = this.#pieces(from, stop, cuts);
      const style = !isInside ? "" : token.ignored <= index ? "ignored" : token.last <= index ? token.part : "";
      const span = make("span", style, ...pieces);
      if (style === "ignored") span.title = "The tree builder ignored this";
      yield this.#links.link(span, "token", isInside ? number : NONE);
      from = stop;
    }
  }

  /** @param {number} from @param {number} to @param {number[]} cuts Between the stretches of PROGRESS. */
  #pieces(from, to, cuts) {
    const { source } = this.#player.log.header;
    return PROGRESS.map((style, at) => {
      const text = source.slice(Math.max(from, cuts[at - 1] ?? 0), Math.min(to, cuts[at] ?? to));
      return text ? make("span", style, ...sourceText(text)) : null;
    });
  }
}
