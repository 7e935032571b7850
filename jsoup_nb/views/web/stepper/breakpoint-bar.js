/** Sets, lists and runs to breakpoints. */

import { breakpointChoices, breakpointFrom } from "./breakpoints.js";
import { button, fill, icon, make, suggesting } from "../kit/dom.js";
import { excerpt, grouped } from "../kit/text.js";

const TO_PREVIOUS = "M1 8a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M14 3v10L7.5 8z";
const TO_NEXT = "M10 8a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M2 3v10l6.5-5z";

export class BreakpointBar {
  list = make("span", "cluster breakpoint-list");
  /** @type {unknown} */
  #listed = null;
  #field;
  #runs;
  #player;

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.#player = player;
    const choices = breakpointChoices(player.log, player.landmarks);
    const { field, list } = suggesting("Stop at", choices);
    this.#field = field;
    field.placeholder = "Stop at a tag, mode, line…";
    field.addEventListener("keydown", ({ key }) => key === "Enter" && this.#add());
    field.addEventListener("input", (event) => {
      field.setCustomValidity("");
      const wasPicked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
      if (wasPicked && choices.includes(field.value)) this.#add();
    });
    this.#runs = [
      button(icon(TO_PREVIOUS), "Run back to a breakpoint", () => player.move(-1, "breakpoint")),
      button(icon(TO_NEXT), "Run to the next breakpoint", () => player.move(1, "breakpoint")),
    ];
    this.element = make("div", "cluster breakpoints expert", field, list, make("span", "group", ...this.#runs));
  }

  update() {
    const { breakpoints, hits } = this.#player;
    if (breakpoints !== this.#listed) {
      this.#listed = breakpoints;
      fill(this.list, ...[...breakpoints].map(([name, steps]) => this.#entry(name, steps.length)));
      for (const run of this.#runs) run.disabled = !breakpoints.size;
    }
    [...breakpoints.keys()].forEach((name, at) =>
      this.list.children[at].classList.toggle("jnb-hit", hits.includes(name)),
    );
  }

  #add() {
    const typed = this.#field.value;
    const name = breakpointFrom(this.#player.log, typed);
    if (name) {
      this.#field.value = "";
      if (!this.#player.breakpoints.has(name)) this.#player.toggleBreakpoint(name);
    } else if (typed.trim()) {
      this.#field.setCustomValidity(
        "Name a mode (in table), a state (tag open), a tag (<b>), an error code or a line number.",
      );
      this.#field.reportValidity();
    }
  }

  /** @param {string} name @param {number} count */
  #entry(name, count) {
    const remove = button("×", `Remove the breakpoint ${name}`, () => this.#player.toggleBreakpoint(name));
    return make(
      "span",
      "breakpoint",
      excerpt(name, 60),
      make("span", "faint", count ? `${grouped(count)}×` : "never"),
      remove,
    );
  }
}
