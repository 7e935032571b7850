/** A button that copies some text, and says that it did. */

import { button } from "./dom.js";

const NOTICE = 1500; // milliseconds

/** @param {string} face @param {string} label @param {() => Promise<string | undefined>} textToCopy */
export function copyButton(face, label, textToCopy) {
  const control = button(face, label, async () => {
    const text = await textToCopy();
    if (text === undefined) return;
    control.textContent = (await copy(text)) ? "Copied" : "Not allowed to copy";
    setTimeout(() => (control.textContent = face), NOTICE);
  });
  return control;
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A site on plain http, as in a classroom, has only the older way.
    const give = (/** @type {ClipboardEvent} */ event) => {
      event.preventDefault();
      event.clipboardData?.setData("text/plain", text);
    };
    document.addEventListener("copy", give);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", give);
    return isCopied;
  }
}
