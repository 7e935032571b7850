/** The head of some homework: the student's name, their progress, and the file to hand in. */

import { button, fill, make } from "../kit/dom.js";
import { widget, widgetRoot } from "../kit/widget.js";

/** @type {Record<string, string>} */
const MEANINGS = { open: "not answered", answered: "answered", right: "right" };

class HomeworkView {
  /** @param {Model} model @param {Kernel} kernel */
  constructor(model, kernel) {
    const name = make("input", "field", { ariaLabel: "Your name", placeholder: "Your name" });
    name.oninput = () => (model.set("student", name.value), model.save_changes());
    const { title, file } = model.get("_progress");
    const handIn = button("Download my answers", "", async () => {
      const { text } = await kernel.ask({ ask: "answers" });
      if (!text) return;
      const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
      make("a", "", { href, download: `${name.value.trim()} ${file}`.trim() }).click();
    });
    const progress = make("div", "bar", { role: "status" });
    const top = make("div", "bar", make("b", "homework-title", title), name, handIn);
    const kept = make(
      "div",
      "faint",
      "What you type is kept in ",
      make("span", "literal", file),
      ". Hand in that file.",
    );
    this.element = widgetRoot(
      "homework",
      "Homework",
      kernel.note,
      make("div", "homework-head", top, progress, kept),
    );

    const show = () => {
      const { states, summary } = model.get("_progress");
      const dots = states.map((/** @type {string} */ state, /** @type {number} */ at) =>
        make(
          "span",
          `progress-dot is-${state}`,
          { title: MEANINGS[state] },
          `${at + 1}${state === "right" ? " ✓" : ""}`,
        ),
      );
      fill(progress, make("span", "cluster progress-dots", ...dots), summary);
      if (name.value !== model.get("student")) name.value = model.get("student");
    };
    for (const trait of ["_progress", "student"]) model.on(`change:${trait}`, show);
    show();
  }
}

export default widget(HomeworkView, ["_progress", "student"]);
