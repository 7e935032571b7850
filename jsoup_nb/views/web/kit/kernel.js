/** Questions to a widget's Python half (`widgets/base.py`), and a note for when it is slow or gone. */

import { make, uniqueId } from "./dom.js";

/**
 * @typedef {object} Model The part of anywidget's model that we use. With no kernel there is no `send`.
 * @property {(trait: string) => any} get
 * @property {(trait: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: (message: any) => void) => void} on
 * @property {(message: object) => void} [send]
 * @property {{get_model(id: string): Promise<any>, context?: any}} [widget_manager]
 *
 * @typedef {Record<string, any> & {problem?: string}} Reply
 */

const PATIENCE = 1200; // milliseconds
const SLOW = "Waiting for the kernel. If it is not busy, run this cell again.";
const GONE = "The kernel has stopped or restarted. Run this cell again.";

export class Kernel {
  note = make("div", "callout kernel-note", { role: "status" });
  isGone = false;
  /** @type {Map<string, (reply: Reply) => void>} Other views of the model hear the replies too. */
  #waiting = new Map();
  #timer = 0;
  #model;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    model.on("msg:custom", (reply) => this.#waiting.get(reply.id)?.(reply));
    model.on("comm:close", () => this.setGone(true));
  }

  /** If the kernel is gone, or refuses, the reply has only a `problem`. @param {object} question @returns {Promise<Reply>} */
  async ask(question) {
    const id = uniqueId();
    const reply = new Promise((resolve) => this.#waiting.set(id, resolve));
    this.#timer ||= setTimeout(() => this.#say(SLOW), PATIENCE);
    if (!this.tell({ id, ...question })) this.setGone(true);
    await reply;
    this.#waiting.delete(id);
    if (!this.#waiting.size) this.setGone(this.isGone);
    return reply;
  }

  /**
   * A way to ask after a pause, so that a held key asks once. Each question withdraws the one before.
   * @param {(reply: Reply) => void} show
   */
  latestOnly(show) {
    let latest = 0;
    const cancel = () => {
      clearTimeout(latest);
      latest = 0;
    };
    /** @param {object} question @param {number} pause */
    const ask = (question, pause) => {
      cancel();
      const timer = setTimeout(async () => {
        const reply = await this.ask(question);
        if (timer === latest) show(reply);
      }, pause);
      latest = timer;
    };
    return { ask, cancel };
  }

  /** Sends a message that needs no reply. @param {object} message */
  tell(message) {
    return this.#attempt(() => this.#model.send?.(message));
  }

  /** Sends the traits that were set. */
  save() {
    this.#attempt(() => this.#model.save_changes());
  }

  /** Returns whether it was sent. @param {() => void} send */
  #attempt(send) {
    try {
      if (!this.isGone) send();
      return !this.isGone;
    } catch {
      return false; // a dead kernel's connection throws
    }
  }

  /** @param {boolean} isGone */
  setGone(isGone) {
    clearTimeout(this.#timer);
    [this.isGone, this.#timer] = [isGone, 0];
    this.#say(isGone ? GONE : "");
    if (isGone) for (const resolve of this.#waiting.values()) resolve({ problem: "That needs the kernel." });
  }

  /** @param {string} text */
  #say(text) {
    this.note.textContent = text;
    this.note.closest(".jnb-widget")?.classList.toggle("jnb-waiting", text === SLOW);
  }
}
