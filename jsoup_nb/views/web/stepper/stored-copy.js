/** The stepper in a stored output. With no kernel nothing can be edited, so the editor is left out. */

import { withoutKernel } from "../kit/widget.js";
import { StepperView } from "./view.js";

export default {
  withoutKernel: (/** @type {Record<string, unknown>} */ traits) => withoutKernel(StepperView, traits),
};
