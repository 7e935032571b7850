/** An action that waits for a pause, such as one in typing. Asked for again meanwhile, it starts over. */

/** @param {number} milliseconds @param {() => unknown} action */
export function afterPause(milliseconds, action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
