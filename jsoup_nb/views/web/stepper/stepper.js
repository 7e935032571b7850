import { widget } from "../kit/widget.js";
import { StepperView } from "./view.js";

export default widget(StepperView, ["_log", "index", "breakpoints", "simple"]);
