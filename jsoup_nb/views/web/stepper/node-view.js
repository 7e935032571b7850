/** The one line by which a node is shown, as `labels.py` has it. */

import { make } from "../kit/dom.js";
import { excerpt } from "../kit/text.js";

/** @typedef {import("./player.js").Player} Player */

const MOST_ATTRIBUTES = 5;

/** @param {Player} player @param {number} node */
export function nodeView({ log, replay }, node) {
  const { kind, text, namespace } = log.nodes[node];
  switch (kind) {
    case "element": {
      const attributes = replay.attributes(node);
      const beginsForeign = namespace && namespace !== log.nodes[replay.parent(node)]?.namespace;
      return [
        make("span", "tag", `<${excerpt(text)}`),
        ...attributes
          .slice(0, MOST_ATTRIBUTES)
          .flatMap(([name, value]) => [
            make("span", "name", ` ${excerpt(name, 30)}`),
            value && make("span", "value", `="${excerpt(value, 48)}"`),
          ]),
        attributes.length > MOST_ATTRIBUTES && make("span", "faint", ` +${attributes.length - MOST_ATTRIBUTES}`),
        make("span", "tag", ">"),
        beginsForeign && make("span", "faint", namespace === "svg" ? " SVG" : " MathML"),
      ];
    }
    case "text":
    case "data": {
      const data = replay.text(node);
      const isBlank = /^[\t\n ]*$/.test(data);
      return [make("span", kind === "data" || isBlank ? "faint" : "", `"${excerpt(data, isBlank ? 6 : 80)}"`)];
    }
    case "cdata":
      return [
        make("span", "", make("span", "faint", "<![CDATA["), excerpt(text, 80), make("span", "faint", "]]>")),
      ];
    case "comment":
      return [make("span", "faint", `<!--${excerpt(text, 80)}-->`)];
    case "shadow-root":
      return [make("span", "name", excerpt(text, 80))];
    case "document":
    case "fragment":
      return [make("span", "faint", node ? "#content" : `#${kind}`)];
  }
  return [make("span", "faint", excerpt(text, 80))];
}
