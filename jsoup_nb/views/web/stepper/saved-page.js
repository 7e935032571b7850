/** The stepper in a saved page, where an element holds what the kernel would have sent. */

import { StepperView } from "./stepper.js";

const holder = /** @type {HTMLElement} */ (document.querySelector("main"));
const traits = JSON.parse(holder.dataset.traits ?? "");
const packed = atob(traits._log);
traits._log = new Uint8Array(packed.length).map((_, at) => packed.charCodeAt(at));
delete holder.dataset.traits;

const saved = new StepperView({
  get: (trait) => traits[trait],
  set: (trait, value) => (traits[trait] = value),
  save_changes() {},
  on() {},
});
holder.replaceChildren(saved.element);
if (window === window.top) saved.element.focus(); // in a slide's frame, the keys stay the slide's
