/** The head of some homework: the student's name, their progress, and the file to hand in. None needs the kernel. */

import { isAnswer } from "../exercise/answers.js";
import { button, fill, make } from "../kit/dom.js";
import { Draft, KeptText } from "../kit/drafts.js";
import { changeStoredCopies, withTexts } from "../kit/notebook.js";
import { widget, widgetRoot } from "../kit/widget.js";

/** @type {Record<string, string>} */
const MEANINGS = { open: "not answered", answered: "answered", right: "right" };
const MEDIA_TYPE = "application/vnd.jsoup-nb.homework+json";

class HomeworkView {
  #name = make("input", "field", { ariaLabel: "Your name", placeholder: "Your name" });
  #progress = make("div", "bar", { role: "status" });
  #file = make("span", "literal");
  /** @type {{key: string, first: string, draft: Draft}[]} */
  #exercises;
  #student;
  #model;

  /** @param {Model} model @param {Kernel} kernel */
  constructor(model, kernel) {
    const { sheet, exercises } = model.get("_handout");
    const show = () => this.#show();
    this.#model = model;
    this.#exercises = exercises.map((/** @type {string[]} */ [key, first, draftName]) => ({
      key,
      first,
      draft: new Draft(draftName, show),
    }));
    this.#student = new KeptText(model, kernel, "student", show);
    this.#name.oninput = () => (this.#student.text = this.#name.value);
    this.#name.onblur = () => this.#student.sendNow();
    const handIn = button("Download my answers", "", () => this.#download());
    const top = make("div", "bar", make("b", "homework-title", sheet.title), this.#name, handIn);
    const kept = make("div", "faint", "What you type is kept in ", this.#file, ". Download it to hand it in.");
    const head = make("div", "homework-head", top, this.#progress, kept);
    this.element = widgetRoot("homework", "Homework", kernel.note, this.#student.note, head);
    model.on("change:_progress", show);
    show();
  }

  stop() {
    this.#student.stop();
    for (const { draft } of this.#exercises) draft.stop();
  }

  store() {
    const facts = [this.#student.text, this.#summary()].filter(Boolean).join(" · ");
    changeStoredCopies(this.#model, (old) => ({
      [MEDIA_TYPE]: this.#sheet(),
      "text/html": withTexts(old["text/html"], [/<span class="jnb-faint">/, facts]),
    }));
  }

  /** What is on screen. The kernel's check counts only if it was of that text. */
  #answers() {
    const { entries, right } = this.#model.get("_progress");
    return this.#exercises.map(({ key, first, draft }, at) => {
      const [text, time] = draft.latest(entries[at]);
      const state = !isAnswer(text, first) ? "open" : right[at] && text === entries[at][0] ? "right" : "answered";
      return { key, text, time, state };
    });
  }

  /** As `teaching/homework/sheets.py` reads it. */
  #sheet() {
    const [[student, time], answers] = [this.#student.entry, this.#answers()];
    const given = answers.filter(({ state }) => state !== "open");
    const times = [{ key: "student", time }, ...answers].filter((each) => each.time);
    return {
      ...this.#model.get("_handout").sheet,
      student,
      answers: Object.fromEntries(given.map(({ key, text }) => [key, text])),
      ...(times.length && { times: Object.fromEntries(times.map((each) => [each.key, each.time])) }),
    };
  }

  #summary() {
    const states = this.#answers().map(({ state }) => state);
    const count = (/** @type {string} */ state) => states.filter((each) => each === state).length;
    const right = this.#model.get("_handout").sheet.reveal ? `, ${count("right")} right` : "";
    return `${states.length - count("open")} of ${states.length} answered${right}`;
  }

  #show() {
    const dots = this.#answers().map(({ state }, at) =>
      make("span", `progress-dot is-${state}`, { title: MEANINGS[state] }, `${at + 1}`, state === "right" && " ✓"),
    );
    fill(this.#progress, make("span", "cluster progress-dots", ...dots), this.#summary());
    if (this.#name.value !== this.#student.text) this.#name.value = this.#student.text;
    this.#file.textContent = this.#model.get("_progress").file;
    this.store();
  }

  #download() {
    const text = JSON.stringify({ ...this.#sheet(), is_hand_in: true }, null, 1);
    const href = URL.createObjectURL(new Blob([`${text}\n`], { type: "application/json" }));
    make("a", "", { href, download: `${this.#student.text.trim()} ${this.#file.textContent}`.trim() }).click();
  }
}

export default widget(HomeworkView, ["_progress", "student"]);
