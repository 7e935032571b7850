/** The source with its mistakes fixed, and with the edits marked. */

import { button, fill, make, pane } from "../kit/dom.js";
import { grouped } from "../kit/text.js";
import { copyButton } from "../kit/copying.js";

const MOST_SHOWN = 3000; // characters of an unchanged stretch

export class FixedPane {
  #text = "";
  #code = make("div", "pane-body fixed-source", { tabIndex: 0 });
  #summary = make("div", "fixed-summary");
  #copy = copyButton("Copy", "Copy the fixed source", async () => this.#text);
  #use;

  /** @param {(source: string) => void} use */
  constructor(use) {
    this.#use = button("Use", "Put the fixed source in the editor", () => use(this.#text));
    this.element = pane("fixed", "Fixed source", this.#code, make("span", "actions", this.#use, this.#copy));
    this.element.append(this.#summary);
  }

  /** What is on show is of earlier markup, and must not be taken for the fix of this. */
  expire() {
    this.element.ariaBusy = "true";
    this.#use.disabled = this.#copy.disabled = true;
  }

  /** @param {Reply} reply */
  show({ text = "", pieces = [], fixes = 0, guesses = 0, left = 0, isTemplate, problem }) {
    [this.#text, this.element.ariaBusy] = [text, "false"];
    [this.#use.disabled, this.#copy.disabled] = [!fixes, !text];
    fill(this.#code, ...pieces.flatMap(piece));
    const made = fixes ? `${grouped(fixes)} ${fixes === 1 ? "fix" : "fixes"} made.` : !left && "Nothing to fix.";
    const rest = left && `${grouped(left)} ${left === 1 ? "mistake needs" : "mistakes need"} fixing by hand.`;
    const marked = make("span", "added is-guess", guesses === 1 ? "a guess" : "guesses");
    const guessed = guesses ? [` ${grouped(guesses)} ${guesses === 1 ? "is" : "are"} `, marked, "."] : [];
    const sentences = [rest, isTemplate && "Template code is left as it is."];
    const said = [made || "", ...guessed, ...sentences.filter(Boolean).map((sentence) => ` ${sentence}`)];
    fill(this.#summary, ...(problem ? [problem] : said));
    const first = this.#code.querySelector(".jnb-added, .jnb-after-cut");
    this.#code.scrollTop = first instanceof HTMLElement ? first.offsetTop - this.#code.clientHeight / 2 : 0;
  }
}

/** @param {[kind: string, text: string]} piece */
function piece([kind, text]) {
  if (kind.startsWith("after-cut")) return [make("span", kind, { title: "Something was taken out" }), text];
  if (kind.startsWith("added")) return [make("ins", kind, text)];
  if (text.length <= MOST_SHOWN) return [text];
  const gap = make("div", "faint gap", "unchanged text, which Copy includes");
  return [text.slice(0, MOST_SHOWN / 4), gap, text.slice(-MOST_SHOWN / 4)];
}
