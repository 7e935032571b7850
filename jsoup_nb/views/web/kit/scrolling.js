/** Scrolls one box, where `scrollIntoView` would move the notebook too. */

const ROOM_AROUND = 36; // pixels

/** @param {Element} scroller @param {{left: number, top: number, right: number, bottom: number}} inner */
export function scrollToShow(scroller, inner) {
  const outer = scroller.getBoundingClientRect();
  const excess = (/** @type {"left" | "top"} */ start, /** @type {"right" | "bottom"} */ end) =>
    Math.min(0, inner[start] - ROOM_AROUND - outer[start]) || Math.max(0, inner[end] + ROOM_AROUND - outer[end]);
  scroller.scrollBy(excess("left", "right"), excess("top", "bottom"));
}
