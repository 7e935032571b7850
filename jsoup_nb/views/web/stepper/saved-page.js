/** The stepper in a saved page, where an element holds what the kernel would have sent. */

import { withoutKernel } from "../kit/widget.js";
import { StepperView } from "./view.js";

const holder = /** @type {HTMLElement} */ (document.querySelector("main"));
const { element } = withoutKernel(StepperView, JSON.parse(holder.dataset.traits ?? ""));
delete holder.dataset.traits;
holder.replaceChildren(element);
if (window === window.top) element.focus({ preventScroll: true }); // in a slide's frame, the keys stay the slide's
