/** The parser's state after any step, as `replay.py` gives it. Each write leaves a way to undo it. */

import { NONE } from "./log.js";

export class Replay {
  /** @type {number[]} Node numbers, outermost first. */
  open = [];
  /** @type {number[]} Node numbers, with NONE for a marker. */
  active = [];
  /** Counts the changes to the shape of the tree, up to this step. */
  shape = 0;
  /** The top of the subtree that the adoption agency holds outside the document, or NONE. */
  detached = NONE;
  #step = NONE;
  /** @type {(() => unknown)[]} */
  #undos = [];
  /** @type {number[]} How many of those there are after each step. */
  #undosAfter = [];
  #log;

  /** @param {Log} log */
  constructor(log) {
    this.#log = log;
    /** A template's content, or a host's shadow root, counts as its first child. */
    this.nodes = log.nodes.map(({ kind, origin, text, namespace, attributes }) => {
      const children = /** @type {number[]} */ ([]);
      return { kind, origin, text, namespace, attributes: [...attributes], parent: NONE, children };
    });
  }

  /** @param {number} step */
  goTo(step) {
    const apply = this.#apply.bind(this);
    for (let next = this.#step + 1; next <= step; next++) {
      this.#log.forEachChange(next, next + 1, apply);
      this.#undosAfter[next] = this.#undos.length;
    }
    while (this.#undos.length > this.#undosAfter[step]) this.#undos.pop()?.();
    this.#step = step;
  }

  /** @param {string} kind @param {number} a @param {number} b @param {number} c */
  #apply(kind, a, b, c) {
    const [node, { texts }] = [this.nodes[a], this.#log.header];
    const stack = kind.endsWith("active") || kind.endsWith("marker") ? this.active : this.open;
    switch (kind) {
      case "insert":
      case "move":
        if (node.origin === "written" && (kind === "move" || c !== NONE)) this.#set(node, "origin", "moved");
        if (kind === "move")
          this.#set(/** @type {Replay} */ (this), "detached", b && this.nodes[b].parent === NONE ? b : NONE);
        return this.#attach(a, b, c);
      case "foster-text":
        return node.origin === "written" && this.#set(node, "origin", "moved");
      case "set-content":
      case "attach-shadow-root":
        return this.#attach(b, a, node.children[0] ?? NONE);
      case "move-children":
        return this.#moveChildren(a, b);
      case "detach":
        return this.#detach(a);
      case "extend-text":
        node.text += texts[b];
        return this.#undos.push(() => (node.text = node.text.slice(0, node.text.length - texts[b].length)));
      case "add-attribute":
        return this.#add(node.attributes, [texts[b], texts[c]]);
      case "push":
      case "push-active":
      case "push-marker":
        return this.#add(stack, a);
      case "pop":
      case "remove-open":
      case "remove-active":
        return this.#drop(stack, a);
      case "replace-open":
      case "replace-active":
        return this.#set(stack, stack.lastIndexOf(a), b);
      case "move-open":
      case "move-active":
        this.#drop(stack, a);
        return this.#add(stack, a, stack.lastIndexOf(b) + 1);
      case "clear-to-marker":
        for (const entry of stack.slice(Math.max(0, stack.lastIndexOf(NONE))).reverse()) this.#drop(stack, entry);
    }
  }

  /** @param {number} node @param {number} parent @param {number} before */
  #attach(node, parent, before) {
    this.#detach(node);
    const { children } = this.nodes[parent];
    this.#add(children, node, before === NONE ? children.length : children.lastIndexOf(before));
    this.#setParent(node, parent);
  }

  /** @param {number} node */
  #detach(node) {
    const { parent } = this.nodes[node];
    if (parent === NONE) return;
    this.#drop(this.nodes[parent].children, node);
    this.#setParent(node, NONE);
  }

  /** @param {number} node @param {number} parent */
  #setParent(node, parent) {
    const was = this.nodes[node].parent;
    this.nodes[node].parent = parent;
    this.shape++;
    this.#undos.push(() => {
      this.nodes[node].parent = was;
      this.shape--;
    });
  }

  /** Each is taken from the end, where that costs nothing. @param {number} from @param {number} to */
  #moveChildren(from, to) {
    const moving = this.nodes[from].children.filter((child) => this.nodes[child].kind !== "shadow-root");
    for (const child of moving.toReversed()) this.#detach(child);
    for (const child of moving) this.#attach(child, to, NONE);
  }

  /** @template Holder @template {keyof Holder} Key @param {Holder} holder @param {Key} key @param {Holder[Key]} value */
  #set(holder, key, value) {
    const was = holder[key];
    holder[key] = value;
    this.#undos.push(() => (holder[key] = was));
  }

  /** @template Entry @param {Entry[]} list @param {Entry} entry */
  #add(list, entry, at = list.length) {
    list.splice(at, 0, entry);
    this.#undos.push(() => list.splice(at, 1));
  }

  /** @param {number[]} list @param {number} entry */
  #drop(list, entry) {
    const at = list.lastIndexOf(entry);
    list.splice(at, 1);
    this.#undos.push(() => list.splice(at, 0, entry));
  }
}
