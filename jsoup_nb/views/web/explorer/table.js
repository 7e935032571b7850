/** The table of what was clicked (`explorer_table.py`), with its code. */

import { copyButton } from "../kit/copying.js";
import { disclosure, fill, make } from "../kit/dom.js";

export function pointedTable() {
  const facts = make("span", "title-note");
  const [grid, code] = [make("div", "pointed-rows", { tabIndex: 0 }), make("div", "pointed-code")];
  const copy = copyButton("Copy code", "Copy the code for this table", async () => code.textContent ?? "");
  const buttons = make("span", "bar title-note switches", disclosure("Code", "Show the code", code), copy);
  const header = make("header", "title", "Table", facts, buttons);
  const element = make("section", "pane pointed-table", { ariaLabel: "Table", hidden: true }, header, grid, code);

  /** @param {{facts: string, names: string[], rows: string[][], code: string} | null} table */
  function show(table) {
    element.hidden = !table;
    if (!table) return;
    facts.textContent = table.facts;
    code.textContent = table.code;
    const head = make("tr", "", make("th", ""), ...table.names.map((name) => make("th", "", name)));
    const rows = table.rows.map((cells, number) =>
      make("tr", "", make("td", "faint", `${number}`), ...cells.map((cell) => make("td", "", cell))),
    );
    fill(grid, make("table", "", make("thead", "", head), make("tbody", "", ...rows)));
  }
  return { element, show };
}
