/** What a node is called: in the tree as `labels.py` has it, and in a sentence as `naming.py` does. */

import { excerpt, quoted, textLabel } from "../kit/text.js";

const MOST_ATTRIBUTES = 5;

/** @param {Player} player @param {number} node @returns {Label} */
export function labelOf({ log, replay }, node) {
  const { kind, text, namespace, attributes, parent } = replay.nodes[node];
  if (node in log.header.words) return log.header.words[node].label;
  if (kind !== "element") {
    const isBlank = /^[\t\n ]*$/.test(text);
    return [[kind === "data" || isBlank ? "faint" : "", quoted(text, isBlank ? 6 : 80)]];
  }
  /** @type {Label} */
  const label = [["tag", `<${excerpt(text)}`]];
  for (const [name, value] of attributes.slice(0, MOST_ATTRIBUTES)) {
    label.push(["name", ` ${excerpt(name, 30)}`], ["value", value && `="${excerpt(value, 48)}"`]);
  }
  if (attributes.length > MOST_ATTRIBUTES) label.push(["faint", ` +${attributes.length - MOST_ATTRIBUTES}`]);
  label.push(["tag", ">"]);
  const beginsForeign = namespace && namespace !== log.nodes[parent]?.namespace;
  return beginsForeign ? [...label, ["faint", namespace === "svg" ? " SVG" : " MathML"]] : label;
}

/** @param {Log} log @param {number} node */
export function nameOf(log, node) {
  const { kind, text } = log.nodes[node];
  if (kind === "element") return `<${excerpt(text)}>`;
  return log.header.words[node]?.name ?? textLabel(text);
}
