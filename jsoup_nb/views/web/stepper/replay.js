/** The parser's state after any step, as `replay.py` gives it. Every write is journalled, so it can be undone. */

import { NONE } from "./log.js";

// The fields that each node has in the memory.
const [PARENT, FIRST, LAST, PREVIOUS, NEXT, SIZE, MOVED] = [0, 1, 2, 3, 4, 5, 6];
const FIELDS = 7;
// In the journal, these stand where an address would.
const [OPEN, ACTIVE] = [-1, -2];
const WAS_ABSENT = -2;

export class Replay {
  /** @type {number[]} Node numbers, outermost first. */
  open = [];
  /** @type {number[]} Node numbers, with NONE for a marker. */
  active = [];
  step = NONE;
  /** Changes whenever the shape of the tree does. */
  shape = 0;
  /** @type {number[]} Triples: an address or a list, a place in that list, and what was there. */
  #journal = [];
  #journalAtStep;
  #memory;
  #log;

  /** @param {Log} log */
  constructor(log) {
    this.#log = log;
    this.#journalAtStep = new Int32Array(log.length + 1);
    this.#memory = new Int32Array(FIELDS * log.nodes.length).fill(NONE);
    log.nodes.forEach((node, number) => (this.#memory[FIELDS * number + SIZE] = node.firstSize));
  }

  /** @param {number} step */
  goTo(step) {
    const apply = this.#apply.bind(this);
    for (; this.step < step; this.step++) {
      this.#log.forEachChange(this.step + 1, this.step + 2, apply);
      this.#journalAtStep[this.step + 2] = this.#journal.length;
    }
    this.#undoTo(this.#journalAtStep[step + 1]);
    this.step = step;
  }

  /** @param {number} node */
  parent = (node) => this.#get(node, PARENT);
  /** A template's content, or a host's shadow root, counts as its first child. @param {number} node */
  firstChild = (node) => this.#get(node, FIRST);
  /** @param {number} node */
  nextSibling = (node) => this.#get(node, NEXT);
  /** @param {number} node */
  lastChild = (node) => this.#get(node, LAST);
  /** @param {number} node */
  text = (node) => this.#log.nodes[node].text.slice(0, this.#get(node, SIZE));
  /** @param {number} node */
  attributes = (node) => this.#log.nodes[node].attributes.slice(0, this.#get(node, SIZE));

  /** @param {number} node */
  origin(node) {
    const { origin } = this.#log.nodes[node];
    return origin === "written" && this.#get(node, MOVED) !== NONE ? "moved" : origin;
  }

  /** @param {string} kind @param {number} a @param {number} b @param {number} c */
  #apply(kind, a, b, c) {
    const list = kind.endsWith("active") || kind.endsWith("marker") ? ACTIVE : OPEN;
    switch (kind) {
      case "insert":
      case "move":
        if (kind === "move" || c !== NONE) this.#set(a, MOVED, 1);
        return this.#attach(a, b, c);
      case "set-content":
        return this.#attach(b, a, NONE);
      case "attach-shadow-root":
        return this.#attach(b, a, this.firstChild(a));
      case "move-children":
        for (let child = this.firstChild(a), next; child !== NONE; child = next) {
          next = this.nextSibling(child);
          if (this.#log.nodes[child].kind !== "shadow-root") this.#attach(child, b, NONE);
        }
        return;
      case "detach":
        return this.#detach(a);
      case "extend-text":
        return this.#set(a, SIZE, this.#get(a, SIZE) + this.#log.header.texts[b].length);
      case "add-attribute":
        return this.#set(a, SIZE, this.#get(a, SIZE) + 1);
      case "push":
      case "push-active":
      case "push-marker":
        return this.#add(list, this.#list(list).length, a);
      case "pop":
      case "remove-open":
      case "remove-active":
        return void this.#drop(list, a);
      case "replace-open":
      case "replace-active":
        return this.#add(list, this.#drop(list, a), b);
      case "move-open":
      case "move-active":
        this.#drop(list, a);
        return this.#add(list, this.#list(list).lastIndexOf(b) + 1, a);
      case "clear-to-marker":
        for (let last = 0; last !== NONE && this.active.length; this.#drop(list, last)) {
          last = this.active[this.active.length - 1];
        }
    }
  }

  /** @param {number} node @param {number} parent @param {number} before */
  #attach(node, parent, before) {
    this.#detach(node);
    const previous = before === NONE ? this.#get(parent, LAST) : this.#get(before, PREVIOUS);
    this.#set(node, PARENT, parent);
    this.#link(parent, previous, node);
    this.#link(parent, node, before);
  }

  /** @param {number} node */
  #detach(node) {
    if (this.parent(node) === NONE) return;
    this.#link(this.parent(node), this.#get(node, PREVIOUS), this.#get(node, NEXT));
    this.#set(node, PARENT, NONE);
  }

  /** Make two children neighbours; NONE is an end. @param {number} parent @param {number} left @param {number} right */
  #link(parent, left, right) {
    this.#set(left === NONE ? parent : left, left === NONE ? FIRST : NEXT, right);
    this.#set(right === NONE ? parent : right, right === NONE ? LAST : PREVIOUS, left);
  }

  /** @param {number} node @param {number} field */
  #get(node, field) {
    return this.#memory[FIELDS * node + field];
  }

  /** @param {number} node @param {number} field @param {number} value */
  #set(node, field, value) {
    this.#journal.push(FIELDS * node + field, 0, this.#get(node, field));
    this.#memory[FIELDS * node + field] = value;
    if (field === PARENT) this.shape++;
  }

  /** @param {number} list */
  #list(list) {
    return list === OPEN ? this.open : this.active;
  }

  /** @param {number} list @param {number} at @param {number} entry */
  #add(list, at, entry) {
    this.#journal.push(list, at, WAS_ABSENT);
    this.#list(list).splice(at, 0, entry);
  }

  /** Returns where the entry was. @param {number} list @param {number} entry */
  #drop(list, entry) {
    const at = this.#list(list).lastIndexOf(entry);
    this.#journal.push(list, at, entry);
    this.#list(list).splice(at, 1);
    return at;
  }

  /** @param {number} length */
  #undoTo(length) {
    const journal = this.#journal;
    for (let entry = journal.length - 3; entry >= length; entry -= 3) {
      const [address, at, was] = [journal[entry], journal[entry + 1], journal[entry + 2]];
      if (address >= 0) this.#memory[address] = was;
      else if (was === WAS_ABSENT) this.#list(address).splice(at, 1);
      else this.#list(address).splice(at, 0, was);
      if (address % FIELDS === PARENT) this.shape++;
    }
    journal.length = length;
  }
}
