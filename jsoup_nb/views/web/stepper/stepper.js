import { widget } from "../kit/widget.js";
import { Setup } from "./setup.js";
import { StepperView } from "./view.js";

class EditableStepper extends StepperView {
  /** @param {Model} model @param {Kernel} kernel */
  constructor(model, kernel) {
    super(model, kernel, new Setup(model, kernel));
  }
}

export default widget(EditableStepper, ["_log", "index", "breakpoints", "simple", "tabs"]);
