/** The two machines: the tokenizer with its token, and the tree builder with its stacks. */

import { fill, make, pane } from "../kit/dom.js";
import { NONE } from "./log.js";
import { excerpt, grouped, quoted } from "../kit/text.js";
import { fieldsOf } from "./tokens.js";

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
  return [make("div", "faint small fact-name", name), make("div", style, ...value)];
}

/** Where a machine has been, and where it is after the step. @param {string[]} visited */
function transition(...visited) {
  const trail = visited.filter((name, at) => name !== visited[at + 1]);
  const now = trail.pop();
  const earlier = trail.slice(-LONGEST_TRAIL).map((name) => `${name} → `);
  return [make("span", "faint", trail.length > LONGEST_TRAIL && "… ", ...earlier), make("b", "now", now)];
}

/** The states that led to this step's token. @param {Log} log @param {number} index */
function statesBehind(log, index) {
  const states = [log.stateAt(index + 1)];
  for (let step = index; step >= Math.max(0, index - 40) && log.actionOf(step).kind === "tokenizer"; step--) {
    states.unshift(log.stateAt(step));
  }
  return states.length > 1 ? states : [log.stateAt(index), ...states];
}

/** @param {string} name @param {string} style @param {Child[]} entries */
function chips(name, style, entries, whenEmpty = "none") {
  return fact(name, `${style} chips`, ...(entries.some(Boolean) ? entries : [make("span", "faint", whenEmpty)]));
}

/** @param {Player} player @param {string} kind Of the steps that it runs. @param {HTMLElement} element @param {() => Child[]} facts */
function machine(player, kind, element, facts) {
  const body = element.appendChild(make("div", "pane-body facts"));
  function update() {
    element.classList.toggle("jnb-running", player.log.actionOf(player.index).kind === kind);
    fill(body, ...facts());
  }
  return { element, update };
}

/** @param {Player} player @param {Links} links */
export function tokenizerPane(player, links) {
  return machine(player, "tokenizer", pane("tokenizer", "Tokenizer", null), () => {
    const { log, index, landmarks } = player;
    const { token, tokenLength } = log.columns;
    const number = landmarks.tokenOf(index);
    const fields = token[index] === NONE ? [] : fieldsOf(log, token[index], tokenLength[index]);
    const shown = fields.slice(0, MOST_FIELDS).map((field) => links.link(fieldView(field), "token", number));
    return [
      ...fact("State", "state-now", ...transition(...statesBehind(log, index))),
      ...chips("Token", "token", [...shown, fields.length > MOST_FIELDS && "…"], "none yet"),
    ];
  });
}

/** @param {import("./tokens.js").Field} field */
function fieldView({ part, text }) {
  const style = part.endsWith("tag") ? "tag" : part === "attribute" ? "name" : part === "value" ? "value" : "";
  const shown = style === "tag" || style === "name" ? excerpt(text) : text && quoted(text);
  return make(
    "span",
    "chip",
    make("span", "faint part", part.replaceAll("-", " ")),
    shown && make("span", style, ` ${shown}`),
  );
}

/** @param {Player} player @param {Links} links */
export function builderPane(player, links) {
  return machine(player, "tree", pane("builder", "Tree builder", null), () => {
    const { log, index } = player;
    const { rulesOf } = log.actionOf(index);
    const borrowed = rulesOf && rulesOf !== log.modeAt(index) && `, by the rules for “${rulesOf}”`;
    const open = chips("Open elements", "open-elements", stack(player, links, "open"));
    if (log.header.xml) return [...open, ...chips("Namespaces", "namespaces", namespaces(player))];
    return [
      ...fact("Mode", "mode-now", ...transition(log.modeAt(index), log.modeAt(index + 1)), borrowed),
      ...open,
      ...chips("Active formatting", "active-formatting", stack(player, links, "active")),
    ];
  });
}

/** The declarations in force: of two for one prefix, the inner wins. @param {Player} player */
function namespaces({ log, replay }) {
  const attributes = [log.header.contextAttributes, ...replay.open.map((node) => log.nodes[node].attributes)];
  const declared = new Map(attributes.flat().filter(([name]) => /^xmlns($|:.)/.test(name)));
  return [...declared]
    .filter(([, namespace]) => namespace)
    .slice(-MOST_ENTRIES)
    .map(([name, namespace]) => {
      const prefix =
        name === "xmlns" ? make("span", "faint part", "default") : make("span", "name", excerpt(name.slice(6)));
      return make("span", "chip", prefix, make("span", "value", ` ${excerpt(namespace, 60)}`));
    });
}

/**
 * A stack, with what this step put on it marked, and what it took off struck out.
 * @param {Player} player @param {Links} links @param {keyof STACK_CHANGES} which
 */
function stack({ log, changes, replay }, links, which) {
  const list = replay[which];
  const { adding, removing, replacing } = STACK_CHANGES[which];
  const added = changes.flatMap(({ kind, a, b }) => (adding.includes(kind) ? [a] : kind === replacing ? [b] : []));
  const removed = changes.filter(({ kind, a }) => removing.includes(kind) && !list.includes(a));
  const entry = (/** @type {number} */ node, /** @type {string} */ style) =>
    links.link(make("span", style, node === NONE ? "marker" : excerpt(log.nodes[node].text)), "node", node);
  return [
    list.length > MOST_ENTRIES && make("span", "faint", `${grouped(list.length - MOST_ENTRIES)} more,`),
    ...list.slice(-MOST_ENTRIES).map((node, at, shown) => {
      const isNew = added.includes(node) && (node !== NONE || at === shown.length - 1);
      return entry(node, `chip ${node === NONE ? "marker" : "tag"}${isNew ? " new" : ""}`);
    }),
    ...removed
      .slice(-MOST_REMOVED)
      .reverse()
      .map(({ a }) => entry(a, "gone")),
  ];
}
