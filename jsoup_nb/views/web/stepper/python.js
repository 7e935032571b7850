/** The markup as a cell's code, which keeps it in any front end. */

import { copyButton } from "../kit/copying.js";

/** @typedef {{source: string, context?: string, scripting?: boolean, xml?: boolean}} Parse */

/** @param {() => Parse | undefined} current */
export function copyAsPython(current) {
  return copyButton("Copy as Python", "Copy code that opens a stepper on this markup", async () => {
    const parse = current();
    return parse && codeFor(parse);
  });
}

/** A string in JSON is one in Python too. @param {Parse} parse */
function codeFor({ source, context, scripting, xml }) {
  const lines = source.split(/(?<=\n)/).map((line) => JSON.stringify(line));
  const parts = [
    lines.join("\n    "),
    context && `context=${JSON.stringify(context)}`,
    scripting && "scripting=True",
    xml && "parser=jsoup.Parser.xml()",
  ];
  return `jsoup.Stepper(\n    ${parts.filter(Boolean).join(",\n    ")}\n)\n`;
}
