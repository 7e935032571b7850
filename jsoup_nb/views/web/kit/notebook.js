/**
 * A widget's place in the open notebook, as JupyterLab, Notebook 7 and JupyterLite have it. What is written here is
 * saved with the notebook whether or not there is a kernel. In other front ends, a widget has no such place.
 */

/** @typedef {Record<string, any>} Bundle An output's data, by media type. */

const LIVE_WIDGET = "application/vnd.jupyter.widget-view+json";
/** @type {Record<string, string>} */
const REFERENCES = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** @param {Model} model @returns {Generator<{cell: any, index: number, data: Bundle}>} */
function* outputsAround(model) {
  for (const cell of model.widget_manager?.context?.model?.cells ?? [])
    for (let index = 0; index < (cell.outputs?.length ?? 0); index++)
      yield { cell, index, data: cell.outputs.get(index).data };
}

/** The outputs that hold its stored copy; see `widgets/base.py`. @param {Model} model */
export function storedCopies(model) {
  const start = `<div class="jnb-stored jnb-stored-${model.get("_id")}"`;
  return [...outputsAround(model)].filter(({ data }) => data["text/html"]?.startsWith?.(start));
}

/** @param {Model} model @param {(old: Bundle) => Bundle} changes */
export function changeStoredCopies(model, changes) {
  for (const { cell, index, data } of storedCopies(model)) {
    const changed = { ...data, ...changes(data) };
    if (inOneOrder(changed) === inOneOrder(data)) continue; // or the notebook would ask to be saved
    cell.outputs.set(index, { output_type: "display_data", data: changed, metadata: {} });
  }
}

/** A notebook sorts the keys of what it stores. @param {Bundle} bundle */
function inOneOrder(bundle) {
  return JSON.stringify(bundle, (_, value) =>
    value?.constructor === Object ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)) : value,
  );
}

/**
 * Stored HTML with other text in some places, each a text or an attribute's value. It is escaped as Python does it.
 * @param {string} html @param {[before: RegExp, text: string][]} places
 */
export function withTexts(html, ...places) {
  const escaped = (/** @type {string} */ text) =>
    text.replace(/[&<>"']/g, (sign) => REFERENCES[sign] ?? `&#${sign.charCodeAt(0)};`);
  for (const [before, text] of places)
    html = html.replace(new RegExp(`(${before.source})[^<"]*`, "s"), (_, start) => start + escaped(text));
  return html;
}

/**
 * A value in the metadata of the widget's cell, which stays when the cell is run again. `place` names the cell.
 * @param {Model} model @param {string} name
 * @returns {{get(): any, set(value: unknown): void, place(): string} | undefined}
 */
export function cellValue(model, name) {
  const widgets = [...outputsAround(model)].filter(({ data }) => data[LIVE_WIDGET]);
  const own = widgets.find(({ data }) => data[LIVE_WIDGET].model_id === model.get("_id"));
  if (!own) return undefined;
  const key = `${name}_${widgets.filter(({ cell }) => cell === own.cell).indexOf(own) + 1}`;
  const { id } = own.cell;
  return {
    get: () => own.cell.getMetadata(key),
    set: (value) => own.cell.isDisposed || own.cell.setMetadata(key, value),
    place: () => `${model.widget_manager?.context.path} ${id}`,
  };
}
