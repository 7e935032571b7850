/** A browser may refuse its storage, or have none left. @template T @param {() => T} use */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
