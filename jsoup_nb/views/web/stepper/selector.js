/** A selector for one element of the finished tree, as `unique_selectors.py` writes it. */

import { NONE } from "./log.js";

/** @typedef {import("./log.js").Log} Log */

/**
 * Empty for what no selector finds: other nodes, a template's content, and what was taken out of the tree.
 * @param {Log} log @param {import("./replay.js").Replay} tree At the last step. @param {number} node
 */
export function selectorFor(log, tree, node) {
  const isElement = (/** @type {number} */ each) => log.nodes[each].kind === "element";
  const children = (/** @type {number} */ parent) => {
    const found = [];
    for (let child = tree.firstChild(parent); child !== NONE; child = tree.nextSibling(child)) found.push(child);
    return found.filter(isElement);
  };
  const all = children(0);
  for (const element of all) for (const child of children(element)) all.push(child);
  if (!all.includes(node)) return "";

  const nameOf = (/** @type {number} */ each) => log.nodes[each].text.toLowerCase();
  const ids = Map.groupBy(all, (each) => attributeOf(log, each, "id"));
  const steps = [];
  for (; ; node = tree.parent(node)) {
    const id = attributeOf(log, node, "id");
    if (id && ids.get(id)?.length === 1) return [`#${CSS.escape(id)}`, ...steps.reverse()].join(" > ");
    const name = CSS.escape(log.nodes[node].text);
    const siblings = children(tree.parent(node));
    const isNamesake = (/** @type {number} */ other) => other !== node && nameOf(other) === nameOf(node);
    if (tree.parent(node) === 0) {
      const isOnlyRoot = log.nodes[0].kind === "document" && siblings.length === 1;
      const placed = isOnlyRoot ? `${name}:root` : `> ${name}:eq(${siblings.indexOf(node)})`;
      return [all.some(isNamesake) ? placed : name, ...steps.reverse()].join(" > ");
    }
    const classes = classesOf(log, node);
    const hasTwin = siblings.filter(isNamesake).some((other) => {
      const theirs = classesOf(log, other).map((each) => each.toLowerCase());
      return classes.every((each) => theirs.includes(each.toLowerCase()));
    });
    const step = [name, ...classes.map(CSS.escape)].join(".");
    steps.push(hasTwin ? `${step}:nth-child(${siblings.indexOf(node) + 1})` : step);
  }
}

/** @param {Log} log @param {number} node @param {string} wanted */
function attributeOf(log, node, wanted) {
  return log.nodes[node].attributes.find(([name]) => name === wanted)?.[1] ?? "";
}

/** @param {Log} log @param {number} node */
function classesOf(log, node) {
  return [...new Set(attributeOf(log, node, "class").match(/[^\t\n\f\r ]+/g))];
}
