/** Asks the kernel after a pause, so that a held key asks once. Only the latest question's reply is shown. */

export class Asker {
  #timer = 0;
  #kernel;
  #show;

  /** @param {import("../kit/kernel.js").Kernel} kernel @param {(reply: import("../kit/kernel.js").Reply) => void} show */
  constructor(kernel, show) {
    this.#kernel = kernel;
    this.#show = show;
  }

  /** @param {object} question @param {number} pause */
  ask(question, pause) {
    this.cancel();
    const timer = (this.#timer = setTimeout(async () => {
      const reply = await this.#kernel.ask(question);
      if (timer === this.#timer) this.#show(reply);
    }, pause));
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}
