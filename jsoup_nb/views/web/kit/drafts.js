/**
 * What a student types. Each key is stored in the browser at once, as the kernel may be busy or gone, and the draft
 * is dropped when the kernel has it in the file. `widgets/keeping.py` is the other half.
 */

import { make } from "./dom.js";
import { withStorage } from "./storage.js";

/** @typedef {[text: string, time: number]} Entry The time is in milliseconds. Of two entries, the later counts. */

const VERSION = 1;

/** Two sites, or two users of a JupyterHub, can have one origin and folders of the same name. */
function serverPath() {
  const { baseUrl = "/" } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent || "{}");
  return baseUrl;
}

/** The last that was typed for one answer, in any widget or tab. */
export class Draft {
  /** @type {Entry} */
  #entry = ["", 0];
  #listening = new AbortController();
  #key;

  /** @param {string} name @param {() => void} changed */
  constructor(name, changed) {
    this.#key = `jsoup_nb draft ${VERSION} ${serverPath()} ${name}`;
    this.#take(withStorage(() => localStorage.getItem(this.#key)));
    addEventListener("storage", ({ key, newValue }) => key === this.#key && this.#take(newValue) && changed(), {
      signal: this.#listening.signal,
    });
  }

  /** @param {Entry} known What the kernel has. */
  latest(known) {
    return this.#entry[1] > known[1] ? this.#entry : known;
  }

  /** @param {Entry} entry */
  store(entry) {
    const newValue = JSON.stringify(entry);
    withStorage(() => localStorage.setItem(this.#key, newValue));
    dispatchEvent(new StorageEvent("storage", { key: this.#key, newValue })); // the browser tells only other tabs
  }

  /** @param {number} time Of the entry in the file. */
  dropIfKept(time) {
    withStorage(() => {
      if (entryIn(localStorage.getItem(this.#key))[1] <= time) localStorage.removeItem(this.#key);
    });
  }

  stop() {
    this.#listening.abort();
  }

  /** Returns whether it is news. @param {string | null | undefined} json */
  #take(json) {
    const entry = entryIn(json);
    const isLater = entry[1] > this.#entry[1];
    if (isLater) this.#entry = entry;
    return isLater;
  }
}

/** @param {string | null | undefined} json @returns {Entry} */
function entryIn(json) {
  try {
    const [text, time] = JSON.parse(json ?? "");
    if (typeof text === "string" && Number.isFinite(time)) return [text, time];
  } catch {
    // there is none, or it is damaged
  }
  return ["", 0];
}

/** A widget's own text: its trait, or a draft that is later. */
export class KeptText {
  /** Says why the file cannot be used. */
  note = make("div", "callout", { role: "alert" });
  #draft;
  #trait;
  #model;
  #kernel;

  /** @param {Model} model @param {Kernel} kernel @param {string} trait @param {() => void} changed */
  constructor(model, kernel, trait, changed) {
    this.#model = model;
    this.#kernel = kernel;
    this.#trait = trait;
    this.#draft = new Draft(model.get("_draft_name"), () => (this.#send(), changed()));
    const showKeeping = () => {
      this.#draft.dropIfKept(model.get("_kept_at"));
      this.note.textContent = model.get("_problem");
    };
    for (const name of ["_kept_at", "_problem"]) model.on(`change:${name}`, showKeeping);
    showKeeping();
    this.#send();
    for (const name of [trait, "_typed_at"]) model.on(`change:${name}`, changed);
  }

  get entry() {
    return this.#draft.latest([this.#model.get(this.#trait), this.#model.get("_typed_at")]);
  }

  get text() {
    return this.entry[0];
  }

  set text(text) {
    this.#draft.store([text, Math.max(Date.now(), this.entry[1] + 1)]);
  }

  /** A model holds changes back while the kernel is busy. This one must arrive before a cell that is run next. */
  sendNow() {
    const [text, time] = this.entry;
    if (time > this.#model.get("_kept_at") && this.#isTyped)
      this.#kernel.tell({ ask: "keep", state: { [this.#trait]: text, _typed_at: time } });
  }

  stop() {
    this.#draft.stop();
  }

  /** What Python assigned is not kept. */
  get #isTyped() {
    return this.#draft.latest(["", 0])[1] === this.entry[1];
  }

  #send() {
    const [text, time] = this.entry;
    if (time === this.#model.get("_typed_at")) return;
    this.#model.set(this.#trait, text);
    this.#model.set("_typed_at", time);
    this.#kernel.save();
  }
}
