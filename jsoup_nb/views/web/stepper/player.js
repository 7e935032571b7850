/** A playback of a parse: the state at each step, how far a move goes, and where it must stop. */

import { PLAYBACK_KEYS } from "../kit/keys.js";
import { Playback } from "../kit/playback.js";
import { countPassing } from "../kit/search.js";
import { adoptionAt } from "./adoption.js";
import { stepsAt } from "./breakpoints.js";
import { Landmarks } from "./landmarks.js";
import { Replay } from "./replay.js";

/** @typedef {"state" | "token" | "repair" | "breakpoint"} Stride */

/** @type {import("../kit/keys.js").Keys<Player>[]} */
export const KEYS = [
  ...PLAYBACK_KEYS,
  [["Shift ←", "Shift →"], "By token", (player, direction) => player.move(direction, "token")],
  [["Shift R", "R"], "To a repair or error", (player, direction) => player.move(direction, "repair")],
  [["Shift B", "B"], "To a breakpoint", (player, direction) => player.move(direction, "breakpoint")],
];

const TREE_CHANGES = ["clone", "insert", "move", "extend-text", "add-attribute", "attach-shadow-root"];

export class Player extends Playback {
  /** @type {Stride} */
  stride = "state";
  /** @type {Change[]} Those of the current step. */
  changes = [];
  /** @type {number[]} The nodes that they made, moved or added to. */
  changed = [];
  /** @type {number[]} The open elements. A template that became a shadow root is not in the tree, so that root counts. */
  open = [];
  /** @type {import("./adoption.js").Adoption | null} */
  adoption = null;
  /** @type {Map<string, number[]>} Each with the steps that it stops at. */
  breakpoints = new Map();
  /** @type {number[]} Those of all breakpoints, in order. */
  stops = [];

  /** @param {Log} log */
  constructor(log) {
    super(log.length);
    this.log = log;
    this.replay = new Replay(log);
    this.landmarks = new Landmarks(log);
  }

  /** No stride passes a breakpoint. @param {1 | -1} direction @param {Stride} stride */
  next(direction, stride = this.stride) {
    const { tokenSteps: token, repairSteps: repair } = this.landmarks;
    const steps = { state: [this.index + direction], token, repair, breakpoint: [] }[stride];
    const candidates = [steps, this.stops].map((each) => beyond(each, this.index, direction));
    return direction > 0 ? Math.min(...candidates) : Math.max(...candidates);
  }

  /** @param {1 | -1} direction @param {Stride} stride */
  move(direction, stride) {
    this.goTo(this.next(direction, stride));
  }

  arrive() {
    this.replay.goTo(this.index);
    this.changes = this.log.changesIn(this.index);
    this.changed = this.changes
      .filter(({ kind }) => TREE_CHANGES.includes(kind))
      .map(({ kind, a, b }) => (kind === "attach-shadow-root" ? b : a));
    this.open = this.replay.open.map((node) =>
      this.log.nodes[node + 1]?.kind === "shadow-root" ? node + 1 : node,
    );
    this.adoption = adoptionAt(this.log, this.index);
    return this.index > 0 && this.hits.length > 0;
  }

  /** @param {string[]} names */
  setBreakpoints(names) {
    this.breakpoints = new Map(names.map((name) => [name, this.breakpoints.get(name) ?? stepsAt(this, name)]));
    this.stops = [...this.breakpoints.values()].flat().sort((a, b) => a - b);
    this.tell("breakpoints");
  }

  /** @param {string} name */
  toggleBreakpoint(name) {
    const others = [...this.breakpoints.keys()].filter((each) => each !== name);
    this.setBreakpoints(this.breakpoints.has(name) ? others : [...others, name]);
  }

  /** The breakpoints that the current step is at. */
  get hits() {
    const hitsHere = (/** @type {number[]} */ steps) => beyond(steps, this.index - 1, 1) === this.index;
    return [...this.breakpoints].filter(([, steps]) => hitsHere(steps)).map(([name]) => name);
  }
}

/** The nearest of some sorted steps in that direction. @param {number[]} steps @param {number} from @param {1 | -1} direction */
function beyond(steps, from, direction) {
  const behind = countPassing(steps.length, (at) => (direction > 0 ? steps[at] <= from : steps[at] < from));
  return steps[direction > 0 ? behind : behind - 1] ?? direction * Infinity;
}
