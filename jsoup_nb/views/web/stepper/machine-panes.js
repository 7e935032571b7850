/** The two machines: the tokenizer with its token, and the tree builder with its stacks. */

import { fill, make, pane } from "../kit/dom.js";
import { NONE } from "./log.js";
import { excerpt, grouped } from "../kit/text.js";
import { fieldsOf } from "./tokens.js";

/**
 * @typedef {import("./player.js").Player} Player
 * @typedef {import("../kit/dom.js").Child} Child
 */

const MOST_FIELDS = 13;
const MOST_ENTRIES = 20;
const MOST_REMOVED = 8;
const LONGEST_TRAIL = 3;
const STACK_CHANGES = {
  open: { adding: ["push"], removing: ["pop", "remove-open"], replacing: "replace-open" },
  active: {
    adding: ["push-active", "push-marker"],
    removing: ["remove-active", "clear-to-marker"],
    replacing: "replace-active",
  },
};

/** @param {string} name @param {string} style @param {Child[]} value */
function fact(name, style, ...value) {
  return [make("div", "faint fact-name", name), make("div", style, ...value)];
}

/** Where a machine has been, and where it is after the step. @param {string[]} visited */
function transition(...visited) {
  const trail = visited.filter((name, at) => name !== visited[at + 1]);
  const now = trail.pop();
  const earlier = trail.slice(-LONGEST_TRAIL).map((name) => `${name} → `);
  return [make("span", "faint", trail.length > LONGEST_TRAIL && "… ", ...earlier), make("b", "now", now)];
}

/** The states that led to this step's token. @param {import("./log.js").Log} log @param {number} index */
function statesBehind(log, index) {
  const states = [log.stateAt(index + 1)];
  for (let step = index; step >= Math.max(0, index - 40) && log.actionOf(step).kind === "tokenizer"; step--) {
    states.unshift(log.stateAt(step));
  }
  return states.length > 1 ? states : [log.stateAt(index), ...states];
}

export class TokenizerPane {
  #facts = make("div", "pane-body facts");
  element = pane("tokenizer", "Tokenizer", this.#facts);
  #player;
  #links;

  /** @param {Player} player @param {import("./links.js").Links} links */
  constructor(player, links) {
    this.#player = player;
    this.#links = links;
  }

  update() {
    const { log, index } = this.#player;
    const { token, tokenLength } = log.columns;
    const number = this.#player.landmarks.tokenOf(index);
    const fields = token[index] === NONE ? [] : fieldsOf(log, token[index], tokenLength[index]);
    this.element.classList.toggle("jnb-running", log.actionOf(index).kind === "tokenizer");
    fill(
      this.#facts,
      ...fact("State", "state-now", ...transition(...statesBehind(log, index))),
      ...fact(
        "Token",
        "token chips",
        ...fields.slice(0, MOST_FIELDS).map((field) => this.#links.link(fieldView(field), "token", number)),
        fields.length > MOST_FIELDS && "…",
        !fields.length && make("span", "faint", "none yet"),
      ),
    );
  }
}

/** @param {import("./tokens.js").Field} field */
function fieldView({ part, text }) {
  const style = part.endsWith("tag") ? "tag" : part === "attribute" ? "name" : part === "value" ? "value" : "";
  const shown = style === "tag" || style === "name" ? excerpt(text) : text && `"${excerpt(text)}"`;
  return make(
    "span",
    "chip",
    make("span", "part", part.replaceAll("-", " ")),
    shown && make("span", style, ` ${shown}`),
  );
}

export class BuilderPane {
  #facts = make("div", "pane-body facts");
  element = pane("builder", "Tree builder", this.#facts);
  #player;
  #links;

  /** @param {Player} player @param {import("./links.js").Links} links */
  constructor(player, links) {
    this.#player = player;
    this.#links = links;
  }

  update() {
    const { log, index, replay } = this.#player;
    const { kind, rulesOf } = log.actionOf(index);
    const borrowed = rulesOf && rulesOf !== log.modeAt(index) && `, by the rules for “${rulesOf}”`;
    this.element.classList.toggle("jnb-running", kind === "tree");
    const open = fact("Open elements", "open-elements chips", ...this.#entries(replay.open, "open"));
    if (log.header.xml) {
      return fill(this.#facts, ...open, ...fact("Namespaces", "namespaces chips", ...this.#namespaces()));
    }
    fill(
      this.#facts,
      ...fact("Mode", "mode-now", ...transition(log.modeAt(index), log.modeAt(index + 1)), borrowed),
      ...open,
      ...fact("Active formatting", "active-formatting chips", ...this.#entries(replay.active, "active")),
    );
  }

  /** The declarations in force: of two for one prefix, the inner wins. */
  #namespaces() {
    const { log, replay } = this.#player;
    const attributes = [log.header.contextAttributes, ...replay.open.map((node) => log.nodes[node].attributes)];
    const declared = new Map(attributes.flat().filter(([name]) => /^xmlns($|:.)/.test(name)));
    const chips = [...declared]
      .filter(([, namespace]) => namespace)
      .slice(-MOST_ENTRIES)
      .map(([name, namespace]) => {
        const prefix =
          name === "xmlns" ? make("span", "part", "default") : make("span", "name", excerpt(name.slice(6)));
        return make("span", "chip", prefix, make("span", "value", ` ${excerpt(namespace, 60)}`));
      });
    return chips.length ? chips : [make("span", "faint", "none")];
  }

  /**
   * A stack, with what this step put on it marked, and what it took off struck out.
   * @param {number[]} list @param {keyof STACK_CHANGES} which
   */
  #entries(list, which) {
    const { log, changes } = this.#player;
    const { adding, removing, replacing } = STACK_CHANGES[which];
    const added = changes.flatMap(({ kind, a, b }) =>
      adding.includes(kind) ? [a] : kind === replacing ? [b] : [],
    );
    const removed = changes.filter(({ kind, a }) => removing.includes(kind) && !list.includes(a));
    const entry = (/** @type {number} */ node, /** @type {string} */ style) =>
      this.#links.link(make("span", style, node === NONE ? "marker" : excerpt(log.nodes[node].text)), "node", node);
    const entries = [
      ...list.slice(-MOST_ENTRIES).map((node, at, shown) => {
        const isNew = added.includes(node) && (node !== NONE || at === shown.length - 1);
        return entry(node, `chip ${node === NONE ? "marker" : "tag"}${isNew ? " new" : ""}`);
      }),
      ...removed
        .slice(-MOST_REMOVED)
        .reverse()
        .map(({ a }) => entry(a, "gone")),
    ];
    const more =
      list.length > MOST_ENTRIES && make("span", "faint", `${grouped(list.length - MOST_ENTRIES)} more,`);
    return entries.length ? [more, ...entries] : [make("span", "faint", "none")];
  }
}
