/** What the stepper takes for a widget's model. Its questions go to Python in a worker. */

/** @typedef {"loading" | "ready" | "busy" | "failed"} Status */

const FAILED = "Python could not run in this browser. Check the connection, then reload the page.";

export class WorkerModel {
  /** @type {Map<string, ((message: any) => void)[]>} */
  #listeners = new Map();
  /** @type {Set<string>} The questions that have no reply yet. */
  #open = new Set();
  #isReady = false;
  #hasFailed = false;
  /** @type {Worker | undefined} */
  #worker;
  #traits;

  /** @param {Record<string, any>} traits Those of the stored example. */
  constructor(traits) {
    this.#traits = traits;
  }

  start() {
    try {
      this.#worker = new Worker("playground/worker.js", { type: "module" });
    } catch {
      return this.#fail(); // as in a page that was opened as a file
    }
    this.#worker.onerror = () => this.#fail();
    this.#worker.onmessage = ({ data }) => (data.hasFailed ? this.#fail() : this.#hear(data));
    this.#worker.postMessage(this.get("settings").source);
  }

  /** @returns {Status} */
  get status() {
    if (this.#hasFailed) return "failed";
    return !this.#isReady ? "loading" : this.#open.size ? "busy" : "ready";
  }

  /** @param {string} trait */
  get(trait) {
    return this.#traits[trait];
  }

  /** @param {string} trait @param {unknown} value */
  set(trait, value) {
    this.#change({ [trait]: value });
  }

  save_changes() {}

  /** @param {string} event @param {(message: any) => void} listener */
  on(event, listener) {
    this.#listeners.set(event, [...(this.#listeners.get(event) ?? []), listener]);
  }

  /** @param {any} question */
  send(question) {
    this.#open.add(question.id);
    if (this.#hasFailed) return this.#fail();
    this.#worker?.postMessage(question);
    this.#tell("status");
  }

  /** @param {{id?: string, traits?: Record<string, unknown>}} reply The first has no id: it says that Python is up. */
  #hear(reply) {
    this.#isReady = true;
    this.#open.delete(reply.id ?? "");
    this.#change(reply.traits ?? {});
    this.#tell("msg:custom", reply);
    this.#tell("status");
  }

  #fail() {
    this.#hasFailed = true;
    this.#worker?.terminate();
    for (const id of this.#open) this.#hear(Object.assign({ id }, { problem: FAILED }));
    this.#tell("status");
  }

  /** All are set before anyone is told, as a log and its index belong together. @param {Record<string, unknown>} traits */
  #change(traits) {
    const changed = Object.keys(traits).filter((name) => traits[name] !== this.#traits[name]);
    Object.assign(this.#traits, traits);
    for (const name of changed) this.#tell(`change:${name}`);
  }

  /** @param {string} event @param {unknown} [message] */
  #tell(event, message) {
    for (const listener of this.#listeners.get(event) ?? []) listener(message);
  }
}
