/** The ways that markup comes in from outside: a file that is chosen or dropped, and a paste anywhere on the page. */

import { button, make } from "../kit/dom.js";

/** Returns the button for choosing a file. @param {(file: File) => void} takeFile @param {(text: string) => void} takeText */
export function listenForMarkup(takeFile, takeText) {
  const hasFiles = (/** @type {DragEvent} */ event) => Boolean(event.dataTransfer?.types.includes("Files"));
  const showTarget = (/** @type {boolean} */ isOn) => document.body.classList.toggle("jnb-dropping", isOn);
  addEventListener("dragover", (event) => showTarget(hasFiles(event)) && event.preventDefault());
  addEventListener("dragleave", (event) => event.relatedTarget || showTarget(false));
  addEventListener("drop", (event) => {
    showTarget(false);
    const file = event.dataTransfer?.files[0];
    if (file) (event.preventDefault(), takeFile(file));
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text/plain");
    if (text && !(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) takeText(text);
  });

  const chooser = make("input", "", { type: "file" });
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) takeFile(chooser.files[0]);
    chooser.value = ""; // so that the same file can be chosen again
  });
  return button("Open a file", "", () => chooser.click());
}
