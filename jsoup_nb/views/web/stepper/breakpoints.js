/** Breakpoints, written and matched as `breakpoints.py` does it: "mode: in table", "tag: b", "line: 12". */

/** What was typed, in its standard form; null if it names nothing. @param {Log} log @param {string} typed */
export function breakpointFrom(log, typed) {
  const [, kind, name] = /^(?:(state|mode|tag|error|line)\s*:\s*|line\s+)?(.*)$/is.exec(typed.trim()) ?? [];
  const words = name.toLowerCase().replace(/\s+/g, " ");
  const { states, modes, errorCodes } = log.header;
  const tag = (kind ? /^(?:<\/?)?([^\s<>/]+)>?$/ : /^(?:<\/?([^\s<>/]+)>|([a-z][-.:\w]*))$/).exec(words);
  const readings = {
    line: /^[1-9]\d{0,8}$/.test(words) && words,
    mode: modes.find((mode) => mode === words),
    state: states.find((state) => state.toLowerCase() === words),
    error: errorCodes.find((code) => code === words),
    tag: tag?.[1] ?? (![...modes, ...states, ...errorCodes].some((each) => isTypo(words, each ?? "")) && tag?.[2]),
  };
  const found = Object.entries(readings).find(([each, value]) => value && (!kind || kind.toLowerCase() === each));
  return found ? found.join(": ") : null;
}

/** @param {string} word @param {string} name */
function isTypo(word, name) {
  const [typed, meant] = [word, name].map((each) => each.toLowerCase().replace(/[-_ ]/g, ""));
  const unused = [...typed].reduce((rest, letter) => rest.replace(letter, ""), meant).length;
  const apart = 2 * unused + typed.length - meant.length;
  return typed.slice(0, 2) === meant.slice(0, 2) && apart <= (typed.length > 5 ? 2 : 0);
}

/** @param {Player} player @param {string} breakpoint @returns {number[]} */
export function stepsAt({ log, landmarks }, breakpoint) {
  const [kind, name] = breakpoint.split(/: (.*)/s);
  switch (kind) {
    case "state":
      return entering(log, (step) => log.actionOf(step).kind === "tokenizer" && log.stateAt(step) === name);
    case "mode":
      return entering(log, (step) => log.modeAt(step) === name);
    case "tag":
      return landmarks.tokens.filter((token) => token.name.toLowerCase() === name).map((token) => token.first);
    case "error":
      return landmarks.errorSteps.filter((step) => log.errorsIn(step).some(([code]) => code === name));
  }
  const before = log.header.source.split("\n", Number(name));
  const lineStart = before.slice(0, -1).reduce((sum, line) => sum + line.length + 1, 0);
  const first = before.length < Number(name) ? -1 : log.stepReading(lineStart);
  return first < 0 ? [] : [first];
}

/** The first step of each run of steps that pass the test. @param {Log} log @param {(step: number) => boolean} passes */
function entering(log, passes) {
  const steps = [];
  for (let step = 0, before = false; step < log.length; step++) {
    const now = passes(step);
    if (now && !before) steps.push(step);
    before = now;
  }
  return steps;
}

/** The breakpoints that this parse would hit, to choose from. @param {Player} player */
export function breakpointChoices({ log, landmarks }) {
  const { modes, states, errors } = log.header;
  const kinds = {
    error: errors.map(([code]) => code),
    mode: [...new Set(log.columns.mode)].map((mode) => modes[mode]),
    state: [...new Set(log.columns.state)].map((state) => states[state]),
    tag: landmarks.tokens.map((token) => token.name.toLowerCase()).sort(),
  };
  return Object.entries(kinds).flatMap(([kind, names]) =>
    [...new Set(names.filter(Boolean))].slice(0, 150).map((name) => `${kind}: ${name}`),
  );
}
