/** What `why` says of the node that was clicked. */

import { fill, make } from "../kit/dom.js";
import { message } from "../kit/text.js";

const PAUSE = 150; // milliseconds, so that a held arrow key asks once

export class Story {
  element = Object.assign(make("div", "explorer-story"), { role: "note" });
  #about = "";
  #kernel;

  /** @param {import("../kit/kernel.js").Kernel} kernel */
  constructor(kernel) {
    this.#kernel = kernel;
  }

  /** Another node's story goes in any case. @param {boolean} isWanted @param {number} version @param {number} row */
  show(isWanted, version, row) {
    const about = `${version} ${row}`;
    if (about === this.#about) return;
    this.#about = isWanted ? about : "";
    fill(this.element);
    setTimeout(async () => {
      if (about !== this.#about) return;
      const { story, problem } = await this.#kernel.ask({ ask: "story", version, row });
      if (about === this.#about) fill(this.element, make("b", "", "Why "), ...message(story ?? problem ?? ""));
    }, PAUSE);
  }
}
