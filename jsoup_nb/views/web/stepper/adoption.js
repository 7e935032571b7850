/** Which phase of the adoption agency a step is, and the two elements that it works on. */

import { NONE } from "./log.js";

/** @typedef {{phase: string, done: string[], roles: Map<number, string>}} Adoption Roles are by node. */

const PREFIX = "adoption agency: ";
const SEARCHES = ["formatting element", "furthest block"];
const LONGEST_ROUND = 16; // steps

/** @param {Log} log @param {number} index @returns {Adoption | null} */
export function adoptionAt(log, index) {
  const phaseOf = (/** @type {number} */ step) => log.actionOf(step).name.split(PREFIX)[1];
  if (!phaseOf(index)) return null;
  /** @type {Adoption} */
  const adoption = { phase: phaseOf(index), done: [], roles: new Map() };
  for (let step = index; step >= Math.max(0, index - LONGEST_ROUND); step--) {
    const phase = phaseOf(step);
    const found = log.changesIn(step).find((change) => change.kind === "find");
    if (phase) adoption.done.push(phase);
    if (found && found.a !== NONE && SEARCHES.includes(phase)) adoption.roles.set(found.a, phase);
    if (phase === SEARCHES[0]) break;
  }
  return adoption;
}

/** The phases of this round, as far as they are known. @param {Adoption} adoption */
export function phasesOf({ done, roles }) {
  const hasNoBlock = done.includes(SEARCHES[1]) && roles.size < 2;
  return [...SEARCHES, ...(hasNoBlock ? ["close"] : ["inner loop", "move out", "clone"])];
}
