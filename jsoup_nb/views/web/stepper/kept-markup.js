/**
 * Markup that was typed or pasted is kept in the browser, so that running the cell does not erase it and sharing the
 * notebook does not give it away. The cell's metadata has only its key, which survives renaming and moving.
 */

import { make } from "../kit/dom.js";
import { cellValue } from "../kit/notebook.js";

/** @typedef {{owner: string, markups: (import("./setup.js").Request & {source: string})[]}} Kept */

const VERSION = 2;
const STORE = "markups";
const REFUSED = "This browser could not keep your markup, so running the cell will erase it. Use Copy as Python.";

/** A pasted page can be more than `localStorage` holds. @returns {Promise<IDBDatabase>} */
async function openDatabase() {
  const opening = indexedDB.open(`jsoup_nb stepper ${VERSION}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return new Promise((resolve, reject) => {
    [opening.onsuccess, opening.onerror] = [() => resolve(opening.result), () => reject(opening.error)];
  });
}

/** Calls take effect in their order. @template T @param {(store: IDBObjectStore) => IDBRequest<T>} use */
async function inStore(use) {
  const database = await openDatabase();
  const transaction = database.transaction(STORE, "readwrite");
  const request = use(transaction.objectStore(STORE));
  database.close(); // once the transaction has ended
  await new Promise((resolve, reject) => ([transaction.oncomplete, transaction.onabort] = [resolve, reject]));
  return request.result;
}

/** `randomUUID` is missing on plain http. */
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class KeptMarkup {
  note = make("div", "callout", { ariaLive: "polite" });
  /** @type {Kept["markups"]} What was kept before this view was made. The latest is last. */
  earlier = [];
  /** @type {ReturnType<typeof cellValue>} Once the cell is run again, its outputs no longer lead to it. */
  #value;
  /** @type {Promise<void> | undefined} */
  #loading;
  #key = "";
  #owner = "";
  #model;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
  }

  load() {
    return (this.#loading ??= this.#read().catch(() => {}));
  }

  async #read() {
    this.#value = cellValue(this.#model, "jsoup_nb_markup");
    const { version, key } = this.#value?.get() ?? {};
    if (version !== VERSION) return;
    /** @type {Kept | undefined} */
    const kept = await inStore((store) => store.get(key));
    if (kept) [this.#key, this.#owner, this.earlier] = [key, kept.owner, kept.markups];
  }

  /** @param {import("./setup.js").Request[]} requests */
  write(requests) {
    const value = (this.#value ??= cellValue(this.#model, "jsoup_nb_markup"));
    if (!value) return;
    const markups = requests.map(({ source, context, scripting }) => ({ source, context, scripting }));
    // A copy of the cell or of the notebook must not write over the original's.
    if (this.#owner !== value.place()) [this.#key, this.#owner] = [randomKey(), value.place()];
    const [key, kept] = [this.#key, { owner: this.#owner, markups }];
    value.set(markups.length ? { version: VERSION, key } : undefined);
    inStore((store) => /** @type {IDBRequest} */ (markups.length ? store.put(kept, key) : store.delete(key))).then(
      () => (this.note.textContent = ""),
      () => (this.note.textContent = REFUSED),
    );
  }
}
