/** Sets, lists and runs to breakpoints. */

import { breakpointChoices, breakpointFrom } from "./breakpoints.js";
import { button, fill, icon, make, removable, suggesting } from "../kit/dom.js";
import { excerpt, grouped } from "../kit/text.js";

const TO_PREVIOUS = "M1 8a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M14 3v10L7.5 8z";
const TO_NEXT = "M10 8a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M2 3v10l6.5-5z";

/** @param {Player} player */
export function breakpointBar(player) {
  const list = make("span", "chips breakpoint-list");
  const choices = breakpointChoices(player);
  const { field, list: offers } = suggesting("Stop at", choices);
  field.placeholder = "Stop at a tag, mode, line…";
  field.addEventListener("keydown", ({ key }) => key === "Enter" && add());
  field.addEventListener("input", (event) => {
    field.setCustomValidity("");
    const wasPicked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
    if (wasPicked && choices.includes(field.value)) add();
  });
  const runs = [
    button(icon(TO_PREVIOUS), "Run back to a breakpoint", () => player.move(-1, "breakpoint")),
    button(icon(TO_NEXT), "Run to the next breakpoint", () => player.move(1, "breakpoint")),
  ];
  const element = make("div", "cluster breakpoints expert", field, offers, make("span", "group", ...runs));

  /** @param {string} change */
  function update(change) {
    const { breakpoints, hits } = player;
    if (change === "breakpoints") {
      fill(list, ...[...breakpoints].map(([name, steps]) => entry(name, steps.length)));
      for (const run of runs) run.disabled = !breakpoints.size;
    }
    [...breakpoints.keys()].forEach((name, at) =>
      list.children[at].classList.toggle("jnb-hit", hits.includes(name)),
    );
  }

  function add() {
    const typed = field.value;
    const name = breakpointFrom(player.log, typed);
    if (name) {
      field.value = "";
      if (!player.breakpoints.has(name)) player.toggleBreakpoint(name);
    } else if (typed.trim()) {
      field.setCustomValidity(
        "Name a mode (in table), a state (tag open), a tag (<b>), an error code or a line number.",
      );
      field.reportValidity();
    }
  }

  /** @param {string} name @param {number} count */
  function entry(name, count) {
    const stops = make("span", "faint", count ? `${grouped(count)}×` : "never");
    const remove = () => player.toggleBreakpoint(name);
    return removable("breakpoint", `Remove the breakpoint ${name}`, remove, excerpt(name, 60), stops);
  }
  return { element, list, update };
}
