/** Makes elements. A string child always becomes text, which is what keeps a page's markup inert. */

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {string | [name: string, attributes: Record<string, string>, children: any[]]} Part */

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string} classes Separated by spaces; each gets our prefix.
 * @param {(Child | Partial<HTMLElementTagNameMap[Name]>)[]} children The first may be properties to set.
 */
export function make(name, classes, ...children) {
  const element = document.createElement(name);
  element.className = classes.replace(/\S+/g, "jnb-$&");
  if (children[0]?.constructor === Object) Object.assign(element, children[0]);
  fill(element, ...children);
  return element;
}

/** Whatever is neither text nor a node is left out. @param {Element} element @param {unknown[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/** @template {HTMLElement} Control @param {Control} control @param {string} label */
export function labelled(control, label) {
  control.title = control.ariaLabel = label;
  return control;
}

/** @param {Child} face @param {string} label Empty if the face says it all. @param {() => void} action */
export function button(face, label, action) {
  return labelled(make("button", "button", { type: "button", onclick: action }, face), label || `${face}`);
}

/** An entry in a list, with a button to take it out. @param {string} classes @param {string} label @param {() => void} remove @param {Child[]} face */
export function removable(classes, label, remove, ...face) {
  return make("span", `cluster removable ${classes}`, ...face, button("×", label, remove));
}

/** @param {string} name @param {(isOn: boolean) => void} changed */
export function checkbox(name, changed) {
  const box = make("input", "", { type: "checkbox" });
  box.onchange = () => changed(box.checked);
  return { box, label: make("label", "cluster", box, name) };
}

/** A button that shows and hides some content, hidden at first. @param {string} face @param {string} label @param {HTMLElement} content */
export function disclosure(face, label, content) {
  const toggle = () => (control.ariaExpanded = `${!content.toggleAttribute("hidden")}`);
  const control = Object.assign(button(face, label, toggle), { ariaExpanded: "false" });
  content.hidden = true;
  return control;
}

/** Builds what Python sent as data; see `widgets/cards.py`. @param {Part[]} parts @returns {(Element | string)[]} */
export function built(parts = [], namespace = "http://www.w3.org/1999/xhtml") {
  return parts.map((part) => {
    if (typeof part === "string") return part;
    const [name, attributes, children] = part;
    const element = document.createElementNS(name === "svg" ? "http://www.w3.org/2000/svg" : namespace, name);
    for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
    element.append(...built(children, `${element.namespaceURI}`));
    return element;
  });
}

/** @param {string} d A path on a grid of 16 by 16. */
export function icon(d) {
  return built([["svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, [["path", { d }, []]]]])[0];
}

/** @param {Element} element @param {Record<string, boolean>} states Whether it has each class. */
export function setStates(element, states) {
  for (const [state, isOn] of Object.entries(states)) element.classList.toggle(`jnb-${state}`, isOn);
}

/** @param {string} area @param {string} title @param {Child} body @param {Child[]} besideTitle */
export function pane(area, title, body, ...besideTitle) {
  const header = make("header", "title", title, ...besideTitle);
  const section = make("section", `pane ${area}-pane`, { ariaLabel: title }, header, body);
  section.style.setProperty("--area", area); // for a widget that names its grid's areas
  return section;
}

/** @param {[value: string, face: string][]} choices */
export function menu(choices) {
  return make("select", "field", ...choices.map(([value, face]) => new Option(face, value)));
}

/** A text field that offers some values. @param {string} label @param {string[]} offers */
export function suggesting(label, offers) {
  const field = labelled(make("input", "field", { spellcheck: false }), label);
  const list = make("datalist", "", { id: uniqueId() }, ...offers.map((offer) => new Option(offer)));
  field.setAttribute("list", list.id);
  return { field, list };
}

/** Each widget has a copy of this module, so a counter would not do. */
export function uniqueId() {
  return `jnb-${Math.random().toString(36).slice(2)}`;
}
