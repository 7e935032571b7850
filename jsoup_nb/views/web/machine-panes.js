/** The two machines: the tokenizer with its token, and the tree builder with its stacks. */

import { fill, make, pane } from "./dom.js";
import { NONE } from "./log.js";
import { excerpt, grouped } from "./text.js";
import { fieldsOf } from "./tokens.js";

/**
 * @typedef {import("./player.js").Player} Player
 * @typedef {import("./dom.js").Child} Child
 */

const MOST_FIELDS = 13;
const MOST_ENTRIES = 24;

/** @param {string} name @param {string} style @param {Child[]} value */
function fact(name, style, ...value) {
  return [make("div", "faint fact-name", name), make("div", style, ...value)];
}

/** Where a machine is after the step, and where it was if that differs. @param {string} before @param {string} after */
function transition(before, after) {
  return [before !== after && make("span", "faint", `${before} → `), make("b", "now", after)];
}

export class TokenizerPane {
  #facts = make("div", "facts");
  element = pane("tokenizer", "Tokenizer", this.#facts);
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  update() {
    const { log, index } = this.#player;
    const { token, tokenLength } = log.columns;
    const fields = token[index] === NONE ? [] : fieldsOf(log, token[index], tokenLength[index]);
    this.element.classList.toggle("jnb-running", log.actionOf(index).kind === "tokenizer");
    fill(
      this.#facts,
      ...fact("State", "state-now", ...transition(log.stateAt(index), log.stateAt(index + 1))),
      ...fact(
        "Token",
        "token chips",
        ...fields.slice(0, MOST_FIELDS).map(fieldView),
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
  #facts = make("div", "facts");
  element = pane("builder", "Tree builder", this.#facts);
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  update() {
    const { log, index, replay } = this.#player;
    const { kind, rulesOf } = log.actionOf(index);
    const borrowed = rulesOf && rulesOf !== log.modeAt(index) && `, by the rules for “${rulesOf}”`;
    this.element.classList.toggle("jnb-running", kind === "tree");
    const open = fact("Open elements", "open-elements chips", ...this.#entries(replay.open));
    if (log.header.xml) {
      return fill(this.#facts, ...open, ...fact("Namespaces", "namespaces chips", ...this.#namespaces()));
    }
    fill(
      this.#facts,
      ...fact("Mode", "mode-now", ...transition(log.modeAt(index), log.modeAt(index + 1)), borrowed),
      ...open,
      ...fact("Active formatting", "active-formatting chips", ...this.#entries(replay.active)),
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

  /** @param {number[]} list */
  #entries(list) {
    const { log } = this.#player;
    if (!list.length) return [make("span", "faint", "none")];
    const chips = list.slice(-MOST_ENTRIES).map((node) => {
      return make(
        "span",
        node === NONE ? "chip marker" : "chip tag",
        node === NONE ? "marker" : excerpt(log.nodes[node].text),
      );
    });
    return [
      list.length > MOST_ENTRIES && make("span", "faint", `${grouped(list.length - MOST_ENTRIES)} more,`),
      ...chips,
    ];
  }
}
