/** The address lags behind typing and cannot hold a large page, so the tab's storage carries it through a reload. */

import { withStorage } from "../kit/storage.js";

const KEY = `jsoup_nb playground 1 ${location.pathname}`; // the number is the format's version

/** Returns what `current` gave before the page was reloaded, if it was. @template T @param {() => T} current @returns {T | null} */
export function keepThroughReload(current) {
  addEventListener("pagehide", () => withStorage(() => sessionStorage.setItem(KEY, JSON.stringify(current()))));
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return withStorage(() => {
    const kept = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return arrival.type === "reload" ? JSON.parse(kept ?? "null") : null;
  });
}
