/** Makes elements. A string child always becomes text, which is what keeps a page's markup inert. */

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string} classes Separated by spaces; each gets our prefix.
 * @param {Child[]} children
 */
export function make(name, classes, ...children) {
  const element = document.createElement(name);
  element.className = classes.replace(/\S+/g, "jnb-$&");
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/** @template {HTMLElement} Control @param {Control} control @param {string} label */
export function labelled(control, label) {
  control.title = control.ariaLabel = label;
  return control;
}

/** @param {Child} face @param {string} label @param {() => void} action */
export function button(face, label, action) {
  const control = labelled(make("button", "button", face), label);
  control.type = "button";
  control.addEventListener("click", action);
  return control;
}

/** A button that shows and hides some content, hidden at first. @param {string} face @param {string} label @param {HTMLElement} content */
export function disclosure(face, label, content) {
  const toggle = () => (control.ariaExpanded = `${!content.toggleAttribute("hidden")}`);
  const control = Object.assign(button(face, label, toggle), { ariaExpanded: "false" });
  content.hidden = true;
  return control;
}

/** @param {string} path On a grid of 16 by 16. */
export function icon(path) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", path);
  return svg;
}

/** @param {string} area @param {string} title @param {Child} body @param {Child[]} besideTitle */
export function pane(area, title, body, ...besideTitle) {
  const section = make("section", `pane ${area}-pane`, make("header", "title", title, ...besideTitle), body);
  section.ariaLabel = title;
  section.style.setProperty("--area", area); // for a widget that names its grid's areas
  return section;
}

/** @param {[value: string, face: string][]} choices */
export function menu(choices) {
  return make("select", "field", ...choices.map(([value, face]) => new Option(face, value)));
}

/** A text field that offers some values. @param {string} label @param {string[]} offers */
export function suggesting(label, offers) {
  const field = labelled(make("input", "field"), label);
  const list = make("datalist", "", ...offers.map((offer) => new Option(offer)));
  list.id = uniqueId();
  field.setAttribute("list", list.id);
  field.spellcheck = false;
  return { field, list };
}

/** Each widget has a copy of this module, so a counter would not do. */
export function uniqueId() {
  return `jnb-${Math.random().toString(36).slice(2)}`;
}
