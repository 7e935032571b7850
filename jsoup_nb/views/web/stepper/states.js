/** The diagram of `draw_states`, with the state that the step ends in and the arrows that it took. */

import { built, button, fill, make, setStates } from "../kit/dom.js";
import { scrollToShow } from "../kit/scrolling.js";
import { pictureFrame } from "./picture.js";
import { chooseTab } from "./tabs.js";

/** @typedef {{picture: Part, states: string[], transitions: [from: string, to: string, isImposed: boolean][]}} Diagram */

/** By the name of its tab. */
const MACHINES = /** @type {const} */ ({
  states: { kind: "tokenizer", title: "Tokenizer", column: "state", change: "switch-state" },
  modes: { kind: "tree", title: "Insertion modes", column: "mode", change: "switch-mode" },
});

/** @param {Player} player @param {Kernel} kernel @param {Model} model */
export function statesOfParse(player, kernel, model) {
  const { log } = player;
  const names = /** @type {(keyof MACHINES)[]} */ (log.header.xml ? ["states"] : ["states", "modes"]);
  const buttons = names.map((name) =>
    button(MACHINES[name].title, "", () => (chooseTab(model, names, name), update())),
  );
  const hint = make("span", "faint small one-line", "Click a state to go there");
  const body = make("div", "diagram", make("div", "pane-body faint", "Drawing the diagram…"));
  const element = make("div", "states", make("div", "bar", make("span", "group", ...buttons), hint), body);
  /** @type {Reply | undefined} */
  let scenes = model.get("_states");
  /** @type {{name: string, show(): void} | undefined} */
  let shown;
  if (!scenes) kernel.ask({ ask: "states" }).then((reply) => ((scenes = reply), update()));

  /** @param {keyof MACHINES} name @param {Diagram} diagram */
  function draw(name, { picture, states, transitions }) {
    const { kind, column, change } = MACHINES[name];
    const nameOf = (/** @type {number} */ number) => log.header[name][number];
    const after = (/** @type {number} */ step) => nameOf(log.columns[column][step + 1]);
    const svg = /** @type {SVGElement} */ (built([picture])[0]);
    const frame = pictureFrame(svg, show);
    const [boxes, arrows] = ["state", "transition"].map(
      (part) => /** @type {SVGElement[]} */ ([...svg.querySelectorAll(`[data-${part}]`)]),
    );
    for (const box of boxes) {
      const state = states[Number(box.dataset.state)];
      Object.assign(box, { role: "button", tabIndex: 0, ariaLabel: state, onclick: () => visit(state) });
      box.onkeydown = ({ key }) => void (key === "Enter" && visit(state));
    }

    /** The next step that comes into it, going round from the end to the start. @param {string} state */
    function visit(state) {
      for (let ahead = 1; ahead <= log.length; ahead++) {
        const step = (player.index + ahead) % log.length;
        if (path(step).includes(state, step ? 1 : 0)) return player.goTo(step);
      }
    }

    /** Where the machine is as the step begins, and each place that it then goes to. @param {number} step */
    function path(step) {
      const moves = log.changesIn(step).filter((each) => each.kind === change);
      const places = [after(step - 1), ...moves.map(({ a }) => nameOf(a)), after(step)];
      return places.filter((place, at) => place !== places[at - 1]);
    }

    function show() {
      const [taken, isImposed] = [path(player.index), log.actionOf(player.index).kind !== kind];
      for (const arrow of arrows) {
        const [from, to, imposed] = transitions[Number(arrow.dataset.transition)];
        const isTaken = imposed === isImposed && taken.some((place, at) => place === from && taken[at + 1] === to);
        setStates(arrow, { taken: isTaken });
      }
      for (const box of boxes) {
        box.ariaCurrent = `${box.ariaLabel === taken.at(-1)}`;
        if (box.ariaCurrent === "true") scrollToShow(frame, box.getBoundingClientRect());
      }
    }
    fill(body, frame);
    return { name, show };
  }

  function update() {
    const name = names.findLast((each) => model.get("tabs").includes(each)) ?? "states";
    buttons.forEach((control, at) => (control.ariaPressed = `${names[at] === name}`));
    if (scenes?.problem) return fill(body, make("div", "pane-body faint", scenes.problem));
    if (scenes && shown?.name !== name) shown = draw(name, scenes[MACHINES[name].kind]);
    shown?.show();
  }
  return { element, update };
}
